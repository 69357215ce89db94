#include "output/table/csv.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>

#include "text/text.hpp"

namespace metabenefit::output::table {
namespace {

constexpr auto kFourDigits = [] {
  std::array<std::array<char, 4>, 10'000> table{};
  for (std::size_t number = 0; number < table.size(); ++number) {
    for (std::size_t place = 4, rest = number; place-- > 0; rest /= 10)
      table[number][place] = static_cast<char>('0' + rest % 10);
  }
  return table;
}();

}  // namespace

CsvWriter& CsvWriter::plain(std::string_view cells) {
  buffer_.append(cells.data(), cells.data() + cells.size());
  buffer_.push_back(',');
  return *this;
}

CsvWriter& CsvWriter::text(std::string_view cell) {
  std::string safe = (text::looks_like_formula(cell) ? "'" : "") + printable(cell);
  // Spreadsheets in some regions split at semicolons, whatever the file uses.
  if (safe.find_first_of(",;\"") == std::string::npos) return plain(safe);
  for (std::size_t at = safe.find('"'); at != std::string::npos; at = safe.find('"', at + 2)) {
    safe.insert(at, 1, '"');
  }
  return plain('"' + safe + '"');
}

CsvWriter& CsvWriter::shown(std::string_view cell) {
  const bool number =
      cell.find_first_not_of("0123456789.", cell.starts_with('-') ? 1 : 0) == std::string::npos;
  return number ? plain(cell) : text(cell);
}

CsvWriter& CsvWriter::exact(double value) {
  if (std::isinf(value)) return plain(value > 0 ? "Inf" : "-Inf");
  return plain(std::isnan(value) ? "" : fmt::to_string(value + 0.0));
}

CsvWriter& CsvWriter::whole(std::size_t value) {
  const fmt::format_int digits(value);
  return plain({digits.data(), digits.size()});
}

// Draws are millions of numbers, and digits from a table are much faster than "{:.8g}".
CsvWriter& CsvWriter::rounded(double value) {
  constexpr std::array kSteps{1e-3, 1e-2, 1e-1, 1.0, 1e1, 1e2, 1e3, 1e4};
  constexpr std::array kScales{1e11, 1e10, 1e9, 1e8, 1e7, 1e6, 1e5, 1e4, 1e3};
  constexpr std::size_t kUnits = 4;
  const double size = std::abs(value);
  std::size_t decade = 0;
  for (const double step : kSteps) decade += size >= step ? 1 : 0;
  const double scaled = std::rint(size * kScales[decade]);
  if (!(scaled >= 1e7 && scaled < 1e8 && size >= 1e-4)) {
    const bool is_whole = !std::isfinite(value) || value == std::floor(value);
    return is_whole ? exact(value) : plain(fmt::format("{:.8g}", value));
  }
  const auto digits = static_cast<std::uint32_t>(scaled);

  // Zeros, then the eight digits. Copies of fixed length spare branches that would be guessed
  // wrongly; what they write too much is written over or cut off.
  std::array<char, 32> padded{'0', '0', '0', '0'};
  std::copy_n(kFourDigits[digits / 10'000].data(), 4, &padded[kUnits]);
  std::copy_n(kFourDigits[digits % 10'000].data(), 4, &padded[kUnits + 4]);
  const std::size_t first = std::min(decade, kUnits);
  const std::size_t before_point = decade - first + 1;
  buffer_.reserve(buffer_.size() + padded.size());
  char* end = buffer_.end();
  *end = '-';
  end += value < 0 ? 1 : 0;
  std::memcpy(end, &padded[first], 8);
  end[before_point] = '.';
  std::memcpy(end + before_point + 1, &padded[first + before_point], 12);
  end += kUnits + 8 - first + 1;
  while (end[-1] == '0') --end;
  if (end[-1] == '.') --end;
  *end++ = ',';
  buffer_.resize(static_cast<std::size_t>(end - buffer_.data()));
  return *this;
}

void CsvWriter::end_row() {
  buffer_[buffer_.size() - 1] = '\n';
  if (buffer_.size() > 60'000) flush();
}

void CsvWriter::flush() {
  out_->write(buffer_.data(), static_cast<std::streamsize>(buffer_.size()));
  buffer_.clear();
}

}  // namespace metabenefit::output::table
