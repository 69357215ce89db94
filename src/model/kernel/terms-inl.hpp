// The terms of the log density that depend on one number: priors, and the Jacobians of maps.
#if defined(METABENEFIT_TERMS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef METABENEFIT_TERMS_INL
#undef METABENEFIT_TERMS_INL
#else
#define METABENEFIT_TERMS_INL
#endif

#include <limits>

#include "metabenefit/prior.hpp"
#include "model/kernel/scalar.hpp"
#include "numeric/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace metabenefit::model::kernel::HWY_NAMESPACE {

using numeric::HWY_NAMESPACE::exp;
using numeric::HWY_NAMESPACE::Lanes;
using numeric::HWY_NAMESPACE::log;
using numeric::HWY_NAMESPACE::Logistic;
using numeric::HWY_NAMESPACE::select;
using numeric::HWY_NAMESPACE::sqrt;

/// A parameter as a function of its coordinate.
struct Mapped {
  Lanes value;
  Lanes slope;
  Lanes by_coordinate;  ///< The derivative of the terms that are already counted.

  [[nodiscard]] HWY_INLINE Lanes gradient(Lanes by_value) const {
    return by_coordinate + by_value * slope;
  }
};

/// Their sum. Each `add` returns the derivative of its term by its argument.
class Terms {
 public:
  /// Without `with_density` only derivatives are computed, which spares the logarithms.
  HWY_INLINE explicit Terms(bool with_density) : density_(0.0), with_density_(with_density) {}
  [[nodiscard]] HWY_INLINE Lanes density() const { return density_; }

  /// The density is zero where x is not positive.
  HWY_INLINE Lanes add_log(Lanes x, double weight = 1) {
    if (with_density_)
      density_ += select(0.0 < x, weight * log(x), -std::numeric_limits<double>::infinity());
    return weight / x;
  }

  HWY_INLINE Lanes add_normal(Lanes x, double mean, double sd) {
    const Lanes z = (x - mean) * (1 / sd);
    density_ -= 0.5 * z * z;
    return z * (-1 / sd);
  }

  Lanes add_prior(Lanes x, const Distribution& prior) {
    switch (prior.family) {
      case Family::normal:
        return add_normal(x, prior.a, prior.b);
      case Family::halfnormal:
        return add_normal(x, 0, prior.b);
      case Family::lognormal:
        return add_normal(log(x), prior.a, prior.b) / x + add_log(x, -1);
      case Family::fisher: {
        const Lanes by_z = add_normal(0.5 * log((1.0 + x) / (1.0 - x)), prior.a, prior.b);
        return -add_log(1.0 - x * x, -1) * (by_z + 2.0 * x);
      }
      case Family::logistic:
        return onto_unit(x).by_coordinate;
      case Family::uniform:
        break;
    }
    return 0.0;
  }

  Mapped onto_unit(Lanes x) {
    const Logistic logistic(x);
    const Lanes share = logistic.probability();
    if (with_density_) density_ += x - 2.0 * logistic.softplus();
    return {share, share * (1.0 - share), 1.0 - 2.0 * share};
  }

  HWY_INLINE Mapped onto_bounds(Lanes x, const Distribution& uniform) {
    const Mapped unit = onto_unit(x);
    const double width = uniform.b - uniform.a;
    return {uniform.a + width * unit.value, width * unit.slope, unit.by_coordinate};
  }

  /// Leaves x as it is well inside the bounds, and bends it to stay inside over about `softness`.
  Mapped into_bounds(Lanes x, const Distribution& uniform, double softness) {
    const Logistic below((uniform.a - x) * (1 / softness));
    const Logistic above((x - uniform.b) * (1 / softness));
    const Lanes under = below.softplus();
    const Lanes over = above.softplus();
    density_ -= under + over;
    return {x + softness * (under - over), 1.0 - below.probability() - above.probability(),
            (below.probability() - above.probability()) * (1 / softness)};
  }

  /// An intercept, with its prior. Only a uniform one bends it.
  HWY_INLINE Mapped onto_intercept(Lanes x, const Distribution& prior, double softness) {
    if (prior.family == Family::uniform) return into_bounds(x, prior, softness);
    return {x, 1.0, add_prior(x, prior)};
  }

  Mapped onto_positive(Lanes x) {
    const Logistic logistic(x);
    const Lanes slope = logistic.probability();
    const Lanes softplus = logistic.softplus();
    density_ += x - softplus;
    return {softplus, slope, 1.0 - slope};
  }

  /// A free parameter, with its prior.
  Mapped onto_parameter(Lanes x, const ScalarParameter& parameter) {
    using Law = ScalarParameter::Law;
    const double a = parameter.a;
    const double b = parameter.b;
    if (parameter.law == Law::uniform) return onto_bounds(x, {Family::uniform, a, b});
    if (parameter.law == Law::halfnormal) return onto_plain_sd(x, {Family::halfnormal, 0, b});
    if (parameter.law == Law::normal) return {x, 1.0, add_normal(x, a, b)};
    const Logistic logistic(x);
    const Lanes share = logistic.probability();
    if (with_density_) density_ += a * x - (a + b) * logistic.softplus();
    return {share, share * (1.0 - share), a - (a + b) * share};
  }

  /// A standard deviation, with a prior of its own that has no upper bound.
  Mapped onto_plain_sd(Lanes x, const Distribution& prior) {
    const Mapped sd = onto_positive(x);
    return {sd.value, sd.slope, sd.gradient(add_prior(sd.value, prior))};
  }

  /// A standard deviation, with the prior of its square. On the log scale a normal prior would
  /// leave a steep wall, which the softplus does not.
  HWY_INLINE Mapped onto_sd(Lanes x, const Distribution& prior) {
    if (prior.family == Family::uniform) {
      const Mapped variance = onto_bounds(x, prior);
      const Lanes sd = sqrt(variance.value);
      return {sd, 0.5 * variance.slope / sd, variance.by_coordinate};
    }
    if (prior.family == Family::lognormal) {
      const Lanes sd = exp(x);
      return {sd, sd, 2.0 * add_normal(2.0 * x, prior.a, prior.b)};
    }
    const Mapped sd = onto_positive(x);
    const Lanes by_variance = add_prior(sd.value * sd.value, prior);
    return {sd.value, sd.slope, sd.gradient(add_log(sd.value) + 2.0 * sd.value * by_variance)};
  }

 private:
  Lanes density_;
  bool with_density_;
};

}  // namespace metabenefit::model::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
