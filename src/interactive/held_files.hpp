#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "metabenefit/files.hpp"
#include "metabenefit/results.hpp"

namespace metabenefit::interactive {

/// A file that the page holds, and that is read again whenever an option of reading changes.
struct HeldFile {
  Source source;
  std::function<std::unique_ptr<files::File>()> open;
};

using HeldFiles = std::vector<HeldFile>;

inline void feed(const HeldFiles& held, const files::FileOptions& options, RowSink& sink) {
  for (const HeldFile& file : held) files::read_file(*file.open(), file.source.name, options, sink);
}

}  // namespace metabenefit::interactive
