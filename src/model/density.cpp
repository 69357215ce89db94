#include "model/density.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "model/density.cpp"
#include <hwy/foreach_target.h>

#include "model/covariance/unstructured-inl.hpp"
#include "model/kernel/density-inl.hpp"
#include "model/observation/binomial-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace metabenefit::HWY_NAMESPACE {

ModelKernel<Binomials, Unstructured> binomial_lanes(std::size_t logits) {
  return logits == 3 ? kernel_of<BinomialLanes, UnstructuredLanes<Exactly<3>>>()
                     : kernel_of<BinomialLanes, UnstructuredLanes<AtMost<kMostLogits>>>();
}

}  // namespace metabenefit::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace metabenefit {

HWY_EXPORT(binomial_lanes);

ModelKernel<Binomials, Unstructured> binomial_kernel(std::size_t logits) {
  return HWY_DYNAMIC_DISPATCH(binomial_lanes)(logits);
}

}  // namespace metabenefit
#endif
