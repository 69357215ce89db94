#include "metabenefit/front.hpp"

#include "metabenefit/error.hpp"

namespace metabenefit {
namespace {

// A package cannot know beforehand whether figures will be asked for.
Request with_figures(Request request) {
  if (request.product != Product::data) request.prepare_figures();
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

}  // namespace

Analysis::Analysis(std::string command, std::vector<Argument> arguments)
    : request_(with_figures({std::move(command), std::move(arguments)})),
      evidence_(request_.reading) {}

void Analysis::read(const std::string& name, bool is_prior,
                    const std::function<void()>& check_interrupt, const Deliver& deliver) {
  PriorReader prior;
  InterruptibleRows rows(is_prior ? static_cast<RowSink&>(prior) : evidence_, check_interrupt);
  sources_.push_back({name, deliver(is_prior ? files::FileOptions() : request_.file, rows)});
  if (is_prior) request_.use_prior(prior.prior(), sources_.back());
}

Results Analysis::run(const RunControl& control) {
  Results results = metabenefit::run(request_, evidence_.finish(), control);
  results.sources = std::move(sources_);
  return results;
}

std::vector<Column> to_columns(const Results& results) {
  const TableView table = table_of(results);
  std::vector<Column> columns;
  for (const auto& [name, kind] : table.fields)
    columns.push_back({std::string(name), kind == TableView::Kind::text});
  table.for_each_row([&](std::span<const TableView::Cell> cells) {
    for (std::size_t i = 0; i < cells.size(); ++i) {
      if (columns[i].is_text) {
        columns[i].text.emplace_back(cells[i].text);
      } else {
        columns[i].numbers.push_back(cells[i].number);
      }
    }
  });
  return columns;
}

std::vector<std::string> printable_notes(const Results& results) {
  std::vector<std::string> notes = results.notes();
  for (std::string& note : notes) note = printable(note);
  return notes;
}

}  // namespace metabenefit
