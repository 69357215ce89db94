#include "data/cutoffs/cutoff_row.hpp"

#include <fmt/format.h>

#include "text/text.hpp"

namespace metabenefit::data::cutoffs {

std::string CutoffRow::quoted() const { return text::in_quotes(entry.record->cutoff); }

std::string CutoffRow::seen_from(const CutoffRow& here) const {
  return fmt::format("row {}{}", entry.record->row,
                     entry.source == here.entry.source ? "" : " of " + entry.source->source);
}

std::string listed_rows(const std::vector<const CutoffRow*>& rows, const CutoffRow& here) {
  std::vector<std::string> shown;
  for (const CutoffRow* row : rows) {
    std::string name = row->seen_from(here);
    if (shown.empty() || shown.back() != name) shown.push_back(std::move(name));
  }
  return text::listed(shown);
}

std::string about_test(const std::string& test) {
  return test.empty() ? "" : "Test " + text::in_quotes(test) + ": ";
}

}  // namespace metabenefit::data::cutoffs
