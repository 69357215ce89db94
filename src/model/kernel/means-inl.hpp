// The means and slopes as functions of the global coordinates, with their priors and the Jacobian
// of the map.
#if defined(METABENEFIT_MEANS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef METABENEFIT_MEANS_INL
#undef METABENEFIT_MEANS_INL
#else
#define METABENEFIT_MEANS_INL
#endif

#include "model/kernel/posterior.hpp"
#include "model/kernel/seams-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace metabenefit::model::kernel::HWY_NAMESPACE {

/// The derivatives that the means and the settings pass on to the covariance.
template <class Size>
struct ByCovariance {
  Triangle<Size> entries;
  Triangle<Size> root;  ///< Only for a covariance that has one.
};

/// The means of all effects, which the covariance scales.
template <CovarianceLanes C>
class Means : Triangles<typename C::Size> {
 public:
  using Size = typename C::Size;
  using Vector = Column<Size>;
  using Matrix = Triangle<Size>;
  using Triangles<Size>::size;

  /// Also starts the slopes' gradient.
  HWY_INLINE Means(const ModelPosterior& model, const C& covariance, const double* position,
                   double* gradient, Terms& terms)
      : Triangles<Size>(model.structure().effects.size()),
        effects_(model.structure().effects.data()),
        coordinates_(&model.coordinates()),
        covariance_(&covariance),
        spread_(size()) {
    for (std::size_t row = 0; row < size(); ++row) {
      coordinate_[row] = load(position + row * numeric::kBatch);
      factorise_spread(row);
      map_mean(row, position, terms);
    }
    const std::vector<Regressor>& covariates = model.structure().covariates;
    for (std::size_t c = 0; c < covariates.size(); ++c) {
      for (std::size_t row = 0; row < size(); ++row) {
        store(terms.add_normal(load(position + slope_at(c, row)), 0, covariates[c].slope_sd),
              gradient + slope_at(c, row));
      }
    }
  }

  [[nodiscard]] HWY_INLINE const Vector& values() const { return mean_; }

  /// Stores the gradient of the means and ends the slopes'. Uses up `by_mean`.
  HWY_INLINE void differentiate(Vector& by_mean, ByCovariance<Size>& by_covariance,
                                double* gradient) const {
    Adjoints by;
    by.spread.make_room(size());
    this->clear(by.spread);
    for (std::size_t row = 0; row < size(); ++row) by.coordinate[row] = 0.0;
    for (std::size_t row = size(); row-- > 0;) {
      const Lanes by_intercept = differentiate_mean(row, by_mean[row], by, gradient);
      if constexpr (FactoredLanes<C>) {
        if (is_regressed(row)) differentiate_excess(row, by_intercept, by_mean, by_covariance.root);
      }
      differentiate_spread(row, by.spread, by_covariance.entries);
      store(by.coordinate[row], gradient + row * numeric::kBatch);
    }
  }

 private:
  struct Adjoints {
    Vector coordinate;
    Matrix spread;
  };
  /// What the derivatives need to know of how one mean was found.
  struct Mean {
    Lanes intercept_excess, by_jacobian;
    Mapped intercept;
  };

  [[nodiscard]] HWY_INLINE std::size_t slope_at(std::size_t covariate, std::size_t row) const {
    return (coordinates_->slopes_at + covariate * size() + row) * numeric::kBatch;
  }
  [[nodiscard]] HWY_INLINE bool is_regressed(std::size_t row) const {
    return row > 0 && effects_[row].on_intercept;
  }

  HWY_INLINE void factorise_spread(std::size_t row) {
    for (std::size_t column = 0; column <= row; ++column) {
      const SpreadEntry& own = coordinates_->spread[lower_index(row, column)];
      const Lanes entry = covariance_->entry(row, column) * own.share + own.noise -
                          this->row_product(spread_[row], spread_[column], column);
      spread_[row][column] = column < row ? entry / spread_[column][column] : sqrt(entry);
    }
  }

  HWY_INLINE void differentiate_spread(std::size_t row, Matrix& by_spread,
                                       Matrix& by_entries) const {
    for (std::size_t column = row + 1; column-- > 0;) {
      const Lanes by_entry =
          (column < row ? 1.0 : 0.5) * by_spread[row][column] / spread_[column][column];
      if (column < row) by_spread[column][column] -= by_entry * spread_[row][column];
      this->add_by_rows(-by_entry, spread_, row, column, column, by_spread);
      by_entries[row][column] += by_entry * coordinates_->spread[lower_index(row, column)].share;
    }
  }

  // The prior may be on the intercept of the regression of an effect on those before it, whose
  // slopes are a scaled row of the root.
  HWY_INLINE void map_mean(std::size_t row, const double* position, Terms& terms) {
    const Distribution& prior = effects_[row].prior;
    const MeanCoordinate& placed = coordinates_->means[row];
    Mean& own = parts_[row];
    own.intercept_excess = 0.0;
    if constexpr (FactoredLanes<C>) {
      if (is_regressed(row)) {
        own.intercept_excess = this->row_product(covariance_->root()[row], mean_.data(), row) *
                               covariance_->factor()[row][row];
      }
    }
    own.by_jacobian = terms.add_log(spread_[row][row]);
    mean_[row] = placed.centre +
                 placed.scale * this->row_product(spread_[row], coordinate_.data(), row + 1) -
                 placed.following * own.intercept_excess;
    for (std::size_t c = 0; c < placed.pivot.size(); ++c)
      mean_[row] -= placed.pivot[c] * load(position + slope_at(c, row));
    own.intercept = terms.onto_intercept(mean_[row] + own.intercept_excess, prior, placed.softness);
    if (prior.family == Family::uniform) mean_[row] = own.intercept.value - own.intercept_excess;
  }

  // Returns the derivative by the intercept, before any bending.
  HWY_INLINE Lanes differentiate_mean(std::size_t row, Lanes by_mean, Adjoints& by,
                                      double* gradient) const {
    const MeanCoordinate& placed = coordinates_->means[row];
    const Lanes by_intercept = parts_[row].intercept.gradient(by_mean);
    for (std::size_t c = 0; c < placed.pivot.size(); ++c) {
      double* by_slope = gradient + slope_at(c, row);
      store(load(by_slope) - placed.pivot[c] * by_intercept, by_slope);
    }
    const Lanes by_distance = placed.scale * by_intercept;
    by.spread[row][row] += parts_[row].by_jacobian;
    for (std::size_t m = 0; m <= row; ++m) {
      by.spread[row][m] += by_distance * coordinate_[m];
      by.coordinate[m] += by_distance * spread_[row][m];
    }
    return by_intercept;
  }

  HWY_INLINE void differentiate_excess(std::size_t row, Lanes by_intercept, Vector& by_mean,
                                       Matrix& by_root) const {
    const Lanes by_excess = (1 - coordinates_->means[row].following) * by_intercept - by_mean[row];
    const Lanes by_product = by_excess * covariance_->factor()[row][row];
    by_root[row][row] -= by_product * parts_[row].intercept_excess;
    for (std::size_t m = 0; m < row; ++m) {
      by_root[row][m] += by_product * mean_[m];
      by_mean[m] += by_product * covariance_->root()[row][m];
    }
  }

  const VaryingEffect* effects_;
  const Coordinates* coordinates_;
  const C* covariance_;
  Vector coordinate_;
  Vector mean_;
  Matrix spread_;  ///< The Cholesky factor of the means' spread.
  Column<Size, Mean> parts_;
};

}  // namespace metabenefit::model::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
