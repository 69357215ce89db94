#include "report/csv.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "data/text.hpp"
#include "metabenefit/results.hpp"

namespace metabenefit {

CsvWriter& CsvWriter::plain(std::string_view cells) {
  buffer_.append(cells.data(), cells.data() + cells.size());
  buffer_.push_back(',');
  return *this;
}

CsvWriter& CsvWriter::text(std::string_view cell) {
  std::string safe = (looks_like_formula(cell) ? "'" : "") + printable(cell);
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

// Draws are millions of numbers, and whole digits take a quarter of the time of fmt's "{:.8g}".
CsvWriter& CsvWriter::rounded(double value) {
  constexpr std::array kSteps{1e-3, 1e-2, 1e-1, 1.0, 1e1, 1e2, 1e3, 1e4};
  constexpr std::array kScales{1e11, 1e10, 1e9, 1e8, 1e7, 1e6, 1e5, 1e4, 1e3};
  const double size = std::abs(value);
  if (!(size >= 1e-4 && size < 1e5)) {
    const bool is_whole = !std::isfinite(value) || value == std::floor(value);
    return is_whole ? exact(value) : plain(fmt::format("{:.8g}", value));
  }
  std::size_t decade = 0;
  for (const double step : kSteps) decade += size >= step ? 1 : 0;
  const auto places = static_cast<std::ptrdiff_t>(11 - decade);

  std::array<char, 32> text{};
  text.fill('0');
  char* end = text.data() + text.size();
  const auto whole = static_cast<std::uint32_t>(std::rint(size * kScales[decade]));
  const std::ptrdiff_t digits = whole < 100'000'000 ? 8 : 9;
  std::to_chars(end - digits, end, whole);
  char* point = end - places - 1;
  char* first = std::min(end - digits - 1, point - 1);
  for (char* at = first; at < point; ++at) at[0] = at[1];
  *point = '.';
  while (end[-1] == '0') --end;
  if (end[-1] == '.') --end;
  if (value < 0) *--first = '-';
  return plain({first, end});
}

void CsvWriter::end_row() {
  buffer_[buffer_.size() - 1] = '\n';
  if (buffer_.size() > 60'000) flush();
}

void CsvWriter::flush() {
  out_->write(buffer_.data(), static_cast<std::streamsize>(buffer_.size()));
  buffer_.clear();
}

void write_csv(const Results& results, std::ostream& out, bool with_studies) {
  if (results.command == "counts") return write_counts(results.evidence, out);
  CsvWriter csv(out);
  for (const std::string_view name : kColumnNames) csv.plain(name);
  csv.end_row();
  for_each_row(results, [&](const Row& row) {
    if (!with_studies && row.scope == "study") return;
    csv.text(row.quantity).text(row.test).exact(row.threshold).plain(row.scope);
    csv.text(row.study).text(row.given);
    const Estimate& x = row.estimate;
    csv.rounded(x.value).rounded(x.lower).rounded(x.upper).rounded(x.mcse).end_row();
  });
  csv.flush();
}

}  // namespace metabenefit
