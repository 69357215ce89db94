// The settings' terms of a network's log density, and their derivatives. The shared effects are
// standardised under what the rows say of them, and then each row given those.
// docs/architecture.md derives the formulas, in the same letters.
#if defined(METABENEFIT_NETWORK_SETTINGS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef METABENEFIT_NETWORK_SETTINGS_INL
#undef METABENEFIT_NETWORK_SETTINGS_INL
#else
#define METABENEFIT_NETWORK_SETTINGS_INL
#endif

#include <algorithm>

#include "model/network/coefficients-inl.hpp"
#include "model/observation/binomial-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace metabenefit::model::network::HWY_NAMESPACE {

using kernel::HWY_NAMESPACE::density_at;
using kernel::HWY_NAMESPACE::set_coupling;
using kernel::HWY_NAMESPACE::tail_weight;
using observation::HWY_NAMESPACE::add_binomial;

/// Some effects, standardised: d = T'(v + z).
template <class Size>
struct Standardised {
  Triangle<Size> t;
  Column<Size> v, z, d;
  Column<Size> pull;   ///< Their precision times d.
  Column<Size> score;  ///< The derivative of all that depends on d, but its own prior.

  /// From the shift of their stand-in, less what their mean explains. Returns d'Qd.
  HWY_INLINE Lanes locate(const Triangle<Size>& precision, const Column<Size>& shift,
                          const double* position) {
    const Triangles<Size> algebra(Size::kMost);
    v = algebra.times(t, shift);
    Column<Size> sum;
    for (std::size_t i = 0; i < Size::kMost; ++i) {
      z[i] = load(position + i * kBatch);
      sum[i] = v[i] + z[i];
    }
    d = algebra.transpose_times(t, sum);
    pull = algebra.symmetric_times(precision, d);
    return algebra.row_product(d.data(), pull.data(), Size::kMost);
  }

  [[nodiscard]] HWY_INLINE Lanes log_determinant() const {
    Lanes product = t[0][0];
    for (std::size_t i = 1; i < Size::kMost; ++i) product *= t[i][i];
    return log(product);
  }

  /// Stores the gradient by z, adds the weighted dd' to `scatter` and T'MT to `through_t`, and
  /// returns the derivative by the shift.
  HWY_INLINE Column<Size> differentiate(Lanes weight, double* gradient, Triangle<Size>& scatter,
                                        Triangle<Size>& through_t) const {
    const Triangles<Size> algebra(Size::kMost);
    Column<Size> force;
    for (std::size_t i = 0; i < Size::kMost; ++i) {
      force[i] = score[i] - weight * pull[i];
      for (std::size_t j = 0; j <= i; ++j) scatter[i][j] += weight * d[i] * d[j];
    }
    const Column<Size> u = algebra.times(t, force);
    for (std::size_t i = 0; i < Size::kMost; ++i) store(u[i], gradient + i * kBatch);
    Triangle<Size> m;
    set_coupling(algebra, u, v, z, m);
    algebra.add_sandwich(t, m, through_t);
    return algebra.transpose_times(t, u);
  }
};

/// The sum over all settings. `Size` counts the shared effects.
template <class Size>
class SettingSum {
 public:
  HWY_INLINE SettingSum(const NetworkPosterior& posterior, const Triangle<Size>& root,
                        Coefficients<Size>& coefficients, Departures& departures,
                        const double* position, const mcmc::Evaluation& out)
      : model_(&posterior.model()),
        coefficients_(&coefficients),
        departures_(&departures),
        sites_{posterior.rough(0).sites.data(), posterior.rough(1).sites.data(),
               posterior.rough(2).sites.data()},
        position_(position + model_->globals() * kBatch),
        gradient_(out.gradient + model_->globals() * kBatch),
        effects_(out.effects),
        with_density_(out.wants_density()),
        density_(0.0) {
    algebra_.set_square(root, precision_);
    algebra_.clear(scatter_);
    for (std::span<const Setting> left = model_->settings; !left.empty();)
      left = left.subspan(add_block(left));
  }

  [[nodiscard]] HWY_INLINE Lanes density() const { return density_; }
  /// -2 times the derivative by the shared effects' precision.
  [[nodiscard]] HWY_INLINE const Triangle<Size>& scatter() const { return scatter_; }

 private:
  static constexpr bool kHasPrevalence = Size::kMost == kMargins;
  /// The place of sensitivity among the shared effects.
  static constexpr std::size_t kAccuracy = Size::kMost - 2;

  struct RowStages : Standardised<Two> {
    Column<Two> mean;      ///< Without the shared effect.
    Column<Two> c, vc;     ///< The shift less what that mean explains; V times it.
    Triangle<Two> spread;  ///< V = T'T.
    Column<Two> by_mean;
  };

  struct SettingStages : Standardised<Size> {
    Column<Size> shift;
    Lanes prevalence;  ///< Its expected logit.
    Lanes distance;
    Lanes weight;
    std::size_t first_row;  ///< In the block.
    std::size_t at;         ///< Of its effects, from the block's.

    [[nodiscard]] std::size_t row_at(std::size_t row) const {
      return at + (Size::kMost + 2 * row) * kBatch;
    }
  };

  [[nodiscard]] HWY_INLINE const kernel::Site& site(std::size_t row, std::size_t k) const {
    return sites_[1 + k][row];
  }

  // One setting is a long chain of dependent steps, so each stage runs over several, which the
  // processor then overlaps. Returns how many it took.
  HWY_INLINE std::size_t add_block(std::span<const Setting> settings) {
    std::size_t count = 0;
    std::size_t rows = 0;
    std::size_t at = 0;
    for (; count < std::min(block_.size(), settings.size()) &&
           rows + settings[count].rows.size() <= rows_.size();
         ++count) {
      block_[count].first_row = rows;
      block_[count].at = at;
      rows += settings[count].rows.size();
      at += model_->effects_of(settings[count]) * kBatch;
    }
    for (std::size_t j = 0; j < count; ++j) absorb_rows(settings[j], j);
    for (std::size_t j = 0; j < count; ++j) algebra_.invert_factor(block_[j].t);
    for (std::size_t j = 0; j < count; ++j) locate(settings[j], block_[j]);
    for (std::size_t j = 0; j < count; ++j) observe_all(settings[j], block_[j]);
    for (std::size_t j = 0; j < count; ++j) differentiate_rows(settings[j], block_[j]);
    for (std::size_t j = 0; j < count; ++j) differentiate_shared(settings[j], j);

    position_ += at;
    gradient_ += at;
    if (effects_ != nullptr) effects_ += at;
    if constexpr (kHasPrevalence) sites_[0] += count;
    for (std::size_t margin = 1; margin < kMargins; ++margin) sites_[margin] += rows;
    return count;
  }

  HWY_INLINE void absorb_rows(const Setting& setting, std::size_t j) {
    SettingStages& shared = block_[j];
    for (std::size_t i = 0; i < Size::kMost; ++i) {
      for (std::size_t k = 0; k <= i; ++k) shared.t[i][k] = precision_[i][k];
    }
    shared.shift[kAccuracy] = shared.shift[kAccuracy + 1] = 0.0;
    if constexpr (kHasPrevalence) {
      shared.prevalence = coefficients_->logit(0, 0, setting.terms);
      shared.t[0][0] += sites_[0][j].precision;
      shared.shift[0] = sites_[0][j].shift - sites_[0][j].precision * shared.prevalence;
    }
    for (std::size_t r = 0; r < setting.rows.size(); ++r)
      absorb(setting.rows[r], shared.first_row + r, shared.t, shared.shift);
  }

  // With its departure integrated out, a row has the stand-in c - WVc and W - WVW for the shared
  // effects.
  HWY_INLINE void absorb(const Row& row, std::size_t r, Triangle<Size>& precision,
                         Column<Size>& shift) {
    RowStages& s = rows_[r];
    const Triangle<Two>& own = (*departures_)[row.test].precision;
    s.t[1][0] = own[1][0];
    for (std::size_t k = 0; k < 2; ++k) {
      s.t[k][k] = own[k][k] + site(r, k).precision;
      s.mean[k] = coefficients_->logit(1 + k, row.test, row.terms);
      s.c[k] = site(r, k).shift - site(r, k).precision * s.mean[k];
    }
    pair_.invert_factor(s.t);
    pair_.set_square(s.t, s.spread);
    s.vc = pair_.symmetric_times(s.spread, s.c);
    for (std::size_t k = 0; k < 2; ++k) {
      const double w = site(r, k).precision;
      shift[kAccuracy + k] += s.c[k] - w * s.vc[k];
      precision[kAccuracy + k][kAccuracy + k] += w;
      for (std::size_t m = 0; m <= k; ++m)
        precision[kAccuracy + k][kAccuracy + m] -= w * site(r, m).precision * s.spread[k][m];
    }
  }

  HWY_INLINE void locate(const Setting& setting, SettingStages& shared) {
    shared.distance = shared.locate(precision_, shared.shift, position_ + shared.at);
    for (std::size_t i = 0; i < setting.rows.size(); ++i) {
      const std::size_t r = shared.first_row + i;
      Column<Two> shift;
      for (std::size_t k = 0; k < 2; ++k)
        shift[k] = rows_[r].c[k] - site(r, k).precision * shared.d[kAccuracy + k];
      shared.distance += rows_[r].locate((*departures_)[setting.rows[i].test].precision, shift,
                                         position_ + shared.row_at(i));
    }
  }

  HWY_INLINE void observe_all(const Setting& setting, SettingStages& shared) {
    if constexpr (kHasPrevalence)
      shared.score[0] = observe(setting.prevalence, shared.prevalence + shared.d[0], shared.at);
    for (std::size_t i = 0; i < setting.rows.size(); ++i) {
      RowStages& s = rows_[shared.first_row + i];
      for (std::size_t k = 0; k < 2; ++k)
        s.score[k] =
            observe(setting.rows[i].counts[k], s.mean[k] + shared.d[kAccuracy + k] + s.d[k],
                    shared.row_at(i) + k * kBatch);
      if (with_density_) density_ += s.log_determinant();
    }
    const std::size_t effects = model_->effects_of(setting);
    const bool heavy_tails = model_->shared.heavy_tails;
    shared.weight = heavy_tails ? tail_weight(shared.distance, effects) : 1.0;
    if (with_density_)
      density_ += density_at(shared.distance, effects, heavy_tails) + shared.log_determinant();
    for (std::size_t k = kAccuracy; k < Size::kMost && effects_ != nullptr; ++k)
      store(shared.d[k], effects_ + shared.at + k * kBatch);
  }

  HWY_INLINE Lanes observe(const observation::Binomial& count, Lanes logit, std::size_t at) {
    if (effects_ != nullptr) store(logit, effects_ + at);
    return add_binomial(count, logit, with_density_, density_);
  }

  HWY_INLINE void differentiate_rows(const Setting& setting, SettingStages& shared) {
    shared.score[kAccuracy] = shared.score[kAccuracy + 1] = 0.0;
    for (std::size_t i = 0; i < setting.rows.size(); ++i) {
      const std::size_t r = shared.first_row + i;
      RowStages& s = rows_[r];
      Triangle<Two>& scatter = (*departures_)[setting.rows[i].test].scatter;
      const Column<Two> by_shift =
          s.differentiate(shared.weight, gradient_ + shared.row_at(i), scatter, scatter);
      for (std::size_t k = 0; k < 2; ++k) {
        s.by_mean[k] = s.score[k] - site(r, k).precision * by_shift[k];
        shared.score[kAccuracy + k] += s.by_mean[k];
      }
    }
  }

  HWY_INLINE void differentiate_shared(const Setting& setting, std::size_t place) {
    const SettingStages& shared = block_[place];
    Triangle<Size> through_t;
    algebra_.clear(through_t);
    const Column<Size> by_shift =
        shared.differentiate(shared.weight, gradient_ + shared.at, scatter_, through_t);
    for (std::size_t i = 0; i < Size::kMost; ++i) {
      for (std::size_t j = 0; j <= i; ++j) scatter_[i][j] += through_t[i][j];
    }
    if constexpr (kHasPrevalence)
      coefficients_->add_by_logit(0, 0, setting.terms,
                                  shared.score[0] - sites_[0][place].precision * by_shift[0]);
    Triangle<Two> n;
    for (std::size_t k = 0; k < 2; ++k) {
      for (std::size_t m = 0; m <= k; ++m) n[k][m] = through_t[kAccuracy + k][kAccuracy + m];
    }
    for (std::size_t r = 0; r < setting.rows.size(); ++r)
      differentiate_absorbed(setting.rows[r], shared.first_row + r,
                             {by_shift[kAccuracy], by_shift[kAccuracy + 1]}, n);
  }

  // With A = WV and a = A' by_shift, the test's scatter gains A'NA - a (Vc)' - Vc a'.
  HWY_INLINE void differentiate_absorbed(const Row& row, std::size_t r, const Column<Two>& by_shift,
                                         const Triangle<Two>& n) {
    const RowStages& s = rows_[r];
    Triangle<Two>& scatter = (*departures_)[row.test].scatter;
    std::array<Column<Two>, 2> columns;
    Column<Two> a;
    for (std::size_t k = 0; k < 2; ++k) {
      for (std::size_t m = 0; m < 2; ++m)
        columns[k][m] = site(r, m).precision * pair_.symmetric_entry(s.spread, m, k);
      a[k] = pair_.row_product(columns[k].data(), by_shift.data(), 2);
      const Column<Two> weighted = pair_.symmetric_times(n, columns[k]);
      for (std::size_t m = 0; m <= k; ++m)
        scatter[k][m] += pair_.row_product(columns[m].data(), weighted.data(), 2) - a[k] * s.vc[m] -
                         s.vc[k] * a[m];
      coefficients_->add_by_logit(1 + k, row.test, row.terms,
                                  s.by_mean[k] - site(r, k).precision * (by_shift[k] - a[k]));
    }
  }

  Triangles<Size> algebra_{Size::kMost};
  Triangles<Two> pair_{2};
  const NetworkModel* model_;
  Coefficients<Size>* coefficients_;
  Departures* departures_;
  // Each of these is at the first setting that is still to add.
  std::array<const kernel::Site*, kMargins> sites_;
  const double* position_;
  double* gradient_;
  double* effects_;

  bool with_density_;
  Lanes density_;
  Triangle<Size> precision_;
  Triangle<Size> scatter_;
  std::array<SettingStages, 8> block_;
  std::array<RowStages, kMostTests> rows_;
};

}  // namespace metabenefit::model::network::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
