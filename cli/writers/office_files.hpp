#pragma once

#include <filesystem>
#include <functional>

#include "metabenefit/results.hpp"

namespace metabenefit::cli {

/// Any thread may call `is_cancelled`. Once that is true, this throws Cancelled.
void write_word_file(const Results& results, const std::filesystem::path& path,
                     const std::function<bool()>& is_cancelled);

void write_excel_file(const Results& results, const std::filesystem::path& path);

}  // namespace metabenefit::cli
