#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "metabenefit/file_access.hpp"
#include "metabenefit/rows.hpp"

// Files and data frames as rows of text cells, by the same rules in every front.
namespace metabenefit::files {

/// What the user says about a file. Empty values leave the choice to the reader.
struct FileOptions {
  std::string encoding;
  std::string sheet;  ///< Its name or number.
};

/// Reads text, a workbook, a Stata or SPSS file, or a RevMan review or data package, whichever the
/// content is. `name` is for messages, and its ending must not promise another format.
void read_file(File& file, const std::string& name, const FileOptions& options, RowSink& sink);

/// None unless the file is a workbook that can be read.
std::vector<std::string> sheet_names(File& file);

/// A view of a data frame's column.
struct FrameColumn {
  std::string name;
  std::span<const double> numbers;                        ///< NaN is missing.
  std::function<std::string_view(std::size_t row)> text;  ///< In UTF-8, if it holds no numbers.
  /// The first column may be the frame's text index or row names. It labels the studies or centres,
  /// unless a column does, or it numbers the patients.
  bool is_row_names = false;
};

/// Row 1 in a message is the first below the names.
void read_frame(std::span<const FrameColumn> columns, std::size_t rows, const std::string& name,
                RowSink& sink);

}  // namespace metabenefit::files
