#include "numeric/arrays.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

#include "metabenefit/run.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "numeric/arrays.cpp"
#include <hwy/foreach_target.h>

#include "numeric/sum-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace metabenefit::numeric::HWY_NAMESPACE {

double dot_kernel(std::span<const double> a, std::span<const double> b) {
  // Separate sums hide the latency of each addition.
  std::array<Lanes, 4> sums{0.0, 0.0, 0.0, 0.0};
  std::size_t i = 0;
  while (i + sums.size() * kLanes <= a.size()) {
    for (Lanes& part : sums) {
      part += load(&a[i]) * load(&b[i]);
      i += kLanes;
    }
  }
  for (; i < a.size(); i += kLanes) sums[0] += load(&a[i]) * load(&b[i]);
  return sum(sums[0] + sums[1] + sums[2] + sums[3]);
}

std::array<double, 4> lagged_kernel(std::span<const double> a, const double* b, std::size_t step) {
  Lanes first = 0.0;
  Lanes second = 0.0;
  Lanes third = 0.0;
  Lanes fourth = 0.0;
  for (std::size_t i = 0; i < a.size(); i += kLanes) {
    const Lanes x = load(&a[i]);
    first += x * load(b + i);
    second += x * load(b + i + step);
    third += x * load(b + i + 2 * step);
    fourth += x * load(b + i + 3 * step);
  }
  return {sum(first), sum(second), sum(third), sum(fourth)};
}

void combine_kernel(Sum x, std::span<double> out) {
  for (std::size_t i = 0; i < out.size(); i += kLanes) store(value_at(x, i), &out[i]);
}

void multiply_kernel(std::span<const double> a, std::span<const double> b, std::span<double> out) {
  for (std::size_t i = 0; i < out.size(); i += kLanes) store(load(&a[i]) * load(&b[i]), &out[i]);
}

void divide_kernel(std::span<double> values, std::span<const double> divisors) {
  for (std::size_t i = 0; i < values.size(); i += kLanes)
    store(load(&values[i]) / load(&divisors[i]), &values[i]);
}

void both_positive_kernel(Sum first, Sum second, std::span<double> out) {
  for (std::size_t i = 0; i < out.size(); i += kLanes)
    store(both_positive(first, second, i), &out[i]);
}

void probabilities_kernel(std::span<double> logits, std::span<double> complements) {
  for (std::size_t i = 0; i < logits.size(); i += kLanes) {
    const Logistic logistic(load(&logits[i]));
    store(logistic.probability(), &logits[i]);
    store(logistic.complement(), &complements[i]);
  }
}

void exponential_kernel(std::span<double> values) {
  for (std::size_t i = 0; i < values.size(); i += kLanes) store(exp(load(&values[i])), &values[i]);
}

void logarithm_kernel(std::span<double> values) {
  for (std::size_t i = 0; i < values.size(); i += kLanes) store(log(load(&values[i])), &values[i]);
}

void softplus_kernel(std::span<const double> a, std::span<const double> b,
                     std::span<const double> x, std::span<const double> weights,
                     std::span<double> out) {
  for (std::size_t i = 0; i < out.size(); i += kLanes) {
    Lanes rest = load(&out[i]);
    for (std::size_t n = 0; n < x.size(); ++n)
      rest -= weights[n] * Logistic(load(&a[i]) + load(&b[i]) * x[n]).softplus();
    store(rest, &out[i]);
  }
}

void centre_kernel(std::span<const double> table, std::span<double> means, std::span<double> out) {
  const std::size_t width = means.size();
  const double share = static_cast<double>(width) / static_cast<double>(table.size());
  for (std::size_t column = 0; column < width; column += kLanes) {
    // Summing differences from the first row makes the mean of a constant column exact.
    const Lanes first = load(&table[column]);
    Lanes total = 0.0;
    Lanes other = 0.0;
    for (std::size_t i = column; i < table.size(); i += width) {
      const Lanes next = other + (load(&table[i]) - first);
      other = total;
      total = next;
    }
    total += other;
    store(first + total * share, &means[column]);
  }
  for (std::size_t row = 0; row < table.size(); row += width) {
    for (std::size_t column = 0; column < width; column += kLanes) {
      store(load(&table[row + column]) - load(&means[column]), &out[row + column]);
    }
  }
}

HWY_INLINE std::uint64_t bits_of(LaneMask mask) {
  std::array<std::uint8_t, 8> bytes{};
  hn::StoreMaskBits(LaneTag(), mask, bytes.data());
  return bytes[0];
}

HWY_INLINE double* copy_flagged(std::uint64_t flags, const double* from, double* to) {
  for (; flags != 0; flags &= flags - 1) *to++ = from[std::countr_zero(flags)];
  return to;
}

// Few values lie in a tail, so flagging 64 at a time and copying singly beats vector compression.
Tails tails_kernel(std::span<const double> values, double low, double high, Tails buffers) {
  double* below = buffers.below.data();
  double* above = buffers.above.data();
  for (std::size_t first = 0; first < values.size(); first += 64) {
    const std::size_t count = std::min<std::size_t>(64, values.size() - first);
    std::uint64_t is_below = 0;
    std::uint64_t is_above = 0;
    for (std::size_t i = 0; i < count; i += kLanes) {
      const Lanes x = load(&values[first + i]);
      is_below |= bits_of(x < low) << i;
      is_above |= bits_of(high < x) << i;
    }
    below = copy_flagged(is_below, &values[first], below);
    above = copy_flagged(is_above, &values[first], above);
  }
  return {{buffers.below.data(), below}, {buffers.above.data(), above}};
}

const char* target_kernel() { return hwy::TargetName(HWY_TARGET); }

}  // namespace metabenefit::numeric::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace metabenefit::numeric {

HWY_EXPORT(dot_kernel);
HWY_EXPORT(combine_kernel);
HWY_EXPORT(divide_kernel);
HWY_EXPORT(lagged_kernel);
HWY_EXPORT(multiply_kernel);
HWY_EXPORT(both_positive_kernel);
HWY_EXPORT(logarithm_kernel);
HWY_EXPORT(probabilities_kernel);
HWY_EXPORT(exponential_kernel);
HWY_EXPORT(softplus_kernel);
HWY_EXPORT(centre_kernel);
HWY_EXPORT(tails_kernel);
HWY_EXPORT(target_kernel);

double dot(std::span<const double> a, std::span<const double> b) {
  return HWY_DYNAMIC_DISPATCH(dot_kernel)(a, b);
}

std::array<double, 4> lagged_dots(std::span<const double> a, const double* b, std::size_t step) {
  return HWY_DYNAMIC_DISPATCH(lagged_kernel)(a, b, step);
}

void combine(const Sum& sum, std::span<double> out) {
  HWY_DYNAMIC_DISPATCH(combine_kernel)(sum, out);
}

void multiply(std::span<const double> a, std::span<const double> b, std::span<double> out) {
  HWY_DYNAMIC_DISPATCH(multiply_kernel)(a, b, out);
}

void divide(std::span<double> values, std::span<const double> divisors) {
  HWY_DYNAMIC_DISPATCH(divide_kernel)(values, divisors);
}

void indicate_both_positive(const Sum& first, const Sum& second, std::span<double> out) {
  HWY_DYNAMIC_DISPATCH(both_positive_kernel)(first, second, out);
}

void take_logarithms(std::span<double> values) { HWY_DYNAMIC_DISPATCH(logarithm_kernel)(values); }

void split_probabilities(std::span<double> logits, std::span<double> complements) {
  HWY_DYNAMIC_DISPATCH(probabilities_kernel)(logits, complements);
}

void exponentiate(std::span<double> values) { HWY_DYNAMIC_DISPATCH(exponential_kernel)(values); }

void subtract_softplus_sums(std::span<const double> a, std::span<const double> b,
                            std::span<const double> x, std::span<const double> weights,
                            std::span<double> out) {
  HWY_DYNAMIC_DISPATCH(softplus_kernel)(a, b, x, weights, out);
}

void centre_columns(std::span<const double> table, std::span<double> means, std::span<double> out) {
  HWY_DYNAMIC_DISPATCH(centre_kernel)(table, means, out);
}

Tails copy_tails(std::span<const double> values, double low, double high, Tails buffers) {
  return HWY_DYNAMIC_DISPATCH(tails_kernel)(values, low, high, buffers);
}

namespace {

std::string chosen_target() { return HWY_DYNAMIC_DISPATCH(target_kernel)(); }

}  // namespace
}  // namespace metabenefit::numeric

namespace metabenefit {

std::string vector_target() { return numeric::chosen_target(); }

}  // namespace metabenefit
#endif
