// The between-setting distribution as a function of unconstrained coordinates, with its prior and
// the Jacobian of the map. Its cost does not grow with the data, so a tape differentiates it.
#if defined(METABENEFIT_BETWEEN_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef METABENEFIT_BETWEEN_INL
#undef METABENEFIT_BETWEEN_INL
#else
#define METABENEFIT_BETWEEN_INL
#endif

#include <array>
#include <cmath>

#include "model/posterior.hpp"
#include "numeric/tape-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace metabenefit::HWY_NAMESPACE {

// Each template takes the number of logits K, or 0 for a number known only at run time.
template <std::size_t K, class T>
using Column = std::array<T, K != 0 ? K : kMostLogits>;
/// Only the lower triangle is used.
template <std::size_t K, class T>
using Triangle = Column<K, Column<K, T>>;

/// Maps a coordinate onto (0, 1), with the Jacobian.
HWY_INLINE Var onto_unit(const Var& x) {
  x.tape->add_standard_logistic(x);
  const Lanes share = Logistic(x.value).probability();
  return apply(x, share, share * (1.0 - share));
}

HWY_INLINE Var onto_bounds(const Var& x, const Distribution& uniform) {
  return onto_unit(x) * (uniform.b - uniform.a) + uniform.a;
}

HWY_INLINE Var onto_positive(const Var& x) {
  const Logistic logistic(x.value);
  const Lanes slope = logistic.probability();
  const Lanes softplus = logistic.softplus();
  x.tape->add(x.value - softplus, x, 1.0 - slope);
  return apply(x, softplus, slope);
}

inline void add_prior(const Var& x, const Distribution& prior) {
  Tape& tape = *x.tape;
  switch (prior.family) {
    case Family::normal:
      return tape.add_normal(x, prior.a, prior.b);
    case Family::halfnormal:
      return tape.add_normal(x, 0, prior.b);
    case Family::lognormal:
      tape.add_log(x, -1);
      return tape.add_normal(log(x), prior.a, prior.b);
    case Family::fisher: {
      const Var room = apply(x, 1.0 - x.value * x.value, -2.0 * x.value);
      tape.add_log(room, -1);
      const Lanes z = 0.5 * log((1.0 + x.value) / (1.0 - x.value));
      return tape.add_normal(apply(x, z, 1.0 / room.value), prior.a, prior.b);
    }
    case Family::logistic:
      return tape.add_standard_logistic(x);
    case Family::uniform:
      return;
  }
}

template <std::size_t K>
class Between {
 public:
  /// Adds to the tape all of the log density but the settings' own terms.
  /// `inputs` are the global coordinates, in the model's order.
  Between(const Model& model, const Coordinates& coordinates, const Var* inputs)
      : model_(&model), inputs_(inputs), tape_(inputs->tape) {
    if (model.prior.wishart) {
      map_root();
    } else {
      map_variances_and_correlations();
    }
    for (std::size_t row = 0; row < size(); ++row) {
      tape_->add_log(root_[row][row], static_cast<double>(model.settings()));
      for (std::size_t column = 0; column <= row; ++column) {
        precision[row][column] = column_product(root_, row, column);
      }
    }
    map_means(coordinates);
    for (std::size_t i = model.slope_at(0, 0); i < model.globals(); ++i) {
      tape_->add_normal(inputs[i], 0, model.prior.slope_sd);
    }
  }

  Column<K, Var> mean;
  Triangle<K, Var> covariance;
  Triangle<K, Var> precision;

 private:
  [[nodiscard]] HWY_INLINE std::size_t size() const { return K != 0 ? K : model_->logits; }

  // The first `count` terms of the product of two rows.
  HWY_INLINE static Var row_product(const Triangle<K, Var>& lower, std::size_t a, std::size_t b,
                                    std::size_t count) {
    Var total = lower[a][0] * lower[b][0];
    for (std::size_t m = 1; m < count; ++m) total = total + lower[a][m] * lower[b][m];
    return total;
  }

  // The product of two columns, the later one first.
  HWY_INLINE Var column_product(const Triangle<K, Var>& lower, std::size_t a, std::size_t b) const {
    Var total = lower[a][a] * lower[a][b];
    for (std::size_t m = a + 1; m < size(); ++m) total = total + lower[m][a] * lower[m][b];
    return total;
  }

  HWY_INLINE void invert(const Triangle<K, Var>& lower, Triangle<K, Var>& inverse) const {
    for (std::size_t row = 0; row < size(); ++row) {
      inverse[row][row] = reciprocal(lower[row][row]);
      for (std::size_t column = 0; column < row; ++column) {
        Var total = lower[row][column] * inverse[column][column];
        for (std::size_t m = column + 1; m < row; ++m) {
          total = total + lower[row][m] * inverse[m][column];
        }
        inverse[row][column] = total * inverse[row][row] * -1.0;
      }
    }
  }

  // Bartlett's decomposition: under the Wishart prior the entries of the root are independent,
  // normal below the diagonal and chi-distributed on it.
  HWY_INLINE void map_root() {
    const double sd = 1 / std::sqrt(model_->prior.wishart_scale);
    for (std::size_t row = 0; row < size(); ++row) {
      root_[row][row] = onto_positive(inputs_[model_->variance_at(row)]);
      tape_->add_log(root_[row][row], static_cast<double>(row));
      for (std::size_t column = 0; column <= row; ++column) {
        if (column < row) root_[row][column] = inputs_[model_->correlation_at(row, column)];
        tape_->add_normal(root_[row][column], 0, sd);
      }
    }
    invert(root_, factor_);
    for (std::size_t row = 0; row < size(); ++row) {
      for (std::size_t column = 0; column <= row; ++column) {
        covariance[row][column] = row_product(factor_, row, column, column + 1);
      }
    }
  }

  HWY_INLINE void map_variances_and_correlations() {
    for (std::size_t row = 0; row < size(); ++row) {
      map_variance(row);
      map_correlations(row);
    }
    for (std::size_t row = 0; row < size(); ++row) {
      for (std::size_t column = 0; column <= row; ++column) {
        factor_[row][column] = factor_[row][column] * sd_[row];
      }
    }
    invert(factor_, root_);
  }

  // On the log scale a normal prior would leave a steep wall, which the softplus does not.
  HWY_INLINE void map_variance(std::size_t k) {
    const Var& x = inputs_[model_->variance_at(k)];
    const Distribution& prior = model_->prior.variances[k];
    if (prior.family == Family::uniform) {
      covariance[k][k] = onto_bounds(x, prior);
      sd_[k] = sqrt(covariance[k][k]);
      return;
    }
    if (prior.family == Family::lognormal) {
      sd_[k] = exp(x);
      tape_->add(2.0 * x.value, x, 2.0);
    } else {
      sd_[k] = onto_positive(x);
      tape_->add_log(sd_[k]);
    }
    covariance[k][k] = square(sd_[k]);
    add_prior(covariance[k][k], prior);
  }

  // Given the earlier correlations, each next one keeps the matrix positive definite within
  // centre +- reach. Its coordinate maps onto what the prior allows of that, so there is no wall.
  // Leaves in `factor_` a row of the Cholesky factor of the correlation matrix.
  HWY_INLINE void map_correlations(std::size_t row) {
    Var unexplained = tape_->input(1.0);
    for (std::size_t column = 0; column < row; ++column) {
      const Var& x = inputs_[model_->correlation_at(row, column)];
      const Distribution& prior = model_->prior.correlations[pair_index(row, column)];
      const Distribution bounds =
          prior.family == Family::uniform ? prior : Distribution{Family::uniform, -1, 1};
      Var rho;
      if (column == 0) {
        rho = onto_bounds(x, bounds);
        factor_[row][0] = rho;
      } else {
        const Var centre = row_product(factor_, row, column, column);
        const Var reach = factor_[column][column] * sqrt(unexplained);
        const Var lowest = at_least(centre - reach, bounds.a);
        const Var width = at_most(centre + reach, bounds.b) - lowest;
        tape_->add_log(width);
        rho = lowest + width * onto_unit(x);
        factor_[row][column] = (rho - centre) / factor_[column][column];
      }
      add_prior(rho, prior);
      covariance[row][column] = rho * (sd_[row] * sd_[column]);
      unexplained = unexplained - square(factor_[row][column]);
    }
    factor_[row][row] = row == 0 ? unexplained : sqrt(unexplained);
  }

  HWY_INLINE void map_means(const Coordinates& coordinates) {
    const double share = 1 / static_cast<double>(model_->settings());
    Triangle<K, Var> spread;
    for (std::size_t row = 0; row < size(); ++row) {
      for (std::size_t column = 0; column <= row; ++column) {
        Var entry = covariance[row][column] * share;
        if (column > 0) entry = entry - row_product(spread, row, column, column);
        spread[row][column] =
            column < row ? entry / spread[column][column] : sqrt(entry + coordinates.noise[row]);
      }

      const Distribution& prior = model_->prior.means[row];
      const bool regressed = row > 0 && model_->prior.is_on_intercept(row);
      if (prior.family == Family::uniform) {
        mean[row] = onto_bounds(inputs_[row], prior);
        if (regressed) mean[row] = mean[row] - intercept_minus_mean(row);
        continue;
      }
      tape_->add_log(spread[row][row]);
      mean[row] = spread[row][0] * inputs_[0] + coordinates.centres[row];
      for (std::size_t m = 1; m <= row; ++m) mean[row] = mean[row] + spread[row][m] * inputs_[m];
      add_prior(regressed ? mean[row] + intercept_minus_mean(row) : mean[row], prior);
    }
  }

  // Of the regression of one logit on those before it, whose slopes are a scaled row of `root_`.
  HWY_INLINE Var intercept_minus_mean(std::size_t row) {
    Var total = root_[row][0] * mean[0];
    for (std::size_t m = 1; m < row; ++m) total = total + root_[row][m] * mean[m];
    return total / root_[row][row];
  }

  const Model* model_;
  const Var* inputs_;
  Tape* tape_;
  Column<K, Var> sd_;
  Triangle<K, Var> factor_;  ///< The Cholesky factor of the covariance matrix.
  Triangle<K, Var> root_;    ///< Its inverse.
};

}  // namespace metabenefit::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
