#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "metabenefit/command.hpp"
#include "metabenefit/error.hpp"
#include "metabenefit/figure.hpp"
#include "metabenefit/files.hpp"

// What the program and the R and Python packages have in common.
namespace metabenefit {

/// What `Analysis` takes: the command's own options, and then those that change no result and so
/// are not recorded, `threads` and `save-priors`.
std::vector<OptionSpec> front_options(const CommandSpec& command);

/// An argument of an R or Python function.
struct Keyword {
  std::string name;               ///< With underscores.
  std::vector<Assignment> items;  ///< Each as text, with its name in the vector or dict, if any.
};

/// The key of an option as R and Python have it: `risk_unit`.
std::string keyword_of(const OptionSpec& option);

/// A command that is handed its tables one after another, and then run once.
class Analysis {
 public:
  /// Hands a file or data frame to the sink, and gives the checksum if it is a file.
  using Deliver = std::function<std::string(const files::FileOptions&, RowSink&)>;

  /// Throws InputError for an option that is malformed or does not apply to the command.
  Analysis(std::string command, const std::vector<Argument>& arguments);
  /// Keeps what the figures need, since a package cannot know whether they will be asked for.
  static Analysis of_keywords(std::string command, const std::vector<Keyword>& keywords);

  /// Say what is wanted of it before any table is read.
  [[nodiscard]] Request& request() { return request_; }
  /// Where the front is to write `prior_file_of` the results; empty if nowhere.
  [[nodiscard]] const std::string& save_priors() const { return save_priors_; }
  /// For when the request's `prior_file` does not exist.
  [[noreturn]] void refuse_prior() const;

  /// `check_interrupt` is called now and then, and stops the reading by throwing.
  void read(const std::string& name, bool is_prior, const std::function<void()>& check_interrupt,
            const Deliver& deliver);
  /// All that was read. No table may follow.
  const Evidence& evidence();

  /// The threads are those of the arguments, not of `control`.
  Results run(RunControl control);
  /// For an interpreter: `poll` gets the fraction done a few times a second, on this thread. If it
  /// throws, the run stops, and the exception goes on once the other threads have ended.
  Results run_polling(const std::function<void(double)>& poll);

 private:
  EvidenceReader& reader();

  Request request_;
  unsigned threads_ = 1;
  std::string save_priors_;
  std::unique_ptr<EvidenceReader> reader_;
  std::optional<Evidence> evidence_;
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

/// A result in one row: how much evidence it rests on, and how its worst Bayesian fit went.
std::vector<Column> overview_of(const Results& results);

/// A bar for a terminal, always equally long. The seconds move even where the fraction cannot.
std::string progress_line(double fraction_done, double seconds);

/// Notes or failures, fit for a terminal.
std::vector<std::string> printable_lines(std::vector<std::string> lines);

}  // namespace metabenefit
