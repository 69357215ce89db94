#pragma once

#include <string>
#include <vector>

#include "metabenefit/evidence.hpp"

namespace metabenefit::analyses::counts {

/// The column "pairing" for the rows of one table. It views the evidence.
class PairingCells {
 public:
  PairingCells(const Evidence& evidence, const StudyTable& table);

  [[nodiscard]] std::string of(const Study& centre) const;

 private:
  struct Partner {
    const Pairing* pairing;
    std::size_t side;       ///< Its place in the pair.
    std::size_t threshold;  ///< The place of the table's.
  };
  std::vector<Partner> partners_;
};

}  // namespace metabenefit::analyses::counts
