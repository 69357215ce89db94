#include "mcmc/runs.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "mcmc/runs.cpp"
#include <hwy/foreach_target.h>

#include "mcmc/runs-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace metabenefit::mcmc::HWY_NAMESPACE {

struct Distance {
  HWY_INLINE Lanes operator()(std::size_t i) const { return load(series + i) - first; }
  const double* series;
  double first;
};

void total_kernel(std::span<const double> series, std::span<double> totals) {
  const Distance distance{series.data(), series[0]};
  total_runs<Distance>(Runs(series.size()), {&distance, 1}, totals.data());
}

}  // namespace metabenefit::mcmc::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace metabenefit::mcmc {

HWY_EXPORT(total_kernel);

void total_by_run(std::span<const double> series, std::span<double> totals) {
  HWY_DYNAMIC_DISPATCH(total_kernel)(series, totals);
}

}  // namespace metabenefit::mcmc
#endif
