#pragma once

#include <string>

#include "metabenefit/input.hpp"

namespace metabenefit::cli {

struct FileOptions {
  std::string encoding;
  std::string sheet;
};

/// Reads a table into the sink. The path "-" is standard input.
void read_file(const std::string& path, const FileOptions& options, RowSink& sink);

}  // namespace metabenefit::cli
