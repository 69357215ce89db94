#pragma once

#include "model/model.hpp"

namespace metabenefit::model {

/// For this processor.
kernel::ModelKernel<observation::Binomials, covariance::Unstructured> binomial_kernel(
    std::size_t logits);

}  // namespace metabenefit::model
