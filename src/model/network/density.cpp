#include "model/network/posterior.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "model/network/density.cpp"
#include <hwy/foreach_target.h>

#include "model/network/settings-inl.hpp"
#include "model/network/spreads-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace metabenefit::model::network::HWY_NAMESPACE {

// All that follows from the covariances. Returns the derivatives by the departures' usual one.
template <class Size>
HWY_NOINLINE Usual add_tests(const NetworkPosterior& posterior, const FactorLanes<Size>& shared,
                             const Usual& usual, const double* position, Terms& terms,
                             ByCovariance<Size>& by, const mcmc::Evaluation& out) {
  const NetworkModel& model = posterior.model();
  const Triangles<Size> algebra(Size::kMost);
  const std::size_t departures_at = model.departures_at() * kBatch;

  Departures departures(posterior, usual, position + departures_at, terms);
  Coefficients<Size> coefficients(posterior, shared, departures, position, terms);
  const SettingSum<Size> settings(posterior, shared.root(), coefficients, departures, position,
                                  out);
  algebra.clear(by.entries);
  algebra.clear(by.root);
  add_by_root(algebra, shared.root(), settings.scatter(), model.settings.size(), terms, by.root);
  coefficients.differentiate(by, out.gradient);

  if (out.log_density != nullptr) store(terms.density() + settings.density(), out.log_density);
  if (out.parameters != nullptr) {
    coefficients.store_parameters(out.parameters);
    shared.store_parameters(out.parameters + model.covariance_at() * kBatch);
    departures.store_parameters(out.parameters + departures_at);
  }
  return departures.differentiate(out.gradient + departures_at);
}

template <template <class> class Spreads, class Size>
void evaluate_in(const NetworkPosterior& posterior, const double* position,
                 const mcmc::Evaluation& out) {
  for (std::size_t lane = 0; lane < kBatch; lane += numeric::HWY_NAMESPACE::kLanes) {
    const std::size_t at = lane + posterior.model().covariance_at() * kBatch;
    Terms terms(out.wants_density());
    Spreads<Size> spreads(posterior, position + at, terms);
    ByCovariance<Size> by;
    const Usual by_usual = add_tests(posterior, spreads.shared(), spreads.usual(), position + lane,
                                     terms, by, out.from_lane(lane));
    spreads.differentiate(by, by_usual, out.gradient + at);
  }
}

void evaluate_network(const NetworkPosterior& posterior, const double* position,
                      const mcmc::Evaluation& out) {
  const bool is_pair = posterior.model().shared.lacks_prevalence;
  if (posterior.sums_spreads()) {
    (is_pair ? evaluate_in<SummedSpreads, Two>
             : evaluate_in<SummedSpreads, Exactly<3>>)(posterior, position, out);
  } else {
    (is_pair ? evaluate_in<SeparateSpreads, Two>
             : evaluate_in<SeparateSpreads, Exactly<3>>)(posterior, position, out);
  }
}

}  // namespace metabenefit::model::network::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace metabenefit::model::network {

HWY_EXPORT(evaluate_network);

void NetworkPosterior::evaluate(const double* position, const mcmc::Evaluation& out) const {
  HWY_DYNAMIC_DISPATCH(evaluate_network)(*this, position, out);
}

}  // namespace metabenefit::model::network
#endif
