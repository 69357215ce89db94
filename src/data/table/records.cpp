#include "data/table/records.hpp"

#include <algorithm>
#include <cstdlib>

#include "data/cells/cutoff.hpp"
#include "data/cells/numbers.hpp"
#include "metabenefit/limits.hpp"
#include "text/text.hpp"

namespace metabenefit::data::table {

void check_study_limit(std::size_t studies) {
  if (studies <= limits::kSettings) return;
  throw InputError("there are more than the limit of " + text::with_commas(limits::kSettings) +
                   " studies or centres");
}

bool is_same_total(std::int64_t a, std::int64_t b) {
  return std::abs(a - b) <= std::max<std::int64_t>(2, std::max(a, b) / 50);
}

bool have_same_totals(const Counts& a, const Counts& b) {
  return is_same_total(a.diseased(), b.diseased()) && is_same_total(a.healthy(), b.healthy());
}

bool same_cutoff(const StudyRecord& a, const StudyRecord& b) {
  if (a.cutoff == b.cutoff) return true;
  const std::optional<cells::Cutoff> one = cells::cutoff_in(a.cutoff, a.decimal);
  const std::optional<cells::Cutoff> other = cells::cutoff_in(b.cutoff, b.decimal);
  return one && other ? one->value == other->value : cells::same_value(a.cutoff, b.cutoff);
}

}  // namespace metabenefit::data::table
