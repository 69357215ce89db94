#include <algorithm>

#include "model/observation/apparent.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "model/observation/apparent_density.cpp"
#include <hwy/foreach_target.h>

#include "model/covariance/unstructured-inl.hpp"
#include "model/kernel/density-inl.hpp"
#include "model/observation/apparent-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace metabenefit::model::observation::HWY_NAMESPACE {

using covariance::HWY_NAMESPACE::UnstructuredLanes;
using kernel::HWY_NAMESPACE::Exactly;

kernel::ModelKernel<Apparent, covariance::Unstructured> apparent_lanes() {
  return kernel::HWY_NAMESPACE::kernel_of<ApparentLanes, UnstructuredLanes<Exactly<3>>>();
}

}  // namespace metabenefit::model::observation::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
// The kernel's arithmetic is inlined here too, which needs its instruction set.
HWY_BEFORE_NAMESPACE();
namespace metabenefit::model::observation {
namespace {

HWY_NAMESPACE::Shares<double> shares_at(const Logits& logits, const Errors<double>& errors,
                                        const std::array<double, 2>& rounding = {}) {
  std::array<HWY_NAMESPACE::Split<double>, 3> truth{};
  for (std::size_t k = 0; k < 3; ++k) {
    const double odds = std::exp(std::clamp(logits[k], -300.0, 300.0));
    truth[k] = {odds / (1 + odds), 1 / (1 + odds)};
  }
  return {truth, errors, errors.dependence > 0, rounding};
}

}  // namespace

HWY_EXPORT(apparent_lanes);

kernel::ModelKernel<Apparent, covariance::Unstructured> apparent_kernel() {
  return HWY_DYNAMIC_DISPATCH(apparent_lanes)();
}

std::array<double, 3> apparent_rates(const Logits& logits, const Errors<double>& errors) {
  const auto [tp, fp, fn, tn] = shares_at(logits, errors).cells;
  return {(tp + fn) / (tp + fn + fp + tn), tp / (tp + fn), tn / (fp + tn)};
}

double ApparentSetting::log_likelihood(const Logits& logits, const Errors<double>& errors) const {
  return HWY_NAMESPACE::log_likelihood_of(*this, shares_at(logits, errors).cells);
}

Tangent<double> ApparentSetting::stand_in(const Errors<double>& errors) const {
  return HWY_NAMESPACE::stand_in_of(*this, errors, errors.dependence > 0);
}

Tangent<double> ApparentSetting::tangent_at(const Logits& logits,
                                            const Errors<double>& errors) const {
  return HWY_NAMESPACE::tangent_of(*this, logits, shares_at(logits, errors, rounding));
}

}  // namespace metabenefit::model::observation
HWY_AFTER_NAMESPACE();
#endif
