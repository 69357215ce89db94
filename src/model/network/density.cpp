#include "model/network/posterior.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "model/network/density.cpp"
#include <hwy/foreach_target.h>

#include "model/network/settings-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace metabenefit::model::network::HWY_NAMESPACE {

// One vector of chains. The pointers are already offset to its first lane.
template <class Size>
void evaluate_lanes(const NetworkPosterior& posterior, const double* position,
                    const mcmc::Evaluation& out) {
  const NetworkModel& model = posterior.model();
  const Triangles<Size> algebra(Size::kMost);
  const std::size_t covariance_at = model.covariance_at() * kBatch;
  const std::size_t departures_at = model.departures_at() * kBatch;

  Terms terms(out.wants_density());
  const UnstructuredLanes<Size> shared(posterior.covariance(), position + covariance_at, terms);
  Departures departures(posterior, position + departures_at, terms);
  Coefficients<Size> coefficients(posterior, shared, departures, position, terms);
  const SettingSum<Size> settings(posterior, shared.root(), coefficients, departures, position,
                                  out);

  ByCovariance<Size> by;
  algebra.clear(by.entries);
  algebra.clear(by.root);
  add_by_root(algebra, shared.root(), settings.scatter(), model.settings.size(), terms, by.root);
  coefficients.differentiate(by, out.gradient);
  departures.differentiate(out.gradient + departures_at);
  shared.differentiate(by.entries, by.root, out.gradient + covariance_at);

  if (out.log_density != nullptr) store(terms.density() + settings.density(), out.log_density);
  if (out.parameters == nullptr) return;
  coefficients.store_parameters(out.parameters);
  shared.store_parameters(out.parameters + covariance_at);
  departures.store_parameters(out.parameters + departures_at);
}

void evaluate_network(const NetworkPosterior& posterior, const double* position,
                      const mcmc::Evaluation& out) {
  for (std::size_t lane = 0; lane < kBatch; lane += numeric::HWY_NAMESPACE::kLanes) {
    if (posterior.model().shared.lacks_prevalence) {
      evaluate_lanes<Exactly<2>>(posterior, position + lane, out.from_lane(lane));
    } else {
      evaluate_lanes<Exactly<3>>(posterior, position + lane, out.from_lane(lane));
    }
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
