#include "analyses/counts/pairing_cells.hpp"

#include <algorithm>

#include "data/table/agreement.hpp"

namespace metabenefit::analyses::counts {

PairingCells::PairingCells(const Evidence& evidence, const StudyTable& table) {
  if (!table.risk_threshold) return;
  for (const Pairing& pairing : evidence.pairings) {
    const std::size_t side = pairing.tests[0] == table.test ? 1 : 0;
    if (pairing.tests[1 - side] != table.test) continue;
    if (const std::optional<std::size_t> place = pairing.place_of(*table.risk_threshold))
      partners_.push_back({&pairing, side, *place});
  }
}

std::string PairingCells::of(const Study& centre) const {
  std::string cell;
  for (const auto& [pairing, side, threshold] : partners_) {
    const auto found =
        std::lower_bound(pairing->centres.begin(), pairing->centres.end(), centre.label,
                         [](const auto& x, const std::string& label) { return x.label < label; });
    if (found == pairing->centres.end() || found->label != centre.label) continue;
    const CrossCounts& given = found->given[threshold];
    data::table::append_agreement(cell, pairing->tests[side],
                                  side == 1 ? given : data::table::mirrored(given), centre.counts);
  }
  return cell;
}

}  // namespace metabenefit::analyses::counts
