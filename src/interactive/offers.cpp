#include "interactive/offers.hpp"

#include <algorithm>
#include <map>
#include <vector>

#include "metabenefit/command.hpp"

namespace metabenefit::interactive {
namespace {

using When = const Situation&;

bool always(When /*x*/) { return true; }
// Such a control of reading appears when a message names it.
bool on_demand(When /*x*/) { return false; }
bool is_pooled(When x) { return x.files.scale.scope == Scope::settings; }
bool is_one_setting(When x) { return x.files.scale.scope == Scope::one_setting; }
bool has_benefit(When x) { return x.files.scale.scope != Scope::validation; }
bool has_patients(When x) { return x.files.patients; }
bool has_risks(When x) { return x.files.patients && !x.files.marker; }
bool has_cutoffs(When x) { return x.files.cutoffs; }
bool has_rivals(When x) { return !x.files.rivals.empty(); }
bool pools_rivals(When x) { return has_rivals(x) && is_pooled(x); }
bool has_follow_up(When x) { return !x.asked.value_of("horizon").empty(); }
bool validates(When x) { return has_risks(x) || !has_benefit(x); }
bool pools_plain_tests(When x) { return is_pooled(x) && !x.files.scale.has_cutoffs; }
bool doubts_reference(When x) { return pools_plain_tests(x) && !has_follow_up(x); }
bool tailors(When x) { return is_pooled(x) && tells_positives(x.asked); }
bool has_traits(When x) { return !x.files.traits.empty() && !is_one_setting(x); }
bool has_covariates(When x) { return has_traits(x) && !x.asked.value_of("covariate").empty(); }

bool has_kinds(When x) { return doubts_reference(x) && !x.files.reference_kinds.empty(); }
bool has_one_kind(When x) { return doubts_reference(x) && !has_kinds(x); }

bool has_risk_curve(When x) {
  const ThresholdScale& scale = x.files.scale;
  return pools_plain_tests(x) && scale.of_risk_model && scale.stops.size() > 1;
}

std::vector<Offer> reading_offers() {
  constexpr Effect kReading = Effect::reading;
  return {
      {"sheet", "files", kReading, [](When x) { return x.files.sheets.size() > 1; }, Widget::list},
      {"centre-name", "files", kReading, [](When x) { return x.files.unnamed_centre; }, Widget::box,
       "the file's name"},
      {kPicked, "files", Effect::special, [](When x) { return x.files.tests.size() > 1; },
       Widget::list},
      {"where", "reading", kReading, always, Widget::lines, "year>=2010; design=cohort"},
      {"event", "reading", kReading, has_patients, Widget::box, "1, yes or true"},
      {"risk-unit", "reading", kReading, has_risks, Widget::list},
      {"horizon", "reading", kReading, on_demand, Widget::box, "in the unit of follow-up"},
      {"censored", "reading", kReading, has_follow_up, Widget::box, "0"},
      {"baseline-survival", "reading", kReading,
       [](When x) { return has_follow_up(x) && x.asked.value_of("risk-unit") == "logit"; },
       Widget::box, "at the horizon, from 0 to 1"},
      {"direction", "reading", kReading, [](When x) { return has_cutoffs(x) || x.files.marker; },
       Widget::list},
      {"cutoffs", "reading", kReading, [](When x) { return x.files.marker; }, Widget::box,
       "round ones"},
      {"repeats", "reading", kReading, on_demand, Widget::list},
      {"decimal", "reading", kReading, always, Widget::list},
      {"encoding", "reading", kReading, always, Widget::list},
      {"design", "reading", kReading, [](When x) { return !x.files.designs.empty(); },
       Widget::each}};
}

std::vector<Offer> question_offers() {
  return {
      {"pooling", "analysis", Effect::fit, [](When x) { return x.files.published; }, Widget::list},
      {"prevalence", "analysis", Effect::fit, is_one_setting, Widget::box,
       "as observed, or a share such as 5%"},
      {"audit-cutoff", "positives", Effect::special, has_cutoffs, Widget::box,
       "needed with positive tests"},
      {kAudited, "positives", Effect::special,
       [](When x) { return pools_rivals(x) && tells_positives(x.asked); }, Widget::list},
      {"at", "cutoffs", Effect::answer, [](When x) { return has_cutoffs(x) && !has_covariates(x); },
       Widget::each, "25, 40"},
      {"customary", "cutoffs", Effect::answer, has_cutoffs, Widget::box,
       "the one that most studies report"},
      {"compare", "tests", Effect::special, has_rivals, Widget::off},
      {"direct", "tests", Effect::rivals, pools_rivals, Widget::flag},
      {"harm", "tests", Effect::harms, [](When x) { return has_rivals(x) && has_benefit(x); },
       Widget::each, "0"},
      {"positive-rate", "setting", Effect::special, is_pooled, Widget::box,
       "8%, or a range such as 3%:20%"},
      {"prevalence", "setting", Effect::special, is_pooled, Widget::box,
       "15%, or a range such as 1%:10%"},
      {"table", "setting", Effect::special, is_pooled, Widget::box, "TP, FP, FN, TN"},
      {"harm", "setting", Effect::harms, [](When x) { return !has_rivals(x) && has_benefit(x); },
       Widget::box, "0"},
      {"reference-sensitivity", "reference", Effect::fit, has_one_kind, Widget::box,
       "100%, or a range such as 60%:85%"},
      {"reference-specificity", "reference", Effect::fit, has_one_kind, Widget::box,
       "100%, or counts such as 98/100"},
      {"reference-sensitivity", "reference", Effect::fit, has_kinds, Widget::each, "60%:85%"},
      {"reference-specificity", "reference", Effect::fit, has_kinds, Widget::each, "100%"},
      {"dependence", "reference", Effect::special, doubts_reference, Widget::box, "0"},
      {"local-reference", "reference", Effect::fit, has_kinds, Widget::list},
      {"tipping", "reference", Effect::report, doubts_reference, Widget::flag},
      {"without", "studies", Effect::fit, [](When x) { return x.files.labels.size() > 1; },
       Widget::off},
      {"covariate", "differences", Effect::whole, has_traits, Widget::on},
      {"at", "differences", Effect::whole, has_covariates, Widget::each, "each level or quartile"},
      {"by", "differences", Effect::reading, has_traits, Widget::list},
      {"influence", "differences", Effect::report, pools_plain_tests, Widget::flag}};
}

std::vector<Offer> method_offers() {
  return {{"certainty", "report", Effect::report, is_pooled, Widget::lines,
           "low; or sensitivity=low; specificity=high"},
          {"meets", "report", Effect::report, validates, Widget::lines, "c=0.75; slope=0.9:1.1"},
          {"by-prevalence", "report", Effect::report, is_pooled, Widget::flag},
          {"voi", "report", Effect::report, pools_plain_tests, Widget::flag},
          {"backtest", "report", Effect::report, is_pooled, Widget::flag},
          {"sort", "report", Effect::report, is_pooled, Widget::box, "a column, or sensitivity"},
          {"group-by", "report", Effect::report, is_pooled, Widget::box, "a column"},
          {"figure-width", "report", Effect::report, always, Widget::box, "as each needs"},
          {"type-size", "report", Effect::report, always, Widget::box, "9"},
          {"greyscale", "report", Effect::report, always, Widget::flag},
          {"thresholds", "options", Effect::special, has_benefit, Widget::box,
           "a list, or 0.01:0.5:0.01"},
          {"curve", "options", Effect::fit, has_risk_curve, Widget::list},
          {"prior", "options", Effect::fit, is_pooled, Widget::list},
          {"form", "options", Effect::fit, pools_plain_tests, Widget::list},
          {"tails", "options", Effect::fit, is_pooled, Widget::list},
          {"ess", "options", Effect::special, is_pooled, Widget::box, "enough for the page"},
          {"seed", "options", Effect::fit, always, Widget::box, "1"},
          {"quadrature", "options", Effect::report, pools_plain_tests, Widget::box, "1"},
          {"interval", "options", Effect::local, tailors, Widget::list},
          {"level", "options", Effect::local, tailors, Widget::box, "99%"},
          {"bonferroni", "options", Effect::local, tailors, Widget::flag},
          {"exclusion", "options", Effect::local, tailors, Widget::box, "0.025"},
          {"smallest-cell", "sharing", Effect::sharing, has_risks, Widget::box, "5"}};
}

}  // namespace

std::span<const Offer> offers() {
  static const std::vector<Offer> kOffers = [] {
    std::vector<Offer> all;
    for (const std::vector<Offer>& some : {reading_offers(), question_offers(), method_offers()})
      all.insert(all.end(), some.begin(), some.end());
    return all;
  }();
  return kOffers;
}

std::string_view label_of(std::string_view key) {
  static const std::map<std::string_view, std::string_view> kOwnLabels{
      {kPicked, "Test"},
      {kAudited, "The test that gave these positives"},
      {"at", "Give the answer at"},
      {"harm", "Harm per patient tested, in true positives"},
      {"without", "Studies"},
      {"tipping", "Find the tipping point"},
      {"thresholds", "Thresholds of the curve"},
      {"focus", "Your threshold"},
      {"positive-rate", "Positive tests"},
      {"prevalence", "Patients with the condition"},
      {"validation", "Risk groups"}};
  if (const auto found = kOwnLabels.find(key); found != kOwnLabels.end()) return found->second;
  const bool is_offered =
      std::any_of(offers().begin(), offers().end(), [&](const Offer& x) { return x.key == key; });
  return is_offered ? option_named(key)->label : "";
}

bool tells_positives(const Question& question) {
  return !question.value_of("positive-rate").empty() || !question.value_of("table").empty() ||
         std::any_of(question.positives.begin(), question.positives.end(),
                     [](const TypedCounts& x) { return !x.part.empty() || !x.whole.empty(); });
}

bool states_reference(const Question& question) {
  return !question.value_of("reference-sensitivity").empty() ||
         !question.value_of("reference-specificity").empty();
}

}  // namespace metabenefit::interactive
