#include "input_file.hpp"

#include <filesystem>
#include <fstream>
#include <iostream>

#include "metabenefit/error.hpp"
#include "text_file.hpp"

namespace metabenefit::cli {

void read_file(const std::string& path, const FileOptions& options, RowSink& sink) {
  std::ifstream file;
  if (path != "-") {
    if (std::filesystem::is_directory(path)) throw InputError(path + " is a folder, not a file");
    file.open(path, std::ios::binary);
    if (!file)
      throw InputError("cannot read " + path + ": " + std::generic_category().message(errno));
  }
  std::istream& in = path == "-" ? std::cin : file;
  read_text(in, read_block(in), path == "-" ? "standard input" : path, options.encoding, sink);
}

}  // namespace metabenefit::cli
