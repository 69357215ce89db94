// Simulated reviews of a model's validations, and subgroups and covariates of validations.
#include <algorithm>
#include <cmath>

#include "coverage.hpp"
#include "metabenefit/input.hpp"
#include "metabenefit/moderators.hpp"
#include "numeric/special.hpp"
#include "tally.hpp"
#include "text/join.hpp"

namespace metabenefit::validation {

using numeric::expit;

namespace {

constexpr double kTypicalC = 0.75;
constexpr double kTypicalRatio = 0.9;
constexpr double kLevel = 0.05;

/// Logit c and log O:E are normal between studies, with `sd` and 1.5 times that.
struct ReviewWorld {
  double rate;  ///< That the model expects.
  std::size_t studies;
  Interval patients;  ///< A study's size is uniform in the logarithm.
  double sd = 0.2;

  [[nodiscard]] std::array<double, 2> draw_truth(Dice& dice, double shift = 0) const {
    return {expit(numeric::logit(kTypicalC) + shift + sd * dice.scalar.normal()),
            kTypicalRatio * std::exp(shift + 1.5 * sd * dice.scalar.normal())};
  }
  [[nodiscard]] std::int64_t draw_size(Dice& dice) const {
    return std::llround(patients.lower *
                        std::pow(patients.upper / patients.lower, dice.scalar.uniform()));
  }
  [[nodiscard]] std::string name() const {
    return fmt::format("{:g}%, {} × {}–{}", 100 * rate, studies, patients.lower, patients.upper);
  }
};

// Scores are normal in both outcomes. Half of the studies give DeLong's standard error.
PublishedValidation draw_study(const ReviewWorld& world, Dice& dice, double shift = 0) {
  const auto [c, ratio] = world.draw_truth(dice, shift);
  const std::int64_t size = world.draw_size(dice);
  const std::int64_t events = dice.binomial(size, world.rate * ratio);
  PublishedValidation study{.label = fmt::to_string(dice.scalar.uniform()),
                            .patients = static_cast<double>(size),
                            .events = static_cast<double>(events),
                            .expected = world.rate * static_cast<double>(size)};
  if (events == 0 || events == size) return study;
  const double gap = std::sqrt(2.0) * numeric::normal_quantile(c);
  std::array<std::vector<double>, 2> scores;
  for (std::int64_t i = 0; i < size; ++i)
    scores[i < events ? 1 : 0].push_back(dice.scalar.normal() + (i < events ? gap : 0));
  for (std::vector<double>& group : scores) std::sort(group.begin(), group.end());
  double variance = 0;
  for (std::size_t event = 0; event < 2; ++event) {
    const std::vector<double>& others = scores[1 - event];
    double sum = 0;
    double squares = 0;
    for (const double score : scores[event]) {
      const double share =
          static_cast<double>(std::lower_bound(others.begin(), others.end(), score) -
                              others.begin()) /
          static_cast<double>(others.size());
      sum += share;
      squares += share * share;
    }
    const auto count = static_cast<double>(scores[event].size());
    variance += (squares - sum * sum / count) / (count * (count - 1));
    study.measures[0].value = sum / count;
  }
  if (dice.scalar.uniform() < 0.5 && events >= 5)
    study.measures[0].standard_error = std::sqrt(variance);
  return study;
}

// For c and O:E: the bias; then by each pooling, whether the interval and the prediction cover.
void pool_review(const ReviewWorld& world, Dice& dice, std::array<Share, 10>& shares) {
  Evidence evidence;
  while (evidence.validations.size() < world.studies)
    evidence.validations.push_back(draw_study(world, dice));
  for (const Pooling pooling : {Pooling::bayes, Pooling::reml}) {
    const ModelValidation found = review_validations(evidence, {}, pooling).pooled.models[0];
    const std::size_t first = pooling == Pooling::bayes ? 2 : 6;
    for (std::size_t m = 0; m < 2; ++m) {
      const PooledMeasure& x = found.measures[m];
      if (std::isnan(x.p_meets)) continue;
      if (pooling == Pooling::bayes)
        add(shares[m], m == 0 ? x.summary.value - kTypicalC : x.summary.value / kTypicalRatio - 1);
      add_covered(shares[first + m], x.summary, m == 0 ? kTypicalC : kTypicalRatio);
      for (int i = 0; i < 100; ++i)
        add_covered(shares[first + 2 + m], x.new_centre, world.draw_truth(dice)[m]);
    }
  }
}

struct Split {
  std::vector<std::size_t> studies;
  double sd;
  double first_sd = sd;
  double difference = 0;  ///< Of the first subgroup, in logit c and log O:E.
};

// For c and O:E by each pooling: whether the test rejects, and the effect's interval covers.
void split_review(const Split& split, Dice& dice, std::array<Share, 8>& shares) {
  Evidence apart;
  Evidence together;
  for (std::size_t g = 0; g < split.studies.size(); ++g) {
    const ReviewWorld world{0.1, split.studies[g], {200, 3000}, g == 0 ? split.first_sd : split.sd};
    for (std::size_t i = 0; i < world.studies; ++i) {
      PublishedValidation study = draw_study(world, dice, g == 0 ? split.difference : 0);
      study.covariates = {fmt::format("g{}", g)};
      together.validations.push_back(study);
      study.group = "group=" + study.covariates[0];
      study.model = "model";
      apart.validations.push_back(study);
    }
  }
  for (const Pooling pooling : {Pooling::bayes, Pooling::reml}) {
    const std::size_t first = pooling == Pooling::bayes ? 0 : 2;
    const SubgroupTests tests =
        test_subgroups(review_validations(apart, {}, pooling).pooled, pooling)[0];
    const ModelRegression fit = regress_validation(review_validations(together, {}, pooling).pooled,
                                                   {"group"}, {{"group", "g0"}}, pooling)
                                    .models[0];
    for (std::size_t m = 0; m < 2; ++m) {
      add(shares[first + m], tests.tests[m].p < kLevel ? 1 : 0);
      add_covered(shares[4 + first + m], fit.measures[m].effects.at(0), -split.difference);
    }
  }
}

struct Cohorts {
  std::size_t centres;
  Interval patients;
  double logit;  ///< The mean one of the model's risks.
  bool is_shared;
  double own_sd;  ///< Of a subgroup's intercept about its centre's; half of it for the slope.
  double difference = 0;
};

// Whether each measure's test rejects; then, where centres differ, whether its effect's interval
// has 0.
void split_patients(const Cohorts& world, Dice& dice, std::array<Share, 8>& shares) {
  std::string text = "centre,group,outcome,risk\n";
  for (std::size_t centre = 0; centre < world.centres; ++centre) {
    const double intercept = 0.4 * dice.scalar.normal();
    const double slope = 0.9 + 0.15 * dice.scalar.normal();
    const std::int64_t size = ReviewWorld{.patients = world.patients}.draw_size(dice);
    for (std::size_t group = 0; group < 2; ++group) {
      if (!world.is_shared && group != centre % 2) continue;
      const double a =
          intercept + world.own_sd * dice.scalar.normal() + (group == 0 ? world.difference : 0);
      const double b = slope + world.own_sd / 2 * dice.scalar.normal();
      for (std::int64_t i = 0; i < size / (world.is_shared ? 2 : 1); ++i) {
        const double x = 1.2 * dice.scalar.normal();
        text += fmt::format("{},g{},{:d},{:.5f}\n", centre, group,
                            dice.scalar.uniform() < expit(world.logit + a + b * x),
                            expit(world.logit + x));
      }
    }
  }
  ReadOptions options{.thresholds = {0.1}, .by = "group", .keep_patients = true};
  const SubgroupTests tests =
      test_subgroups(validate(read_evidence(text, options), {}, {.threads = 1})).at(0);
  for (std::size_t m = 0; m < 4; ++m) add(shares[m], tests.tests[m].p < kLevel ? 1 : 0);
  if (world.is_shared) return;
  options.covariates = {std::exchange(options.by, "")};
  const ModelRegression fit =
      regress_validation(validate(read_evidence(text, options), {}, {.threads = 1}),
                         options.covariates)
          .models[0];
  for (std::size_t m = 0; m < 4; ++m) {
    if (fit.measures[m].centres > 0) add_covered(shares[4 + m], fit.measures[m].effects[0], 0);
  }
}

}  // namespace

bool print_published(std::size_t replicates, unsigned threads) {
  fmt::print(
      "| Outcome, studies × patients | Bias: c | O:E | Interval covers: c | O:E | Prediction "
      "covers: c | O:E | "
      "REML interval: c | O:E | REML prediction: c | O:E "
      "|\n|---|---|---|---|---|---|---|---|---|---|---|\n");
  bool holds = true;
  for (const ReviewWorld& world : {ReviewWorld{0.1, 3, {300, 3000}},
                                   {0.1, 5, {300, 3000}},
                                   {0.1, 8, {100, 10000}},
                                   {0.1, 25, {300, 3000}},
                                   {0.3, 15, {60, 300}},
                                   {0.02, 15, {1000, 10000}},
                                   {0.02, 25, {200, 3000}},
                                   {0.02, 25, {100, 500}}}) {
    const auto means =
        print_row<10>(world.name(), replicates, threads,
                      [&](Dice& dice, auto& shares) { pool_review(world, dice, shares); });
    // A study's own variance biases the summary where it has few events, as
    // docs/simulations/prognosis.md shows.
    if (world.rate * world.patients.lower < 10) continue;
    holds &= std::abs(means[0]) < 0.01 && std::abs(means[1]) < 0.05;
    holds &= std::min(means[2], means[3]) >= 0.9 && std::min(means[4], means[5]) >= 0.92;
  }
  return holds;
}

bool print_published_subgroups(std::size_t replicates, unsigned threads) {
  fmt::print(
      "| Studies per subgroup; sd; difference | Rejects: c | O:E | REML: c | O:E | Effect's "
      "interval covers: c | O:E | "
      "REML: c | O:E |\n|---|---|---|---|---|---|---|---|---|\n");
  bool holds = true;
  for (const Split& split : std::vector<Split>{{{3, 3}, 0},
                                               {{3, 3}, 0.2},
                                               {{3, 3}, 0.5},
                                               {{3, 3, 3, 3}, 0.5},
                                               {{10, 10}, 0.2},
                                               {{3, 15}, 0.1, 0.4},
                                               {{10, 10}, 0.2, 0.2, 0.4}}) {
    const auto means = print_row<8>(
        fmt::format("{}; {}{}; {}", fmt::join(split.studies, ", "),
                    split.first_sd == split.sd ? "" : fmt::format("{} and ", split.first_sd),
                    split.sd, split.difference),
        replicates, threads, [&](Dice& dice, auto& shares) { split_review(split, dice, shares); });
    holds &= split.difference > 0 || *std::max_element(means.begin(), means.begin() + 4) <= 0.1;
  }
  return holds;
}

bool print_patient_subgroups(std::size_t replicates, unsigned threads) {
  fmt::print(
      "| Centres × patients, mean logit, subgroups | Rejects: c | O:E | intercept | slope | "
      "Effect's interval covers: c "
      "| O:E | intercept | slope |\n|---|---|---|---|---|---|---|---|---|\n");
  bool holds = true;
  for (const Cohorts& world : {Cohorts{6, {200, 1000}, -1.5, false, 0},
                               {30, {40, 300}, -3.5, false, 0},
                               {3, {400, 2000}, -1.5, true, 0.3},
                               {12, {100, 1000}, -1.5, true, 0},
                               {12, {100, 1000}, -1.5, true, 0.3},
                               {12, {100, 1000}, -1.5, true, 0, 0.3}}) {
    const auto means = print_row<8>(
        fmt::format("{} × {}–{}, {}, {}", world.centres, world.patients.lower, world.patients.upper,
                    world.logit,
                    world.is_shared ? fmt::format("within centres; sd {}; difference {}",
                                                  world.own_sd, world.difference)
                                    : "of centres"),
        replicates, threads,
        [&](Dice& dice, auto& shares) { split_patients(world, dice, shares); });
    holds &= world.difference > 0 || *std::max_element(means.begin(), means.begin() + 4) <= 0.1;
  }
  return holds;
}

}  // namespace metabenefit::validation
