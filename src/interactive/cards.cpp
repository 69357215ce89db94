#include "interactive/cards.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "analyses/benefit/curve.hpp"
#include "analyses/benefit/words.hpp"
#include "analyses/compare/contest/contest.hpp"
#include "analyses/compare/league.hpp"
#include "analyses/cutoffs/choices.hpp"
#include "analyses/cutoffs/words.hpp"
#include "metabenefit/heterogeneity.hpp"
#include "text/join.hpp"

namespace metabenefit::interactive {
namespace {

using analyses::benefit::CurvePoint;
using analyses::cutoffs::with_unit;

// "is likely to help" and so on.
std::string verdict_phrase(double p_useful, bool is_local) {
  const Verdict found = verdict(p_useful);
  if (found != Verdict::depends) return "is " + analyses::benefit::verdict_name(found);
  // The user's own setting leaves no setting to depend on.
  return is_local ? "is uncertain" : analyses::benefit::verdict_name(found);
}

/// What a card says, before the test's name and the chance are put in.
struct CardWords {
  std::string headline;
  std::string testing = "testing";
  std::vector<std::string> doubts;
};

std::string setting_phrase(const Assumption& setting) {
  return (setting.local ? "" : " in a new setting") + analyses::benefit::where_phrase(setting);
}

// Cards of several prevalences differ in their headlines too.
std::string headline_for(const Assumption& setting, const std::string& headline) {
  if (setting.local || !setting.known_prevalence) return headline;
  return fmt::format("At a prevalence of {:g}%: {}", 100 * *setting.known_prevalence, headline);
}

VerdictCard card_of(const std::string& test, double p_useful, const Assumption& setting,
                    const CardWords& words) {
  return {verdict(p_useful), p_useful, setting.local,
          headline_for(setting, test.empty() ? words.headline : test + ": " + words.headline),
          fmt::format(
              "The chance that {} beats both treating everyone and treating no one{} is {}{}{}.",
              words.testing, setting_phrase(setting), analyses::benefit::chance(p_useful),
              words.doubts.empty() ? "" : "; ", fmt::join(words.doubts, "; "))};
}

// Of each test, or named cut-off, whose fit did not fail.
std::vector<CurvePoint> answering_points(const BenefitResult& result) {
  std::vector<CurvePoint> points;
  for (const analyses::benefit::TestCurves& test : analyses::benefit::curves_by_test(result)) {
    for (const analyses::benefit::Curve& curve : test.asked()) {
      const CurvePoint point = analyses::benefit::point_near(curve, result.focus());
      // The nearest threshold may stand in for one whose fit failed, and must not answer for it.
      if (point.threshold() == result.options.focus || test.thresholds.size() == 1)
        points.push_back(point);
    }
  }
  return points;
}

void add_test_cards(const BenefitResult& result, std::vector<VerdictCard>& cards) {
  for (const CurvePoint& point : answering_points(result)) {
    const bool is_local = point.outlook->local;
    cards.push_back(card_of(point.fit->table.test, point.p_useful(), *point.outlook,
                            {.headline = "It " + verdict_phrase(point.p_useful(), is_local),
                             .doubts = point.fit->doubts}));
  }
}

VerdictCard best_card(const CutoffFit& fit, const CutoffOutlook& outlook) {
  const BestCutoff& best = outlook.new_setting.best[analyses::cutoffs::focus_place(fit)];
  const std::string cutoff = with_unit(best.cutoff.value, fit.table);
  CardWords words{fmt::format("The best cut-off is {}. There it {}", cutoff,
                              verdict_phrase(best.p_useful.value, outlook.local)),
                  "testing at " + cutoff};
  if (best.gain <= 0) {
    words = {fmt::format("No cut-off is expected to beat treating {}",
                         best.better_default == SameAs::treat_all ? "everyone" : "no one"),
             fmt::format("the best of them, {},", cutoff)};
  }
  for (const BenefitFit& at : fit.featured.fits) {
    if (at.cutoff == best.cutoff.value) words.doubts = at.doubts;
  }
  const bool is_at_an_end =
      best.cutoff.value == fit.candidates.front() || best.cutoff.value == fit.candidates.back();
  if (best.gain > 0 && is_at_an_end)
    words.doubts.emplace_back("the evidence ends there, and a cut-off beyond it may be better");
  return card_of(fit.table.test, best.p_useful.value, outlook, words);
}

void add_cutoff_cards(const CutoffFit& fit, const std::vector<double>& named,
                      std::vector<VerdictCard>& cards) {
  if (fit.featured.fits.empty()) return;
  if (fit.is_joint_curve) return add_test_cards(fit.featured, cards);
  for (const CutoffOutlook& outlook : analyses::cutoffs::asked_outlooks(fit))
    cards.push_back(best_card(fit, outlook));
  for (const CurvePoint& point : answering_points(fit.featured)) {
    const auto place = std::find(named.begin(), named.end(), point.fit->cutoff);
    if (place == named.end()) continue;
    const std::string cutoff = with_unit(*place, fit.table);
    const bool is_local = point.outlook->local;
    cards.push_back(card_of(
        fit.table.test, point.p_useful(), *point.outlook,
        {fmt::format("At cut-off {} it {}", cutoff, verdict_phrase(point.p_useful(), is_local)),
         "testing at " + cutoff, point.fit->doubts}));
  }
}

VerdictCard ranking_card(const Comparison& comparison, const ComparisonCurve& curve,
                         const ComparisonPoint& point) {
  const std::size_t best = analyses::compare::contest::best_policy(point.new_setting);
  const std::size_t tests = comparison.tests.size();
  const std::string name = best < tests    ? comparison.tests[best]
                           : best == tests ? "Treating everyone"
                                           : "Treating no one";
  const double p_best = point.new_setting.p_best[best].value;
  const bool is_clear = verdict(p_best) == Verdict::recommend;
  return {is_clear ? Verdict::recommend : Verdict::depends, p_best, curve.local,
          headline_for(curve, (comparison.at.empty() ? "" : "At " + comparison.at + ": ") + name +
                                  (is_clear ? " is likely to be the best choice"
                                            : " leads, but another choice may be better")),
          fmt::format("It has the highest expected net benefit. Among {} {}, treating everyone and "
                      "treating no one, the chance that it is the best{} is {}{}{}.",
                      tests, comparison.settings.risk_threshold ? "models" : "tests",
                      setting_phrase(curve), analyses::benefit::chance(p_best),
                      comparison.doubts.empty() ? "" : "; ", fmt::join(comparison.doubts, "; "))};
}

void add_ranking_cards(const Comparison& comparison, std::vector<VerdictCard>& cards) {
  for (const ComparisonCurve* curve : analyses::compare::asked_curves(comparison)) {
    // No other curve may answer for a local estimate that failed.
    if (curve->local == comparison.options.local.empty()) continue;
    const ComparisonPoint& point = analyses::compare::focus_point(comparison, *curve);
    if (point.threshold == comparison.options.focus)
      cards.push_back(ranking_card(comparison, *curve, point));
  }
}

}  // namespace

std::string VerdictCard::chance() const { return analyses::benefit::chance(p_useful); }

std::vector<VerdictCard> verdict_cards(const Results& results) {
  std::vector<VerdictCard> cards;
  // Values of covariates describe the user's setting, so no other may answer for it.
  if (const auto* result = results.find<ComparisonRegression>();
      result != nullptr && result->values_were_given) {
    for (const Comparison& predicted : result->predictions) add_ranking_cards(predicted, cards);
    return cards;
  }
  if (const auto* result = results.find<BenefitRegression>();
      result != nullptr && result->values_were_given) {
    add_test_cards(result->predictions, cards);
    return cards;
  }
  if (const auto* result = results.find<Comparison>()) add_ranking_cards(*result, cards);
  if (const auto* result = results.find<CutoffResult>()) {
    for (const CutoffFit& fit : result->fits) add_cutoff_cards(fit, result->options.at, cards);
  }
  if (const auto* result = results.find<BenefitResult>()) add_test_cards(*result, cards);
  return cards;
}

}  // namespace metabenefit::interactive
