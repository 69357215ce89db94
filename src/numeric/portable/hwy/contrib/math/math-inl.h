#pragma once

#include "hwy/highway.h"

namespace hwy::portable {

HWY_INLINE Doubles Exp(DoubleTag /*tag*/, Doubles x) {
  return Doubles{std::exp(x[0]), std::exp(x[1])};
}
HWY_INLINE Doubles Log(DoubleTag /*tag*/, Doubles x) {
  return Doubles{std::log(x[0]), std::log(x[1])};
}
HWY_INLINE Doubles Sin(DoubleTag /*tag*/, Doubles x) {
  return Doubles{std::sin(x[0]), std::sin(x[1])};
}
HWY_INLINE Doubles Cos(DoubleTag /*tag*/, Doubles x) {
  return Doubles{std::cos(x[0]), std::cos(x[1])};
}

}  // namespace hwy::portable
