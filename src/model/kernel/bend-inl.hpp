// Coordinates that follow a curved ridge of one setting's likelihood. docs/architecture.md derives
// the formulas, in the same letters.
#if defined(METABENEFIT_BEND_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef METABENEFIT_BEND_INL
#undef METABENEFIT_BEND_INL
#else
#define METABENEFIT_BEND_INL
#endif

#include "model/kernel/seams-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace metabenefit::model::kernel::HWY_NAMESPACE {

/// For an observation that does not bend.
template <class Size, class O>
struct Bending {};

/// The transpose of T is upper triangular, so the trailing effects are known before the leading
/// ones, and may move the shift of those without changing the Jacobian.
template <class Size, BendingLanes O>
class Bending<Size, O> {
 public:
  using Vector = Column<Size>;
  using Matrix = Triangle<Size>;

  /// Moves the leading entries of d and x.
  template <class StandInView>
  HWY_INLINE void apply(const O& observation, const SettingPlace& place, const StandInView& w,
                        const Matrix& t, Vector& d, Vector& x) {
    const std::size_t leading = place.size - O::kTrailing;
    Vector offsets;
    bend_ = observation.bend(place, x.data(), offsets.data());
    const Vector shift = weighted(w, offsets, leading);
    for (std::size_t i = 0; i < leading; ++i) {
      e_[i] = t[i][0] * shift[0];
      for (std::size_t j = 1; j <= i; ++j) e_[i] += t[i][j] * shift[j];
    }
    const Vector move = transposed(t, e_, leading);
    for (std::size_t i = 0; i < leading; ++i) {
      d[i] += move[i];
      x[i] += move[i];
    }
  }

  /// Adds what the trailing effects do through the bend to their score, and to u.
  template <class StandInView>
  HWY_INLINE void differentiate(const O& observation, const SettingPlace& place,
                                const StandInView& w, const Matrix& t, Vector& u, Vector& score,
                                Lanes* by_parameters) const {
    const std::size_t leading = place.size - O::kTrailing;
    const Vector by_offsets = weighted(w, transposed(t, u, leading), leading);
    Vector g;
    observation.pass_on(place, bend_, by_offsets.data(), g.data(), by_parameters);
    for (std::size_t i = leading; i < place.size; ++i) {
      score[i] += g[i];
      for (std::size_t j = leading; j <= i; ++j) u[i] += t[i][j] * g[j];
    }
  }

  /// Its part of M.
  HWY_INLINE void add_to(Matrix& m, const Vector& u, std::size_t size) const {
    for (std::size_t i = 0; i + O::kTrailing < size; ++i) {
      for (std::size_t j = 0; j <= i; ++j) m[i][j] += u[i] * e_[j] + u[j] * e_[i];
    }
  }

 private:
  // The leading blocks of W and of T's transpose, times a vector.
  template <class StandInView>
  HWY_INLINE static Vector weighted(const StandInView& w, const Vector& x, std::size_t leading) {
    Vector result;
    for (std::size_t i = 0; i < leading; ++i) {
      result[i] = w.precision(i, 0) * x[0];
      for (std::size_t j = 1; j < leading; ++j) result[i] += w.precision(i, j) * x[j];
    }
    return result;
  }
  HWY_INLINE static Vector transposed(const Matrix& t, const Vector& x, std::size_t leading) {
    Vector result;
    for (std::size_t j = 0; j < leading; ++j) {
      result[j] = t[j][j] * x[j];
      for (std::size_t i = j + 1; i < leading; ++i) result[j] += t[i][j] * x[i];
    }
    return result;
  }

  typename O::Bend bend_;
  Vector e_;
};

}  // namespace metabenefit::model::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
