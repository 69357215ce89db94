#include "metabenefit/front.hpp"

#include <algorithm>

#include "metabenefit/error.hpp"
#include "report/check_output.hpp"

namespace metabenefit {
namespace {

// A package cannot know beforehand whether figures will be asked for.
Request with_figures(Request request) {
  if (request.command != "counts" && request.command != "check") request.prepare_figures();
  return request;
}

class InterruptibleRows final : public RowRelay {
 public:
  InterruptibleRows(RowSink& sink, std::function<void()> check)
      : RowRelay(sink), check_(std::move(check)) {}

  void row(std::size_t number, Cells cells) override {
    constexpr std::size_t kRowsBetweenChecks = 65'536;
    if (number % kRowsBetweenChecks == 0) check_();
    RowRelay::row(number, cells);
  }

 private:
  std::function<void()> check_;
};

class ColumnWriter {
 public:
  explicit ColumnWriter(std::span<const std::string_view> names,
                        std::initializer_list<std::size_t> text_columns) {
    for (const std::string_view name : names) columns_.push_back({std::string(name)});
    for (const std::size_t column : text_columns) columns_[column].is_text = true;
  }

  ColumnWriter& operator<<(std::string_view text) {
    next().text.emplace_back(text);
    return *this;
  }
  ColumnWriter& operator<<(double number) {
    next().numbers.push_back(number);
    return *this;
  }
  std::vector<Column> finish() { return std::move(columns_); }

 private:
  Column& next() { return columns_[cells_++ % columns_.size()]; }

  std::vector<Column> columns_;
  std::size_t cells_ = 0;
};

std::vector<Column> count_columns(const Evidence& evidence) {
  ColumnWriter out(kCountColumnNames, {0, 1});
  for (const StudyTable& table : evidence.tables) {
    for (const Study& study : table.studies) {
      const Counts& n = study.counts;
      out << study.label << table.test << table.risk_threshold.value_or(kMissing);
      for (const std::int64_t count : {n.tp, n.fp, n.fn, n.tn}) out << static_cast<double>(count);
    }
  }
  return out.finish();
}

std::vector<Column> check_columns(const Evidence& evidence) {
  ColumnWriter out(kCheckColumnNames, {0, 1, 3, 4});
  for (const CheckRow& row : check_rows(evidence))
    out << row.file << row.item << row.row << row.name << row.value;
  return out.finish();
}

}  // namespace

void record(const files::FileOptions& options, Results& results) {
  if (!options.sheet.empty()) results.arguments.push_back({"sheet", options.sheet});
  if (!options.encoding.empty()) results.arguments.push_back({"encoding", options.encoding});
}

Analysis::Analysis(std::string command, std::vector<Argument> arguments,
                   files::FileOptions file_options)
    : request_(with_figures({std::move(command), std::move(arguments)})),
      file_options_(std::move(file_options)),
      evidence_(request_.reading) {}

void Analysis::read(const std::string& name, bool is_prior,
                    const std::function<void()>& check_interrupt, const Deliver& deliver) {
  PriorReader prior;
  InterruptibleRows rows(is_prior ? static_cast<RowSink&>(prior) : evidence_, check_interrupt);
  sources_.push_back({name, deliver(is_prior ? files::FileOptions() : file_options_, rows)});
  if (is_prior) request_.use_prior(prior.prior(), sources_.back());
}

Results Analysis::run(const RunControl& control) {
  Results results = metabenefit::run(request_, evidence_.finish(), control);
  results.sources = std::move(sources_);
  record(file_options_, results);
  return results;
}

std::vector<Column> to_columns(const Results& results) {
  if (results.command == "counts") return count_columns(results.evidence);
  if (results.command == "check") return check_columns(results.evidence);
  ColumnWriter out(kColumnNames, {0, 1, 3, 4, 5});
  for_each_row(results, [&](const Row& row) {
    const Estimate& x = row.estimate;
    out << row.quantity << row.test << row.threshold << row.scope << row.study << row.given
        << x.value << x.lower << x.upper << x.mcse;
  });
  return out.finish();
}

std::string main_figure(const std::vector<Figure>& figures) {
  for (const std::string_view kind :
       {"comparison", "decision-curve", "applicable-region", "summary-roc", "calibration", ""}) {
    for (const Figure& figure : figures) {
      if (figure.name.starts_with(kind)) return figure.name;
    }
  }
  return {};
}

std::vector<std::string> printable_notes(const Results& results) {
  std::vector<std::string> notes = results.notes();
  for (std::string& note : notes) note = printable(note);
  return notes;
}

}  // namespace metabenefit
