#pragma once

#include <optional>
#include <set>
#include <string>

#include "metabenefit/input.hpp"

// The cells of patient rows. Each parser takes a trimmed cell, and throws
// InputError with the cause, to which the caller adds the place.
namespace metabenefit {

/// 0 and 1, yes and no, true and false, positive and negative; or nothing.
std::optional<bool> parse_binary(std::string_view cell);

/// Tells missing values from others. A lone "-" is one, unless the column also has "+".
class MissingValues {
 public:
  bool operator()(std::string_view cell);

 private:
  bool seen_plus_ = false;
  bool seen_minus_ = false;
};

class OutcomeParser {
 public:
  explicit OutcomeParser(std::string event) : event_(std::move(event)) {}

  /// Nothing for a missing value.
  std::optional<bool> operator()(std::string_view cell);
  [[nodiscard]] bool understands(std::string_view label) const;
  /// What the user should know about the values seen. Throws if the event seems misspelt.
  [[nodiscard]] std::string finish() const;

 private:
  std::string event_;
  MissingValues missing_;
  bool seen_event_ = false;
  std::set<std::string> others_;
};

class RiskParser {
 public:
  /// `name` is the column's.
  RiskParser(RiskUnit unit, std::string_view name);

  /// A binary result is a risk of 0 or 1, and a missing value is kMissing.
  double operator()(std::string_view cell);

 private:
  RiskUnit unit_;
  MissingValues missing_;
  bool named_percent_;
  bool seen_signed_ = false;
  bool seen_bare_ = false;
};

}  // namespace metabenefit
