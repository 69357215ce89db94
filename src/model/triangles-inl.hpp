// The algebra of small triangular matrices, for a vector of them at once.
#if defined(METABENEFIT_TRIANGLES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef METABENEFIT_TRIANGLES_INL
#undef METABENEFIT_TRIANGLES_INL
#else
#define METABENEFIT_TRIANGLES_INL
#endif

#include <array>

#include "model/model.hpp"
#include "numeric/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace metabenefit::HWY_NAMESPACE {

// Each template takes the number of logits K, or 0 for a number known only at run time.
template <std::size_t K, class T = Lanes>
using Column = std::array<T, K != 0 ? K : kMostLogits>;
/// Only the lower triangle is used.
template <std::size_t K, class T = Lanes>
using Triangle = Column<K, Column<K, T>>;

template <std::size_t K>
class Triangles {
 public:
  using Vector = Column<K>;
  using Matrix = Triangle<K>;

  explicit Triangles(std::size_t logits) : logits_(logits) {}
  [[nodiscard]] HWY_INLINE std::size_t size() const { return K != 0 ? K : logits_; }

  HWY_INLINE void clear(Matrix& lower) const {
    for (std::size_t i = 0; i < size(); ++i) {
      for (std::size_t j = 0; j <= i; ++j) lower[i][j] = 0.0;
    }
  }

  /// The first `count` terms of the product of two rows.
  HWY_INLINE static Lanes row_product(const Vector& a, const Vector& b, std::size_t count) {
    Lanes total = 0.0;
    for (std::size_t m = 0; m < count; ++m) total = m == 0 ? a[0] * b[0] : total + a[m] * b[m];
    return total;
  }

  /// Passes the derivative by such a product on to the two rows.
  HWY_INLINE static void add_by_rows(Lanes by_product, const Matrix& lower, std::size_t a,
                                     std::size_t b, std::size_t count, Matrix& by_lower) {
    for (std::size_t m = 0; m < count; ++m) {
      by_lower[a][m] += by_product * lower[b][m];
      by_lower[b][m] += by_product * lower[a][m];
    }
  }

  [[nodiscard]] HWY_INLINE Vector times(const Matrix& lower, const Vector& x) const {
    Vector y;
    for (std::size_t i = 0; i < size(); ++i) y[i] = row_product(lower[i], x, i + 1);
    return y;
  }

  [[nodiscard]] HWY_INLINE Vector transpose_times(const Matrix& lower, const Vector& x) const {
    Vector y;
    for (std::size_t i = 0; i < size(); ++i) {
      y[i] = lower[i][i] * x[i];
      for (std::size_t j = 0; j < i; ++j) y[j] += lower[i][j] * x[i];
    }
    return y;
  }

  [[nodiscard]] HWY_INLINE Vector symmetric_times(const Matrix& lower, const Vector& x) const {
    Vector y = times(lower, x);
    for (std::size_t i = 1; i < size(); ++i) {
      for (std::size_t j = 0; j < i; ++j) y[j] += lower[i][j] * x[i];
    }
    return y;
  }

  HWY_INLINE void invert(const Matrix& lower, Matrix& inverse) const {
    for (std::size_t i = 0; i < size(); ++i) {
      inverse[i][i] = 1.0 / lower[i][i];
      for (std::size_t j = 0; j < i; ++j) {
        Lanes total = lower[i][j] * inverse[j][j];
        for (std::size_t m = j + 1; m < i; ++m) total += lower[i][m] * inverse[m][j];
        inverse[i][j] = -total * inverse[i][i];
      }
    }
  }

  /// With B the inverse of A, the derivative by A gains -B' (the derivative by B) B'.
  HWY_INLINE void add_by_inverted(const Matrix& inverse, const Matrix& by_inverse,
                                  Matrix& by_lower) const {
    for (std::size_t j = 0; j < size(); ++j) {
      for (std::size_t m = j; m < size(); ++m) {
        const Lanes product = row_product(by_inverse[m], inverse[j], j + 1);
        for (std::size_t i = j; i <= m; ++i) by_lower[i][j] -= inverse[m][i] * product;
      }
    }
  }

 private:
  std::size_t logits_;
};

}  // namespace metabenefit::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
