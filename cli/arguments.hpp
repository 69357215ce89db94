#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "metabenefit/results.hpp"

namespace metabenefit::cli {

/// The command line: what the core parses, and what only the program knows of.
struct Invocation {
  std::string command;
  std::vector<Argument> arguments;  ///< For `Analysis`.
  std::vector<std::string> inputs;
  std::string format;
  std::string draws;
  std::string output;
  std::string figures;
  std::set<std::string> figure_formats;
};

/// Nothing if help or the version was asked for and shown. Throws InputError for bad usage.
std::optional<Invocation> parse_arguments(int argc, const char* const* argv);

}  // namespace metabenefit::cli
