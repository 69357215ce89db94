// Exact derivatives of a log density by the chain rule in reverse, for a vector of points at once.
#if defined(METABENEFIT_TAPE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef METABENEFIT_TAPE_INL
#undef METABENEFIT_TAPE_INL
#else
#define METABENEFIT_TAPE_INL
#endif

#include <limits>
#include <new>
#include <span>
#include <stdexcept>

#include "numeric/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace metabenefit::HWY_NAMESPACE {

class Tape;

struct TapeNode {
  Lanes adjoint;
  Lanes by_left;
  Lanes by_right;
  TapeNode* left;
  TapeNode* right;
};
static_assert(sizeof(TapeNode) <= 5 * kBatch * sizeof(double));

/// A value whose derivation is recorded.
struct Var {
  Lanes value;
  TapeNode* node;
  Tape* tape;
};

class Tape {
 public:
  /// `memory` is aligned for vectors and holds 5 batches per node. Without `with_density`, only
  /// derivatives are computed, which spares the logarithms.
  HWY_INLINE Tape(std::span<double> memory, bool with_density)
      : density_(0.0),
        first_(reinterpret_cast<TapeNode*>(memory.data())),
        next_(first_),
        end_(first_ + memory.size_bytes() / sizeof(TapeNode)),
        with_density_(with_density) {}

  HWY_INLINE Var record(Lanes value, TapeNode* left, Lanes by_left, TapeNode* right,
                        Lanes by_right) {
    if (next_ == end_) throw std::length_error("the derivative tape is full");
    return {value, new (next_++) TapeNode{0.0, by_left, by_right, left, right}, this};
  }
  HWY_INLINE Var input(Lanes value) { return record(value, nullptr, 0.0, nullptr, 0.0); }

  /// Adds a term whose value is `term` and whose derivative by `x` is `slope`.
  HWY_INLINE void add(Lanes term, const Var& x, Lanes slope) {
    density_ += term;
    x.node->adjoint += slope;
  }
  /// Adds weight * log(x). The density is zero where x is not positive.
  HWY_INLINE void add_log(const Var& x, double weight = 1) {
    Lanes term = 0.0;
    if (with_density_) {
      term = select(0.0 < x.value, weight * log(x.value), -std::numeric_limits<double>::infinity());
    }
    add(term, x, weight / x.value);
  }
  HWY_INLINE void add_normal(const Var& x, double mean, double sd) {
    const Lanes z = (x.value - mean) * (1 / sd);
    add(-0.5 * z * z, x, z * (-1 / sd));
  }
  HWY_INLINE void add_standard_logistic(const Var& x) {
    const Logistic logistic(x.value);
    add(with_density_ ? x.value - 2.0 * logistic.softplus() : 0.0, x,
        1.0 - 2.0 * logistic.probability());
  }

  /// Afterwards the adjoint of each input is the derivative of the density by it.
  HWY_INLINE void propagate() {
    for (TapeNode* node = next_; node != first_;) {
      --node;
      const Lanes adjoint = node->adjoint;
      if (node->left != nullptr) node->left->adjoint += adjoint * node->by_left;
      if (node->right != nullptr) node->right->adjoint += adjoint * node->by_right;
    }
  }

  [[nodiscard]] HWY_INLINE Lanes density() const { return density_; }

 private:
  Lanes density_;
  TapeNode* first_;
  TapeNode* next_;
  TapeNode* end_;
  bool with_density_;
};

/// A function of `x` with the given value and derivative.
HWY_INLINE Var apply(const Var& x, Lanes value, Lanes slope) {
  return x.tape->record(value, x.node, slope, nullptr, 0.0);
}
HWY_INLINE Var apply(const Var& a, const Var& b, Lanes value, Lanes by_a, Lanes by_b) {
  return a.tape->record(value, a.node, by_a, b.node, by_b);
}

HWY_INLINE Var operator+(const Var& a, const Var& b) {
  return apply(a, b, a.value + b.value, 1.0, 1.0);
}
HWY_INLINE Var operator-(const Var& a, const Var& b) {
  return apply(a, b, a.value - b.value, 1.0, -1.0);
}
HWY_INLINE Var operator*(const Var& a, const Var& b) {
  return apply(a, b, a.value * b.value, b.value, a.value);
}
HWY_INLINE Var operator/(const Var& a, const Var& b) {
  const Lanes inverse = 1.0 / b.value;
  const Lanes ratio = a.value * inverse;
  return apply(a, b, ratio, inverse, -ratio * inverse);
}
/// A shift leaves derivatives as they are, so it needs no node.
HWY_INLINE Var operator+(const Var& a, double shift) { return {a.value + shift, a.node, a.tape}; }
HWY_INLINE Var operator*(const Var& a, double factor) { return apply(a, a.value * factor, factor); }

HWY_INLINE Var square(const Var& x) { return apply(x, x.value * x.value, 2.0 * x.value); }
HWY_INLINE Var reciprocal(const Var& x) {
  const Lanes inverse = 1.0 / x.value;
  return apply(x, inverse, -inverse * inverse);
}
HWY_INLINE Var sqrt(const Var& x) {
  const Lanes root = sqrt(x.value);
  return apply(x, root, 0.5 / root);
}
HWY_INLINE Var exp(const Var& x) {
  const Lanes power = exp(x.value);
  return apply(x, power, power);
}
HWY_INLINE Var log(const Var& x) { return apply(x, log(x.value), 1.0 / x.value); }
HWY_INLINE Var at_least(const Var& x, double bound) {
  const LaneMask below = x.value < bound;
  return apply(x, select(below, bound, x.value), select(below, 0.0, 1.0));
}
HWY_INLINE Var at_most(const Var& x, double bound) {
  const LaneMask above = bound < x.value;
  return apply(x, select(above, bound, x.value), select(above, 0.0, 1.0));
}

}  // namespace metabenefit::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
