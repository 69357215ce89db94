// The algebra of small triangular matrices, for a vector of them at once.
#if defined(METABENEFIT_TRIANGLES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef METABENEFIT_TRIANGLES_INL
#undef METABENEFIT_TRIANGLES_INL
#else
#define METABENEFIT_TRIANGLES_INL
#endif

#include <array>
#include <memory>

#include "model/kernel/structure.hpp"
#include "numeric/ensure.hpp"
#include "numeric/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace metabenefit::model::kernel::HWY_NAMESPACE {

using numeric::HWY_NAMESPACE::Lanes;
using numeric::HWY_NAMESPACE::sqrt;

/// A number of effects that is known when compiling, so that loops unroll.
template <std::size_t K>
struct Exactly {
  static constexpr std::size_t kMost = K;
  static constexpr bool kExact = true;
};
/// One that is known only at run time.
template <std::size_t K>
struct AtMost {
  static constexpr std::size_t kMost = K;
  static constexpr bool kExact = false;
};

template <class Size, class T = Lanes>
using Column = std::array<T, Size::kMost>;

/// A lower triangle, as [row][column], whose entries start undefined.
template <class Size, class T = Lanes>
class Triangle {
 public:
  Triangle() = default;
  explicit Triangle(std::size_t size) { make_room(size); }

  void make_room([[maybe_unused]] std::size_t size) {
    METABENEFIT_ASSERT(size <= Size::kMost);
    if constexpr (kOnHeap) {
      const std::size_t needed = lower_index(size, 0) * sizeof(T);
      std::size_t bytes = needed + alignof(T);
      entries_.bytes.reset(new std::byte[bytes]);
      void* start = entries_.bytes.get();
      entries_.first = static_cast<T*>(std::align(alignof(T), needed, start, bytes));
    }
  }

  HWY_INLINE T* operator[](std::size_t row) {
    METABENEFIT_ASSERT(row < Size::kMost);
    return entries_.data() + lower_index(row, 0);
  }
  HWY_INLINE const T* operator[](std::size_t row) const {
    METABENEFIT_ASSERT(row < Size::kMost);
    return entries_.data() + lower_index(row, 0);
  }

 private:
  // A thread's stack may hold only half a megabyte.
  static constexpr bool kOnHeap = Size::kMost > 8;
  struct Heap {
    std::unique_ptr<std::byte[]> bytes;
    T* first = nullptr;

    [[nodiscard]] T* data() const { return first; }
  };

  std::conditional_t<kOnHeap, Heap, std::array<T, lower_index(Size::kMost, 0)>> entries_;
};

/// Operations on vectors and lower triangles of one size. A symmetric matrix is its lower triangle.
template <class Size>
class Triangles {
 public:
  using Vector = Column<Size>;
  using Matrix = Triangle<Size>;

  explicit Triangles(std::size_t size) : size_(size) {
    METABENEFIT_ASSERT(Size::kExact ? size == Size::kMost : size <= Size::kMost);
  }
  [[nodiscard]] HWY_INLINE std::size_t size() const { return Size::kExact ? Size::kMost : size_; }

  HWY_INLINE void clear(Matrix& lower) const {
    for (std::size_t i = 0; i < size(); ++i) {
      for (std::size_t j = 0; j <= i; ++j) lower[i][j] = 0.0;
    }
  }

  HWY_INLINE static Lanes symmetric_entry(const Matrix& lower, std::size_t i, std::size_t j) {
    return i < j ? lower[j][i] : lower[i][j];
  }

  /// The first `count` terms of the product of two rows.
  HWY_INLINE static Lanes row_product(const Lanes* a, const Lanes* b, std::size_t count) {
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
    for (std::size_t i = 0; i < size(); ++i) y[i] = row_product(lower[i], x.data(), i + 1);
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

  /// Sets the symmetric matrix T'T.
  HWY_INLINE void set_square(const Matrix& t, Matrix& square) const {
    for (std::size_t i = 0; i < size(); ++i) {
      for (std::size_t j = 0; j <= i; ++j) {
        Lanes total = t[i][i] * t[i][j];
        for (std::size_t m = i + 1; m < size(); ++m) total += t[m][i] * t[m][j];
        square[i][j] = total;
      }
    }
  }

  /// Adds T'MT, for a symmetric M.
  HWY_INLINE void add_sandwich(const Matrix& t, const Matrix& m, Matrix& sum) const {
    for (std::size_t i = 0; i < size(); ++i) {
      Vector column;
      for (std::size_t r = 0; r < size(); ++r) {
        column[r] = symmetric_entry(m, r, i) * t[i][i];
        for (std::size_t k = i + 1; k < size(); ++k)
          column[r] += symmetric_entry(m, r, k) * t[k][i];
      }
      for (std::size_t j = 0; j <= i; ++j) {
        Lanes total = t[j][j] * column[j];
        for (std::size_t r = j + 1; r < size(); ++r) total += t[r][j] * column[r];
        sum[i][j] += total;
      }
    }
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

  /// Replaces a positive-definite matrix by the inverse of its Cholesky factor, row by row.
  HWY_INLINE void invert_factor(Matrix& t) const {
    if constexpr (Size::kExact && (Size::kMost == 2 || Size::kMost == 3))
      return invert_small_factor(t);
    for (std::size_t i = 0; i < size(); ++i) {
      Vector row;
      Lanes rest = t[i][i];
      for (std::size_t j = 0; j < i; ++j) {
        row[j] = row_product(t[j], t[i], j + 1);
        rest -= row[j] * row[j];
      }
      const Lanes pivot = 1.0 / sqrt(rest);
      t[i][i] = pivot;
      for (std::size_t j = 0; j < i; ++j) {
        Lanes total = row[j] * t[j][j];
        for (std::size_t m = j + 1; m < i; ++m) total += row[m] * t[m][j];
        t[i][j] = -total * pivot;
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
  // Eliminating without fractions leaves one division, and roots that need not wait for each other.
  HWY_INLINE static void invert_small_factor(Matrix& t) {
    const Lanes first = t[0][0];
    const Lanes second = first * t[1][1] - t[1][0] * t[1][0];
    const std::array<Lanes, 2> roots{sqrt(first), sqrt(first * second)};
    Lanes scale;
    if constexpr (Size::kMost == 2) {
      scale = 1.0 / (roots[0] * roots[1]);
    } else {
      const Lanes mixed = t[2][0] * t[1][0] - first * t[2][1];
      const Lanes third = second * (first * t[2][2] - t[2][0] * t[2][0]) - mixed * mixed;
      const Lanes root = sqrt(first * second * third);
      const Lanes all = 1.0 / (roots[0] * roots[1] * root);
      const Lanes last = first * roots[0] * roots[1] * all;
      t[2][0] = (t[1][0] * t[2][1] - t[1][1] * t[2][0]) * last;
      t[2][1] = mixed * last;
      t[2][2] = second * last;
      scale = root * all;
    }
    t[0][0] = roots[1] * scale;
    t[1][0] *= -roots[0] * scale;
    t[1][1] = first * roots[0] * scale;
  }

  std::size_t size_;
};

}  // namespace metabenefit::model::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
