// The shared covariance and the departures' usual one as functions of the global coordinates, with
// their priors. Each pointer is to the place of `NetworkModel::covariance_at`.
#if defined(METABENEFIT_SPREADS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef METABENEFIT_SPREADS_INL
#undef METABENEFIT_SPREADS_INL
#else
#define METABENEFIT_SPREADS_INL
#endif

#include <cmath>

#include "model/network/coefficients-inl.hpp"
#include "numeric/dual-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace metabenefit::model::network::HWY_NAMESPACE {

using numeric::HWY_NAMESPACE::Dual;

/// Each in coordinates of its own, which keep within the bounds of any prior file.
template <class Size>
class SeparateSpreads {
 public:
  HWY_INLINE SeparateSpreads(const NetworkPosterior& posterior, const double* position,
                             Terms& terms)
      : shared_(posterior.covariance(), position, terms),
        usual_(departure_parameters(), position + kDeparturesAt, terms) {}

  [[nodiscard]] HWY_INLINE const FactorLanes<Size>& shared() const { return shared_; }
  [[nodiscard]] HWY_INLINE const Usual& usual() const { return usual_.values(); }

  HWY_INLINE void differentiate(ByCovariance<Size>& by, const Usual& by_usual, double* gradient) {
    shared_.differentiate(by.entries, by.root, gradient);
    usual_.differentiate(by_usual, gradient + kDeparturesAt);
  }

 private:
  static constexpr std::size_t kDeparturesAt = kernel::lower_index(Size::kMost, 0) * kBatch;

  covariance::HWY_NAMESPACE::UnstructuredLanes<Size> shared_;
  kernel::HWY_NAMESPACE::ScalarLanes<3> usual_;
};

/// A study of one test shows only the sum of the two. So each margin has a coordinate for its whole
/// standard deviation given prevalence, one for the angle that splits it, and one for its loading
/// on prevalence. docs/architecture.md has the map.
template <class Size>
class SummedSpreads : FactorLanes<Size> {
 public:
  HWY_INLINE SummedSpreads(const NetworkPosterior& posterior, const double* position, Terms& terms)
      : FactorLanes<Size>(Size::kMost),
        posterior_(&posterior),
        prior_(&posterior.covariance().prior()),
        position_(position),
        terms_(&terms) {
    for (Lanes& by : by_) by = 0.0;
    std::array<Number, Size::kMost> sds;
    if constexpr (kFirst > 0) sds[0] = entries_[0][0] = mapped(0, terms.onto_positive(at(0)));
    std::array<Number, 2> parts{Number::constant(1.0), Number::constant(1.0)};
    const std::array residuals{split(0, sds[kFirst], parts), split(1, sds[kFirst + 1], parts)};
    const Number tangent = correlate(parts);
    const Number cosine = inverse(sqrt(tangent * tangent + 1));
    add_log(cosine, 3);
    add_log(residuals[0] * residuals[1] * inverse(sds[kFirst] * sds[kFirst + 1]),
            kFirst > 0 ? 1 : 0);
    entries_[kFirst][kFirst] = residuals[0];
    entries_[kFirst + 1][kFirst] = residuals[1] * tangent * cosine;
    entries_[kFirst + 1][kFirst + 1] = residuals[1] * cosine;
    if constexpr (kFirst > 0) add_log(sds[0]);
    for (std::size_t row = 0; row < Size::kMost; ++row) {
      for (std::size_t column = 0; column <= row; ++column)
        this->factor_[row][column] = entries_[row][column].value;
    }
    this->invert(this->factor_, this->root_);
    prior_->wishart ? add_wishart(sds) : add_priors(sds);
  }

  [[nodiscard]] HWY_INLINE const FactorLanes<Size>& shared() const { return *this; }
  [[nodiscard]] HWY_INLINE Usual usual() const {
    return {usual_[0].value, usual_[1].value, usual_[2].value};
  }

  /// After the departures have stored the gradient of the tests' own coordinates.
  HWY_INLINE void differentiate(ByCovariance<Size>& by, const Usual& by_usual, double* gradient) {
    for (std::size_t row = 0; row < Size::kMost && prior_->wishart; ++row) {
      for (std::size_t column = 0; column <= row; ++column)
        by.root[row][column] -= prior_->wishart_scale * this->root_[row][column];
    }
    Triangle<Size> by_factor;
    this->pass_to_factor(by.entries, by_factor);
    this->add_by_inverted(this->root_, by.root, by_factor);
    for (std::size_t row = 0; row < Size::kMost; ++row) {
      for (std::size_t column = 0; column <= row; ++column)
        pass_on(entries_[row][column], by_factor[row][column]);
    }
    for (std::size_t i = 0; i < usual_.size(); ++i) pass_on(usual_[i], by_usual[i]);
    for (std::size_t i = 0; i < kOwn; ++i) store(by_[i], gradient + i * kBatch);
    for (std::size_t test = 0; test < posterior_->model().tests.size(); ++test) {
      for (std::size_t k = 0; k < 2; ++k) {
        double* own = gradient + kPairs * kBatch + own_sd_at(test, k);
        store(load(own) + posterior_->share_of(test) * by_[kOwn + k], own);
      }
    }
  }

 private:
  static constexpr std::size_t kFirst = Size::kMost - 2;  ///< The place of sensitivity.
  static constexpr std::size_t kPairs = kernel::lower_index(Size::kMost, 0);
  static constexpr std::size_t kOwn = kPairs + 3;
  /// By its own coordinates, and by the mean of the tests' in each margin.
  using Number = Dual<kOwn + 2>;

  [[nodiscard]] HWY_INLINE Lanes at(std::size_t i) const { return load(position_ + i * kBatch); }
  HWY_INLINE Number mapped(std::size_t i, const Mapped& parameter) {
    by_[i] += parameter.by_coordinate;
    return Number::input(0.0, i).through(parameter.value, parameter.slope);
  }
  void pass_on(const Number& x, Lanes by_value) {
    for (std::size_t i = 0; i < by_.size(); ++i) by_[i] += by_value * x.by[i];
  }
  void add_log(const Number& x, double weight = 1) { pass_on(x, terms_->add_log(x.value, weight)); }
  void add_prior(const Number& x, const Distribution& prior) {
    pass_on(x, terms_->add_prior(x.value, prior));
  }

  // The Wishart prior falls steeply towards a small shared variance, which on the log scale would
  // be a wall. Returns the shared standard deviation given prevalence, sets that in all, and
  // multiplies the `parts` by its share of the whole and by the departures'.
  Number split(std::size_t k, Number& sd, std::array<Number, 2>& parts) {
    const Number whole = mapped(kFirst + k, terms_->onto_positive(at(kFirst + k)));
    const Number tangent = prior_->wishart
                               ? mapped(kPairs + k, terms_->onto_positive(at(kPairs + k)))
                               : spread_out(kPairs + k);
    const Number cosine = inverse(sqrt(tangent * tangent + 1));
    const Number shared = whole * cosine;
    parts = {parts[0] * cosine, parts[1] * cosine * tangent};
    Lanes mean = 0.0;
    for (std::size_t test = 0; test < posterior_->model().tests.size(); ++test)
      mean += posterior_->share_of(test) * load(position_ + kPairs * kBatch + own_sd_at(test, k));
    const Number to_usual = exp(-kSpreadOfSds * Number::input(mean, kOwn + k));
    usual_[k] = shared * tangent * to_usual;
    add_prior(usual_[k], kDepartureSd);
    // The Jacobian, to the variance and any correlation with prevalence.
    add_log(shared * shared * cosine * to_usual);
    if constexpr (kFirst == 0) {
      return sd = shared;
    } else {
      const Number loading = entries_[1 + k][0] =
          Number::input(at(Size::kMost + k), Size::kMost + k);
      // So that the correlation stays within its prior's bounds.
      const double bound = prior_->wishart ? 1 : prior_->correlation_bounds(1 + k, 0).b;
      const Number variance = shared * shared + (1 / (bound * bound) - 1) * (loading * loading);
      sd = sqrt(variance + loading * loading);
      add_log(sd, -1);
      return sqrt(variance);
    }
  }

  // A positive number whose logarithm has exponential tails where its coordinate has normal ones.
  Number spread_out(std::size_t i) {
    const Number x = Number::input(at(i), i);
    const Number growth = 0.15 * (x * x);
    const Number root = sqrt(growth + 1);
    const Number value = exp(x * root);
    add_log(value * (2 * growth + 1) * inverse(root));
    return value;
  }

  // The coordinate is standardised under a normal prior around 0, and `weight` times the result
  // being `seen` with this variance.
  Number given(std::size_t i, double prior_variance, const Number& weight, const Number& seen,
               const Number& variance) {
    const Number pull = weight * inverse(variance);
    const Number left = inverse(pull * weight + 1 / prior_variance);
    add_log(left, 0.5);
    return left * pull * seen + sqrt(left) * Number::input(at(i), i);
  }

  // The studies show the sum of the two correlations, each times its part. Sets the departures',
  // and returns the tangent of the angle whose sine is the shared effects' given prevalence.
  Number correlate(const std::array<Number, 2>& parts) {
    constexpr double kDepartureVariance = 0.6;
    const double shared_variance = prior_->wishart ? 1 : 0.35;
    const mcmc::Guess whole = posterior_->whole_correlation();
    const Number noise = Number::constant(whole.scale * whole.scale);
    const Number odds =
        exp(2 * given(kPairs + 2, kDepartureVariance, parts[1], Number::constant(whole.centre),
                      noise + shared_variance * (parts[0] * parts[0])));
    const Number below = inverse(odds + 1);
    usual_[2] = 1 - 2 * below;
    add_log(odds * below * below);
    const Number fisher =
        given(kPairs - 1, shared_variance, parts[0], whole.centre - parts[1] * usual_[2], noise);
    if (prior_->wishart) return fisher;
    const Number growth = exp(fisher);
    add_log(growth + inverse(growth));
    return 0.5 * (growth - inverse(growth));
  }

  void add_priors(const std::array<Number, Size::kMost>& sds) {
    for (std::size_t row = 0; row < Size::kMost; ++row) {
      add_prior(sds[row] * sds[row], prior_->variances[row]);
      for (std::size_t column = 0; column < row; ++column) {
        Number product = entries_[row][0] * entries_[column][0];
        if (column > 0) product = product + entries_[row][1] * entries_[column][1];
        add_prior(product * inverse(sds[row] * sds[column]),
                  prior_->correlations[covariance::pair_index(row, column)]);
      }
    }
  }

  void add_wishart(const std::array<Number, Size::kMost>& sds) {
    for (std::size_t row = 0; row < Size::kMost; ++row) {
      add_log(sds[row], Size::kMost - 1.0);
      add_log(entries_[row][row], -(2.0 * Size::kMost + 1));
      for (std::size_t column = 0; column <= row; ++column)
        terms_->add_normal(this->root_[row][column], 0, 1 / std::sqrt(prior_->wishart_scale));
    }
  }

  const NetworkPosterior* posterior_;
  const covariance::CovariancePrior* prior_;
  const double* position_;
  Terms* terms_;
  Triangle<Size, Number> entries_;  ///< Of the factor.
  std::array<Number, 3> usual_;
  std::array<Lanes, kOwn + 2> by_;
};

}  // namespace metabenefit::model::network::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
