#include "metabenefit/evidence.hpp"

#include <algorithm>
#include <cmath>

#include "data/table/records.hpp"
#include "metabenefit/error.hpp"
#include "metabenefit/limits.hpp"
#include "text/text.hpp"

namespace metabenefit {

Counts StudyTable::total() const {
  Counts sum;
  for (const Study& study : studies) sum += study.counts;
  return sum;
}

std::array<std::vector<double>, 2> Patients::risks_of(const CentrePatients& centre,
                                                      std::size_t model) const {
  std::array<std::vector<double>, 2> own;
  for (std::size_t event = 0; event < 2; ++event) {
    const std::vector<double>& all = centre.risks[event];
    for (std::size_t at = model; at < all.size(); at += models.size()) {
      if (!std::isnan(all[at])) own[event].push_back(all[at]);
    }
  }
  return own;
}

bool Patients::is_binary(std::size_t model) const {
  for (const CentrePatients& centre : centres) {
    for (const std::vector<double>& risks : centre.risks) {
      for (std::size_t at = model; at < risks.size(); at += models.size()) {
        if (risks[at] > 0 && risks[at] < 1) return false;
      }
    }
  }
  return true;
}

void StudyTable::validate() const {
  data::table::check_study_limit(studies.size());
  for (const Study& study : studies) {
    const Counts& n = study.counts;
    const auto [least, most] = std::minmax({n.tp, n.fp, n.fn, n.tn});
    if (least < 0 || most > limits::kCount || most == 0) {
      throw InputError("study " + text::in_quotes(study.label) +
                       " needs at least one patient, and counts from 0 to " +
                       text::with_commas(limits::kCount));
    }
  }
}

}  // namespace metabenefit
