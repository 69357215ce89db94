#include "data/table/records.hpp"

#include "metabenefit/limits.hpp"
#include "text/text.hpp"

namespace metabenefit::data::table {

void check_study_limit(std::size_t studies) {
  if (studies <= limits::kSettings) return;
  throw InputError("there are more than the limit of " + text::with_commas(limits::kSettings) +
                   " studies or centres");
}

}  // namespace metabenefit::data::table
