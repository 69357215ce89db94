#include "analyses/compare/paired/paired.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

#include "analyses/benefit/outlooks.hpp"
#include "analyses/benefit/plan.hpp"
#include "analyses/compare/paired/stretch.hpp"
#include "metabenefit/error.hpp"
#include "text/option.hpp"
#include "text/text.hpp"

namespace metabenefit::analyses::compare::paired {
namespace {

// Simulated centres, over all thresholds of all models and pairs; and the fewest for each of those.
constexpr std::size_t kSharedDraws = 1'200'000;
constexpr std::size_t kFewestDraws = 4'096;
constexpr std::size_t kDrawsPerChoice = 2'048;

std::size_t draws_for(const Comparison& blank) {
  const BenefitOptions& options = blank.options;
  const std::size_t wanted = benefit::settings_wanted(options);
  const std::size_t share =
      kSharedDraws / (options.thresholds.size() * (blank.tests.size() + blank.pairs.size()));
  const std::size_t draws =
      options.settings || options.ess ? wanted : std::clamp(share, kFewestDraws, wanted);
  // Each half of the draws is a whole number of iterations.
  constexpr std::size_t kUnit = 2 * mcmc::kChains;
  return (draws + kUnit - 1) / kUnit * kUnit;
}

std::string both_quoted(const TestPair& names) {
  return text::in_quotes(names[0]) + " and " + text::in_quotes(names[1]);
}

std::vector<std::vector<Centre>> centres_of(const contest::Lineup& lineup, const TestPair& names) {
  const BenefitOptions& options = lineup.blank.options;
  const std::vector<std::vector<data::PairedCentre>> counts =
      data::paired_centres(lineup.evidence(), names, options.thresholds);
  StudyTable shared;
  for (const data::PairedCentre& centre : counts[0]) {
    const FractionalCounts n = centre.first();
    shared.studies.push_back(
        {centre.label, {.tp = n.diseased() > 0 ? 1 : 0, .tn = n.healthy() > 0 ? 1 : 0}});
  }
  if (const std::string cause = benefit::benefit_obstacle(shared, options); !cause.empty()) {
    throw InputError(fmt::format("{}: among the patients who have both {}, {}",
                                 text::option("compare"), both_quoted(names), cause));
  }
  std::vector<std::vector<Centre>> centres;
  centres.reserve(counts.size());
  for (const std::vector<data::PairedCentre>& own : counts) centres.push_back(agreements_of(own));
  return centres;
}

Roster roster_of(const contest::Lineup& lineup, numeric::Runner& runner) {
  const std::vector<std::string>& tests = lineup.blank.tests;
  Roster roster{&lineup.blank, std::vector<std::size_t>(tests.size())};
  std::vector<std::size_t>& by_name = roster.by_name;
  std::iota(by_name.begin(), by_name.end(), 0);
  std::sort(by_name.begin(), by_name.end(), [&](auto a, auto b) { return tests[a] < tests[b]; });
  const auto rank = [&](std::size_t test) {
    return static_cast<std::size_t>(std::find(by_name.begin(), by_name.end(), test) -
                                    by_name.begin());
  };
  for (const RivalPair& pair : lineup.blank.pairs) {
    runner.checkpoint();
    const std::size_t first = rank(pair.tests[0]);
    const std::size_t second = rank(pair.tests[1]);
    const std::array models{std::min(first, second), std::max(first, second)};
    std::vector<std::vector<Centre>> centres =
        centres_of(lineup, {tests[by_name[models[0]]], tests[by_name[models[1]]]});
    Covariate prevalences = prevalences_of(centres[0]);
    roster.pairs.push_back({models, second < first, std::move(centres), std::move(prevalences)});
  }
  return roster;
}

void add_notes(const contest::Lineup& lineup, const Roster& roster,
               std::vector<std::string>& notes) {
  const Comparison& blank = lineup.blank;
  const std::set<double> all(blank.options.thresholds.begin(), blank.options.thresholds.end());
  bool lacks_patients = false;
  for (std::size_t p = 0; p < blank.pairs.size(); ++p) {
    const std::vector<std::vector<Centre>>& centres = roster.pairs[p].centres;
    double patients = 0;
    for (const Centre& centre : centres[0]) patients += centre[0].patients() + centre[1].patients();
    for (const std::size_t test : blank.pairs[p].tests) {
      lacks_patients |= std::llround(patients) < lineup.tables.begin()->second[test]->patients();
    }
    std::set<double> same;
    for (std::size_t i = 0; i < centres.size(); ++i) {
      if (!ever_disagree(centres[i])) same.insert(blank.options.thresholds[i]);
    }
    if (same.empty()) continue;
    const auto [a, b] = blank.pairs[p].tests;
    notes.push_back(fmt::format("{} give the same results{}, so they are taken to be one there.",
                                both_quoted({blank.tests[a], blank.tests[b]}),
                                same == all ? "" : " at " + text::listed_runs(same, all)));
  }
  if (lacks_patients) {
    notes.emplace_back(
        "Each difference uses the patients who have both risks, and each model's own results all "
        "who have its risk.");
  }
}

// The places at which any counts change, and the end.
std::vector<std::size_t> stretch_starts(const Roster& roster, const OwnFits& own) {
  std::vector<std::size_t> starts{0};
  const std::size_t count = roster.blank->options.thresholds.size();
  for (std::size_t i = 1; i < count; ++i) {
    const auto refitted = [&](std::size_t test) {
      return &own.at(test, i) != &own.at(test, i - 1);
    };
    const auto recounted = [&](const PairData& x) { return x.centres[i] != x.centres[i - 1]; };
    if (std::any_of(roster.by_name.begin(), roster.by_name.end(), refitted) ||
        std::any_of(roster.pairs.begin(), roster.pairs.end(), recounted))
      starts.push_back(i);
  }
  starts.push_back(count);
  return starts;
}

// Of the models' own fits, the one that went worst.
Diagnostics worst_diagnostics(const Roster& roster, const OwnFits& own, std::size_t threshold) {
  const auto of = [&](std::size_t test) -> const Diagnostics& {
    return own.at(test, threshold).result->diagnostics;
  };
  Diagnostics worst =
      of(*std::min_element(roster.by_name.begin(), roster.by_name.end(), [&](auto a, auto b) {
        return std::pair(of(a).converged, of(a).worst.ess_bulk) <
               std::pair(of(b).converged, of(b).worst.ess_bulk);
      }));
  worst.parameters.clear();
  return worst;
}

}  // namespace

Comparison compare_paired(const contest::Lineup& lineup, numeric::Runner& runner) {
  const Comparison& blank = lineup.blank;
  const BenefitOptions& options = blank.options;
  const Roster roster = roster_of(lineup, runner);
  const Simulation simulation(blank.tests.size(), draws_for(blank), options.seed);
  const Simulation for_choices(blank.tests.size(), kDrawsPerChoice, options.seed);
  const std::vector<double> grid =
      options.by_prevalence ? benefit::prevalence_grid(blank.settings) : std::vector<double>();
  OwnFits own(lineup, simulation.noise, runner);

  const std::vector<std::size_t> starts = stretch_starts(roster, own);
  std::vector<Comparison> parts(starts.size() - 1, {.curves = blank.curves});
  runner.for_each(parts.size(), [&](std::size_t i, std::size_t /*worker*/) {
    Comparison& part = parts[i];
    ComparisonFit& fit = part.fits.emplace_back();
    fit.diagnostics = worst_diagnostics(roster, own, starts[i]);
    for (std::size_t k = starts[i]; k < starts[i + 1]; ++k)
      fit.thresholds.push_back(options.thresholds[k]);
    if (!fit.diagnostics.converged) return;
    const Stretch stretch(roster, own, starts[i]);
    for (std::size_t c = 0; c < part.curves.size(); ++c) {
      ComparisonCurve& curve = part.curves[c];
      for (const double threshold : fit.thresholds) curve.points.push_back({threshold});
      stretch.add_curve(c, simulation, curve, runner);
      if (blank.settings.risk_threshold) curve.accuracy[0].thresholds = fit.thresholds;
    }
    part.best_choices = stretch.best_choices(grid, fit.thresholds, for_choices, runner);
  });

  Comparison result = blank;
  result.paired = true;
  for (Comparison& part : parts) contest::add_part(std::move(part), result);
  result.each = std::move(own).release();
  add_notes(lineup, roster, result.notes);
  result.notes.insert(result.notes.end(), result.each.notes.begin(), result.each.notes.end());
  result.each.notes.clear();
  return result;
}

}  // namespace metabenefit::analyses::compare::paired
