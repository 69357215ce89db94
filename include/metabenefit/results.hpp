#pragma once

#include <functional>
#include <map>
#include <memory>
#include <ostream>
#include <span>
#include <string>
#include <string_view>
#include <typeinfo>
#include <vector>

#include "metabenefit/diagnostics.hpp"
#include "metabenefit/evidence.hpp"

namespace metabenefit {

/// An option as it was given, such as {"thresholds", "0.2,0.5"}.
struct Argument {
  std::string name;
  std::string value;

  bool operator==(const Argument&) const = default;
};

/// A file that was read.
struct Source {
  std::string name;      ///< Without its folder.
  std::string checksum;  ///< With its algorithm, as in "sha256:9f86…".
  bool is_prior = false;
};

/// What kind of thing a command makes, which settles the formats that suit it.
enum class Product {
  estimates,
  report,      ///< Estimates of several models, which open with the answer in words.
  data,        ///< A table to be read again. It has no words and no figures.
  inspection,  ///< How the input was read. Its text shows patient rows, and belongs in no file.
};

/// How figures are to be printed. A size of 0 leaves it to each figure.
struct Look {
  double width = 0;      ///< In millimetres.
  double type_size = 0;  ///< Of labels, in points.
  bool greyscale = false;
};

struct LocalSetting;
namespace output {
class Finding;
}  // namespace output

/// Everything that one command found. Copies share their findings, which never change.
struct Results {
  std::string command;
  Product product = Product::estimates;
  std::vector<Argument> arguments;
  Evidence evidence;
  std::vector<std::shared_ptr<const output::Finding>> findings;
  std::vector<std::string> omissions;  ///< Analyses that were not made, and doubts about the data.
  std::vector<Source> sources;         ///< For the front to fill in.
  std::map<std::string, bool> flags;   ///< The arguments that are flags, and whether each is on.
  Look look;

  /// An analysis's own result, as in `find<BenefitResult>()`; null if the command made none.
  template <class Result>
  [[nodiscard]] const Result* find() const {
    return static_cast<const Result*>(find(typeid(Result)));
  }
  /// What the user should know beside the numbers, about the input and the analyses.
  [[nodiscard]] std::vector<std::string> notes() const;
  /// One line for each fit that is not to be trusted, and so has no rows and no verdict.
  [[nodiscard]] std::vector<std::string> failures() const;

 private:
  [[nodiscard]] const void* find(const std::type_info& type) const;
};

/// A row of the results table; docs/results.md defines the columns.
struct Row {
  std::string_view quantity;
  std::string_view test;
  double threshold = kMissing;
  std::string_view scope;
  std::string_view study;
  std::string_view given;
  Estimate estimate;
};

/// The table can have millions of rows, so it is not stored. A row is valid during its visit.
void for_each_row(const Results& results, const std::function<void(const Row&)>& visit);

/// A table for machines, whose rows are made on demand from what it views.
struct TableView {
  /// An estimate is written to eight significant digits, and an exact number with all that it has.
  enum class Kind { text, exact, estimate };
  struct Field {
    std::string_view name;
    Kind kind = Kind::text;
  };
  /// Holds text or a number, as its field says.
  struct Cell {
    Cell(std::string_view content) : text(content) {}    // NOLINT(google-explicit-constructor)
    Cell(const std::string& content) : text(content) {}  // NOLINT(google-explicit-constructor)
    Cell(double content) : number(content) {}            // NOLINT(google-explicit-constructor)

    std::string_view text;
    double number = kMissing;
  };
  using Visit = std::function<void(std::span<const Cell>)>;

  std::string_view name;
  std::vector<Field> fields;
  std::function<void(const Visit&)> for_each_row;
};

/// The results table, or the table of a command that makes data or an inspection.
TableView table_of(const Results& results, bool with_studies = true);

void write_text(const Results& results, std::ostream& out);
void write_csv(const Results& results, std::ostream& out, bool with_studies = true);
void write_json(const Results& results, std::ostream& out);
/// The command that repeats the run.
std::string command_line(const Results& results);

/// The draws of one fit. They stay the results' own.
struct DrawSet {
  std::string test;
  std::vector<double> thresholds;  ///< Empty if the fit serves every threshold.
  std::size_t chains = 0;
  const std::vector<Parameter>* parameters = nullptr;
};

/// Every fit that kept its draws.
std::vector<DrawSet> draw_sets(const Results& results);

/// The kept draws, in the layout that R's `posterior` package reads.
void write_draws(const Results& results, std::ostream& out);

/// The posterior as the text of a prior file; empty unless the request wanted one and a fit gives
/// it.
std::string prior_file_of(const Results& results);

/// Counts by threshold, which `EvidenceReader` reads back.
void write_counts(const Evidence& evidence, std::ostream& out);

}  // namespace metabenefit
