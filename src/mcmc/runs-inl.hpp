// The loop over runs, for kernels that total what they never store.
#if defined(METABENEFIT_RUNS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef METABENEFIT_RUNS_INL
#undef METABENEFIT_RUNS_INL
#else
#define METABENEFIT_RUNS_INL
#endif

#include <array>

#include "mcmc/runs.hpp"
#include "numeric/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace metabenefit::mcmc::HWY_NAMESPACE {

using namespace numeric::HWY_NAMESPACE;

/// Totals `quantities[q](i)`, for the draws from i on, into the q-th part of `totals`. All
/// quantities pass over a run while it is in the cache.
template <class Quantity>
HWY_INLINE void total_runs(const Runs& runs, std::span<const Quantity> quantities, double* totals) {
  for (std::size_t run = 0; run < runs.count; ++run) {
    const std::size_t first = runs.start(run);
    const std::size_t end = runs.start(run + 1);
    for (std::size_t q = 0; q < quantities.size(); ++q) {
      const Quantity quantity = quantities[q];
      std::array<Lanes, kChains / kLanes> sums;
      for (Lanes& part : sums) part = 0.0;
      for (std::size_t i = first; i < end; i += kChains) {
        for (std::size_t k = 0; k < sums.size(); ++k) sums[k] += quantity(i + k * kLanes);
      }
      for (std::size_t k = 0; k < sums.size(); ++k)
        store(sums[k], totals + q * runs.totals() + run * kChains + k * kLanes);
    }
  }
}

}  // namespace metabenefit::mcmc::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
