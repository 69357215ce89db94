#pragma once

#include <stdexcept>

namespace metabenefit {

/// Data or options that cannot be used. The message is for the user and names place and cause.
class InputError : public std::invalid_argument {
 public:
  using std::invalid_argument::invalid_argument;
};

/// Thrown out of an analysis after `RunControl::cancelled` has returned true.
class Cancelled : public std::runtime_error {
 public:
  Cancelled() : std::runtime_error("cancelled") {}
};

}  // namespace metabenefit
