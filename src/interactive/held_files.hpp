#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "metabenefit/command.hpp"
#include "metabenefit/files.hpp"

namespace metabenefit {

/// A file that the page holds, and that is read again whenever an option of reading changes.
struct HeldFile {
  Source source;
  std::function<std::unique_ptr<files::File>()> open;
};

using HeldFiles = std::vector<HeldFile>;

/// Hands each file to the sink, with any sheet and encoding that the arguments name.
void feed(const HeldFiles& held, const std::vector<Argument>& arguments, RowSink& sink);

/// Leaves out the options that belong to the files.
Request request_without_files(const char* command, std::vector<Argument> arguments);

}  // namespace metabenefit
