#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "metabenefit/command.hpp"
#include "metabenefit/figure.hpp"
#include "metabenefit/files.hpp"

// What the fronts have in common.
namespace metabenefit {

/// A command that is handed its tables one after another, and then run once.
class Analysis {
 public:
  /// Hands a file or data frame to the sink, and gives the checksum if it is a file.
  using Deliver = std::function<std::string(const files::FileOptions&, RowSink&)>;

  Analysis(std::string command, std::vector<Argument> arguments);

  [[nodiscard]] Request& request() { return request_; }

  /// `check_interrupt` is called now and then, and stops the reading by throwing.
  void read(const std::string& name, bool is_prior, const std::function<void()>& check_interrupt,
            const Deliver& deliver);

  Results run(const RunControl& control);

 private:
  Request request_;
  EvidenceReader evidence_;
  std::vector<Source> sources_;
};

/// A column for a data frame: its text or its numbers.
struct Column {
  std::string name;
  bool is_text = false;
  std::vector<std::string> text;
  std::vector<double> numbers;
};

/// The whole of `table_of`.
std::vector<Column> to_columns(const Results& results);

/// The notes, fit for a terminal.
std::vector<std::string> printable_notes(const Results& results);

}  // namespace metabenefit
