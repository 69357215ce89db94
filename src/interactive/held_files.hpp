#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "interactive/question.hpp"
#include "metabenefit/command.hpp"

namespace metabenefit::interactive {

/// A file that the page holds, and that is read again whenever an option of reading changes.
struct HeldFile {
  Source source;
  std::function<std::unique_ptr<files::File>()> open;
};

/// Puts the user's edits in place of the cells on their way to a reader, and notes each.
class Editor final : public RowRelay {
 public:
  Editor(RowSink& next, const std::vector<Edit>& edits) : RowRelay(next), edits_(&edits) {}

  void begin(std::string_view source, DecimalMark decimal) override;
  void row(std::size_t number, Cells cells) override;
  void end() override;

 private:
  const std::vector<Edit>* edits_;
  std::size_t tables_ = 0;
  std::string source_;
  std::vector<std::string> changed_;
};

/// The tables, with the user's edits, and any file of priors.
struct HeldFiles {
  std::vector<HeldFile> tables;
  std::optional<HeldFile> prior;
  std::vector<Edit> edits;

  /// The tables as they are in their files.
  void feed(const files::FileOptions& options, RowSink& sink) const;
  /// With the file of priors, if the arguments name it.
  [[nodiscard]] Request request(std::string command, std::vector<Argument> arguments) const;
  [[nodiscard]] Evidence read(const Request& request) const;
  [[nodiscard]] std::vector<Source> sources(const Request& request) const;
};

}  // namespace metabenefit::interactive
