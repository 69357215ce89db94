#include "mcmc/draws.hpp"

#include <algorithm>

#include "numeric/ensure.hpp"

namespace metabenefit::mcmc {

using numeric::kBatch;

namespace {

// Effects are kept for as many iterations as fit this many values, within the bounds below.
constexpr std::size_t kEffectValues = 2'000'000;
constexpr std::size_t kFewestKept = 128;
constexpr std::size_t kMostKept = 512;

}  // namespace

Draws::Draws(std::size_t globals, std::size_t effects)
    : effect_count_(effects),
      capacity_(std::clamp(kEffectValues / (kChains * effects + 1), kFewestKept, kMostKept)),
      parameters_(globals) {}

void Draws::grow(std::size_t iterations) {
  iterations_ = iterations;
  for (Series& series : parameters_) {
    series.reserve(iterations * kChains);
    series.resize(iterations * kChains);
  }
  while (kept() > capacity_) {
    stride_ *= 2;
    for (std::size_t i = 1; 2 * i < effects_.size(); ++i) effects_[i].swap(effects_[2 * i]);
  }
  effects_.resize(kept(), std::vector<float>(effect_count_ * kChains));
}

void Draws::store_parameters(std::size_t iteration, std::size_t batch,
                             std::span<const double> values) {
  for (std::size_t i = 0; i < parameters_.size(); ++i) {
    std::copy_n(&values[i * kBatch], kBatch, &parameters_[i][iteration * kChains + batch * kBatch]);
  }
}

void Draws::store_effects(std::size_t iteration, std::size_t batch,
                          std::span<const double> values) {
  float* to = effects_[iteration / stride_].data() + batch * effect_count_ * kBatch;
  std::transform(values.begin(), values.end(), to, [](double x) { return static_cast<float>(x); });
}

Series Draws::effect(std::size_t index) const {
  numeric::ensure(index < effect_count_, "the draws of this effect were kept");
  Series series(effects_.size() * kChains);
  for (std::size_t i = 0; i < effects_.size(); ++i) {
    for (std::size_t batch = 0; batch < kBatches; ++batch) {
      std::copy_n(&effects_[i][(batch * effect_count_ + index) * kBatch], kBatch,
                  &series[i * kChains + batch * kBatch]);
    }
  }
  return series;
}

Series Draws::beside_effects(std::size_t parameter) const {
  Series series(kept() * kChains);
  for (std::size_t i = 0; i < kept(); ++i)
    std::copy_n(&parameters_[parameter][i * stride_ * kChains], kChains, &series[i * kChains]);
  return series;
}

}  // namespace metabenefit::mcmc
