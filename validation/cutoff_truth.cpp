// The model of all cut-offs against a fixed truth, whose curves may have another shape.
#include <algorithm>
#include <cmath>
#include <ctime>
#include <map>

#include "analyses/benefit/formulas.hpp"
#include "analyses/cutoffs/fit_check.hpp"
#include "analyses/cutoffs/tables.hpp"
#include "coverage.hpp"
#include "cutoff_reviews.hpp"
#include "metabenefit/cutoffs.hpp"
#include "numeric/special.hpp"
#include "tally.hpp"

namespace metabenefit::validation {
namespace {

using analyses::benefit::net_benefit;
using numeric::expit;
using numeric::logit;

/// Of the transformed marker in each group. In the last, 35% of those with the condition look like
/// those without, and the rest stand well apart.
enum class Marker { as_modelled, normal, bimodal };
constexpr std::array<std::pair<Marker, std::string_view>, 3> kMarkers{
    {{Marker::as_modelled, "as modelled"},
     {Marker::normal, "normal"},
     {Marker::bimodal, "bimodal"}}};

/// The settings of the world, and the test in them.
class World {
 public:
  /// Of the typical setting, whose logits are the mean ones; and the mean shares of all patients.
  struct Truth {
    double sensitivity = 0, specificity = 0, tp = 0, fp = 0;
  };

  World(Marker marker, bool of_risks, const std::vector<double>& cutoffs)
      : marker_(marker), of_risks_(of_risks) {
    constexpr int kSettings = 100'000;
    Dice dice(4, 0);
    for (int i = 0; i < kSettings; ++i) {
      const Effects x = draw_setting(dice);
      for (const double cutoff : cutoffs) {
        const std::array shares{positive(x, 0, cutoff), positive(x, 1, cutoff)};
        Truth& sum = truths_[cutoff];
        sum.sensitivity += logit(shares[0]) / kSettings;
        sum.specificity -= logit(shares[1]) / kSettings;
        sum.tp += expit(x[0]) * shares[0] / kSettings;
        sum.fp += expit(-x[0]) * shares[1] / kSettings;
      }
    }
    for (auto& [cutoff, x] : truths_) x = {expit(x.sensitivity), expit(x.specificity), x.tp, x.fp};
  }

  [[nodiscard]] const Truth& at(double cutoff) const { return truths_.at(cutoff); }
  [[nodiscard]] double typical_benefit(double threshold) const {
    return net_benefit(expit(kLogitPrevalence), at(threshold).sensitivity,
                       at(threshold).specificity, threshold);
  }
  /// The net benefit that settings lose on average, against the best cut-off.
  [[nodiscard]] double regret(double cutoff, double threshold) const {
    const auto worth = [&](const Truth& x) { return x.tp - x.fp * threshold / (1 - threshold); };
    double best = worth(at(cutoff));
    for (const auto& [other, truth] : truths_) best = std::max(best, worth(truth));
    return best - worth(at(cutoff));
  }

  CutoffTable draw_review(const ReviewPlan& plan, Dice& dice) const {
    CutoffTable table = empty_review(plan, dice);
    for (std::size_t j = 0; j < plan.studies; ++j) {
      const Effects x = draw_setting(dice);
      fill_study(
          plan, j, expit(x[0]),
          [&](std::size_t g, double cutoff) { return positive(x, g, cutoff); }, dice, table);
    }
    return table;
  }

 private:
  static constexpr double kLogitPrevalence = -1.2;

  static Effects draw_setting(Dice& dice) {
    Effects z{};
    for (double& x : z) x = dice.scalar.normal();
    return {kLogitPrevalence + 0.6 * z[0], 1.2 + 0.5 * z[1], 1.2 - 0.25 * z[1] + 0.43 * z[2],
            0.15 + 0.15 * z[3], 0.25 + 0.15 * z[4]};
  }

  [[nodiscard]] double positive(const Effects& x, std::size_t group, double cutoff) const {
    const double w = of_risks_ ? (logit(cutoff) + 1.2) / 0.9 : std::log(cutoff / 35) / 0.65;
    const auto straight = [&](std::size_t g) { return positive_logit(x, g, w, 1e-9); };
    if (marker_ == Marker::as_modelled)
      return expit(positive_logit(x, group, w, group == 0 ? 0.15 : -0.15));
    if (marker_ == Marker::normal)
      return std::clamp(numeric::normal_cdf(straight(group) / 1.7), 1e-12, 1 - 1e-12);
    if (group == 1) return expit(straight(1));
    return 0.35 * expit(2 * straight(1) + 1) + 0.65 * expit(2 * straight(0) + 2);
  }

  Marker marker_;
  bool of_risks_;
  std::map<double, Truth> truths_;
};

constexpr std::array kJudgedCutoffs{20.0, 35.0, 60.0};
constexpr std::array kJudgedThresholds{0.1, 0.4};
constexpr double kCustomary = 30;

// Then the bias at each cut-off, of sensitivity and specificity; and the regret at each threshold,
// of the best, Youden's and the customary cut-off.
enum CutoffColumn : std::uint8_t {
  converged,
  warned,
  covered,
  bias,
  regret = bias + 6,
  cutoff_columns = regret + 6
};

void cutoff_replicate(const World& world, const ReviewPlan& plan, Dice& dice,
                      std::array<Share, cutoff_columns>& shares) {
  const CutoffFit fit =
      cutoffs({.cutoff_tables = {world.draw_review(plan, dice)}},
              {.benefit = {.thresholds = {kJudgedThresholds.begin(), kJudgedThresholds.end()},
                           .ess = 1000,
                           .settings = 4000,
                           .per_study = false},
               .at = {kJudgedCutoffs.begin(), kJudgedCutoffs.end()}})
          .fits[0];
  add(shares[converged], fit.diagnostics.converged ? 1 : 0);
  if (!fit.diagnostics.converged) return;
  add(shares[warned], analyses::cutoffs::shape_fails(fit) ? 1 : 0);
  for (std::size_t c = 0; c < kJudgedCutoffs.size(); ++c) {
    const CutoffAccuracy& ours = fit.accuracy[c];
    const World::Truth& truth = world.at(ours.cutoff);
    add(shares[bias + c], ours.sensitivity.value - truth.sensitivity);
    add(shares[bias + 3 + c], ours.specificity.value - truth.specificity);
    add_covered(shares[covered], ours.sensitivity, truth.sensitivity);
    add_covered(shares[covered], ours.specificity, truth.specificity);
  }
  std::size_t column = regret;
  for (const BestCutoff& best : fit.outlooks[0].new_setting.best) {
    for (const double cutoff : {best.cutoff.value, fit.youden.value, kCustomary})
      add(shares[column++], world.regret(cutoff, best.threshold));
  }
}

// Once for separate fits, and once for the joint one.
enum CurveColumn : std::uint8_t {
  fitted,
  error,
  covers,
  width,
  roughness,
  seconds,
  doubted,
  curve_columns
};

double thread_seconds() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) + 1e-9 * static_cast<double>(now.tv_nsec);
}

void judge_curve(const World& world, const std::function<BenefitResult()>& fit,
                 std::span<Share> shares) {
  const double start = thread_seconds();
  const BenefitResult result = fit();
  add(shares[seconds], thread_seconds() - start);
  const bool is_whole = !result.fits.empty() && result.converged();
  add(shares[fitted], is_whole ? 1 : 0);
  if (!is_whole) return;
  add(shares[doubted], result.fits[0].doubts.empty() ? 0 : 1);
  std::map<double, double> by_threshold;
  for (const BenefitFit& one : result.fits) {
    for (const Benefit& point : one.outlooks[0].summary.curve) {
      const double truth = world.typical_benefit(point.threshold);
      by_threshold[point.threshold] = point.test.value - truth;
      add(shares[error], std::abs(point.test.value - truth));
      add_covered(shares[covers], point.test, truth);
      add(shares[width], point.test.upper - point.test.lower);
    }
  }
  std::vector<double> errors;
  for (const auto& [threshold, x] : by_threshold) errors.push_back(x);
  for (std::size_t i = 2; i < errors.size(); ++i)
    add(shares[roughness], std::abs(errors[i] - 2 * errors[i - 1] + errors[i - 2]));
}

void curve_replicate(const World& world, const ReviewPlan& plan, Dice& dice,
                     std::span<Share> shares) {
  const CutoffTable table = world.draw_review(plan, dice);
  Evidence evidence;
  for (const double threshold : plan.cutoffs) {
    evidence.tables.push_back(
        {"", threshold, analyses::cutoffs::reporting_studies(table, threshold).studies});
  }
  const BenefitOptions options{
      .thresholds = plan.cutoffs, .ess = 1000, .settings = 4000, .per_study = false};
  judge_curve(
      world, [&] { return benefit(evidence, options); }, shares);
  judge_curve(
      world, [&] { return joint_curve(evidence, {options}).fits[0].featured; },
      shares.subspan(curve_columns));
}

}  // namespace

void print_cutoffs(std::size_t replicates, unsigned threads) {
  fmt::print(
      "| Marker | Studies | Converged | Bias of sensitivity | of specificity | Intervals cover | "
      "Regret at 0.1 | at 0.4 | Warned |\n|---|---|---|---|---|---|---|---|---|\n");
  std::vector<double> candidates;
  for (int cutoff = 10; cutoff <= 90; ++cutoff) candidates.push_back(cutoff);
  for (const auto& [marker, name] : kMarkers) {
    const World world(marker, false, candidates);
    for (const ReviewPlan& plan :
         {ReviewPlan{8}, ReviewPlan{25}, ReviewPlan{.studies = 25, .single_percent = 100}}) {
      const bool is_single = plan.single_percent == 100;
      if (marker == Marker::normal && (is_single || plan.studies < 25)) continue;
      const auto x = means_over<cutoff_columns>(replicates, threads, [&](Dice& dice, auto& shares) {
        cutoff_replicate(world, plan, dice, shares);
      });
      const auto three = [&](std::size_t first, double unit) {
        return fmt::format("{:.1f}, {:.1f}, {:.1f}", unit * x[first], unit * x[first + 1],
                           unit * x[first + 2]);
      };
      fmt::print("| {} | {}{} | {:.1f}% | {} | {} | {:.1f}% | {} | {} | {:.1f}% |\n", name,
                 plan.studies, is_single ? ", one cut-off each" : "", 100 * x[converged],
                 three(bias, 100), three(bias + 3, 100), 100 * x[covered], three(regret, 1000),
                 three(regret + 3, 1000), 100 * x[warned]);
      std::fflush(stdout);
    }
  }
}

void print_joint_curve(std::size_t replicates, unsigned threads) {
  fmt::print(
      "| Risks | Centres | Converged | Error | Intervals cover | Width | Roughness | CPU seconds | "
      "Warned |\n|---|---|---|---|---|---|---|---|---|\n");
  const std::vector<double> thresholds{0.05, 0.1, 0.15, 0.2, 0.25, 0.3, 0.35, 0.4, 0.45, 0.5};
  for (const auto& [marker, name] : kMarkers) {
    const World world(marker, true, thresholds);
    for (ReviewPlan plan : {ReviewPlan{6, 40, 150}, ReviewPlan{40, 40, 400}}) {
      plan.cutoffs = thresholds;
      plan.reports_all = true;
      const auto x = means_over<2 * std::size_t{curve_columns}>(
          replicates, threads,
          [&](Dice& dice, auto& shares) { curve_replicate(world, plan, dice, shares); });
      const auto both = [&](std::size_t column, double unit, int digits = 1) {
        return fmt::format("{0:.{2}f}, {1:.{2}f}", unit * x[column],
                           unit * x[curve_columns + column], digits);
      };
      fmt::print("| {} | {} | {} | {} | {} | {} | {} | {} | {:.1f}% |\n", name, plan.studies,
                 both(fitted, 100), both(error, 1000), both(covers, 100), both(width, 1000, 0),
                 both(roughness, 1000), both(seconds, 1, 2),
                 100 * x[curve_columns + std::size_t{doubted}]);
      std::fflush(stdout);
    }
  }
}

}  // namespace metabenefit::validation
