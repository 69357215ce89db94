#include "data/cells/tokeniser.hpp"

#include <algorithm>

#include "data/cells/numbers.hpp"
#include "data/cells/place.hpp"
#include "metabenefit/limits.hpp"
#include "text/text.hpp"

namespace metabenefit::data::cells {

using text::trim;

Tokeniser::Tokeniser(char separator, std::string source, OnRow on_row)
    : separator_(separator), source_(std::move(source)), on_row_(std::move(on_row)) {}

void Tokeniser::feed(std::string_view piece) {
  const auto special = [this](char c) {
    return c == separator_ || c == '"' || c == '\n' || c == '\r';
  };
  while (!piece.empty()) {
    const auto plain =
        static_cast<std::size_t>(std::find_if(piece.begin(), piece.end(), special) - piece.begin());
    if (plain > 0) {
      if (within_ == Within::quote_in_quotes) within_ = Within::cell;
      after_return_ = false;
      row_.append(piece.data(), std::min(plain, limits::kCellBytes + 1));
    }
    check_length();
    if (plain == piece.size()) return;
    take(piece[plain]);
    piece.remove_prefix(plain + 1);
  }
}

void Tokeniser::take(char c) {
  const bool second_half_of_line_end = after_return_ && c == '\n';
  after_return_ = c == '\r';
  if (second_half_of_line_end) return;
  if (within_ == Within::quotes) {
    if (c == '"') {
      within_ = Within::quote_in_quotes;
    } else {
      row_ += c == '\r' ? '\n' : c;
    }
  } else if (c == '\n' || c == '\r') {
    end_row();
  } else if (c == separator_) {
    end_cell();
  } else if (within_ == Within::quote_in_quotes) {
    row_ += '"';
    within_ = Within::quotes;
  } else if (separator_ != '\0' && trim(std::string_view(row_).substr(cell_start())).empty()) {
    within_ = Within::quotes;
  } else {
    row_ += '"';
  }
}

void Tokeniser::check_length() const {
  if (row_.size() - cell_start() <= limits::kCellBytes) return;
  throw Place{source_, number_}.error(
      "a cell is longer than the limit of " + text::with_commas(limits::kCellBytes) + " bytes" +
      (within_ == Within::quotes ? "; is a quotation mark not closed?" : ""));
}

void Tokeniser::end_cell() {
  within_ = Within::cell;
  ends_.push_back(row_.size());
  if (ends_.size() > limits::kColumns) {
    throw Place{source_, number_}.error("there are more than the limit of " +
                                        text::with_commas(limits::kColumns) + " columns");
  }
}

void Tokeniser::end_row() {
  end_cell();
  cells_.clear();
  std::size_t start = 0;
  for (const std::size_t end : ends_) {
    cells_.emplace_back(row_.data() + start, end - start);
    start = end;
  }
  on_row_(number_++, cells_);
  row_.clear();
  ends_.clear();
}

void Tokeniser::finish() {
  if (within_ == Within::quotes) {
    throw Place{source_, number_}.error("a quotation mark is opened and never closed");
  }
  if (!row_.empty() || !ends_.empty()) end_row();
}

std::vector<std::string_view> split_words(std::string_view line, bool wide) {
  std::vector<std::string_view> words;
  for (line = trim(line); !line.empty(); line = trim(line)) {
    const std::size_t closing = line.front() == '"' ? line.find('"', 1) : std::string::npos;
    if (closing != std::string::npos) {
      words.push_back(line.substr(1, closing - 1));
      line.remove_prefix(closing + 1);
      continue;
    }
    std::size_t end = 0;
    while (end < line.size() && line[end] != '\t' &&
           !line.substr(end).starts_with(wide ? "  " : " ")) {
      ++end;
    }
    words.push_back(trim(line.substr(0, end)));
    line.remove_prefix(end);
  }
  return words;
}

std::vector<std::string_view> split_aligned(std::string_view line, std::size_t columns) {
  if (line.find('"') != std::string::npos) return split_words(line, false);
  std::vector<std::string_view> cells = split_words(line, true);
  if (cells.size() == columns || columns < 2) return cells;
  // The longest label may be a single space from its first count, and counts from each other.
  const std::size_t wide_cells = cells.size();
  const std::size_t label_words =
      wide_cells > 1 ? split_words(cells[0], false).size() : line.size();
  cells = split_words(line, false);
  if (cells.size() <= columns || looks_numeric(cells[0])) {
    return cells;
  }
  const std::size_t extra = cells.size() - columns;
  const auto label_end = cells.begin() + static_cast<std::ptrdiff_t>(extra) + 1;
  const auto is_count = [](std::string_view word) {
    const double year = parse_number(word).value_or(2000);
    return year < 1900 || year > 2100;
  };
  if (extra >= label_words || std::any_of(cells.begin() + 1, label_end, is_count)) return cells;
  cells[0] = {cells[0].data(), cells[extra].data() + cells[extra].size()};
  cells.erase(cells.begin() + 1, label_end);
  return cells;
}

}  // namespace metabenefit::data::cells
