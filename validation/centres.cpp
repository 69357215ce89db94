// Simulated validations of a risk model in many centres.
#include <algorithm>
#include <cmath>

#include "analyses/validate/pooled_measures.hpp"
#include "coverage.hpp"
#include "numeric/optimise.hpp"
#include "numeric/special.hpp"
#include "tally.hpp"

namespace metabenefit::validation {

using numeric::expit;

namespace {

/// In the order of kValidationMeasures.
using Measures = std::array<double, 4>;

/// A centre's predicted logits are normal. The true logit is a line in the predicted one.
struct TrueCentre {
  double mean, sd, intercept, slope;

  [[nodiscard]] double risk(double x) const { return expit(intercept + slope * x); }

  [[nodiscard]] double average(const std::function<double(double)>& function) const {
    static const numeric::Quadrature kRule = numeric::gauss_hermite(30);
    double total = 0;
    for (std::size_t i = 0; i < kRule.nodes.size(); ++i)
      total += kRule.weights[i] * function(mean + sd * kRule.nodes[i]);
    return total;
  }
  [[nodiscard]] double expected(double a) const {
    return average([&](double x) { return expit(x + a); });
  }
  [[nodiscard]] double observed() const {
    return average([&](double x) { return risk(x); });
  }

  [[nodiscard]] Measures measures() const {
    double events = 0;
    double others = 0;
    double wins = 0;
    for (int step = -300; step <= 300; ++step) {
      const double z = step / 50.0;
      const double density = std::exp(-z * z / 2);
      const double p = risk(mean + sd * z);
      wins += density * p * (others + density * (1 - p) / 2);
      events += density * p;
      others += density * (1 - p);
    }
    const double rate = observed();
    return {wins / (events * others), rate / expected(0),
            numeric::decreasing_root([&](double a) { return rate - expected(a); }, -10, 10), slope};
  }
};

struct World {
  double rate;
  std::size_t centres;
  Interval patients;  ///< A centre's size is uniform in the logarithm.
  /// Whether a wider spread of risks, which raises a centre's c, also brings it more events.
  bool c_brings_events = false;
  bool right = true;

  /// With so few events in a typical centre, prediction intervals can cover under 92% however
  /// exactly the model is integrated; docs/validation.md says why.
  [[nodiscard]] bool has_few_events() const {
    return rate * std::sqrt(patients.lower * patients.upper) < 10;
  }
};

class Population {
 public:
  explicit Population(const World& world) {
    const double typical = numeric::decreasing_root(
        [&](double mean) { return world.rate - centre_at(world, mean, {}).observed(); }, -10, 5);
    Dice dice(3, 0);
    double logit_c = 0;
    while (centres_.size() < kSize) {
      std::array<double, 4> z{};
      for (double& x : z) x = dice.scalar.normal();
      for (int mirror = 0; mirror < 2; ++mirror) {
        for (double& x : z) x = -x;
        measures_.push_back(centres_.emplace_back(centre_at(world, typical, z)).measures());
        logit_c += numeric::logit(measures_.back()[0]) / kSize;
        for (const std::size_t m : {2, 3}) summary_[m] += measures_.back()[m] / kSize;
      }
    }
    double shifted = 0;
    double expected = 0;
    for (const TrueCentre& centre : centres_) {
      shifted += centre.expected(summary_[2]);
      expected += centre.expected(0);
    }
    summary_[0] = expit(logit_c);
    summary_[1] = shifted / expected;
  }

  /// For each measure: the bias, and whether the credible and prediction intervals cover.
  void replicate(const World& world, Dice& dice, std::array<Share, 12>& shares) const {
    std::vector<analyses::validate::Risks> centres(world.centres);
    analyses::validate::Risks all;
    for (analyses::validate::Risks& own : centres) {
      const TrueCentre& centre = centres_[dice.between(0, kSize - 1)];
      const double size =
          world.patients.lower *
          std::pow(world.patients.upper / world.patients.lower, dice.scalar.uniform());
      for (auto left = std::lround(size); left > 0; --left) {
        const double x = centre.mean + centre.sd * dice.scalar.normal();
        const std::size_t event = dice.scalar.uniform() < centre.risk(x) ? 1 : 0;
        all[event].push_back(own[event].emplace_back(expit(x)));
      }
      for (std::vector<double>& group : own) std::sort(group.begin(), group.end());
    }
    for (std::vector<double>& group : all) std::sort(group.begin(), group.end());
    numeric::Runner runner({});
    const std::array<PooledMeasure, 4> found =
        analyses::validate::pool_measures(centres, all, {}, runner);
    for (std::size_t m = 0; m < found.size(); ++m) {
      const double value = found[m].summary.value;
      add(shares[m], m % 2 == 0 ? value - summary_[m] : value / summary_[m] - 1);
      add_covered(shares[4 + m], found[m].summary, summary_[m]);
      // Under a right model only c varies, so any other prediction interval covers too often.
      for (int i = 0; i < 100 && (m == 0 || !world.right); ++i)
        add_covered(shares[8 + m], found[m].new_centre, measures_[dice.between(0, kSize - 1)][m]);
    }
  }

 private:
  static constexpr std::size_t kSize = 2000;

  // Centres differ in the level and spread of their patients' risks. A wrong model's risks are also
  // too high and too extreme, by amounts that differ between centres.
  static TrueCentre centre_at(const World& world, double typical, const std::array<double, 4>& z) {
    TrueCentre centre{typical + 0.4 * z[0], 1.2, 0, world.right ? 1 : 0.8 + 0.25 * z[2]};
    const auto solve = [&](double TrueCentre::*part, const std::function<double()>& shortfall) {
      centre.*part = numeric::decreasing_root(
          [&](double value) {
            centre.*part = value;
            return shortfall();
          },
          -15, 10);
    };
    const double mean_risk = centre.expected(0);
    centre.sd *= std::exp(0.25 * z[1]);
    if (!world.c_brings_events)
      solve(&TrueCentre::mean, [&] { return mean_risk - centre.expected(0); });
    const double rate = centre.expected(world.right ? 0 : -0.4 + 0.4 * z[3]);
    solve(&TrueCentre::intercept, [&] { return rate - centre.observed(); });
    return centre;
  }

  std::vector<TrueCentre> centres_;
  std::vector<Measures> measures_;
  Measures summary_{};
};

}  // namespace

bool print_validation(std::size_t replicates, unsigned threads) {
  fmt::print(
      "| Outcome, model, centres × patients | Bias: c | O:E | intercept | slope | Interval covers: "
      "c "
      "| O:E | intercept | slope | Prediction interval covers: c | O:E | intercept | slope |\n"
      "|---|---|---|---|---|---|---|---|---|---|---|---|---|\n");
  bool holds = true;
  for (World world : {World{0.02, 8, {500, 2000}},
                      {0.02, 50, {20, 2000}},
                      {0.1, 25, {20, 2000}},
                      {0.3, 8, {20, 2000}},
                      {0.3, 400, {20, 300}},
                      {0.02, 55, {90, 90}},
                      {0.02, 400, {20, 20}},
                      {0.3, 400, {20, 20}},
                      {0.02, 55, {90, 90}, true}}) {
    for (const bool right : {true, false}) {
      world.right = right;
      const Population population(world);
      const auto [least, most] = world.patients;
      const std::array<double, 12> means = print_row<12>(
          fmt::format("{:g}%, {}, {} × {}{}{}", 100 * world.rate, right ? "right" : "wrong",
                      world.centres, least, most > least ? fmt::format("–{}", most) : "",
                      world.c_brings_events ? ", c tied to events" : ""),
          replicates, threads,
          [&](Dice& dice, auto& shares) { population.replicate(world, dice, shares); });
      for (std::size_t m = world.c_brings_events ? 1 : 0; m < 4; ++m) {
        holds &= std::abs(means[m]) < (m == 0 ? 0.01 : 0.05) && means[4 + m] >= 0.9;
        holds &= !(means[8 + m] < 0.92 && !world.has_few_events()) && !(means[8 + m] > 0.99);
      }
    }
  }
  return holds;
}

}  // namespace metabenefit::validation
