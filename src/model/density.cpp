#include "model/density.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "model/density.cpp"
#include <hwy/foreach_target.h>

#include "model/covariance/unstructured-inl.hpp"
#include "model/kernel/density-inl.hpp"
#include "model/observation/binomial-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace metabenefit::model::HWY_NAMESPACE {

using covariance::HWY_NAMESPACE::UnstructuredLanes;
using kernel::HWY_NAMESPACE::AtMost;
using kernel::HWY_NAMESPACE::Exactly;
using kernel::HWY_NAMESPACE::kernel_of;
using observation::HWY_NAMESPACE::BinomialLanes;

kernel::ModelKernel<observation::Binomials, covariance::Unstructured> binomial_lanes(
    std::size_t logits) {
  return logits == 3 ? kernel_of<BinomialLanes, UnstructuredLanes<Exactly<3>>>()
                     : kernel_of<BinomialLanes, UnstructuredLanes<AtMost<kMostLogits>>>();
}

}  // namespace metabenefit::model::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace metabenefit::model {

HWY_EXPORT(binomial_lanes);

kernel::ModelKernel<observation::Binomials, covariance::Unstructured> binomial_kernel(
    std::size_t logits) {
  return HWY_DYNAMIC_DISPATCH(binomial_lanes)(logits);
}

}  // namespace metabenefit::model
#endif
