// Each test's covariance of departures as a function of the global coordinates, with its prior.
// A name that starts with `by_` is a derivative of the log density.
#if defined(METABENEFIT_DEPARTURES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef METABENEFIT_DEPARTURES_INL
#undef METABENEFIT_DEPARTURES_INL
#else
#define METABENEFIT_DEPARTURES_INL
#endif

#include "model/kernel/scalar-inl.hpp"
#include "model/kernel/standardised-inl.hpp"
#include "model/network/posterior.hpp"

HWY_BEFORE_NAMESPACE();
namespace metabenefit::model::network::HWY_NAMESPACE {

using kernel::HWY_NAMESPACE::Column;
using kernel::HWY_NAMESPACE::Exactly;
using kernel::HWY_NAMESPACE::Terms;
using kernel::HWY_NAMESPACE::Triangle;
using kernel::HWY_NAMESPACE::Triangles;
using numeric::kBatch;
using numeric::HWY_NAMESPACE::Lanes;
using numeric::HWY_NAMESPACE::load;
using numeric::HWY_NAMESPACE::store;

using Two = Exactly<2>;

/// One test's departures in sensitivity and specificity.
struct Departure {
  Column<Two> sd;
  Triangle<Two> precision;
  Triangle<Two> scatter;  ///< To add to: -2 times the derivative by the precision.
  Column<Two> by_log_sd;  ///< To add to.
};

/// The two usual standard deviations of the departures and their correlation.
using Usual = std::array<Lanes, 3>;

/// The place of a test's own coordinate in one margin, from `NetworkModel::departures_at`.
inline std::size_t own_sd_at(std::size_t test, std::size_t k) {
  return (3 + 2 * test + k) * kBatch;
}

/// Those of all tests. Each pointer is to the place of `NetworkModel::departures_at`.
class Departures {
 public:
  HWY_INLINE Departures(const NetworkPosterior& posterior, const Usual& usual,
                        const double* position, Terms& terms)
      : posterior_(&posterior),
        position_(position),
        usual_(usual),
        rho_(usual[2]),
        inflation_(1.0 / (1.0 - rho_ * rho_)) {
    for (std::size_t test = 0; test < tests(); ++test) {
      Departure& own = all_[test];
      Column<Two> inverse;
      for (std::size_t k = 0; k < 2; ++k) {
        const Lanes z = load(position + own_sd_at(test, k));
        terms.add_normal(z, 0, 1);
        own.sd[k] = usual_[k] * exp(kSpreadOfSds * z);
        inverse[k] = 1.0 / own.sd[k];
        own.precision[k][k] = inflation_ * inverse[k] * inverse[k];
        own.by_log_sd[k] = 0.0;
      }
      own.precision[1][0] = -rho_ * inflation_ * inverse[0] * inverse[1];
      Triangles<Two>(2).clear(own.scatter);
      terms.add_log(own.precision[0][0] * inverse[1] * inverse[1], posterior.rows_of(test) / 2);
    }
  }

  HWY_INLINE Departure& operator[](std::size_t test) { return all_[test]; }

  // With n rows and the scatter S, the derivative by the covariance is (P S P - n P) / 2.
  HWY_INLINE Usual differentiate(double* gradient) const {
    const Triangles<Two> algebra(2);
    Usual by_usual{0.0, 0.0, 0.0};
    for (std::size_t test = 0; test < tests(); ++test) {
      const Departure& own = all_[test];
      const Triangle<Two>& p = own.precision;
      const double rows = posterior_->rows_of(test);
      const std::array<Column<Two>, 2> ps{algebra.symmetric_times(own.scatter, {p[0][0], p[1][0]}),
                                          algebra.symmetric_times(own.scatter, {p[1][0], p[1][1]})};
      for (std::size_t k = 0; k < 2; ++k) {
        const Lanes by_log_sd = own.by_log_sd[k] + ps[k][k] - rows;
        by_usual[k] += by_log_sd;
        store(kSpreadOfSds * by_log_sd - load(position_ + own_sd_at(test, k)),
              gradient + own_sd_at(test, k));
      }
      by_usual[2] += ((ps[0][0] - rows) * p[1][0] + ps[0][1] * p[1][1]) * own.sd[0] * own.sd[1];
    }
    for (std::size_t k = 0; k < 2; ++k) by_usual[k] = by_usual[k] / usual_[k];
    return by_usual;
  }

  HWY_INLINE void store_parameters(double* out) const {
    for (std::size_t i = 0; i < usual_.size(); ++i) store(usual_[i], out + i * kBatch);
    for (std::size_t test = 0; test < tests(); ++test) {
      for (std::size_t k = 0; k < 2; ++k) store(all_[test].sd[k], out + own_sd_at(test, k));
    }
  }

 private:
  [[nodiscard]] std::size_t tests() const { return posterior_->model().tests.size(); }

  const NetworkPosterior* posterior_;
  const double* position_;
  Usual usual_;
  Lanes rho_;
  Lanes inflation_;
  std::array<Departure, kMostTests> all_;
};

}  // namespace metabenefit::model::network::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
