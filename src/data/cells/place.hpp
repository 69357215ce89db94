#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "metabenefit/error.hpp"

namespace metabenefit::data::cells {

/// Where something stands in the user's data. Parts that are empty or zero are not mentioned.
struct Place {
  std::string_view source;
  std::size_t row = 0;
  std::string_view column;

  /// `data.csv, row 3, column "tp": ` and the message.
  [[nodiscard]] std::string says(std::string_view message) const;
  [[nodiscard]] InputError error(std::string_view cause) const {
    return InputError{says(cause), row, column};
  }
  [[nodiscard]] InputError too_many_rows(std::size_t limit) const;
  /// Gives an InputError of the action this place.
  template <class Action>
  auto locate(const Action& action) const {
    try {
      return action();
    } catch (const InputError& cause) {
      throw error(cause.what());
    }
  }
};

}  // namespace metabenefit::data::cells
