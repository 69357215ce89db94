#include "metabenefit/evidence.hpp"

#include <algorithm>

#include "data/text.hpp"
#include "metabenefit/error.hpp"
#include "metabenefit/limits.hpp"

namespace metabenefit {

Counts StudyTable::total() const {
  Counts sum;
  for (const Study& study : studies) sum += study.counts;
  return sum;
}

void StudyTable::validate() const {
  if (studies.size() > limits::kSettings) {
    throw InputError("there are more than the limit of " + with_commas(limits::kSettings) +
                     " studies or centres");
  }
  for (const Study& study : studies) {
    const Counts& n = study.counts;
    const auto [least, most] = std::minmax({n.tp, n.fp, n.fn, n.tn});
    if (least < 0 || most > limits::kCount || most == 0) {
      throw InputError("study " + in_quotes(study.label) +
                       " needs at least one patient, and counts from 0 to " +
                       with_commas(limits::kCount));
    }
  }
}

}  // namespace metabenefit
