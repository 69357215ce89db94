#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "interactive/controls.hpp"
#include "interactive/held_files.hpp"
#include "interactive/question.hpp"
#include "metabenefit/error.hpp"

namespace metabenefit::interactive {

/// How the files were understood, as far as reading got.
struct Inspection {
  struct ShownRow {
    std::size_t number = 0;  ///< As the user sees it.
    std::vector<std::string> cells;
  };

  std::string source;          ///< The last table, or the one with the fault.
  std::vector<ShownRow> rows;  ///< Its first rows, and the one with the fault.
  ColumnRoles columns;
  Features features;
  std::set<std::string> designs;    ///< The values of the design column.
  std::optional<InputError> fault;  ///< If there is one, the three below are empty.
  std::vector<std::string> labels;  ///< Of the studies or centres.
  std::vector<std::string> tests;
  ThresholdScale scale;
};

Inspection inspect(const HeldFiles& held, const Question& question);

}  // namespace metabenefit::interactive
