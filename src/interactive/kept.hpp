#pragma once

#include <optional>
#include <vector>

#include "metabenefit/results.hpp"

namespace metabenefit::interactive {

/// A value, and the options that it was last made with.
template <class Value>
struct Kept {
  Value value;
  std::optional<std::vector<Argument>> made_with;

  /// Whether it had to be made again.
  template <class Make>
  bool refresh(const std::vector<Argument>& arguments, const Make& make) {
    if (made_with == arguments) return false;
    value = make();
    made_with = arguments;
    return true;
  }
};

}  // namespace metabenefit::interactive
