#include "metabenefit/front.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <thread>

#include <cmath>
#include "options/option.hpp"
#include "text/join.hpp"
#include "text/option.hpp"
#include "text/text.hpp"

namespace metabenefit {
namespace {

unsigned parse_threads(std::string_view text) {
  constexpr std::int64_t kMost = 1024;
  const std::uint64_t threads = options::parse_whole(text);
  if (threads < 1 || threads > kMost)
    throw InputError(fmt::format("{} is not from 1 to {}", threads, text::with_commas(kMost)));
  return static_cast<unsigned>(threads);
}

constexpr options::Option<parse_threads> kThreads{
    {.name = "threads",
     .placeholder = "N",
     .help = "Threads to use (default: every core). Results do not depend on it",
     .label = "Threads",
     .kind = OptionKind::number}};
constexpr options::Option<options::parse_text> kSavePriors{
    {.name = "save-priors",
     .placeholder = "FILE",
     .help = "Save the posterior as a prior file for a later study",
     .label = "Save priors"}};

Request checked_request(std::string command, std::vector<Argument> arguments) {
  check_arguments(command, front_options(command_named(command)), arguments);
  std::erase_if(arguments, [](const Argument& x) {
    return x.name == kThreads.name || x.name == kSavePriors.name;
  });
  return {std::move(command), std::move(arguments)};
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

std::vector<OptionSpec> front_options(const CommandSpec& command) {
  std::vector<OptionSpec> options = command.options;
  options.push_back(kThreads);
  if (command.has_posterior) options.push_back(kSavePriors);
  return options;
}

Analysis::Analysis(std::string command, const std::vector<Argument>& arguments)
    : request_(checked_request(std::move(command), arguments)),
      threads_(std::max(std::thread::hardware_concurrency(), 1U)) {
  for (const auto& [name, value] : arguments) {
    if (name == kThreads.name) threads_ = parse_threads(value);
    if (name == kSavePriors.name) save_priors_ = value;
  }
  request_.wanted.prior_file = !save_priors_.empty();
}

void Analysis::refuse_prior() const {
  throw InputError(fmt::format("{}: \"{}\" is not {} or the name of a file", text::option("prior"),
                               request_.prior_file,
                               fmt::join(option_named("prior")->choices, ", ")));
}

EvidenceReader& Analysis::reader() {
  if (!reader_) reader_ = std::make_unique<EvidenceReader>(request_.reading);
  return *reader_;
}

void Analysis::read(const std::string& name, bool is_prior,
                    const std::function<void()>& check_interrupt, const Deliver& deliver) {
  PriorReader prior;
  InterruptibleRows rows(is_prior ? static_cast<RowSink&>(prior) : reader(), check_interrupt);
  sources_.push_back({name, deliver(is_prior ? files::FileOptions() : request_.file, rows)});
  if (is_prior) request_.use_prior(prior.prior(), sources_.back());
}

const Evidence& Analysis::evidence() {
  if (!evidence_) evidence_ = reader().finish();
  return *evidence_;
}

Results Analysis::run(RunControl control) {
  control.threads = threads_;
  Results results =
      metabenefit::run(request_, evidence_ ? std::move(*evidence_) : reader().finish(), control);
  results.sources = std::move(sources_);
  if (!save_priors_.empty() && results.failures().empty() && prior_file_of(results).empty()) {
    throw InputError(text::option(kSavePriors.name) +
                     " needs the net benefit of a test, which this run does not give");
  }
  return results;
}

Results Analysis::run_polling(const std::function<void(double)>& poll) {
  using Clock = std::chrono::steady_clock;
  constexpr std::chrono::milliseconds kPause(100);
  Clock::time_point next = Clock::now();
  double done = 0;
  std::exception_ptr pending;
  const auto cancelled = [&] {
    if (pending || Clock::now() < next) return pending != nullptr;
    next = Clock::now() + kPause;
    try {
      poll(done);
    } catch (...) {
      pending = std::current_exception();
    }
    return pending != nullptr;
  };
  try {
    Results results = run({.progress = [&](double x) { done = x; }, .cancelled = cancelled});
    if (pending) throw Cancelled();
    return results;
  } catch (...) {
    if (pending) std::rethrow_exception(pending);
    throw;
  }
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

std::string progress_line(double fraction_done, double seconds) {
  constexpr double kWidth = 30;
  return fmt::format("Fitting [{:.<30}] {:3.0f}% {:4.0f} s",
                     std::string(static_cast<std::size_t>(fraction_done * kWidth), '#'),
                     std::floor(100 * fraction_done), seconds);
}

std::vector<std::string> printable_lines(std::vector<std::string> lines) {
  for (std::string& line : lines) line = printable(line);
  return lines;
}

}  // namespace metabenefit
