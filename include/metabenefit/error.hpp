#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

namespace metabenefit {

/// Data or options that cannot be used. The message is for the user and names place and cause.
class InputError : public std::invalid_argument {
 public:
  explicit InputError(const std::string& message, std::size_t at_row = 0,
                      std::string_view at_column = {})
      : std::invalid_argument(message), row(at_row), column(at_column) {}

  std::size_t row;     ///< Counted from 1; 0 if the fault is in no one row.
  std::string column;  ///< Its name, if the fault is in one.
};

/// Thrown out of an analysis after `RunControl::cancelled` has returned true.
class Cancelled : public std::runtime_error {
 public:
  Cancelled() : std::runtime_error("cancelled") {}
};

/// The text with control characters spelt out, so that a terminal cannot act on them.
std::string printable(std::string_view text);

}  // namespace metabenefit
