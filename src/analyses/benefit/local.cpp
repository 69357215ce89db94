#include "analyses/benefit/local.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "analyses/benefit/conditioning.hpp"
#include "analyses/benefit/local_table.hpp"
#include "analyses/benefit/trivariate.hpp"
#include "mcmc/sampler.hpp"
#include "model/prediction.hpp"
#include "numeric/ensure.hpp"
#include "numeric/special.hpp"

namespace metabenefit::analyses::benefit {

using mcmc::kChains;
using mcmc::Series;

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

  Candidate operator()(const std::vector<Series>& parameters, std::size_t draw) {
    const model::Population population(*model_, parameters, draw, order_);
    const std::size_t size = sequence_.size();
    Candidate result;
    const double scale = model::tail_scale(*model_, random_);
    const LocalTable::Errors errors =
        model_->references.empty()
            ? LocalTable::Errors{1, 1, 0}
            : model_->references.local(std::span(parameters).subspan(model_->globals()), draw);
    if (table_) return from_table(population, scale, errors);
    const auto& factor = population.factor;
    decltype(result.logits) deviations{};
    decltype(result.logits) offsets{};
    for (std::size_t i = 0; i < size; ++i) {
      const std::size_t k = sequence_[i];
      if (k == 1 && size > 3) std::ranges::copy(offsets_of(result, parameters, draw), &offsets[1]);
      double mean = population.mean[i] + offsets[k];
      for (std::size_t m = 0; m < i; ++m) mean += scale * factor[i][m] * deviations[sequence_[m]];
      const double sd = (k == 0 && model_->lacks_prevalence ? 1 : scale) * factor[i][i];
      RisingRate rate{mean, sd};
      if (k == 0 && margins_->logits[0] && margins_->logits[0]->is_counts())
        rate.seen = {1 - errors.specificity, errors.sensitivity};
      deviations[k] = k < 3 && margins_->logits[k] ? see(k, rate, *margins_->logits[k], result)
                                                   : random_.normal();
      result.logits[k] = mean + sd * deviations[k];
    }
    if (margins_->mixture && size >= 3) {
      const std::size_t last = size - 1;
      see_mixture({scale * factor[last - 1][last - 1], scale * factor[last][last - 1],
                   scale * factor[last][last]},
                  deviations, result);
    }
    for (std::size_t k = 1; k < 3; ++k) result.logits[k] -= offsets[k];
    return result;
  }

 private:
  Candidate from_table(const model::Population& population, double scale,
                       const LocalTable::Errors& errors) {
    if (tails_ != nullptr) {
      const auto chances = table_->tails(population, scale, errors, random_);
      for (std::size_t k = 0; k < 3; ++k) (*tails_)[k].add(0, chances[k][0], chances[k][1]);
    }
    const auto [logits, log_weight] = table_->draw(population, scale, errors, random_);
    return {{logits[0], logits[1], logits[2]}, log_weight};
  }

  std::array<double, 2> offsets_of(const Candidate& candidate,
                                   const std::vector<Series>& parameters, std::size_t draw) {
    own_.clear();
    for (std::size_t i = model_->globals(); i < parameters.size(); ++i)
      own_.push_back(parameters[i][draw]);
    return (*offsets_)(std::span(candidate.logits).subspan(3, sequence_.size() - 3), own_);
  }

  double see(std::size_t stage, const RisingRate& rate, const Rate& known, Candidate& candidate) {
    const Conditioned drawn = condition(rate, known, random_.uniform(), tails_ != nullptr);
    if (tails_ != nullptr) (*tails_)[stage].add(candidate.weight, drawn.below, drawn.above);
    candidate.weight += drawn.log_weight;
    return drawn.s;
  }

  // Redraws the last two logits along the direction that moves the mixture most. Bent to raise
  // the second logit and lower the third, it takes the mixture once through every value.
  void see_mixture(const std::array<double, 3>& factor, std::span<const double> deviations,
                   Candidate& candidate) {
    const auto [a, b, c] = factor;
    double& second = candidate.logits[1];
    double& third = candidate.logits[2];
    const double share = numeric::expit(candidate.logits[0]);
    const auto slope = [](double logit) {
      return 1 / (2 + 2 * std::cosh(std::clamp(logit, -30.0, 30.0)));
    };
    const double by_second = share * slope(second - a * deviations[1]);
    const double by_third = -(1 - share) * slope(third - b * deviations[1] - c * deviations[2]);
    double u = a * by_second + b * by_third;
    double v = c * by_third;
    const double least = 0.05 * length_of(u, v);
    u = std::max(u, least);
    v = std::min(v, (-least * length_of(b, c) - b * u) / c);
    const double length = length_of(u, v);
    const double up = a * u / length;
    const double down = -(b * u + c * v) / length;

    const double along = (u * deviations[1] + v * deviations[2]) / length;
    const double move = see(3, {second - up * along, up, share, -third - down * along, down},
                            *margins_->mixture, candidate) -
                        along;
    second += up * move;
    third -= down * move;
  }

  const model::PopulationModel* model_;
  const Margins* margins_;
  const Offsets* offsets_;
  std::vector<std::size_t> sequence_;  ///< In which the predicted logits are drawn.
  std::vector<std::size_t> order_;     ///< The same for those that the model has.
  std::vector<double> own_;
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
    pool[chain].reserve(size);
    for (std::size_t i = 0; i < size; ++i) {
      const std::size_t draw = i * available / size * kChains + chain;
      pool[chain].push_back(propose(parameters, draw));
      pool[chain].back().draw = static_cast<std::uint32_t>(draw);
    }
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
