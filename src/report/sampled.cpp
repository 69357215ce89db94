#include "report/sampled.hpp"

#include <fmt/format.h>

#include "mcmc/convergence.hpp"
#include "report/phrases.hpp"
#include "report/words.hpp"
#include "text/text.hpp"

namespace metabenefit {

std::string SampledFit::failure() const {
  const std::string subject =
      of_table({test, per_threshold ? std::optional(thresholds->front()) : std::nullopt});
  if (local_is_out_of_reach) {
    return fmt::format(
        "No local estimate{}: your setting's numbers conflict with the studies, and lie too far "
        "outside what they predict for even an extrapolation. Check the numbers, and that the test "
        "is the same.",
        subject);
  }
  if (diagnostics->converged) return {};
  return fmt::format(
      "No verdict: the fit{} did not converge in {} attempts, with ever smaller steps; {} ({}). "
      "Check the counts, and whether the prior contradicts them.",
      subject, diagnostics->attempts, diagnostics->problem, diagnostics_phrase(*diagnostics));
}

SampledFit sampled(const BenefitFit& fit) {
  return {fit.table.test,   &fit.thresholds, fit.per_threshold,
          &fit.diagnostics, &fit.parameters, fit.local_is_out_of_reach};
}

std::vector<SampledFit> sampled_fits(const Comparison& comparison) {
  std::vector<SampledFit> all;
  for (const ComparisonFit& fit : comparison.fits) {
    all.push_back({comparison.name(), &fit.thresholds, comparison.fits.size() > 1, &fit.diagnostics,
                   &fit.parameters});
  }
  return all;
}

std::vector<SampledFit> sampled_fits(const Results& results) {
  std::vector<SampledFit> all;
  for (const BenefitResult* result :
       {results.benefit ? &*results.benefit : nullptr,
        results.benefit_regression ? &results.benefit_regression->predictions : nullptr}) {
    for (std::size_t i = 0; result != nullptr && i < result->fits.size(); ++i)
      all.push_back(sampled(result->fits[i]));
  }
  for (SampledFit& fit :
       results.comparison ? sampled_fits(*results.comparison) : std::vector<SampledFit>())
    all.push_back(std::move(fit));
  return all;
}

void describe_convergence(const std::vector<SampledFit>& fits, Document& document) {
  Diagnostics all;
  std::vector<Convergence> each;
  for (const SampledFit& fit : fits) {
    if (!fit.diagnostics->converged) continue;
    all.draws += fit.diagnostics->draws;
    all.divergences += fit.diagnostics->divergences;
    each.push_back(fit.diagnostics->worst);
  }
  if (!each.empty()) {
    all.worst = worst_of(each);
    document.emplace_back(Paragraph{fmt::format(
        "{}: {}.", each.size() > 1 ? fmt::format("{} fits converged", each.size()) : "Converged",
        diagnostics_phrase(all))});
  }
  for (const SampledFit& fit : fits) {
    if (const std::string failure = fit.failure(); !failure.empty())
      document.emplace_back(Paragraph{failure});
  }
}

void describe_diagnostics(const std::vector<SampledFit>& fits, Document& document) {
  if (fits.empty()) return;
  Table table{
      "A fit is trusted when R-hat is at most 1.01, the effective sample sizes are large enough, "
      "and at most 1 transition in 1,000 diverged.",
      {"Fit", "Thresholds", "Draws", "R-hat", "Bulk ESS", "Tail ESS", "Divergent", "Attempts"}};
  for (const SampledFit& fit : fits) {
    const Diagnostics& d = *fit.diagnostics;
    const std::set<double> thresholds(fit.thresholds->begin(), fit.thresholds->end());
    table.rows.push_back(
        {fit.test.empty() ? "The test" : fit.test, listed_runs(thresholds, thresholds),
         std::to_string(d.draws), fixed(d.worst.rhat, 3), fixed(d.worst.ess_bulk, 0),
         fixed(d.worst.ess_tail, 0), std::to_string(d.divergences), std::to_string(d.attempts)});
  }
  document.emplace_back(std::move(table));
}

}  // namespace metabenefit
