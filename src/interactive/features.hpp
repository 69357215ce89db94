#pragma once

#include <string>
#include <vector>

#include "interactive/scale.hpp"

namespace metabenefit::interactive {

/// What the open files have, which decides the controls that apply to them.
struct Features {
  std::vector<std::string> sheets;
  std::string prior_file;
  std::vector<std::string> designs;  ///< The values of the design column.
  std::vector<std::string> traits;   ///< The columns that could tell studies apart.
  bool patients = false;             ///< A row is a patient.
  bool unnamed_centre = false;       ///< No column says where those patients are from.
  bool marker = false;               ///< They have a measurement.
  bool published = false;            ///< A table of published validations.
  bool unread = false;               ///< Reading failed, so all below is unknown.

  std::vector<std::string> tests;            ///< All of them, also if one is picked.
  std::vector<std::string> rivals;           ///< Those that can be compared, if there are several.
  std::vector<std::string> labels;           ///< Of the studies or centres.
  std::vector<std::string> reference_kinds;  ///< If the studies have several.
  bool cutoffs = false;                      ///< A test has several, if only one in each study.
  ThresholdScale scale;
};

}  // namespace metabenefit::interactive
