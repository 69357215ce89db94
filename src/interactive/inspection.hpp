#pragma once

#include <optional>
#include <string>
#include <vector>

#include "interactive/features.hpp"
#include "interactive/held_files.hpp"
#include "metabenefit/error.hpp"

namespace metabenefit::interactive {

/// A table as its file has it, and the roles that its columns got.
struct ShownTable {
  struct Row {
    std::size_t number = 0;  ///< As the user sees it.
    std::vector<std::string> cells;
  };

  std::string source;
  std::vector<Row> rows;  ///< Its first rows, those with edits, and the one with the fault.
  std::size_t rows_not_shown = 0;
  ColumnRoles columns;
};

/// How the files were understood, as far as reading got.
struct Inspection {
  std::vector<ShownTable> tables;
  /// Columns that only reading makes, such as that of a sheet's headings, if they need a role or
  /// were given one.
  std::vector<std::string> other_columns;
  Features features;
  std::vector<Argument> reading;  ///< With what picks the one test, if the user did.
  std::optional<InputError> fault;
  std::size_t faulty_table = 0;
};

Inspection inspect(const HeldFiles& held, const Question& question);

}  // namespace metabenefit::interactive
