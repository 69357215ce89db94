// Simulated validations of a risk model in many centres.
#include <algorithm>
#include <cmath>

#include "analyses/validate/differences.hpp"
#include "analyses/validate/pooled_measures.hpp"
#include "centre_worlds.hpp"
#include "coverage.hpp"
#include "numeric/special.hpp"
#include "tally.hpp"
#include "text/join.hpp"

namespace metabenefit::validation {
namespace {

// Those of `Measures`, and then the calibration curve.
constexpr std::size_t kColumns = 9;
constexpr std::size_t kBrier = 4;
constexpr std::size_t kScaledBrier = 5;
constexpr std::size_t kBrierDifference = 7;
constexpr std::size_t kCurve = 8;
constexpr std::array kColumnNames{"c",      "O:E", "intercept", "slope", "Brier",
                                  "scaled", "Δc",  "ΔBrier",    "curve"};
// The others' bias is a difference.
constexpr std::array kIsRelative{false, true, false, true, true, false, false, true, true};
constexpr std::array kMostBias{0.01, 0.05, 0.05, 0.05, 0.05, 0.01, 0.01, 0.01, 0.05};

// The bias of every column, then how often its interval covers, and then its prediction interval.
using Tallies = std::array<Share, 3 * kColumns>;

// The summary and the new centre of each of `Measures`.
using Found = std::array<std::array<Estimate, 2>, std::tuple_size_v<Measures>>;

Found analysed(const Patients& patients, CalibrationCurve& curve) {
  namespace validate = analyses::validate;
  numeric::Runner runner({.threads = 1});
  ModelValidation model;
  validate::pool_measures(validate::cohorts_of(patients, 0, "", runner), {}, runner, model);
  std::vector<validate::PairedFigures> pairs;
  for (const CentrePatients& centre : patients.centres) {
    if (const auto figures = validate::paired_figures(centre, 2, {0, 1})) pairs.push_back(*figures);
  }
  Found found;
  std::size_t next = 0;
  const auto take = [&](const auto& all) {
    for (const auto& x : all) found[next++] = {x.summary, x.new_centre};
  };
  take(model.measures);
  take(model.scores);
  take(validate::pool_differences(pairs));
  curve = model.curve;
  return found;
}

void replicate(const World& world, const Population& population, Dice& dice, Tallies& tallies) {
  const auto tally = [&](std::size_t m, const std::array<Estimate, 2>& found, double truth,
                         const std::function<double(std::size_t)>& in_centre) {
    // A difference in the Brier score can be near 0, so the score itself is its yardstick.
    const double yardstick = m == kBrierDifference ? population.summary()[kBrier] : truth;
    add(tallies[m], (found[0].value - truth) / (kIsRelative[m] ? yardstick : 1));
    add_covered(tallies[kColumns + m], found[0], truth);
    // Under a right model calibration does not vary, so its prediction intervals always cover.
    if (world.right && (m == kCurve || (m >= 1 && m <= 3))) return;
    for (int i = 0; i < 100; ++i) {
      add_covered(tallies[2 * kColumns + m], found[1],
                  in_centre(static_cast<std::size_t>(dice.between(0, Population::kSize - 1))));
    }
  };
  CalibrationCurve curve;
  const Found found = analysed(population.study(dice), curve);
  for (std::size_t m = 0; m < found.size(); ++m) {
    if ((world.bent && m == 3) || (m == kScaledBrier && std::isnan(found[m][0].value))) continue;
    tally(m, found[m], population.summary()[m],
          [&](std::size_t i) { return population.measures(i)[m]; });
  }
  for (std::size_t k = 0; k < curve.predicted.size(); ++k) {
    const double x = numeric::logit(curve.predicted[k]);
    tally(kCurve, {curve.observed[k], curve.new_centre[k]},
          numeric::expit(population.typical_logit(x)),
          [&](std::size_t i) { return numeric::expit(population.centre(i).true_logit(x)); });
  }
}

std::vector<World> all_worlds() {
  std::vector<World> worlds;
  for (World world : {World{0.02, 8, {500, 2000}},
                      {0.02, 50, {20, 2000}},
                      {0.1, 25, {20, 2000}},
                      {0.3, 8, {20, 2000}},
                      {0.3, 400, {20, 300}},
                      {0.02, 55, {90, 90}},
                      {0.02, 400, {20, 20}},
                      {0.3, 400, {20, 20}},
                      {0.02, 55, {90, 90}, Design::cohort, true},
                      {0.3, 8, {20, 2000}, Design::censored},
                      {0.1, 25, {20, 2000}, Design::censored},
                      {0.02, 55, {90, 90}, Design::censored},
                      {0.1, 25, {20, 2000}, Design::case_cohort},
                      {0.02, 50, {20, 2000}, Design::case_cohort},
                      {0.05, 15, {100, 1000}},
                      {0.2, 60, {20, 500}, Design::censored}}) {
    for (const bool right : {true, false}) {
      world.right = right;
      worlds.push_back(world);
    }
  }
  worlds.push_back({0.1, 25, {20, 2000}, Design::cohort, false, true, false});
  return worlds;
}

// `aim` is 0 for the bias, 1 for the interval and 2 for the prediction interval.
bool is_known_limit(const World& world, std::size_t column, std::size_t aim) {
  if (world.c_brings_events && column == 0) return true;
  if (aim == 0 && column == kCurve) return world.bent || world.has_few_events();
  return world.has_few_events() &&
         (aim == 2 || (aim == 0 && column == 2 && world.design == Design::censored));
}

bool print_world(const World& world, std::size_t replicates, unsigned threads) {
  const Population population(world);
  const std::array means = means_over<3 * kColumns>(
      replicates, threads,
      [&](Dice& dice, Tallies& tallies) { replicate(world, population, dice, tallies); });
  bool holds = true;
  fmt::print("| {} |", world.name());
  for (std::size_t m = 0; m < kColumns; ++m) {
    const double bias = means[m];
    const double covers = means[kColumns + m];
    const double predicts = means[2 * kColumns + m];
    const std::array misses{std::abs(bias) >= kMostBias[m], covers < 0.9,
                            predicts < 0.92 || predicts > 0.99};
    std::vector<std::string> cells;
    for (std::size_t k = 0; k < misses.size(); ++k) {
      const double mean = means[k * kColumns + m];
      const char* mark = misses[k] ? "**" : "";
      if (!std::isnan(mean)) cells.push_back(fmt::format("{0}{1:.1f}{0}", mark, 100 * mean));
    }
    fmt::print(" {} |", fmt::join(cells, ", "));
    for (std::size_t k = 0; k < misses.size(); ++k)
      holds &= !misses[k] || is_known_limit(world, m, k);
  }
  fmt::print("\n");
  std::fflush(stdout);
  return holds;
}

}  // namespace

bool print_validation(const std::string& part_of_name, std::size_t replicates, unsigned threads) {
  fmt::print("| Outcome, model, centres × patients | {} |\n|---|", fmt::join(kColumnNames, " | "));
  for (std::size_t m = 0; m < kColumns; ++m) fmt::print("---|");
  fmt::print("\n");
  bool holds = true;
  for (const World& world : all_worlds()) {
    if ((world.name() + ".").find(part_of_name) != std::string::npos)
      holds &= print_world(world, replicates, threads);
  }
  return holds;
}

}  // namespace metabenefit::validation
