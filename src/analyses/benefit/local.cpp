#include "analyses/benefit/local.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "analyses/benefit/conditioning.hpp"
#include "analyses/benefit/local_table.hpp"
#include "analyses/benefit/trivariate.hpp"
#include "mcmc/sampler.hpp"
#include "model/prediction.hpp"
#include "numeric/arrays.hpp"
#include "numeric/ensure.hpp"
#include "numeric/special.hpp"

namespace metabenefit::analyses::benefit {

using mcmc::kChains;
using mcmc::Series;
using numeric::kBatch;

namespace {

constexpr std::size_t kPilotPerChain = 256;
constexpr std::size_t kShortestPilot = 16;
constexpr double kMostCandidatesPerDraw = 24;

constexpr double kLeastSupport = 100;
constexpr double kDrawsToJudgeReach = 20'000;

constexpr std::size_t kMostFurther = 2;

// std::hypot guards against an overflow that these never near, and takes several times as long.
double length_of(double x, double y) { return std::sqrt(x * x + y * y); }

struct Candidate {
  std::array<double, 3 + kMostFurther> logits{};
  double weight = 0;  ///< Its logarithm until all are known.
  std::uint32_t draw = 0;
};

/// A mean under weights that are known by their logarithms.
class TailMean {
 public:
  void add(double log_weight, double below, double above) {
    if (!std::isfinite(log_weight) || std::isnan(below + above)) return;
    if (log_weight > largest_) {
      for (double& sum : sums_) sum *= std::exp(largest_ - log_weight);
      largest_ = log_weight;
    }
    const double weight = std::exp(log_weight - largest_);
    sums_ = {sums_[0] + weight, sums_[1] + weight * below, sums_[2] + weight * above};
  }
  [[nodiscard]] double two_sided() const {
    return sums_[0] > 0 ? 2 * std::min(sums_[1], sums_[2]) / sums_[0] : 1;
  }

 private:
  double largest_ = -INFINITY;
  std::array<double, 3> sums_{};
};

// Each thing seen is conditioned on in turn, along one standard normal direction. Further effects
// come after the first logit, so that the last two are normal given all that went before.
class Proposer {
 public:
  Proposer(const model::PopulationModel& model, const Margins& margins, const Offsets& offsets,
           numeric::RandomStream stream, std::array<TailMean, 4>* tails)
      : model_(&model),
        margins_(&margins),
        offsets_(&offsets),
        stream_(stream),
        random_(stream_),
        tails_(tails) {
    const std::size_t size = model.predicted_logits();
    numeric::ensure(size <= 3 + kMostFurther && (size <= 3 || offsets),
                    "further effects have offsets");
    sequence_.resize(size);
    std::iota(sequence_.begin(), sequence_.end(), 0);
    if (size > 3) std::rotate(sequence_.begin() + 1, sequence_.begin() + 3, sequence_.end());
    const std::size_t absent = size - model.logits;
    for (std::size_t i = absent; i < size; ++i) order_.push_back(sequence_[i] - absent);
    if (margins.table && !model.references.empty()) table_.emplace(*margins.table);
  }

  Batch<Candidate> operator()(const std::vector<Series>& parameters,
                              const Batch<std::size_t>& draws) {
    Batch<Candidate> results;
    for (std::size_t b = 0; b < kBatch; ++b) {
      Setting& setting = settings_[b];
      setting.population.emplace(*model_, parameters, draws[b], order_);
      setting.scale = model::tail_scale(*model_, random_);
      if (!model_->references.empty())
        setting.errors =
            model_->references.local(std::span(parameters).subspan(model_->globals()), draws[b]);
      if (table_) results[b] = from_table(setting);
      results[b].draw = static_cast<std::uint32_t>(draws[b]);
    }
    if (table_) return results;
    for (std::size_t i = 0; i < sequence_.size(); ++i) draw_logit(i, parameters, results);
    if (margins_->mixture && sequence_.size() >= 3) see_mixture(results);
    for (std::size_t b = 0; b < kBatch; ++b) {
      for (std::size_t k = 1; k < 3; ++k) results[b].logits[k] -= settings_[b].offsets[k];
    }
    return results;
  }

 private:
  /// What one candidate of a batch is drawn from, and how far it has come.
  struct Setting {
    std::optional<model::Population> population;
    double scale = 1;
    LocalTable::Errors errors{1, 1, 0};
    decltype(Candidate::logits) deviations{};
    decltype(Candidate::logits) offsets{};
  };

  Candidate from_table(const Setting& x) {
    if (tails_ != nullptr) {
      const auto chances = table_->tails(*x.population, x.scale, x.errors, random_);
      for (std::size_t k = 0; k < 3; ++k) (*tails_)[k].add(0, chances[k][0], chances[k][1]);
    }
    const auto [logits, log_weight] = table_->draw(*x.population, x.scale, x.errors, random_);
    return {{logits[0], logits[1], logits[2]}, log_weight};
  }

  void draw_logit(std::size_t i, const std::vector<Series>& parameters, Batch<Candidate>& results) {
    const std::size_t k = sequence_[i];
    const bool is_seen = k < 3 && margins_->logits[k];
    Batch<RisingRate> rates;
    for (std::size_t b = 0; b < kBatch; ++b) {
      Setting& x = settings_[b];
      const auto& factor = x.population->factor[i];
      if (k == 1 && sequence_.size() > 3)
        std::ranges::copy(offsets_of(results[b], parameters, results[b].draw), &x.offsets[1]);
      double mean = x.population->mean[i] + x.offsets[k];
      for (std::size_t m = 0; m < i; ++m) mean += x.scale * factor[m] * x.deviations[sequence_[m]];
      rates[b] = {mean, (k == 0 && model_->lacks_prevalence ? 1 : x.scale) * factor[i]};
      if (k == 0 && is_seen && margins_->logits[0]->is_counts())
        rates[b].seen = {1 - x.errors.specificity, x.errors.sensitivity};
    }
    const Batch<double> seen =
        is_seen ? see(k, rates, *margins_->logits[k], results) : Batch<double>();
    for (std::size_t b = 0; b < kBatch; ++b) {
      const double deviation = settings_[b].deviations[k] = is_seen ? seen[b] : random_.normal();
      results[b].logits[k] = rates[b].first + rates[b].first_slope * deviation;
    }
  }

  std::array<double, 2> offsets_of(const Candidate& candidate,
                                   const std::vector<Series>& parameters, std::size_t draw) {
    own_.clear();
    for (std::size_t i = model_->globals(); i < parameters.size(); ++i)
      own_.push_back(parameters[i][draw]);
    return (*offsets_)(std::span(candidate.logits).subspan(3, sequence_.size() - 3), own_);
  }

  Batch<double> see(std::size_t stage, const Batch<RisingRate>& rates, const Rate& known,
                    Batch<Candidate>& results) {
    Batch<double> values;
    for (double& uniform : values) uniform = random_.uniform();
    const Batch<Conditioned> drawn = condition(rates, known, values, tails_ != nullptr);
    for (std::size_t b = 0; b < kBatch; ++b) {
      if (tails_ != nullptr)
        (*tails_)[stage].add(results[b].weight, drawn[b].below, drawn[b].above);
      results[b].weight += drawn[b].log_weight;
      values[b] = drawn[b].s;
    }
    return values;
  }

  // Redraws the last two logits along the direction that moves the mixture most. Bent to raise
  // the second logit and lower the third, it takes the mixture once through every value.
  void see_mixture(Batch<Candidate>& results) {
    const std::size_t last = sequence_.size() - 1;
    Batch<std::array<double, 3>> factors;
    // Of the first logit as drawn, then of the other two at their means.
    std::array<double, 3 * kBatch> chances;
    std::array<double, 3 * kBatch> complements;
    for (std::size_t i = 0; i < kBatch; ++i) {
      const Setting& x = settings_[i];
      const auto& factor = x.population->factor;
      const auto [a, b, c] =
          factors[i] = {x.scale * factor[last - 1][last - 1], x.scale * factor[last][last - 1],
                        x.scale * factor[last][last]};
      const auto& logits = results[i].logits;
      chances[3 * i] = logits[0];
      chances[3 * i + 1] = std::clamp(logits[1] - a * x.deviations[1], -30.0, 30.0);
      chances[3 * i + 2] =
          std::clamp(logits[2] - b * x.deviations[1] - c * x.deviations[2], -30.0, 30.0);
    }
    numeric::split_probabilities(chances, complements);

    Batch<RisingRate> rates;
    for (std::size_t i = 0; i < kBatch; ++i) {
      const auto [a, b, c] = factors[i];
      const double by_second = chances[3 * i] * chances[3 * i + 1] * complements[3 * i + 1];
      const double by_third = -complements[3 * i] * chances[3 * i + 2] * complements[3 * i + 2];
      double u = a * by_second + b * by_third;
      double v = c * by_third;
      const double least = 0.05 * length_of(u, v);
      u = std::max(u, least);
      v = std::min(v, (-least * length_of(b, c) - b * u) / c);
      const double unit = 1 / length_of(u, v);
      const double up = a * u * unit;
      const double down = -(b * u + c * v) * unit;
      const double along = (u * settings_[i].deviations[1] + v * settings_[i].deviations[2]) * unit;
      rates[i] = {results[i].logits[1] - up * along, up, chances[3 * i],
                  -results[i].logits[2] - down * along, down};
    }
    const Batch<double> seen = see(3, rates, *margins_->mixture, results);
    for (std::size_t i = 0; i < kBatch; ++i) {
      results[i].logits[1] = rates[i].first + rates[i].first_slope * seen[i];
      results[i].logits[2] = -(rates[i].second + rates[i].second_slope * seen[i]);
    }
  }

  const model::PopulationModel* model_;
  const Margins* margins_;
  const Offsets* offsets_;
  std::vector<std::size_t> sequence_;  ///< In which the predicted logits are drawn.
  std::vector<std::size_t> order_;     ///< The same for those that the model has.
  std::vector<double> own_;
  Batch<Setting> settings_;
  std::optional<LocalTable> table_;
  numeric::RandomStream stream_;
  numeric::ScalarRandom random_;
  std::array<TailMean, 4>* tails_;
};

/// Candidates by chain, each in the order of its chain's draws.
using Pool = std::array<std::vector<Candidate>, kChains>;

// Turns logarithms into weights that add up to 1, and returns their effective number. With
// `by_draw`, the candidates from one posterior draw count as one.
double normalise(Pool& pool, bool by_draw) {
  double largest = -INFINITY;
  for (std::vector<Candidate>& chain : pool) {
    std::erase_if(chain, [](auto& x) {
      return !std::isfinite(x.weight + x.logits[0] + x.logits[1] + x.logits[2]);
    });
    for (const Candidate& x : chain) largest = std::max(largest, x.weight);
  }
  double total = 0;
  for (std::vector<Candidate>& chain : pool) {
    for (Candidate& x : chain) total += x.weight = std::exp(x.weight - largest);
  }
  double squares = 0;
  for (std::vector<Candidate>& chain : pool) {
    double group = 0;
    for (std::size_t i = 0; i < chain.size(); ++i) {
      group += chain[i].weight /= total;
      if (by_draw && i + 1 < chain.size() && chain[i + 1].draw == chain[i].draw) continue;
      squares += group * group;
      group = 0;
    }
  }
  return total > 0 ? 1 / squares : 0;
}

// Systematic resampling through all chains in turn, cut again into chains of equal length.
std::vector<Series> resample(const Pool& pool, std::size_t logits, std::span<const Series> own,
                             std::size_t iterations) {
  const std::size_t count = iterations * kChains;
  std::vector<Series> series(logits + own.size(), Series(count));
  double reached = 0.5;
  std::size_t taken = 0;
  for (const std::vector<Candidate>& chain : pool) {
    for (const Candidate& x : chain) {
      reached += x.weight * static_cast<double>(count);
      for (; taken < count && static_cast<double>(taken + 1) <= reached; ++taken) {
        const std::size_t at = taken % iterations * kChains + taken / iterations;
        for (std::size_t k = 0; k < logits; ++k) series[k][at] = x.logits[k];
        for (std::size_t i = 0; i < own.size(); ++i) series[logits + i][at] = own[i][x.draw];
      }
    }
  }
  return series;
}

}  // namespace

Margins::Margins(const LocalSetting& setting, Form form) : table(setting.table) {
  logits[0] = form == Form::accuracy ? setting.prevalence : setting.positive_rate;
  mixture = form == Form::accuracy ? setting.positive_rate : setting.prevalence;
  if (!setting.table) return;
  const std::array<model::observation::Binomial, 3> counts = binomials({"", *setting.table}, form);
  for (std::size_t k = 0; k < counts.size(); ++k) {
    if (counts[k].trials == 0) continue;
    logits[k] = Rate::counted(std::llround(counts[k].successes), std::llround(counts[k].trials));
  }
}

std::optional<double> Margins::exact_first() const {
  if (logits[0] && logits[0]->is_exact()) return logits[0]->centre();
  return {};
}

bool LocalDraws::is_supported() const { return support >= kLeastSupport; }

double LocalDraws::shortfall(std::size_t draws, const std::function<double()>& worst_ratio) const {
  if (is_supported()) return std::max(std::pow(worst_ratio(), 2), 10 * kLeastSupport / support);
  // Support grows no faster than the draws, so a hopeless case shows early.
  const auto made = static_cast<double>(draws);
  const bool hopeless =
      made > kDrawsToJudgeReach && support * mcmc::kMostDrawsForPrecision / made < kLeastSupport;
  return hopeless ? 0 : 4;
}

LocalDraws draw_local(const model::PopulationModel& model, const std::vector<Series>& parameters,
                      const Margins& margins, std::size_t count, std::uint64_t seed,
                      numeric::Runner& runner, const Offsets& offsets) {
  const std::size_t available = parameters[0].size() / kChains;
  Pool pool;
  const auto fill = [&](std::size_t chain, std::size_t size, std::array<TailMean, 4>* tails) {
    const auto stream = static_cast<std::uint32_t>(chain + (tails != nullptr ? kChains : 0));
    Proposer propose(model, margins, offsets,
                     numeric::RandomStream(seed, numeric::Purpose::local, stream), tails);
    pool[chain].clear();
    pool[chain].reserve(size + kBatch);
    for (std::size_t first = 0; first < size; first += kBatch) {
      Batch<std::size_t> draws;
      for (std::size_t b = 0; b < kBatch; ++b)
        draws[b] = std::min(first + b, size - 1) * available / size * kChains + chain;
      std::ranges::copy(propose(parameters, draws), std::back_inserter(pool[chain]));
    }
    pool[chain].resize(size);
  };

  LocalDraws local;
  std::array<TailMean, 4> tails;
  const std::size_t iterations = count / kChains;
  const std::size_t pilot = std::clamp(iterations / 4, kShortestPilot, kPilotPerChain);
  for (std::size_t chain = 0; chain < kChains; ++chain) fill(chain, pilot, &tails);
  for (const TailMean& stage : tails)
    local.conflict_p = std::min(local.conflict_p, stage.two_sided());
  const double per_draw = std::min(static_cast<double>(pilot * kChains) / normalise(pool, false),
                                   kMostCandidatesPerDraw);

  const auto candidates = static_cast<std::size_t>(
      per_draw * static_cast<double>(std::min<std::size_t>(iterations, 4000)));
  runner.for_each(kChains, [&](std::size_t chain, std::size_t /*worker*/) {
    fill(chain, std::max(candidates, iterations), nullptr);
  });
  local.support = normalise(pool, true);
  local.logits = resample(pool, model.predicted_logits(),
                          std::span(parameters).subspan(model.globals()), iterations);
  return local;
}

}  // namespace metabenefit::analyses::benefit
