#pragma once

#include <algorithm>

#include "files/memory_file.hpp"
#include "metabenefit/error.hpp"

namespace metabenefit::testing {

/// Writes down what a reader delivers: a line for each row, with bars between its cells.
class Transcript final : public RowSink {
 public:
  static constexpr std::size_t kMostRows = 20;

  [[nodiscard]] std::size_t header_score(Cells cells) const override {
    return static_cast<std::size_t>(std::count_if(cells.begin(), cells.end(), [](auto cell) {
      return cell == "tp" || cell == "fp" || cell == "fn" || cell == "tn" || cell == "TP";
    }));
  }
  [[nodiscard]] std::optional<std::size_t> row_limit(Cells names) const override {
    return header_score(names) == 4 ? std::optional(kMostRows) : std::nullopt;
  }
  void begin(std::string_view /*source*/, DecimalMark /*decimal*/) override {}
  void row(std::size_t /*number*/, Cells cells) override {
    for (const std::string_view& cell : cells)
      text.append(&cell == cells.data() ? "" : "|") += cell;
    text += '\n';
  }
  void end() override {}
  void note(const std::string& remark) override { text += "Note: " + remark + '\n'; }

  std::string text;
};

/// The transcript of a file, or the message that refuses it.
template <class File = MemoryFile>
std::string transcript_of(std::string bytes, const files::FileOptions& options = {}) try {
  File file(std::move(bytes));
  Transcript transcript;
  files::read_file(file, "file", options, transcript);
  return transcript.text;
} catch (const InputError& error) {
  return error.what();
}

}  // namespace metabenefit::testing
