#include "analyses/cutoffs/rates.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "analyses/cutoffs/rates.cpp"
#include <hwy/foreach_target.h>

#include "analyses/cutoffs/box_cox-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace metabenefit::analyses::cutoffs::HWY_NAMESPACE {

using numeric::HWY_NAMESPACE::kLanes;
using numeric::HWY_NAMESPACE::load;
using numeric::HWY_NAMESPACE::store;

// Each pass is short, so that the processor overlaps its exponentials.
void curve_kernel(const std::vector<mcmc::Series>& effects, std::size_t group, double w,
                  bool as_share, std::span<double> out) {
  const double* level = effects[1 + group].data();
  const double* log_slope = effects[3 + group].data();
  const double* lambda = effects[5 + group].data();
  const double sign = group == 0 ? 1 : -1;
  for (std::size_t i = 0; i < out.size(); i += kLanes)
    store(load(level + i) - sign * exp(load(log_slope + i)) * BoxCox(load(lambda + i)).at(w).h,
          &out[i]);
  if (!as_share) return;
  for (std::size_t i = 0; i < out.size(); i += kLanes)
    store(1.0 / (1.0 + exp(-sign * load(&out[i]))), &out[i]);
}

}  // namespace metabenefit::analyses::cutoffs::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace metabenefit::analyses::cutoffs {

HWY_EXPORT(curve_kernel);

void accuracy_logits(const std::vector<mcmc::Series>& effects, std::size_t group, double w,
                     std::span<double> out) {
  HWY_DYNAMIC_DISPATCH(curve_kernel)(effects, group, w, false, out);
}

void positive_shares(const std::vector<mcmc::Series>& effects, std::size_t group, double w,
                     std::span<double> out) {
  HWY_DYNAMIC_DISPATCH(curve_kernel)(effects, group, w, true, out);
}

}  // namespace metabenefit::analyses::cutoffs
#endif
