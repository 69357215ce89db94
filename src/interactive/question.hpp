#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace metabenefit::interactive {

/// "7 of 83" as it was typed. Both are empty if the user gives no such counts.
struct TypedCounts {
  std::string part;
  std::string whole;
  std::string at;  ///< A risk model's positives hold at one threshold, which this is as typed.
};

/// A role that the user gave to a column, from `role_choices`.
struct ChosenRole {
  std::string column;
  std::string role;
};

/// A cell that the user typed over.
struct Edit {
  std::size_t table = 0;   ///< Among those of all files, in the order of reading.
  std::size_t row = 0;     ///< As the user sees it.
  std::size_t column = 0;  ///< From 0.
  std::string text;

  bool operator==(const Edit&) const = default;
};

/// What a control holds. One with a box or switch for each choice has an entry for each.
struct Entry {
  std::string key;
  std::string value;
  std::string of;  ///< The choice.
};

/// All that the user has said about the open files. What does not apply to them for now is kept,
/// and neither shown nor used.
struct Question {
  std::vector<ChosenRole> roles;
  std::vector<Edit> edits;
  std::vector<Entry> entries;
  std::vector<TypedCounts> positives;
  TypedCounts diseased;
  std::optional<std::string> threshold;  ///< In percent, as typed.

  /// Empty if the control is.
  [[nodiscard]] std::string_view value_of(std::string_view key) const {
    for (const Entry& entry : entries) {
      if (entry.key == key) return entry.value;
    }
    return {};
  }
};

}  // namespace metabenefit::interactive
