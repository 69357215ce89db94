// An unstructured covariance matrix as a function of unconstrained coordinates, with its prior.
// A name that starts with `by_` is a derivative of the log density.
#if defined(METABENEFIT_UNSTRUCTURED_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef METABENEFIT_UNSTRUCTURED_INL
#undef METABENEFIT_UNSTRUCTURED_INL
#else
#define METABENEFIT_UNSTRUCTURED_INL
#endif

#include <cmath>

#include "model/covariance/unstructured.hpp"
#include "model/kernel/seams-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace metabenefit::model::covariance::HWY_NAMESPACE {

using kernel::HWY_NAMESPACE::Column;
using kernel::HWY_NAMESPACE::Mapped;
using kernel::HWY_NAMESPACE::Terms;
using kernel::HWY_NAMESPACE::Triangle;
using kernel::HWY_NAMESPACE::Triangles;
using numeric::HWY_NAMESPACE::LaneMask;
using numeric::HWY_NAMESPACE::Lanes;
using numeric::HWY_NAMESPACE::load;
using numeric::HWY_NAMESPACE::select;
using numeric::HWY_NAMESPACE::sqrt;
using numeric::HWY_NAMESPACE::store;

/// A covariance matrix by its Cholesky factor and the inverse of that, whatever its coordinates.
template <class Size>
class FactorLanes : protected Triangles<Size> {
 public:
  using Matrix = Triangle<Size>;
  using Triangles<Size>::size;

  [[nodiscard]] HWY_INLINE const Matrix& factor() const { return factor_; }
  [[nodiscard]] HWY_INLINE const Matrix& root() const { return root_; }
  [[nodiscard]] HWY_INLINE Lanes entry(std::size_t row, std::size_t column) const {
    METABENEFIT_ASSERT(column <= row && row < size());
    return this->row_product(factor_[row], factor_[column], column + 1);
  }

  HWY_INLINE void store_parameters(double* out) const {
    for (std::size_t row = 0; row < size(); ++row) {
      const Lanes variance = entry(row, row);
      store(variance, out + row * numeric::kBatch);
      for (std::size_t column = 0; column < row; ++column) {
        store(entry(row, column) / sqrt(variance * load(out + column * numeric::kBatch)),
              out + pair_at(row, column));
      }
    }
  }

 protected:
  HWY_INLINE explicit FactorLanes(std::size_t effects)
      : Triangles<Size>(effects), factor_(effects), root_(effects) {}

  [[nodiscard]] HWY_INLINE std::size_t pair_at(std::size_t row, std::size_t column) const {
    return (size() + pair_index(row, column)) * numeric::kBatch;
  }

  HWY_INLINE void pass_to_factor(const Matrix& by_entries, Matrix& by_factor) const {
    this->clear(by_factor);
    for (std::size_t row = 0; row < size(); ++row) {
      for (std::size_t column = 0; column <= row; ++column)
        this->add_by_rows(by_entries[row][column], factor_, row, column, column + 1, by_factor);
    }
  }

  Matrix factor_;
  Matrix root_;
};

/// The lanes of Unstructured. Another covariance may hold one for a block of its own.
template <class EffectCount>
class UnstructuredLanes : public FactorLanes<EffectCount> {
 public:
  using Data = Unstructured;
  using Size = EffectCount;
  using Vector = Column<Size>;
  using Matrix = Triangle<Size>;
  using FactorLanes<Size>::size;

  HWY_INLINE UnstructuredLanes(const Data& data, const double* position, Terms& terms)
      : FactorLanes<Size>(data.size()),
        prior_(&data.prior()),
        narrowing_(data.narrowing()),
        unscaled_(size()),
        by_prior_(size()),
        placings_(size()) {
    if (prior_->wishart) {
      map_root(position, terms);
      this->invert(root_, factor_);
      return;
    }
    for (std::size_t row = 0; row < size(); ++row) {
      const Lanes coordinate = load(position + row * numeric::kBatch);
      diagonal_[row] = prior_->is_on_sd(row)
                           ? terms.onto_plain_sd(coordinate, prior_->variances[row])
                           : terms.onto_sd(coordinate, prior_->variances[row]);
      map_correlations(row, position, terms);
      for (std::size_t column = 0; column <= row; ++column)
        factor_[row][column] = unscaled_[row][column] * diagonal_[row].value;
    }
    this->invert(factor_, root_);
  }

  HWY_INLINE void differentiate(const Matrix& by_entries, double* gradient) const {
    Matrix by_root(size());
    this->clear(by_root);
    differentiate(by_entries, by_root, gradient);
  }

  /// Uses up `by_root`.
  HWY_INLINE void differentiate(const Matrix& by_entries, Matrix& by_root, double* gradient) const {
    Matrix by_factor(size());
    this->pass_to_factor(by_entries, by_factor);
    if (prior_->wishart) {
      this->add_by_inverted(factor_, by_factor, by_root);
      return differentiate_root(by_root, gradient);
    }
    this->add_by_inverted(root_, by_root, by_factor);
    Vector by_sd;
    for (std::size_t row = 0; row < size(); ++row) {
      by_sd[row] = this->row_product(by_factor[row], unscaled_[row], row + 1);
      for (std::size_t column = 0; column <= row; ++column)
        by_factor[row][column] *= diagonal_[row].value;
    }
    for (std::size_t row = size(); row-- > 0;) {
      differentiate_correlations(row, by_factor, by_sd, gradient);
      store(diagonal_[row].gradient(by_sd[row]), gradient + row * numeric::kBatch);
    }
  }

 private:
  using FactorLanes<Size>::factor_;
  using FactorLanes<Size>::root_;
  using FactorLanes<Size>::pair_at;

  /// What the derivatives need to know of how one correlation was placed in its range.
  struct Placing {
    // An implicit one would lack the instruction set that NEON's masks need to be made.
    Placing() {}  // NOLINT(modernize-use-equals-default)

    Mapped share;
    Lanes coordinate, scale, room, width, by_width;
    LaneMask cut_below, cut_above;
  };

  // Bartlett's decomposition: under the Wishart prior the entries of the root are independent,
  // normal below the diagonal and chi-distributed on it.
  HWY_INLINE void map_root(const double* position, Terms& terms) {
    const double sd = 1 / std::sqrt(prior_->wishart_scale);
    for (std::size_t row = 0; row < size(); ++row) {
      diagonal_[row] = terms.onto_positive(load(position + row * numeric::kBatch));
      root_[row][row] = diagonal_[row].value;
      for (std::size_t column = 0; column <= row; ++column) {
        if (column < row) root_[row][column] = load(position + pair_at(row, column));
        by_prior_[row][column] = terms.add_normal(root_[row][column], 0, sd);
      }
      by_prior_[row][row] += terms.add_log(root_[row][row], static_cast<double>(row));
    }
  }

  HWY_INLINE void differentiate_root(const Matrix& by_root, double* gradient) const {
    for (std::size_t row = 0; row < size(); ++row) {
      store(diagonal_[row].gradient(by_root[row][row] + by_prior_[row][row]),
            gradient + row * numeric::kBatch);
      for (std::size_t column = 0; column < row; ++column) {
        store(by_root[row][column] + by_prior_[row][column], gradient + pair_at(row, column));
      }
    }
  }

  // Removes the funnel that a narrow prior on an intercept makes where an earlier variance is
  // small.
  HWY_INLINE void narrow(std::size_t row, std::size_t column, Terms& terms) {
    Placing& own = placings_[row][column];
    const Lanes ratio = diagonal_[row].value / factor_[column][column];
    own.scale = 1.0 / sqrt(1.0 + narrowing_[pair_index(row, column)] * ratio * ratio);
    own.coordinate *= own.scale;
    terms.add_log(own.scale);
  }

  // Given the earlier correlations, each next one keeps the matrix positive definite within
  // centre +- reach. Its coordinate maps onto what the prior allows of that, so there is no wall.
  HWY_INLINE void map_correlations(std::size_t row, const double* position, Terms& terms) {
    Lanes unexplained = 1.0;
    unscaled_[row][row] = 1.0;
    for (std::size_t column = 0; column < row; ++column) {
      const Distribution& prior = prior_->correlations[pair_index(row, column)];
      const Distribution bounds = prior_->correlation_bounds(row, column);
      Placing& own = placings_[row][column];
      own.coordinate = load(position + pair_at(row, column));
      if (!narrowing_.empty()) narrow(row, column, terms);
      own.share = terms.onto_unit(own.coordinate);
      own.room = unscaled_[row][row];
      const Lanes centre = this->row_product(unscaled_[row], unscaled_[column], column);
      const Lanes reach = unscaled_[column][column] * own.room;
      own.cut_below = centre - reach < bounds.a;
      own.cut_above = bounds.b < centre + reach;
      const Lanes lowest = select(own.cut_below, bounds.a, centre - reach);
      own.width = select(own.cut_above, bounds.b, centre + reach) - lowest;
      own.by_width = terms.add_log(own.width);
      const Lanes rho = lowest + own.width * own.share.value;
      by_prior_[row][column] = terms.add_prior(rho, prior);
      unscaled_[row][column] = (rho - centre) / unscaled_[column][column];
      unexplained -= unscaled_[row][column] * unscaled_[row][column];
      unscaled_[row][row] = sqrt(unexplained);
    }
  }

  HWY_INLINE void differentiate_correlations(std::size_t row, Matrix& by_unscaled, Vector& by_sd,
                                             double* gradient) const {
    Lanes by_unexplained = 0.5 * by_unscaled[row][row] / unscaled_[row][row];
    for (std::size_t column = row; column-- > 0;) {
      const Placing& own = placings_[row][column];
      const Lanes entry = unscaled_[row][column];
      const Lanes pivot = unscaled_[column][column];
      const Lanes by_excess = (by_unscaled[row][column] - 2.0 * entry * by_unexplained) / pivot;
      const Lanes by_rho = by_excess + by_prior_[row][column];
      Lanes by_coordinate = own.share.gradient(by_rho * own.width);
      if (!narrowing_.empty()) {
        const Lanes by_log_ratio =
            (by_coordinate * own.coordinate + 1.0) * (own.scale * own.scale - 1.0);
        by_sd[row] += by_log_ratio / diagonal_[row].value;
        by_sd[column] -= by_log_ratio / diagonal_[column].value;
        by_unscaled[column][column] -= by_log_ratio / pivot;
        by_coordinate *= own.scale;
      }
      store(by_coordinate, gradient + pair_at(row, column));

      const Lanes by_width = own.by_width + by_rho * own.share.value;
      const Lanes by_highest = select(own.cut_above, 0.0, by_width);
      const Lanes by_lowest = select(own.cut_below, 0.0, by_rho - by_width);
      const Lanes by_reach = by_highest - by_lowest;
      by_unscaled[column][column] += by_reach * own.room - by_excess * entry;
      by_unexplained += 0.5 * by_reach * pivot / own.room;
      this->add_by_rows(by_highest + by_lowest - by_excess, unscaled_, row, column, column,
                        by_unscaled);
    }
  }

  const CovariancePrior* prior_;
  std::span<const double> narrowing_;
  Column<Size, Mapped> diagonal_;  ///< The standard deviations, or the Wishart root's diagonal.
  Matrix unscaled_;                ///< The Cholesky factor of the correlation matrix.
  Matrix by_prior_;                ///< Of each correlation, or each entry of the Wishart root.
  Triangle<Size, Placing> placings_;
};

}  // namespace metabenefit::model::covariance::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
