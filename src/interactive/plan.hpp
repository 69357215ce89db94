#pragma once

#include <string_view>
#include <vector>

#include "interactive/inspection.hpp"

namespace metabenefit::interactive {

/// A question as the options of `report`, by what a change in them costs.
struct Plan {
  /// Throws InputError for half a pair of counts, or for positives of an unnamed test, so that no
  /// answer seems to rest on them.
  Plan(const Question& question, const Inspection& seen);

  [[nodiscard]] std::vector<Argument> all() const;
  /// Those that a fit depends on, the thresholds among them.
  [[nodiscard]] std::vector<Argument> of_fit() const;
  /// A change needs the files to be read again.
  [[nodiscard]] std::vector<Argument> reading() const;
  /// The same question of other thresholds, with the focus on the nearest.
  [[nodiscard]] Plan at(std::vector<double> others) const;

  std::vector<Argument> fit;       ///< A change needs a new fit.
  std::vector<Argument> sampling;  ///< The same. The core refuses it for a single setting.
  std::vector<Argument> rivals;    ///< A change needs a new fit of the comparison.
  std::vector<Argument> harms;     ///< A change needs a new fit, except of a network.
  std::vector<Argument> local;     ///< A change needs only a new local estimate.
  std::vector<Argument> rest;      ///< A change needs neither, or concerns the report alone.
  std::vector<double> thresholds;  ///< With the focus. Empty for the program's own.
  std::optional<double> focus;
  /// The thresholds without the focus, if that is none of them and has a fit of its own.
  std::vector<double> curve;
  bool has_own_threshold = false;  ///< The focus has a fit of its own, apart from any curve's.
  bool names_cutoffs = false;      ///< Then studies with one cut-off each are no longer pooled.
  bool needs_whole_run = false;    ///< No part of the work can be kept from one answer to the next.

 private:
  void add_rivals(const Inspection& seen, const std::vector<Argument>& special);
  void add_setting(const Question& question, const Inspection& seen,
                   const std::vector<Argument>& special);
  void add_thresholds(const ThresholdScale& scale, std::string_view listed, bool has_positives);
};

/// Those that the command takes.
std::vector<Argument> taken_by(std::string_view command, std::vector<Argument> arguments);
std::vector<Argument> followed_by(std::vector<Argument> first, const std::vector<Argument>& more);
bool has_argument(const std::vector<Argument>& arguments, std::string_view name);

}  // namespace metabenefit::interactive
