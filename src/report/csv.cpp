#include "report/csv.hpp"

#include <array>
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

CsvWriter& CsvWriter::rounded(double value) {
  const auto single = static_cast<float>(value);
  if (!std::isnormal(single) || value == std::floor(value)) return exact(value);
  std::array<char, 24> digits{};
  return plain({digits.data(), fmt::format_to(digits.data(), "{}", single)});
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
