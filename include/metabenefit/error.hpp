#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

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

/// The text with control characters spelt out, so that a terminal cannot act on them.
std::string printable(std::string_view text);

}  // namespace metabenefit
