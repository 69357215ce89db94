#include "interactive/held_files.hpp"

#include <fmt/format.h>

#include <utility>

#include "metabenefit/error.hpp"
#include "metabenefit/limits.hpp"
#include "text/join.hpp"
#include "text/option.hpp"
#include "text/text.hpp"

namespace metabenefit::interactive {

void Editor::begin(std::string_view source, DecimalMark decimal) {
  ++tables_;
  source_ = source;
  changed_.clear();
  RowRelay::begin(source, decimal);
}

void Editor::row(std::size_t number, Cells cells) {
  std::vector<std::string_view> edited;
  for (const Edit& edit : *edits_) {
    if (edit.row != number || edit.table + 1 != tables_ || edit.column >= limits::kColumns)
      continue;
    if (edited.empty()) edited.assign(cells.begin(), cells.end());
    edited.resize(std::max(edited.size(), edit.column + 1));
    if (std::exchange(edited[edit.column], edit.text) != edit.text)
      changed_.push_back(fmt::format("row {}, column {}", number, edit.column + 1));
  }
  RowRelay::row(number, edited.empty() ? cells : Cells(edited));
}

// The note goes into reports, so it has no patient's value.
void Editor::end() {
  if (!changed_.empty()) {
    note(
        fmt::format("{}: {} typed over on the page ({}). To repeat the analysis elsewhere, change "
                    "the file too.",
                    source_, text::counted(changed_.size(), "cell was", "cells were"),
                    fmt::join(changed_, "; ")));
  }
  RowRelay::end();
}

void HeldFiles::feed(const files::FileOptions& options, RowSink& sink) const {
  for (const HeldFile& file : tables)
    files::read_file(*file.open(), file.source.name, options, sink);
}

Request HeldFiles::request(std::string command, std::vector<Argument> arguments) const {
  Request made(std::move(command), std::move(arguments));
  if (made.prior_file.empty()) return made;
  if (!prior || prior->source.name != made.prior_file)
    throw InputError(
        fmt::format("{}: that file is not open", text::option("prior", made.prior_file)));
  PriorReader reader;
  Source source = prior->source;
  files::read_file(*prior->open(), source.name, {}, reader);
  made.use_prior(reader.prior(), source);
  return made;
}

Evidence HeldFiles::read(const Request& request) const {
  EvidenceReader reader(request.reading);
  Editor editor(reader, edits);
  feed(request.file, editor);
  return reader.finish();
}

std::vector<Source> HeldFiles::sources(const Request& request) const {
  std::vector<Source> all;
  if (prior && !request.prior_file.empty())
    all.push_back({prior->source.name, prior->source.checksum, true});
  for (const HeldFile& file : tables) all.push_back(file.source);
  return all;
}

}  // namespace metabenefit::interactive
