#pragma once

#include <filesystem>

#include "metabenefit/results.hpp"

namespace metabenefit::cli {

/// A workbook with the report's words and tables on one sheet, and the results table on others.
/// Text is always stored as text, never as a formula.
void write_spreadsheet(const Results& results, const std::filesystem::path& path);

}  // namespace metabenefit::cli
