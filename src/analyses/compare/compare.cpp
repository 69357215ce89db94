#include "metabenefit/compare.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "analyses/compare/network/fit.hpp"
#include "analyses/compare/paired/paired.hpp"
#include "data/pairs.hpp"
#include "text/text.hpp"

namespace metabenefit::analyses::compare {
namespace {

constexpr std::string_view kLessPrecise = "so the comparison is less precise than it could be.";

std::string with_setting(const std::string& name, const std::string& at) {
  return at.empty() ? name : text::with_group(name, "at " + at);
}

Comparison with_note_on_pairs(Comparison network, const contest::Lineup& lineup) {
  if (data::is_paired(lineup.evidence(), lineup.blank.tests)) {
    network.notes.push_back(fmt::format(
        "With local counts, a prior file or heavy tails, the model does not use on which patients "
        "the risk models agree, {}",
        kLessPrecise));
  } else if (network.settings.risk_threshold && network.studies_with_both > 0) {
    network.notes.push_back(fmt::format(
        "These counts do not show on which patients the models agree, {}", kLessPrecise));
  }
  return network;
}

}  // namespace
}  // namespace metabenefit::analyses::compare

namespace metabenefit {

std::string Comparison::name() const {
  return tests.size() == 2 ? name_of(pairs[0])
                           : analyses::compare::with_setting("compared tests", at);
}

std::string Comparison::name_of(std::size_t test) const {
  return analyses::compare::with_setting(tests[test], at);
}

std::string Comparison::name_of(const RivalPair& pair) const {
  return analyses::compare::with_setting(tests[pair.tests[0]] + " vs " + tests[pair.tests[1]], at);
}

double Comparison::focus() const { return BenefitResult{options, {{settings}}}.focus(); }

bool Comparison::converged() const {
  return std::all_of(fits.begin(), fits.end(), [](auto& fit) {
    return fit.diagnostics.converged && !fit.local_is_out_of_reach;
  });
}

Comparison compare(const Evidence& evidence, const Rivals& rivals, const BenefitOptions& options,
                   const RunControl& control) {
  using namespace analyses::compare;
  const contest::Lineup lineup(evidence, rivals, options);
  numeric::Runner runner(control);
  if (data::is_paired(lineup.evidence(), lineup.blank.tests) && paired::takes(options))
    return paired::compare_paired(lineup, runner);
  return with_note_on_pairs(network::fit_network(lineup, runner), lineup);
}

Comparison reconsider(const Comparison& fitted, const Evidence& evidence, const Rivals& rivals,
                      const BenefitOptions& options, const RunControl& control) {
  using namespace analyses::compare;
  if (fitted.paired) return compare(evidence, rivals, options, control);
  numeric::Runner runner(control);
  const contest::Lineup lineup(evidence, rivals, options);
  return with_note_on_pairs(network::forecast_again(fitted, lineup, runner), lineup);
}

ComparisonRegression regress_comparison(const Evidence& evidence, const Rivals& rivals,
                                        const std::vector<Assignment>& at,
                                        const BenefitOptions& options, const RunControl& control) {
  using namespace analyses::compare;
  const contest::Lineup lineup(evidence, rivals, options);
  numeric::Runner runner(control);
  ComparisonRegression result = network::regress_network(lineup, at, runner);
  if (data::is_paired(lineup.evidence(), lineup.blank.tests))
    result.notes.push_back(fmt::format(
        "With covariates, the model does not use on which patients the risk models agree, {}",
        kLessPrecise));
  return result;
}

}  // namespace metabenefit
