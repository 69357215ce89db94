#pragma once

#include <functional>
#include <string>

namespace metabenefit {

/// How a long analysis runs. Nothing here changes its result.
/// Both callbacks are optional, and are called only on the thread that started the analysis.
struct RunControl {
  unsigned threads = 1;
  std::function<void(double fraction_done)> progress;
  std::function<bool()> cancelled;
};

std::string version();

/// The instruction set that the vector kernels use on this processor, such as "AVX2".
std::string vector_target();

}  // namespace metabenefit
