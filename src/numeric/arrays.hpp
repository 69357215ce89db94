#pragma once

#include <array>
#include <span>
#include <vector>

#include "numeric/batch.hpp"

// Vectorised passes over long arrays. Every length is a multiple of kBatch.
namespace metabenefit::numeric {

double dot(std::span<const double> a, std::span<const double> b);

/// The products of `a` with `b` from its start, and from one, two and three steps on. So `b` is
/// longer.
std::array<double, 4> lagged_dots(std::span<const double> a, const double* b, std::size_t step);

/// An array times a number.
struct Scaled {
  double factor;
  std::span<const double> values;
};
/// a + b + shift, not yet worked out.
struct Sum {
  Scaled a;
  Scaled b;
  double shift = 0;
};
void combine(const Sum& sum, std::span<double> out);
inline void combine(Scaled a, Scaled b, double shift, std::span<double> out) {
  combine({a, b, shift}, out);
}

inline void add_scaled(std::span<const double> a, double factor, std::span<const double> b,
                       std::span<double> out) {
  combine({1, a}, {factor, b}, 0, out);
}

void multiply(std::span<const double> a, std::span<const double> b, std::span<double> out);
void divide(std::span<double> values, std::span<const double> divisors);

/// out = 1 where both are above 0, and 0 elsewhere.
void indicate_both_positive(const Sum& first, const Sum& second, std::span<double> out);
inline void indicate_both_above(std::span<const double> a, std::span<const double> b, double limit,
                                std::span<double> out) {
  indicate_both_positive({{1, a}, {0, a}, -limit}, {{1, b}, {0, b}, -limit}, out);
}

/// Replaces each logit by its probability, and gives one minus that without cancellation.
void split_probabilities(std::span<double> logits, std::span<double> complements);

/// For values from -700 to 700; others are taken as those ends.
void exponentiate(std::span<double> values);
/// For positive finite values.
void take_logarithms(std::span<double> values);

/// out[i] -= the sum over n of weights[n] * log(1 + exp(a[i] + b[i] * x[n])), for any number of n.
void subtract_softplus_sums(std::span<const double> a, std::span<const double> b,
                            std::span<const double> x, std::span<const double> weights,
                            std::span<double> out);

/// Subtracts from each column of a row-major table its mean, which is left in `means`.
void centre_columns(std::span<const double> table, std::span<double> means, std::span<double> out);

/// The values below `low`, and those above `high`. Each buffer must be as long as `values`.
struct Tails {
  std::span<double> below;
  std::span<double> above;
};
Tails copy_tails(std::span<const double> values, double low, double high, Tails buffers);

}  // namespace metabenefit::numeric
