#pragma once

#include <array>
#include <span>

#include "metabenefit/cutoffs.hpp"

namespace metabenefit::analyses::cutoffs {

/// One group of one study at one cut-off.
struct CurveKnot {
  double w = 0;
  double observed = 0, fitted = 0;     ///< Positives.
  double by_slope = 0, by_lambda = 0;  ///< The fitted logit's derivatives.
};

/// A score test of whether one group's curves, in all studies, have a bend that the model lacks.
/// The bends are three bumps along w. Each study's own level and slope and the common lambda are
/// projected out, so only studies with three or more cut-offs count.
class ShapeTest {
 public:
  /// The knots are in the order of rising w.
  void add(double patients, std::span<const CurveKnot> knots);
  void operator+=(const ShapeTest& other);
  [[nodiscard]] ShapeDeparture result() const;

 private:
  /// Lambda, the bumps, and the residual.
  static constexpr std::size_t kColumns = 5;

  std::array<std::array<double, kColumns>, kColumns> products_{};
  double patients_ = 0;
};

}  // namespace metabenefit::analyses::cutoffs
