#include "analyses/cutoffs/shape_score.hpp"

#include <algorithm>
#include <cmath>

#include "numeric/special.hpp"

namespace metabenefit::analyses::cutoffs {
namespace {

constexpr double kShapeLevel = 0.01;
// Cohen's w: a giant review shows any bend, and one matters from this relative error of the cells.
constexpr double kBendThatMatters = 0.05;
// A cell in which the model expects fewer patients than this has no more weight than one with so
// many.
constexpr double kFewestExpected = 0.1;

template <std::size_t kSize>
using Products = std::array<std::array<double, kSize>, kSize>;

// Regresses the later columns on column k, unless less than `least` is left of that. Says if it
// did.
template <std::size_t kSize>
bool sweep(Products<kSize>& products, std::size_t k, double least) {
  if (!(products[k][k] > least)) return false;
  for (std::size_t i = k + 1; i < kSize; ++i) {
    for (std::size_t j = k + 1; j < kSize; ++j)
      products[i][j] -= products[i][k] * products[k][j] / products[k][k];
  }
  return true;
}

}  // namespace

// Least squares of the cells' residuals on their derivatives, with Pearson's weights.
void ShapeTest::add(double patients, std::span<const CurveKnot> knots) {
  constexpr std::size_t kOwn = 2;
  using Columns = std::array<double, kOwn + kColumns>;
  if (knots.size() <= kOwn || patients == 0) return;
  Products<kOwn + kColumns> products{};
  Columns last{};
  double above = patients;
  for (std::size_t k = 0; k <= knots.size(); ++k) {
    const CurveKnot knot = k < knots.size() ? knots[k] : CurveKnot();
    const double by_logit = knot.fitted * (1 - knot.fitted / patients);
    const auto bump = [&](double centre) {
      return by_logit * std::exp(-std::pow(knot.w - centre, 2));
    };
    const Columns next{
        by_logit, by_logit * knot.by_slope,   by_logit * knot.by_lambda, bump(-1), bump(0),
        bump(1),  knot.observed - knot.fitted};
    const double expected = std::max(above - knot.fitted, kFewestExpected);
    for (std::size_t i = 0; i < next.size(); ++i) {
      for (std::size_t j = 0; j < next.size(); ++j)
        products[i][j] += (last[i] - next[i]) * (last[j] - next[j]) / expected;
    }
    last = next;
    above = knot.fitted;
  }
  for (std::size_t k = 0; k < kOwn; ++k) sweep(products, k, 1e-9);
  for (std::size_t i = 0; i < kColumns; ++i) {
    for (std::size_t j = 0; j < kColumns; ++j) products_[i][j] += products[kOwn + i][kOwn + j];
  }
  patients_ += patients;
}

void ShapeTest::operator+=(const ShapeTest& other) {
  for (std::size_t i = 0; i < kColumns; ++i) {
    for (std::size_t j = 0; j < kColumns; ++j) products_[i][j] += other.products_[i][j];
  }
  patients_ += other.patients_;
}

ShapeDeparture ShapeTest::result() const {
  constexpr std::size_t kResidual = kColumns - 1;
  Products<kColumns> products = products_;
  // With few different cut-offs, some bumps are no more than the terms before them.
  const double least = 1e-8 * patients_;
  sweep(products, 0, least);
  const double before = products[kResidual][kResidual];
  double df = 0;
  for (std::size_t k = 1; k < kResidual; ++k) df += sweep(products, k, least) ? 1 : 0;
  if (df == 0) return {};
  const double statistic = std::max(before - products[kResidual][kResidual], 0.0);
  const double p = numeric::chi_square_above(statistic, df);
  return {p, p < kShapeLevel && statistic - df > kBendThatMatters * kBendThatMatters * patients_};
}

}  // namespace metabenefit::analyses::cutoffs
