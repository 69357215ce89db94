// The entries of Linked, and their derivatives.
#if defined(METABENEFIT_LINKED_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef METABENEFIT_LINKED_INL
#undef METABENEFIT_LINKED_INL
#else
#define METABENEFIT_LINKED_INL
#endif

#include <algorithm>

#include "model/covariance/unstructured-inl.hpp"
#include "model/examples/linked.hpp"

HWY_BEFORE_NAMESPACE();
namespace metabenefit::HWY_NAMESPACE {

using model::covariance::HWY_NAMESPACE::UnstructuredLanes;
using model::kernel::HWY_NAMESPACE::AtMost;
using model::kernel::HWY_NAMESPACE::Exactly;
using model::kernel::HWY_NAMESPACE::ScalarLanes;
using model::kernel::HWY_NAMESPACE::Terms;
using model::kernel::HWY_NAMESPACE::Triangle;
using numeric::HWY_NAMESPACE::Lanes;

class LinkedLanes {
 public:
  using Data = testing::Linked;
  using Size = AtMost<2 * testing::kMostLinkedTests>;

  HWY_INLINE LinkedLanes(const Data& data, const double* position, Terms& terms)
      : effects_(data.effects),
        shared_(data.shared, position, terms),
        departures_(data.departures, position + kDeparturesAt, terms) {}

  [[nodiscard]] HWY_INLINE Lanes entry(std::size_t row, std::size_t column) const {
    const Lanes sd = departures_.values()[row % 2];
    const Lanes shared =
        shared_.entry(std::max(row % 2, column % 2), std::min(row % 2, column % 2));
    return row == column ? shared + sd * sd : shared;
  }

  HWY_INLINE void differentiate(const Triangle<Size>& by_entries, double* gradient) const {
    Triangle<Exactly<2>> by_shared;
    by_shared[0][0] = by_shared[1][0] = by_shared[1][1] = 0.0;
    std::array<Lanes, 2> by_sd{0.0, 0.0};
    for (std::size_t row = 0; row < effects_; ++row) {
      by_sd[row % 2] += 2.0 * departures_.values()[row % 2] * by_entries[row][row];
      for (std::size_t column = 0; column <= row; ++column)
        by_shared[std::max(row % 2, column % 2)][std::min(row % 2, column % 2)] +=
            by_entries[row][column];
    }
    shared_.differentiate(by_shared, gradient);
    departures_.differentiate(by_sd, gradient + kDeparturesAt);
  }

  HWY_INLINE void store_parameters(double* out) const {
    shared_.store_parameters(out);
    departures_.store_parameters(out + kDeparturesAt);
  }

 private:
  static constexpr std::size_t kDeparturesAt = 3 * numeric::kBatch;

  std::size_t effects_;
  UnstructuredLanes<Exactly<2>> shared_;
  ScalarLanes<2> departures_;
};

}  // namespace metabenefit::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
