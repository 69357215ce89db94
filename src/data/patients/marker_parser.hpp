#pragma once

#include <cmath>
#include <map>
#include <optional>
#include <set>
#include <string>

#include "data/cells/cutoff.hpp"
#include "data/patients/patient_values.hpp"

namespace metabenefit::data::patients {

/// Reads a column's trimmed cells as a marker's values: any number, with a unit or with the sign of
/// a detection limit. Throws InputError with the cause, to which the caller adds the place.
class MarkerParser {
 public:
  /// The decimal mark that the user `stated`, and the one that is `usual` in such a file.
  MarkerParser(DecimalMark stated, DecimalMark usual) : stated_(stated), usual_(usual) {}

  /// Nothing for a missing value.
  std::optional<cells::Cutoff> operator()(std::string_view cell);
  /// What the user should know about the values seen. Throws if "1,234" stays ambiguous.
  [[nodiscard]] std::string finish() const;
  [[nodiscard]] const std::string& unit() const { return unit_; }

 private:
  [[nodiscard]] DecimalMark mark_for(std::string_view number);
  [[nodiscard]] cells::Cutoff in_full(std::string_view cell);

  DecimalMark stated_;
  DecimalMark usual_;
  MissingValues missing_;
  std::string unit_;
  std::set<DecimalMark> proven_;
  std::map<DecimalMark, std::string> assumed_;  ///< With the first number that needed each.
  std::set<double> codes_;                      ///< Such as 999, which may stand for no value.
  double least_ = HUGE_VAL;                     ///< Of the other values.
  double most_ = -HUGE_VAL;
};

}  // namespace metabenefit::data::patients
