// The tests' means and slopes as functions of the global coordinates, with their priors and the
// Jacobian of the map.
#if defined(METABENEFIT_COEFFICIENTS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef METABENEFIT_COEFFICIENTS_INL
#undef METABENEFIT_COEFFICIENTS_INL
#else
#define METABENEFIT_COEFFICIENTS_INL
#endif

#include "model/covariance/unstructured-inl.hpp"
#include "model/kernel/means-inl.hpp"
#include "model/network/departures-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace metabenefit::model::network::HWY_NAMESPACE {

using covariance::HWY_NAMESPACE::FactorLanes;
using kernel::HWY_NAMESPACE::ByCovariance;
using kernel::HWY_NAMESPACE::Mapped;

/// Those of all margins, in the order of the global parameters. `Size` counts the shared effects.
template <class Size>
class Coefficients {
 public:
  HWY_INLINE Coefficients(const NetworkPosterior& posterior, const FactorLanes<Size>& shared,
                          Departures& departures, const double* position, Terms& terms)
      : posterior_(&posterior),
        model_(&posterior.model()),
        shared_(&shared),
        departures_(&departures),
        position_(position) {
    for (std::size_t margin = kFirst; margin < kMargins; ++margin) {
      map_margin(margin, terms);
      for (std::size_t test = 0; test < model_->tests_in(margin); ++test)
        place_mean(margin, test, terms);
      for (std::size_t term = 0; term < model_->terms_in(margin); ++term)
        add_slopes(margin, term, terms);
    }
  }

  /// The expected logit of a test, or of prevalence, where the terms have these values.
  [[nodiscard]] HWY_INLINE Lanes logit(std::size_t margin, std::size_t test,
                                       std::span<const double> terms) const {
    std::size_t at = first_[margin] + test;
    Lanes total = value_[at];
    for (const double term : terms) total += term * value_[at += model_->tests_in(margin)];
    return total;
  }

  HWY_INLINE void add_by_logit(std::size_t margin, std::size_t test, std::span<const double> terms,
                               Lanes by_logit) {
    std::size_t at = first_[margin] + test;
    by_[at] += by_logit;
    for (const double term : terms) by_[at += model_->tests_in(margin)] += term * by_logit;
  }

  HWY_INLINE void differentiate(ByCovariance<Size>& by_shared, double* gradient) {
    for (std::size_t margin = kMargins; margin-- > kFirst;) {
      for (std::size_t test = 0; test < model_->tests_in(margin); ++test)
        differentiate_mean(margin, test, by_shared.root);
      differentiate_margin(margin, by_shared.entries[margin - kFirst][margin - kFirst], gradient);
    }
  }

  HWY_INLINE void store_parameters(double* out) const {
    for (std::size_t at = 0; at < model_->covariance_at(); ++at)
      store(value_[at], out + at * kBatch);
  }

 private:
  static constexpr std::size_t kFirst = kMargins - Size::kMost;

  /// What the derivatives need to know of how one mean was found.
  struct Mean {
    Lanes excess;  ///< Of its intercept in the product-normal form over itself.
    Mapped intercept;
  };

  [[nodiscard]] HWY_INLINE std::size_t mean_at(std::size_t margin, std::size_t test) const {
    return first_[margin] + (margin == 0 ? 0 : test);
  }

  HWY_INLINE void map_margin(std::size_t margin, Terms& terms) {
    const CoefficientMap& map = posterior_->rough(margin).map;
    const std::size_t first = first_[margin] = model_->mean_at(margin);
    const std::size_t size = map.centre.size();
    const std::size_t tests = margin == 0 ? 0 : model_->tests.size();
    const Lanes shared = shared_->entry(margin - kFirst, margin - kFirst);
    for (std::size_t i = 0; i < size; ++i) {
      value_[first + i] = map.centre[i];
      by_[first + i] = 0.0;
    }
    for (std::size_t axis = 0; axis < size; ++axis) {
      Lanes variance = map.noise[axis] + map.by_shared[axis] * shared;
      for (std::size_t test = 0; test < tests; ++test) {
        const Lanes sd = (*departures_)[test].sd[margin - 1];
        variance += map.by_own[axis * tests + test] * sd * sd;
      }
      scale_[first + axis] = sqrt(variance);
      terms.add_log(scale_[first + axis]);
      const Lanes step = scale_[first + axis] * load(position_ + (first + axis) * kBatch);
      for (std::size_t i = 0; i < size; ++i) value_[first + i] += map.axes[axis * size + i] * step;
    }
  }

  HWY_INLINE void differentiate_margin(std::size_t margin, Lanes& by_shared, double* gradient) {
    const CoefficientMap& map = posterior_->rough(margin).map;
    const std::size_t first = first_[margin];
    const std::size_t size = map.centre.size();
    const std::size_t tests = margin == 0 ? 0 : model_->tests.size();
    for (std::size_t axis = 0; axis < size; ++axis) {
      Lanes by_step = 0.0;
      for (std::size_t i = 0; i < size; ++i) by_step += map.axes[axis * size + i] * by_[first + i];
      const Lanes scale = scale_[first + axis];
      store(by_step * scale, gradient + (first + axis) * kBatch);
      const Lanes twice_by_variance =
          (by_step * scale * load(position_ + (first + axis) * kBatch) + 1.0) / (scale * scale);
      by_shared += 0.5 * map.by_shared[axis] * twice_by_variance;
      for (std::size_t test = 0; test < tests; ++test) {
        Departure& own = (*departures_)[test];
        own.by_log_sd[margin - 1] += map.by_own[axis * tests + test] * twice_by_variance *
                                     own.sd[margin - 1] * own.sd[margin - 1];
      }
    }
  }

  HWY_INLINE void place_mean(std::size_t margin, std::size_t test, Terms& terms) {
    const CoefficientMap& map = posterior_->rough(margin).map;
    const std::size_t row = margin - kFirst;
    Mean& own = means_[margin][test];
    own.excess = 0.0;
    for (std::size_t m = 0; m < row && model_->on_intercept[margin]; ++m)
      own.excess +=
          shared_->factor()[row][row] * shared_->root()[row][m] * value_[mean_at(m + kFirst, test)];
    Lanes& mean = value_[mean_at(margin, test)];
    own.intercept = terms.onto_intercept(mean + (1 - map.following[test]) * own.excess,
                                         model_->shared.prior.means[row], map.softness[test]);
    mean = own.intercept.value - own.excess;
  }

  HWY_INLINE void differentiate_mean(std::size_t margin, std::size_t test,
                                     Triangle<Size>& by_root) {
    const std::size_t row = margin - kFirst;
    const Mean& own = means_[margin][test];
    Lanes& by = by_[mean_at(margin, test)];
    const Lanes by_mean = by;
    by = own.intercept.gradient(by_mean);
    if (!model_->on_intercept[margin]) return;
    const Lanes by_excess = (1 - posterior_->rough(margin).map.following[test]) * by - by_mean;
    const Lanes by_product = by_excess * shared_->factor()[row][row];
    by_root[row][row] -= by_product * own.excess;
    for (std::size_t m = 0; m < row; ++m) {
      by_root[row][m] += by_product * value_[mean_at(m + kFirst, test)];
      by_[mean_at(m + kFirst, test)] += by_product * shared_->root()[row][m];
    }
  }

  // The prior of the tests' slopes, with the common one integrated out.
  HWY_INLINE void add_slopes(std::size_t margin, std::size_t term, Terms& terms) {
    const Term& prior = model_->terms[term];
    const std::size_t first = model_->slope_at(term, margin, 0);
    const std::size_t tests = model_->tests_in(margin);
    Lanes common = 0.0;
    for (std::size_t test = 0; test < tests; ++test) common += value_[first + test];
    common *= prior.pooling(tests);
    // The density is that of the common slope at its mode, and of the others around it.
    terms.add_normal(common, 0, std::sqrt(prior.sd * prior.sd - prior.own_sd * prior.own_sd));
    for (std::size_t test = 0; test < tests; ++test)
      by_[first + test] = terms.add_normal(value_[first + test] - common, 0, prior.own_sd);
  }

  static constexpr std::size_t kMost = 2 * kMostCoefficients + kMostCoefficients / 2;

  const NetworkPosterior* posterior_;
  const NetworkModel* model_;
  const FactorLanes<Size>* shared_;
  Departures* departures_;
  const double* position_;
  std::array<std::size_t, kMargins> first_{};
  std::array<Lanes, kMost> scale_;
  std::array<Lanes, kMost> value_;
  std::array<Lanes, kMost> by_;
  std::array<std::array<Mean, kMostTests>, kMargins> means_;
};

}  // namespace metabenefit::model::network::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
