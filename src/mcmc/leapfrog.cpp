#include "mcmc/leapfrog.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "mcmc/leapfrog.cpp"
#include <hwy/foreach_target.h>

#include "numeric/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace metabenefit::HWY_NAMESPACE {

void leap_kernel(const Metric& metric, const PerChain& step, Leap move,
                 std::span<double> momentum) {
  const std::size_t globals = metric.globals;
  const double* factor = metric.factor.data();
  for (std::size_t lane = 0; lane < kBatch; lane += kLanes) {
    const Lanes kick = move.kick * load(&step[lane]);
    const Lanes drift = move.drift * load(&step[lane]);
    for (std::size_t i = 0; i < globals; ++i) {
      Lanes force = 0.0;
      for (std::size_t j = i; j < globals; ++j) {
        force += factor[j * globals + i] * load(move.gradient + j * kBatch + lane);
      }
      const std::size_t at = i * kBatch + lane;
      store(load(&momentum[at]) + kick * force, &momentum[at]);
      Lanes velocity = 0.0;
      for (std::size_t j = 0; j <= i; ++j) {
        velocity += factor[i * globals + j] * load(&momentum[j * kBatch + lane]);
      }
      store(load(move.from + at) + drift * velocity, move.to + at);
    }
    const Lanes cosine = hn::Cos(LaneTag(), drift.raw);
    const Lanes sine = hn::Sin(LaneTag(), drift.raw);
    for (std::size_t at = globals * kBatch + lane; at < momentum.size(); at += kBatch) {
      const Lanes place = load(move.from + at);
      const Lanes velocity = load(&momentum[at]) + kick * (load(move.gradient + at) + place);
      store(cosine * velocity - sine * place, &momentum[at]);
      store(cosine * place + sine * velocity, move.to + at);
    }
  }
}

PerChain kinetic_kernel(std::span<const double> momentum) {
  PerChain energy{};
  for (std::size_t lane = 0; lane < kBatch; lane += kLanes) {
    Lanes total = 0.0;
    for (std::size_t at = lane; at < momentum.size(); at += kBatch) {
      total += load(&momentum[at]) * load(&momentum[at]);
    }
    store(0.5 * total, &energy[lane]);
  }
  return energy;
}

void copy_kernel(const PerChain& flags, std::span<const double> from, std::span<double> to) {
  for (std::size_t lane = 0; lane < kBatch; lane += kLanes) {
    const LaneMask chosen = 0.0 < load(&flags[lane]);
    for (std::size_t at = lane; at < from.size(); at += kBatch) {
      store(select(chosen, load(&from[at]), load(&to[at])), &to[at]);
    }
  }
}

}  // namespace metabenefit::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace metabenefit {

HWY_EXPORT(leap_kernel);
HWY_EXPORT(kinetic_kernel);
HWY_EXPORT(copy_kernel);

void leap(const Metric& metric, const PerChain& step, const Leap& move,
          std::span<double> momentum) {
  HWY_DYNAMIC_DISPATCH(leap_kernel)(metric, step, move, momentum);
}

PerChain kinetic_energy(std::span<const double> momentum) {
  return HWY_DYNAMIC_DISPATCH(kinetic_kernel)(momentum);
}

void copy_chains(const PerChain& flags, std::span<const double> from, std::span<double> to) {
  HWY_DYNAMIC_DISPATCH(copy_kernel)(flags, from, to);
}

}  // namespace metabenefit
#endif
