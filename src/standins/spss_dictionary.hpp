#pragma once

#include <optional>
#include <vector>

#include "standins/cursor.hpp"

// After the description of SPSS system files in the PSPP developers' guide.
namespace metabenefit::standins {

/// A variable as it is stored, in slots of eight bytes.
struct SpssField {
  std::string_view short_name;
  std::size_t first_slot = 0;
  std::size_t slots = 1;
  bool is_text = false;
  std::vector<double> missing_numbers;
  std::optional<std::pair<double, double>> missing_range;
  std::vector<std::string_view> missing_texts;
};

/// Everything before the values.
struct SpssDictionary {
  enum class Compression { none, codes, zlib };

  /// Leaves the cursor at the values, in the file's byte order.
  explicit SpssDictionary(Cursor& in);

  files::Dictionary described;
  std::vector<SpssField> fields;  ///< One for each of its variables.
  std::size_t slots = 0;          ///< Per case.
  Compression compression = Compression::none;
  double bias = 0;
  bool states_rows = false;

 private:
  void read_variable(Cursor& in);
  void read_labels(Cursor& in);
  void read_extension(std::int32_t subtype, Cursor in);
  void read_long_string_labels(Cursor in);
  void read_long_string_missing(Cursor in);
  void join_segments(std::string_view widths);
  [[nodiscard]] std::size_t variable_at(std::int32_t slot_number) const;
  [[nodiscard]] std::size_t variable_named(std::string_view name) const;
};

}  // namespace metabenefit::standins
