// The log density of a ModelPosterior and its gradient, one chain per vector lane.
// docs/architecture.md derives the formulas, in the same letters.
#include <array>

#include "model/posterior.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "model/density.cpp"
#include <hwy/foreach_target.h>

#include "model/between-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace metabenefit::HWY_NAMESPACE {

/// The sum of the settings' terms, and its derivatives by the between-setting parameters.
template <std::size_t K>
class Settings : Triangles<K> {
 public:
  using Vector = Column<K>;
  using Matrix = Triangle<K>;
  using Triangles<K>::size;

  HWY_INLINE Settings(const Model& model, const Between<K>& between)
      : Triangles<K>(model.logits), model_(&model) {
    for (std::size_t i = 0; i < size(); ++i) {
      mean_[i] = between.mean(i);
      by_mean_[i] = 0.0;
      for (std::size_t j = 0; j <= i; ++j) {
        q_[i][j] = between.precision(i, j);
        scatter_[i][j] = 0.0;
      }
    }
  }

  /// Adds every setting. Pointers are already offset to the first lane. One setting is a long chain
  /// of dependent steps, so each stage runs over several, which the processor then overlaps.
  template <bool kWithDensity>
  HWY_INLINE void add_all(const Site* sites, const double* position, const Evaluation& out) {
    constexpr std::size_t kBlock = K != 0 ? 12 : 2;
    std::array<Stages, kBlock> block;
    for (std::size_t first = 0; first < model_->settings(); first += kBlock) {
      const std::size_t count = std::min(kBlock, model_->settings() - first);
      const auto own = [&](std::size_t j) { return sites + (first + j) * size(); };
      for (std::size_t j = 0; j < count; ++j) block[j].t = inverse_factor(own(j));
      for (std::size_t j = 0; j < count; ++j) locate(first + j, own(j), position, block[j]);
      for (std::size_t j = 0; j < count; ++j) observe<kWithDensity>(first + j, out, block[j]);
      for (std::size_t j = 0; j < count; ++j) add<kWithDensity>(first + j, own(j), out, block[j]);
    }
  }

  [[nodiscard]] HWY_INLINE Lanes density() const { return density_; }
  [[nodiscard]] HWY_INLINE const Vector& by_mean() const { return by_mean_; }
  /// -2 times the derivative by Q.
  [[nodiscard]] HWY_INLINE const Matrix& scatter() const { return scatter_; }

 private:
  /// One setting, in the symbols of docs/architecture.md.
  struct Stages {
    Matrix t;
    Vector v, z, d, x, score;
  };

  [[nodiscard]] HWY_INLINE std::size_t local_at(std::size_t setting, std::size_t i) const {
    return (model_->globals() + setting * size() + i) * kBatch;
  }

  HWY_INLINE void locate(std::size_t setting, const Site* sites, const double* position,
                         Stages& s) const {
    const Vector m = regression(setting, position);
    Vector sum;
    for (std::size_t i = 0; i < size(); ++i) sum[i] = sites[i].shift - sites[i].precision * m[i];
    const Vector v = this->times(s.t, sum);
    for (std::size_t i = 0; i < size(); ++i) {
      s.z[i] = load(position + local_at(setting, i));
      s.v[i] = v[i];
      sum[i] = v[i] + s.z[i];
    }
    const Vector d = this->transpose_times(s.t, sum);
    for (std::size_t i = 0; i < size(); ++i) {
      s.d[i] = d[i];
      s.x[i] = m[i] + d[i];
    }
  }

  template <bool kWithDensity>
  HWY_INLINE void observe(std::size_t setting, const Evaluation& out, Stages& s) {
    const std::size_t first = setting * size();
    const Binomial* counts = &model_->counts[first];
    Lanes determinant = 1.0;
    for (std::size_t i = 0; i < size(); ++i) {
      const Logistic logistic(s.x[i]);
      s.score[i] = counts[i].successes - counts[i].trials * logistic.probability();
      if constexpr (kWithDensity) {
        density_ += counts[i].successes * logistic.x - counts[i].trials * logistic.softplus();
        determinant *= s.t[i][i];
        if (out.effects != nullptr) store(logistic.x, out.effects + (first + i) * kBatch);
      }
    }
    if constexpr (kWithDensity) density_ += log(determinant);
  }

  template <bool kWithDensity>
  HWY_INLINE void add(std::size_t setting, const Site* sites, const Evaluation& out,
                      const Stages& s) {
    Vector pull = this->symmetric_times(q_, s.d);
    Vector weighted = s.d;
    if (kWithDensity || model_->heavy_tails) {
      Lanes distance = 0.0;
      for (std::size_t i = 0; i < size(); ++i) distance += s.d[i] * pull[i];
      if (model_->heavy_tails) {
        const auto power = static_cast<double>(kTailDf + size());
        const Lanes weight = power / (kTailDf + distance);
        for (std::size_t i = 0; i < size(); ++i) {
          pull[i] *= weight;
          weighted[i] *= weight;
        }
        if constexpr (kWithDensity) distance = power * log(kTailDf + distance);
      }
      if constexpr (kWithDensity) density_ -= 0.5 * distance;
    }

    Vector u;
    for (std::size_t i = 0; i < size(); ++i) u[i] = s.score[i] - pull[i];
    u = this->times(s.t, u);
    Vector by_m = this->transpose_times(s.t, u);
    for (std::size_t i = 0; i < size(); ++i) {
      store(u[i], out.gradient + local_at(setting, i));
      by_m[i] = s.score[i] - sites[i].precision * by_m[i];
      by_mean_[i] += by_m[i];
    }
    add_to_slopes(setting, by_m, out.gradient);
    add_outer(s.d, weighted);
    add_to_scatter(s.t, u, s.v, s.z);
  }

  // T, the inverse of the Cholesky factor of Q + W, row by row.
  HWY_INLINE Matrix inverse_factor(const Site* sites) const {
    Matrix t;
    for (std::size_t i = 0; i < size(); ++i) {
      Vector row;
      Lanes rest = q_[i][i] + sites[i].precision;
      for (std::size_t j = 0; j < i; ++j) {
        row[j] = t[j][j] * q_[i][j];
        for (std::size_t m = 0; m < j; ++m) row[j] += t[j][m] * q_[i][m];
        rest -= row[j] * row[j];
      }
      t[i][i] = 1.0 / sqrt(rest);
      for (std::size_t j = 0; j < i; ++j) {
        Lanes total = row[j] * t[j][j];
        for (std::size_t m = j + 1; m < i; ++m) total += row[m] * t[m][j];
        t[i][j] = -total * t[i][i];
      }
    }
    return t;
  }

  HWY_INLINE Vector regression(std::size_t setting, const double* position) const {
    Vector m = mean_;
    for (std::size_t c = 0; c < model_->covariates; ++c) {
      const double value = model_->design[setting * model_->covariates + c];
      for (std::size_t i = 0; i < size(); ++i) {
        m[i] += value * load(position + model_->slope_at(c, i) * kBatch);
      }
    }
    return m;
  }

  HWY_INLINE void add_to_slopes(std::size_t setting, const Vector& by_m, double* gradient) const {
    for (std::size_t c = 0; c < model_->covariates; ++c) {
      const double value = model_->design[setting * model_->covariates + c];
      for (std::size_t i = 0; i < size(); ++i) {
        double* to = gradient + model_->slope_at(c, i) * kBatch;
        store(load(to) + value * by_m[i], to);
      }
    }
  }

  // With the next, adds d d' + T' M T.
  HWY_INLINE void add_outer(const Vector& a, const Vector& b) {
    for (std::size_t i = 0; i < size(); ++i) {
      for (std::size_t j = 0; j <= i; ++j) scatter_[i][j] += a[i] * b[j];
    }
  }

  HWY_INLINE void add_to_scatter(const Matrix& t, const Vector& u, const Vector& v,
                                 const Vector& z) {
    Matrix m;
    for (std::size_t i = 0; i < size(); ++i) {
      for (std::size_t j = 0; j <= i; ++j) {
        m[i][j] = u[i] * v[j] + u[j] * (v[i] + z[i]);
      }
      m[i][i] += 1.0;
    }
    for (std::size_t i = 0; i < size(); ++i) {
      Vector column;
      for (std::size_t r = 0; r < size(); ++r) {
        column[r] = (r < i ? m[i][r] : m[r][i]) * t[i][i];
        for (std::size_t s = i + 1; s < size(); ++s) {
          column[r] += (r < s ? m[s][r] : m[r][s]) * t[s][i];
        }
      }
      column = this->transpose_times(t, column);
      for (std::size_t j = 0; j <= i; ++j) {
        scatter_[i][j] += column[j];
      }
    }
  }

  Vector mean_;
  Matrix q_;
  Vector by_mean_;
  Matrix scatter_;
  Lanes density_ = 0.0;
  const Model* model_;
};

template <std::size_t K>
void store_parameters(const Model& model, const Between<K>& between, const double* position,
                      double* out) {
  for (std::size_t i = 0; i < between.size(); ++i) {
    store(between.mean(i), out + Model::mean_at(i) * kBatch);
    const Lanes variance = between.covariance(i, i);
    store(variance, out + model.variance_at(i) * kBatch);
    for (std::size_t j = 0; j < i; ++j) {
      const Lanes scale = sqrt(variance * load(out + model.variance_at(j) * kBatch));
      store(between.covariance(i, j) / scale, out + model.correlation_at(i, j) * kBatch);
    }
  }
  for (std::size_t i = model.slope_at(0, 0); i < model.globals(); ++i) {
    store(load(position + i * kBatch), out + i * kBatch);
  }
}

template <std::size_t K>
void evaluate_lanes(const Model& model, const Coordinates& coordinates, const double* position,
                    const Evaluation& out) {
  const bool with_density = out.log_density != nullptr || out.effects != nullptr;
  Terms terms(with_density);
  const Between<K> between(model, coordinates, position, out.gradient, terms);

  Settings<K> settings(model, between);
  const Site* sites = coordinates.sites.data();
  if (with_density) {
    settings.template add_all<true>(sites, position, out);
  } else {
    settings.template add_all<false>(sites, position, out);
  }

  between.differentiate(settings.by_mean(), settings.scatter(), out.gradient);
  if (out.log_density != nullptr) store(terms.density() + settings.density(), out.log_density);
  if (out.parameters != nullptr) store_parameters(model, between, position, out.parameters);
}

inline double* advanced(double* pointer, std::size_t lane) {
  return pointer == nullptr ? nullptr : pointer + lane;
}

void density_kernel(const Model& model, const Coordinates& coordinates, const double* position,
                    const Evaluation& out) {
  for (std::size_t lane = 0; lane < kBatch; lane += kLanes) {
    const Evaluation part{out.gradient + lane, advanced(out.log_density, lane),
                          advanced(out.parameters, lane), advanced(out.effects, lane)};
    if (model.logits == 3) {
      evaluate_lanes<3>(model, coordinates, position + lane, part);
    } else {
      evaluate_lanes<0>(model, coordinates, position + lane, part);
    }
  }
}

}  // namespace metabenefit::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace metabenefit {

HWY_EXPORT(density_kernel);

void ModelPosterior::evaluate(const double* position, const Evaluation& out) const {
  HWY_DYNAMIC_DISPATCH(density_kernel)(model_, coordinates_, position, out);
}

}  // namespace metabenefit
#endif
