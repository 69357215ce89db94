#include "analyses/cutoffs/curves.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "analyses/cutoffs/density.cpp"
#include <hwy/foreach_target.h>

#include "analyses/cutoffs/curves-inl.hpp"
#include "model/covariance/unstructured-inl.hpp"
#include "model/kernel/density-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace metabenefit::analyses::cutoffs::HWY_NAMESPACE {

using model::covariance::HWY_NAMESPACE::UnstructuredLanes;
using model::kernel::HWY_NAMESPACE::Exactly;
using model::kernel::HWY_NAMESPACE::kernel_of;

model::kernel::ModelKernel<Curves, model::covariance::Unstructured> curve_lanes(
    std::size_t effects) {
  return effects == kCurveEffects
             ? kernel_of<CurveLanes, UnstructuredLanes<Exactly<kCurveEffects>>>()
             : kernel_of<CurveLanes, UnstructuredLanes<Exactly<kCurveEffects + 1>>>();
}

}  // namespace metabenefit::analyses::cutoffs::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace metabenefit::analyses::cutoffs {

HWY_EXPORT(curve_lanes);

model::kernel::ModelKernel<Curves, model::covariance::Unstructured> curves_kernel(
    std::size_t effects) {
  return HWY_DYNAMIC_DISPATCH(curve_lanes)(effects);
}

}  // namespace metabenefit::analyses::cutoffs
#endif
