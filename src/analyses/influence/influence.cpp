#include <algorithm>
#include <cmath>

#include "analyses/accuracy/pooling.hpp"
#include "analyses/benefit/curve.hpp"
#include "analyses/benefit/fit.hpp"
#include "analyses/benefit/outlooks.hpp"
#include "analyses/benefit/plan.hpp"
#include "analyses/benefit/trivariate.hpp"
#include "analyses/benefit/verdicts.hpp"
#include "analyses/influence/weighted.hpp"
#include "data/usable.hpp"
#include "metabenefit/heterogeneity.hpp"
#include "metabenefit/limits.hpp"
#include "text/option.hpp"
#include "text/text.hpp"

namespace metabenefit {

using numeric::Runner;

namespace {

using Refit = std::function<LeftOut(const StudyTable&, Runner&)>;
/// The results without a study, if they need no refit.
using Shortcut = std::function<std::optional<LeftOut>(std::size_t study)>;
using MakeShortcut = std::function<Shortcut(const LeftOut& all, Runner&)>;

// In widths of the interval with all studies, so that the measures can be compared.
double shift(const LeftOut& without, const LeftOut& all) {
  double largest = 0;
  for (Estimate LeftOut::*measure :
       {&LeftOut::sensitivity, &LeftOut::specificity, &LeftOut::net_benefit}) {
    const Estimate& whole = all.*measure;
    const double moved =
        std::abs((without.*measure).value - whole.value) / (whole.upper - whole.lower);
    if (std::isfinite(moved)) largest = std::max(largest, moved);
  }
  return largest;
}

Influence leave_each_out(const StudyTable& table, const Refit& refit, const RunControl& control,
                         const MakeShortcut& make_shortcut = {}) {
  table.validate();
  check_influence_limit(table);
  Runner runner(control);
  Influence result{table.test, table.risk_threshold, refit(table, runner),
                   std::vector<LeftOut>(table.studies.size())};
  const Shortcut shortcut = make_shortcut ? make_shortcut(result.all, runner) : nullptr;
  result.is_reweighted = shortcut != nullptr;
  runner.for_each(table.studies.size(), [&](std::size_t i, std::size_t /*worker*/) {
    std::optional<LeftOut> found = shortcut ? shortcut(i) : std::nullopt;
    if (!found) {
      StudyTable rest = table;
      rest.studies.erase(rest.studies.begin() + static_cast<std::ptrdiff_t>(i));
      found = refit(rest, runner);
    }
    LeftOut& own = result.studies[i] = *found;
    own.label = table.studies[i].label;
    own.changes_verdict = analyses::benefit::verdicts_differ(own.p_useful, result.all.p_useful);
    runner.advance(1 / static_cast<double>(table.studies.size()));
  });
  std::stable_sort(result.studies.begin(), result.studies.end(),
                   [&](auto& a, auto& b) { return shift(a, result.all) > shift(b, result.all); });
  return result;
}

// The draws must be worth twice those that one refit needs, and so the intervals' limits are no
// rougher than a refit's.
Shortcut by_reweighting(const StudyTable& table, double threshold, const BenefitOptions& options,
                        const LeftOut& all, Runner& runner) {
  constexpr double kLeastEss = 2000;
  constexpr double kMostEss = 60'000;
  const double sd = (all.net_benefit.upper - all.net_benefit.lower) / 3.9;
  if (std::isnan(sd)) return nullptr;
  const double needed = options.ess.value_or(
      std::clamp(1.3 * std::pow(sd / analyses::benefit::kBenefitError, 2), kLeastEss, kMostEss));
  auto reweighting = analyses::benefit::Reweighting::of(
      table, analyses::benefit::prior_at(options.prior, threshold), options, 2 * needed, runner);
  if (!reweighting) return nullptr;
  return [weighted = analyses::influence::WeightedResults(std::move(*reweighting), table, threshold,
                                                          options, runner)](std::size_t study) {
    return weighted.without(study);
  };
}

}  // namespace

void check_influence_limit(const StudyTable& table) {
  if (table.studies.size() <= limits::kInfluenceStudies) return;
  throw InputError(text::option("influence") + " has a limit of " +
                   text::with_commas(limits::kInfluenceStudies) + " studies");
}

Influence influence_on_accuracy(const StudyTable& table, int quadrature,
                                const RunControl& control) {
  AccuracyOptions{quadrature}.validate();
  return leave_each_out(
      table,
      [&](const StudyTable& rest, Runner& runner) {
        const PooledAccuracy fit = data::missing_group(rest).empty()
                                       ? analyses::accuracy::pool_margins(rest, quadrature, runner)
                                       : PooledAccuracy();
        return LeftOut{"", fit.sensitivity.rate, fit.specificity.rate};
      },
      control);
}

Influence influence_on_benefit(const StudyTable& table, double threshold,
                               const BenefitOptions& options, const RunControl& control) {
  BenefitOptions plain{.thresholds = {threshold},
                       .prior = options.prior,
                       .ess = options.ess,
                       .seed = options.seed,
                       .harms = options.harms,
                       .form = options.form,
                       .heavy_tails = options.heavy_tails,
                       .per_study = false,
                       .reference = options.reference};
  // Such a fit is slower, and the noise of a shorter one is allowed for in judging its verdict.
  constexpr double kEssWithReference = 2000;
  if (plain.reference.is_imperfect()) plain.ess = plain.ess.value_or(kEssWithReference);
  if (!analyses::benefit::gives_prevalence(table)) {
    if (options.prevalences.empty()) plain.local = options.local;
    if (!options.prevalences.empty()) plain.prevalences = {options.prevalences[0]};
  }
  plain.validate();
  Influence result = leave_each_out(
      table,
      [&](const StudyTable& rest, Runner& runner) {
        if (!analyses::benefit::benefit_obstacle(rest, plain).empty()) return LeftOut();
        numeric::Job job(runner, 0);
        const BenefitFit fit =
            analyses::benefit::run_fit(
                {&rest, analyses::benefit::prior_at(plain.prior, threshold), {threshold}}, plain,
                job)
                .fit;
        if (fit.outlooks.empty()) return LeftOut();
        const Performance& summary = fit.outlooks[0].summary;
        return LeftOut{"", summary.sensitivity, summary.specificity, summary.curve[0].test,
                       fit.outlooks[0].new_setting.curve[0].p_useful};
      },
      control,
      [&](const LeftOut& all, Runner& runner) {
        return by_reweighting(table, threshold, plain, all, runner);
      });
  result.threshold = threshold;
  result.where = analyses::benefit::where_phrase(
      {.known_prevalence =
           plain.prevalences.empty() ? std::nullopt : std::optional(plain.prevalences[0]),
       .local = !plain.local.empty()});
  return result;
}

}  // namespace metabenefit
