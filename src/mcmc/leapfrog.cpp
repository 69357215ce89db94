#include "mcmc/leapfrog.hpp"

#include <numbers>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "mcmc/leapfrog.cpp"
#include <hwy/foreach_target.h>

#include "numeric/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace metabenefit::mcmc::HWY_NAMESPACE {

using numeric::HWY_NAMESPACE::kLanes;
using numeric::HWY_NAMESPACE::LaneMask;
using numeric::HWY_NAMESPACE::Lanes;
using numeric::HWY_NAMESPACE::load;
using numeric::HWY_NAMESPACE::select;
using numeric::HWY_NAMESPACE::store;

void leap_kernel(const Gaussian& gaussian, const PerChain& step, Leap move,
                 std::span<double> velocity) {
  const std::size_t globals = gaussian.centre.size();
  const double* covariance = gaussian.covariance.data();
  for (std::size_t lane = 0; lane < numeric::kBatch; lane += kLanes) {
    const Lanes kick = move.stage.kick * load(&step[lane]);
    const auto [cosine, sine] = numeric::HWY_NAMESPACE::Turn(move.stage.drift * load(&step[lane]));
    for (std::size_t i = 0; i < globals; ++i) {
      const std::size_t at = i * numeric::kBatch + lane;
      const Lanes place = load(move.from + at) - gaussian.centre[i];
      Lanes force = place;
      for (std::size_t j = 0; j < globals; ++j) {
        force += covariance[i * globals + j] * load(move.gradient + j * numeric::kBatch + lane);
      }
      const Lanes kicked = load(&velocity[at]) + kick * force;
      store(cosine * kicked - sine * place, &velocity[at]);
      store(gaussian.centre[i] + cosine * place + sine * kicked, move.to + at);
    }
    for (std::size_t at = globals * numeric::kBatch + lane; at < velocity.size();
         at += numeric::kBatch) {
      const Lanes place = load(move.from + at);
      const Lanes kicked = load(&velocity[at]) + kick * (place + load(move.gradient + at));
      store(cosine * kicked - sine * place, &velocity[at]);
      store(cosine * place + sine * kicked, move.to + at);
    }
  }
}

void velocity_kernel(const Gaussian& gaussian, std::span<double> values) {
  const std::size_t globals = gaussian.centre.size();
  for (std::size_t lane = 0; lane < numeric::kBatch; lane += kLanes) {
    for (std::size_t i = globals; i-- > 0;) {
      Lanes total = 0.0;
      for (std::size_t j = 0; j <= i; ++j) {
        total += gaussian.factor[i * globals + j] * load(&values[j * numeric::kBatch + lane]);
      }
      store(total, &values[i * numeric::kBatch + lane]);
    }
  }
}

void momentum_kernel(const Gaussian& gaussian, std::span<double> values) {
  const std::size_t globals = gaussian.centre.size();
  for (std::size_t lane = 0; lane < numeric::kBatch; lane += kLanes) {
    for (std::size_t i = 0; i < globals; ++i) {
      Lanes rest = load(&values[i * numeric::kBatch + lane]);
      for (std::size_t j = 0; j < i; ++j) {
        rest -= gaussian.factor[i * globals + j] * load(&values[j * numeric::kBatch + lane]);
      }
      store(rest * (1 / gaussian.factor[i * globals + i]), &values[i * numeric::kBatch + lane]);
    }
  }
}

PerChain kinetic_kernel(std::span<const double> momentum) {
  PerChain energy{};
  for (std::size_t lane = 0; lane < numeric::kBatch; lane += kLanes) {
    // Separate sums hide the latency of each addition.
    std::array<Lanes, 4> sums{0.0, 0.0, 0.0, 0.0};
    for (std::size_t at = lane; at < momentum.size(); at += numeric::kBatch)
      sums = {sums[1], sums[2], sums[3], sums[0] + load(&momentum[at]) * load(&momentum[at])};
    store(0.5 * (sums[0] + sums[1] + sums[2] + sums[3]), &energy[lane]);
  }
  return energy;
}

void copy_kernel(const PerChain& flags, std::span<const double> from, std::span<double> to) {
  for (std::size_t lane = 0; lane < numeric::kBatch; lane += kLanes) {
    const LaneMask chosen = 0.0 < load(&flags[lane]);
    for (std::size_t at = lane; at < from.size(); at += numeric::kBatch) {
      store(select(chosen, load(&from[at]), load(&to[at])), &to[at]);
    }
  }
}

}  // namespace metabenefit::mcmc::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace metabenefit::mcmc {

HWY_EXPORT(leap_kernel);
HWY_EXPORT(velocity_kernel);
HWY_EXPORT(momentum_kernel);
HWY_EXPORT(kinetic_kernel);
HWY_EXPORT(copy_kernel);

Stage stage_of(std::size_t number, std::size_t steps) {
  // An end step gives a third of its length to the outer kick; an inner one gives half to each.
  constexpr double kEnd = 1 / std::numbers::sqrt2;
  const auto count = static_cast<double>(steps);
  const double scale = count / (count - 2 + 2 * kEnd);
  if (number == 0 || number == steps) return {scale * kEnd / 3, number == 0 ? scale * kEnd : 0};
  const bool last = number + 1 == steps;
  const double kick = (number == 1 ? 2 * kEnd / 3 : 0.5) + (last ? 2 * kEnd / 3 : 0.5);
  return {scale * kick, scale * (last ? kEnd : 1)};
}

void leap(const Gaussian& gaussian, const PerChain& step, const Leap& move,
          std::span<double> velocity) {
  HWY_DYNAMIC_DISPATCH(leap_kernel)(gaussian, step, move, velocity);
}

void to_velocity(const Gaussian& gaussian, std::span<double> momentum) {
  HWY_DYNAMIC_DISPATCH(velocity_kernel)(gaussian, momentum);
}

void to_momentum(const Gaussian& gaussian, std::span<double> velocity) {
  HWY_DYNAMIC_DISPATCH(momentum_kernel)(gaussian, velocity);
}

PerChain kinetic_energy(std::span<const double> momentum) {
  return HWY_DYNAMIC_DISPATCH(kinetic_kernel)(momentum);
}

void copy_chains(const PerChain& flags, std::span<const double> from, std::span<double> to) {
  HWY_DYNAMIC_DISPATCH(copy_kernel)(flags, from, to);
}

}  // namespace metabenefit::mcmc
#endif
