#pragma once

#include <boost/align/aligned_allocator.hpp>
#include <cstddef>
#include <vector>

namespace metabenefit {

/// Vector kernels work on batches of this many independent values, whatever the processor's
/// vector width, so that every processor runs the same algorithm.
inline constexpr std::size_t kBatch = 8;

using AlignedVector = std::vector<double, boost::alignment::aligned_allocator<double, 64>>;

}  // namespace metabenefit
