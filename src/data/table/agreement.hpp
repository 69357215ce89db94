#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "metabenefit/evidence.hpp"

// A count file's column "pairing". Each cell names its other models, so that it keeps its meaning
// when rows are sorted, left out or stacked with those of other files.
namespace metabenefit::data::table {

inline constexpr std::string_view kPairingColumn = "pairing";

/// How another model divides one row's patients. It is packed, since a file may hold millions.
class Agreement {
 public:
  Agreement(std::size_t partner, const CrossCounts& given);

  /// The other model's place in `SourceRecords::partners`.
  [[nodiscard]] std::size_t partner() const { return partner_; }
  [[nodiscard]] CrossCounts given() const;

 private:
  std::uint32_t partner_;
  std::array<std::array<std::uint32_t, 4>, 2> cells_{};
};

/// The same patients, as the other model's table by the result of the first.
CrossCounts mirrored(const CrossCounts& given);

/// One part of a cell.
struct NamedAgreement {
  std::string partner;
  CrossCounts given;
};

/// Adds `vs NAME (tp fp fn tn / tp fp fn tn)`: the row's counts where that model is positive, and
/// where it is negative. A third group has those for whom it gives no risk, if there are any.
void append_agreement(std::string& cell, std::string_view partner, const CrossCounts& given,
                      const Counts& row);

/// Throws InputError, with no place, unless the cell has that form and adds up to the row's counts.
std::vector<NamedAgreement> parse_agreements(std::string_view cell, const Counts& row);

}  // namespace metabenefit::data::table
