#pragma once

#include <boost/align/aligned_allocator_adaptor.hpp>
#include <cstddef>
#include <memory>
#include <vector>

namespace metabenefit::numeric {

/// Vector kernels work on batches of this many independent values, whatever the processor's
/// vector width, so that every processor runs the same algorithm.
inline constexpr std::size_t kBatch = 8;

/// Aligned within a plain allocation, because glibc often cannot reuse a freed aligned one.
using AlignedVector =
    std::vector<double, boost::alignment::aligned_allocator_adaptor<std::allocator<double>, 64>>;

}  // namespace metabenefit::numeric
