#include "model/kernel/stand_in.hpp"

#include <cmath>
#include <numbers>
#include <utility>

#include "numeric/ensure.hpp"
#include "numeric/matrices.hpp"

namespace metabenefit::model::kernel {

using numeric::matrix_product;

namespace {

using Eigen::Index;
using Eigen::MatrixXd;
using Eigen::VectorXd;

class DiagonalMatcher final : public Matcher {
 public:
  explicit DiagonalMatcher(const SeparableObservation& observation) : observation_(&observation) {}

  StandIn first(const SettingPlace& place, const SettingBelief& /*belief*/) override {
    const auto size = static_cast<Index>(place.size);
    StandIn result{VectorXd(size), MatrixXd::Zero(size, size)};
    for (Index k = 0; k < size; ++k) {
      const Site site = observation_->first_site(place.first + k);
      result.shift[k] = site.shift;
      result.precision(k, k) = site.precision;
    }
    return result;
  }

  // Goes halfway, because full steps can cycle.
  void refine(const SettingPlace& place, const SettingBelief& belief, StandIn& old) override {
    for (Index k = 0; k < old.shift.size(); ++k) {
      const Site site =
          observation_->matched_site(place.first + k, belief.mean[k], belief.covariance(k, k));
      old.shift[k] = (old.shift[k] + site.shift) / 2;
      old.precision(k, k) = (old.precision(k, k) + site.precision) / 2;
    }
  }

  [[nodiscard]] double trusted_distance() const override { return INFINITY; }

 private:
  const SeparableObservation* observation_;
};

// Climbs to the mode of the setting's posterior, and there matches the mean slope and curvature
// over Laplace's approximation. Unlike a variational step this cannot run away from a poor start.
class DenseMatcher final : public Matcher {
 public:
  explicit DenseMatcher(Scorer scorer) : scorer_(std::move(scorer)) {}

  StandIn first(const SettingPlace& place, const SettingBelief& belief) override {
    modes_.push_back(belief.prior_mean);
    StandIn result;
    refine(place, belief, result);
    return result;
  }

  void refine(const SettingPlace& place, const SettingBelief& belief, StandIn& old) override {
    const Index size = belief.prior_mean.size();
    const Index all = size + belief.parameters.size();
    VectorXd centre(all);
    centre.head(size) = modes_[place.index];
    centre.tail(all - size) = belief.parameters;
    MatrixXd axes = MatrixXd::Identity(all, all);
    axes.diagonal().tail(all - size) = belief.parameter_errors;

    MatrixXd covariance;
    for (int step = 0; step < kMostSteps; ++step) {
      old = linearise(place, centre, axes, 0);
      numeric::ensure(old.shift.allFinite(),
                      "a likelihood is finite and smooth around the rough fit");
      const MatrixXd precision = belief.prior_precision + old.precision.topLeftCorner(size, size);
      covariance = numeric::positive_inverse(precision);
      const VectorXd slope = slope_at(centre, old, belief);
      const VectorXd move = matrix_product(covariance, slope);
      if (slope.dot(move) < kTolerance || !climb(place, belief, move, centre)) break;
    }
    modes_[place.index] = centre.head(size);

    const std::optional<MatrixXd> factor = numeric::cholesky_factor(covariance);
    if (!factor) return;
    axes.topLeftCorner(size, size) = *factor;
    StandIn averaged = linearise(place, centre, axes, size);
    // Across a curved ridge the averages mislead, and would move the posterior off its mode.
    const VectorXd drift = matrix_product(factor->transpose(), slope_at(centre, averaged, belief));
    if (drift.squaredNorm() < 1) old = std::move(averaged);
  }

  [[nodiscard]] double trusted_distance() const override { return 1; }

 private:
  static constexpr int kMostSteps = 100;
  static constexpr double kTolerance = 1e-3;
  static constexpr double kLongestMove = 2;
  static constexpr double kDifference = 1e-4;

  // Of the log posterior that the stand-in implies.
  static VectorXd slope_at(const VectorXd& point, const StandIn& stand_in,
                           const SettingBelief& belief) {
    const Index size = belief.prior_mean.size();
    return (stand_in.shift - matrix_product(stand_in.precision, point)).head(size) -
           matrix_product(belief.prior_precision, point.head(size) - belief.prior_mean);
  }

  /// A column for each point: its score, and then its log likelihood.
  [[nodiscard]] MatrixXd scores_at(const SettingPlace& place, const MatrixXd& points) const {
    constexpr auto kWidth = static_cast<Index>(numeric::kBatch);
    MatrixXd scores(points.rows() + 1, points.cols());
    MatrixXd batch(kWidth, points.rows());
    MatrixXd out(kWidth, scores.rows());
    for (Index first = 0; first < points.cols(); first += kWidth) {
      for (Index c = 0; c < kWidth; ++c)
        batch.row(c) = points.col(std::min(first + c, points.cols() - 1));
      scorer_(place, batch.data(), out.data());
      for (Index c = 0; c < std::min(kWidth, points.cols() - first); ++c)
        scores.col(first + c) = out.row(c);
    }
    return scores;
  }

  // From the scores either side of the centre along each column of the lower triangle `axes`. Along
  // the first `wide` it averages over a standard normal, by the three-point rule. A zero axis
  // belongs to a fixed parameter.
  [[nodiscard]] StandIn linearise(const SettingPlace& place, const VectorXd& centre, MatrixXd axes,
                                  Index wide) const {
    const Index all = centre.size();
    const auto reach = [&](Index i) { return i < wide ? std::numbers::sqrt3 : kDifference; };
    MatrixXd points(all, 2 * all + 1);
    for (Index i = 0; i < all; ++i) {
      points.col(2 * i) = centre + reach(i) * axes.col(i);
      points.col(2 * i + 1) = centre + -reach(i) * axes.col(i);
    }
    points.col(2 * all) = centre;
    const MatrixXd scores = scores_at(place, points).topRows(all);

    VectorXd score = scores.col(2 * all);
    MatrixXd falls(all, all);
    for (Index i = 0; i < all; ++i) {
      for (Index k = 0; k < all; ++k) {
        const double above = scores(k, 2 * i);
        const double below = scores(k, 2 * i + 1);
        falls(k, i) = (below - above) / (2 * reach(i));
        if (i < wide) score[k] += (above + below - 2 * scores(k, 2 * all)) / 6;
      }
    }
    // Curvature of the wrong sign is dropped on the scale of the axes, where it does least harm.
    const MatrixXd curvature = matrix_product(axes.transpose(), falls);
    for (Index i = 0; i < all; ++i) axes(i, i) = axes(i, i) == 0 ? 1 : axes(i, i);
    StandIn result{
        score, numeric::sandwich(numeric::lower_inverse(axes).transpose(),
                                 numeric::positive_part((curvature + curvature.transpose()) / 2))};
    result.shift += matrix_product(result.precision, centre);
    return result;
  }

  // Takes the best of ever shorter parts of the move, if any gains.
  bool climb(const SettingPlace& place, const SettingBelief& belief, const VectorXd& move,
             VectorXd& centre) const {
    const Index size = move.size();
    constexpr auto kTries = static_cast<Index>(2 * numeric::kBatch);
    MatrixXd points(centre.size(), kTries);
    const double longest = std::min(1.0, kLongestMove / move.cwiseAbs().maxCoeff());
    for (Index i = 0; i < kTries; ++i) {
      points.col(i) = centre;
      if (i > 0) points.col(i).head(size) += std::ldexp(longest, static_cast<int>(1 - i)) * move;
    }
    VectorXd heights = scores_at(place, points).row(centre.size());
    Index best = 0;
    for (Index i = 0; i < kTries; ++i) {
      const VectorXd distance = points.col(i).head(size) - belief.prior_mean;
      heights[i] -= numeric::sandwich(distance.transpose(), belief.prior_precision)(0) / 2;
      if (heights[i] > heights[best]) best = i;
    }
    centre = points.col(best);
    return best > 0;
  }

  Scorer scorer_;
  std::vector<VectorXd> modes_;
};

}  // namespace

std::unique_ptr<Matcher> diagonal_matcher(const SeparableObservation& observation) {
  return std::make_unique<DiagonalMatcher>(observation);
}

std::unique_ptr<Matcher> dense_matcher(Scorer scorer) {
  return std::make_unique<DenseMatcher>(std::move(scorer));
}

}  // namespace metabenefit::model::kernel
