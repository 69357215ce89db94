#include <cmath>
#include <set>

#include "data/usable.hpp"
#include "metabenefit/front.hpp"
#include "output/finding.hpp"

namespace metabenefit {
namespace {

std::size_t count_studies(const Evidence& evidence) {
  std::set<std::string_view> labels;
  for (const Study* study : data::studies_of(evidence))
    labels.insert(study->shared_label.empty() ? study->label : study->shared_label);
  for (const CentrePatients& centre : evidence.patients.centres) labels.insert(centre.label);
  for (const PublishedValidation& study : evidence.validations) labels.insert(study.label);
  return labels.size();
}

}  // namespace

std::vector<Column> overview_of(const Results& results) {
  const std::vector<output::SampledFit> fits = output::all_sampled_fits(results);
  Convergence worst;
  std::size_t divergences = 0;
  for (const output::SampledFit& fit : fits) {
    const Convergence& own = fit.diagnostics->worst;
    worst = {std::fmax(worst.rhat, own.rhat), std::fmin(worst.ess_bulk, own.ess_bulk),
             std::fmin(worst.ess_tail, own.ess_tail)};
    divergences += fit.diagnostics->divergences;
  }
  const auto number = [](const char* name, auto value) {
    return Column{.name = name, .numbers = {static_cast<double>(value)}};
  };
  return {{"command", true, {results.command}},
          number("studies", count_studies(results.evidence)),
          number("failed_fits", results.failures().size()),
          number("bayesian_fits", fits.size()),
          number("max_rhat", worst.rhat),
          number("min_ess_bulk", worst.ess_bulk),
          number("min_ess_tail", worst.ess_tail),
          number("divergences", divergences)};
}

}  // namespace metabenefit
