#include <algorithm>
#include <optional>

#include "data/cells/numbers.hpp"
#include "data/cells/place.hpp"
#include "data/cells/tokeniser.hpp"
#include "metabenefit/input.hpp"
#include "metabenefit/limits.hpp"
#include "text/text.hpp"

namespace metabenefit {

// One way to cut the text, and how well it reads.
struct Dialect {
  char separator = ',';
  bool wide_words = false;
  std::size_t score = 0;
  std::size_t header_row = 0;
  std::size_t columns = 0;
  std::size_t regular_rows = 0;  ///< Rows below the header with its number of cells.
};

namespace {

constexpr std::size_t kSampleBytes = 256 * std::size_t{1024};

Dialect try_dialect(Dialect dialect, std::string_view sample, const RowSink& sink) {
  std::size_t rows = 0;
  data::cells::Tokeniser tokeniser(dialect.separator, "", [&](std::size_t number, Cells cells) {
    rows = number;
    std::vector<std::string_view> words;
    if (dialect.separator == '\0') {
      dialect.regular_rows +=
          data::cells::split_aligned(cells[0], dialect.columns).size() == dialect.columns;
      words = data::cells::split_words(cells[0], dialect.wide_words);
      cells = words;
    } else {
      dialect.regular_rows += cells.size() == dialect.columns;
    }
    if (number > limits::kRowsAboveHeader + 1) return;
    const std::size_t score = sink.header_score(cells);
    if (score > dialect.score) {
      dialect = {dialect.separator, dialect.wide_words, score, number, cells.size(), 0};
    }
  });
  try {
    for (std::size_t at = 0; at < sample.size() && rows < 2 * limits::kRowsAboveHeader;
         at += 1024) {
      tokeniser.feed(sample.substr(at, 1024));
    }
    tokeniser.finish();
  } catch (const InputError&) {
    // The sample may end within quotes. A real fault shows again when the text is read.
  }
  return dialect;
}

// The separator is the one under which the header names the most columns.
Dialect choose_dialect(std::string_view sample, const RowSink& sink) {
  Dialect best;
  for (const Dialect& start : {Dialect{','}, Dialect{';'}, Dialect{'\t'}, Dialect{'|'},
                               Dialect{'\0', true}, Dialect{'\0', false}}) {
    const Dialect dialect = try_dialect(start, sample, sink);
    // Blanks cut any text somehow, so they must do clearly better than a separator.
    const bool better = dialect.separator != '\0' || best.separator == '\0' || best.score < 2
                            ? dialect.score > best.score
                            : dialect.score >= best.score &&
                                  dialect.regular_rows > 2 * best.regular_rows &&
                                  best.separator == '\t';
    if (better) best = dialect;
  }
  return best;
}

DecimalMark usual_decimal(char separator) {
  if (separator == ',') return DecimalMark::point;
  return separator == ';' ? DecimalMark::comma : DecimalMark::unknown;
}

}  // namespace

class TextSplitter::State {
 public:
  State(RowSink& sink, std::string source) : sink_(&sink), source_(std::move(source)) {}

  void feed(std::string_view piece) {
    if (piece.find('\0') != std::string::npos) {
      throw data::cells::Place{source_}.error("this is binary data, not a table in text form");
    }
    if (!tokeniser_) {
      const std::size_t taken = std::min(piece.size(), kSampleBytes - sample_.size());
      sample_ += piece.substr(0, taken);
      piece.remove_prefix(taken);
      if (sample_.size() < kSampleBytes) return;
      start();
    }
    tokeniser_->feed(piece);
  }

  void finish() {
    if (!tokeniser_) start();
    tokeniser_->finish();
    sink_->end();
  }

 private:
  void start() {
    dialect_ = choose_dialect(sample_, *sink_);
    sink_->begin(source_, usual_decimal(dialect_.separator));
    tokeniser_.emplace(dialect_.separator, source_, [this](std::size_t number, Cells cells) {
      if (dialect_.separator != '\0') return sink_->row(number, cells);
      aligned_row(number, cells[0]);
    });
    tokeniser_->feed(sample_);
  }

  void aligned_row(std::size_t number, std::string_view line) {
    if (number <= dialect_.header_row) {
      return sink_->row(number, data::cells::split_words(line, dialect_.wide_words));
    }
    const std::vector<std::string_view> cells = data::cells::split_aligned(line, dialect_.columns);
    const auto numbers = static_cast<std::size_t>(
        std::count_if(cells.begin(), cells.end(), data::cells::looks_numeric));
    if (cells.size() < dialect_.columns && numbers > 1) {
      throw data::cells::Place{source_, number}.error(
          "there are fewer values than columns, and blanks do not show which is missing; write NA "
          "in its place");
    }
    sink_->row(number, cells);
  }

  RowSink* sink_;
  std::string source_;
  std::string sample_;
  Dialect dialect_;
  std::optional<data::cells::Tokeniser> tokeniser_;
};

TextSplitter::TextSplitter(RowSink& sink, std::string source)
    : state_(std::make_unique<State>(sink, std::move(source))) {}
TextSplitter::~TextSplitter() = default;
void TextSplitter::feed(std::string_view piece) { state_->feed(piece); }
void TextSplitter::finish() { state_->finish(); }

}  // namespace metabenefit
