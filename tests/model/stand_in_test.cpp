#include "model/kernel/stand_in.hpp"

#include <cmath>

#include "model/observation/binomial.hpp"
#include "numeric/matrices.hpp"
#include "numeric/optimise.hpp"
#include "numeric/special.hpp"
#include "support/support.hpp"

namespace metabenefit::testing {

using model::kernel::StandIn;
using numeric::expit;

namespace {

// The log likelihood of a point, after its score.
using Scored = std::function<std::vector<double>(const std::vector<double>&)>;

// Under a prior N(0, 4) on each effect, and with any parameters at 1 +- 0.5.
StandIn dense_stand_in(Eigen::Index effects, Eigen::Index parameters, const Scored& scored) {
  const auto scorer = [&](const model::kernel::SettingPlace& /*place*/, const double* points,
                          double* out) {
    for (std::size_t c = 0; c < numeric::kBatch; ++c) {
      std::vector<double> point;
      for (Eigen::Index i = 0; i < effects + parameters; ++i)
        point.push_back(points[i * numeric::kBatch + c]);
      const std::vector<double> found = scored(point);
      for (std::size_t i = 0; i < found.size(); ++i) out[i * numeric::kBatch + c] = found[i];
    }
  };
  return model::kernel::dense_matcher(scorer)->first(
      {0, 0, static_cast<std::size_t>(effects)},
      {.prior_mean = Eigen::VectorXd::Zero(effects),
       .prior_precision = Eigen::MatrixXd::Identity(effects, effects) / 4,
       .parameters = Eigen::VectorXd::Ones(parameters),
       .parameter_errors = Eigen::VectorXd::Constant(parameters, 0.5)});
}

TEST(DenseStandIn, OfAGaussianIsThatGaussian) {
  const Eigen::Matrix3d precision{{900, 400, -30}, {400, 200, 10}, {-30, 10, 50}};
  const Eigen::Vector3d shift{5000, 2000, 3};
  const StandIn found = dense_stand_in(2, 1, [&](const std::vector<double>& point) {
    const Eigen::Vector3d y(point.data());
    const Eigen::Vector3d score = shift - precision * y;
    return std::vector{score[0], score[1], score[2], y.dot(shift + score) / 2};
  });
  EXPECT_TRUE(found.precision.isApprox(precision, 1e-7));
  EXPECT_TRUE(found.shift.isApprox(shift, 1e-7));
}

TEST(DenseStandIn, OfABinomialIsItsOwnSiteAtLaplacesApproximation) {
  for (const model::observation::Binomial count :
       {model::observation::Binomial{7, 20}, {12, 12}, {30, 1'000'000}}) {
    const StandIn found = dense_stand_in(1, 0, [&](const std::vector<double>& x) {
      return std::vector{count.successes - count.trials * expit(x[0]),
                         count.successes * x[0] - count.trials * numeric::softplus(x[0])};
    });
    const double mode = numeric::decreasing_root(
        [&](double x) { return count.successes - count.trials * expit(x) - x / 4; }, -20, 20);
    const model::kernel::Site site = model::observation::Binomials({count}).matched_site(
        0, mode, 1 / (count.trials * expit(mode) * expit(-mode) + 0.25));
    // A secant and a mean of three curvatures differ a little where the posterior is wide.
    EXPECT_NEAR(found.precision(0, 0) / site.precision, 1, 0.1) << count.trials;
    EXPECT_NEAR(found.shift[0] / site.shift, 1, 0.1) << count.trials;
  }
}

// As for a large study that reports one cut-off far from the middle.
TEST(DenseStandIn, OfACurvedRidgeKeepsThePosteriorAtItsMode) {
  const Scored ridge = [](const std::vector<double>& x) {
    const double off = x[0] + 3 * std::exp(x[1]) - 5;
    return std::vector{-500 * off, -1500 * off * std::exp(x[1]), -250 * off * off};
  };
  const StandIn found = dense_stand_in(2, 0, ridge);
  const Eigen::MatrixXd mean = numeric::matrix_product(
      numeric::positive_inverse(found.precision + Eigen::MatrixXd::Identity(2, 2) / 4),
      found.shift);
  // The point of the ridge that is nearest the origin.
  const double second = numeric::decreasing_root(
      [](double x) { return 3 * std::exp(x) * (5 - 3 * std::exp(x)) - x; }, 0, 2);
  EXPECT_NEAR(mean(0), 5 - 3 * std::exp(second), 0.05);
  EXPECT_NEAR(mean(1), second, 0.05);
}

TEST(DenseStandIn, DropsCurvatureOfTheWrongSign) {
  const StandIn found = dense_stand_in(2, 0, [](const std::vector<double>& x) {
    return std::vector{6 - 3 * x[0], 0.1 * x[1], x[0] * (6 - 1.5 * x[0]) + 0.05 * x[1] * x[1]};
  });
  EXPECT_TRUE(found.precision.isApprox(Eigen::Matrix2d{{3, 0}, {0, 0}}, 1e-9));
  EXPECT_NEAR(found.shift[0], 6, 1e-9);
}

}  // namespace
}  // namespace metabenefit::testing
