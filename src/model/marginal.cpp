#include "model/marginal.hpp"

#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "model/marginal.cpp"
#include <hwy/foreach_target.h>

#include "model/kernel/triangles-inl.hpp"
#include "model/observation/binomial-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace metabenefit::model::HWY_NAMESPACE {

using numeric::HWY_NAMESPACE::kLanes;
using numeric::HWY_NAMESPACE::Lanes;
using numeric::HWY_NAMESPACE::load;
using numeric::HWY_NAMESPACE::Logistic;
using numeric::HWY_NAMESPACE::select;

/// One setting under a vector of draws.
class SettingIntegral : kernel::HWY_NAMESPACE::Triangles<kernel::HWY_NAMESPACE::Exactly<3>> {
 public:
  HWY_INLINE SettingIntegral(const PopulationModel& model,
                             const std::vector<mcmc::Series>& parameters, std::size_t draw)
      : Triangles(3) {
    const auto at = [&](std::size_t parameter) { return &parameters[parameter][draw]; };
    Vector sd;
    for (std::size_t k = 0; k < 3; ++k) {
      mean_[k] = load(at(PopulationModel::mean_at(k)));
      sd[k] = sqrt(root_[k][k] = load(at(model.variance_at(k))));
      for (std::size_t m = 0; m < k; ++m)
        root_[k][m] = load(at(model.correlation_at(k, m))) * sd[k] * sd[m];
    }
    invert_factor(root_);
    set_square(root_, q_);
  }

  /// Newton's method, from the observed logits.
  HWY_INLINE Lanes log_value(std::span<const observation::Binomial, 3> counts,
                             const std::array<double, 3>& start) {
    constexpr int kMostSteps = 40;
    constexpr double kSettled = 1e-3;
    Vector x{start[0], start[1], start[2]};
    Lanes reach = 1.0;
    for (int step = 0; step < kMostSteps && sum(select(reach < kSettled, 0.0, 1.0)) > 0; ++step) {
      const Vector move = newton_move(counts, x);
      reach = max(abs(move[0]), max(abs(move[1]), abs(move[2])));
      const Lanes share = 1.0 / max(reach, 1.0);
      for (std::size_t k = 0; k < 3; ++k) x[k] += share * move[k];
    }
    Lanes total = 0.0;
    Lanes determinant = 1.0;
    for (std::size_t k = 0; k < 3; ++k) {
      observation::HWY_NAMESPACE::add_binomial(counts[k], x[k], true, total);
      determinant *= root_[k][k] * t_[k][k];
    }
    const Vector z = times(root_, distance(x));
    total += log(determinant) - 0.5 * row_product(z.data(), z.data(), 3);
    return select(reach < kSettled, total, kMissing);
  }

 private:
  [[nodiscard]] HWY_INLINE Vector distance(const Vector& x) const {
    return {x[0] - mean_[0], x[1] - mean_[1], x[2] - mean_[2]};
  }

  HWY_INLINE Vector newton_move(std::span<const observation::Binomial, 3> counts, const Vector& x) {
    Vector force = symmetric_times(q_, distance(x));
    for (std::size_t k = 0; k < 3; ++k) {
      const Lanes rate = Logistic(x[k]).probability();
      force[k] = counts[k].successes - counts[k].trials * rate - force[k];
      for (std::size_t m = 0; m <= k; ++m) t_[k][m] = q_[k][m];
      t_[k][k] += counts[k].trials * rate * (1.0 - rate);
    }
    invert_factor(t_);
    return transpose_times(t_, times(t_, force));
  }

  Vector mean_;
  Matrix root_;  ///< Of the precision, which is the next.
  Matrix q_;
  Matrix t_;  ///< The inverse of the Cholesky factor of the curvature.
};

mcmc::Series marginal_kernel(const PopulationModel& model,
                             const std::vector<mcmc::Series>& parameters,
                             std::span<const observation::Binomial, 3> counts) {
  std::array<double, 3> start{};
  for (std::size_t k = 0; k < 3; ++k)
    start[k] =
        std::log((counts[k].successes + 0.5) / (counts[k].trials - counts[k].successes + 0.5));
  mcmc::Series values(parameters[0].size());
  for (std::size_t draw = 0; draw < values.size(); draw += kLanes)
    store(SettingIntegral(model, parameters, draw).log_value(counts, start), &values[draw]);
  return values;
}

}  // namespace metabenefit::model::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace metabenefit::model {

HWY_EXPORT(marginal_kernel);

mcmc::Series log_marginal(const PopulationModel& model, const std::vector<mcmc::Series>& parameters,
                          std::span<const observation::Binomial, 3> counts) {
  return HWY_DYNAMIC_DISPATCH(marginal_kernel)(model, parameters, counts);
}

}  // namespace metabenefit::model
#endif
