#pragma once

#include "model/model.hpp"

namespace metabenefit {

/// For this processor.
ModelKernel<Binomials, Unstructured> binomial_kernel(std::size_t logits);

}  // namespace metabenefit
