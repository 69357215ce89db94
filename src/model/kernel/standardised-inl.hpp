// The steps that every model takes for effects in standardised coordinates. docs/architecture.md
// derives the formulas, in the same letters.
#if defined(METABENEFIT_STANDARDISED_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef METABENEFIT_STANDARDISED_INL
#undef METABENEFIT_STANDARDISED_INL
#else
#define METABENEFIT_STANDARDISED_INL
#endif

#include "model/kernel/terms-inl.hpp"
#include "model/kernel/triangles-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace metabenefit::model::kernel::HWY_NAMESPACE {

/// Sets M, by which the density depends on T.
template <class Size>
HWY_INLINE void set_coupling(const Triangles<Size>& algebra, const Column<Size>& u,
                             const Column<Size>& v, const Column<Size>& z, Triangle<Size>& m) {
  for (std::size_t i = 0; i < algebra.size(); ++i) {
    for (std::size_t j = 0; j <= i; ++j) m[i][j] = u[i] * v[j] + u[j] * (v[i] + z[i]);
    m[i][i] += 1.0;
  }
}

/// Counts the determinant of Q = root' root for so many settings, and passes that and their
/// scatter, which is -2 times the derivative by Q, on to the root.
template <class Size>
HWY_INLINE void add_by_root(const Triangles<Size>& algebra, const Triangle<Size>& root,
                            const Triangle<Size>& scatter, std::size_t settings, Terms& terms,
                            Triangle<Size>& by_root) {
  for (std::size_t row = 0; row < algebra.size(); ++row) {
    by_root[row][row] += terms.add_log(root[row][row], static_cast<double>(settings));
    for (std::size_t column = 0; column <= row; ++column) {
      for (std::size_t m = 0; m <= row; ++m)
        by_root[row][column] -= root[row][m] * algebra.symmetric_entry(scatter, m, column);
    }
  }
}

/// The log density of so many effects at the squared distance d'Qd, apart from the determinant.
HWY_INLINE Lanes density_at(Lanes distance, std::size_t effects, bool heavy_tails) {
  const auto power = static_cast<double>(kTailDf + effects);
  return -0.5 * (heavy_tails ? power * log(kTailDf + distance) : distance);
}

/// -2 times its derivative, under heavy tails. Under normal ones that is 1.
HWY_INLINE Lanes tail_weight(Lanes distance, std::size_t effects) {
  return static_cast<double>(kTailDf + effects) / (kTailDf + distance);
}

}  // namespace metabenefit::model::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
