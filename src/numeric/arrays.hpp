#pragma once

#include <span>
#include <vector>

#include "numeric/batch.hpp"

// Vectorised passes over long arrays. Every length is a multiple of kBatch.
namespace metabenefit::numeric {

double dot(std::span<const double> a, std::span<const double> b);

/// An array times a number.
struct Scaled {
  double factor;
  std::span<const double> values;
};
/// out = a + b + shift
void combine(Scaled a, Scaled b, double shift, std::span<double> out);

inline void add_scaled(std::span<const double> a, double factor, std::span<const double> b,
                       std::span<double> out) {
  combine({1, a}, {factor, b}, 0, out);
}

void divide(std::span<double> values, std::span<const double> divisors);

/// out = 1 where both a and b exceed the limit, and 0 elsewhere.
void indicate_both_above(std::span<const double> a, std::span<const double> b, double limit,
                         std::span<double> out);

/// Replaces each logit by its probability, and gives one minus that without cancellation.
void split_probabilities(std::span<double> logits, std::span<double> complements);

/// For values from -700 to 700; others are taken as those ends.
void exponentiate(std::span<double> values);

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
