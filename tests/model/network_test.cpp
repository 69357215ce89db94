#include <Eigen/Core>
#include <cmath>

#include "model/network/prediction.hpp"
#include "model/network/rough.hpp"
#include "support/support.hpp"

namespace metabenefit::testing {
namespace {

// Two tests whose parameters are known: the means, the shared variances and correlations, the
// departures' usual standard deviations and correlation, and each test's own.
struct KnownNetwork {
  explicit KnownNetwork(bool heavy_tails) {
    network.tests = {"A", "B"};
    network.shared = {.logits = 3, .heavy_tails = heavy_tails};
    for (const double value : {-1.0, 1.0, 2.0, 0.5, 1.5, 0.6, 0.5, 0.4, 0.4, -0.3, -0.5, 1.0, 1.0,
                               0.6, 0.7, 0.3, 0.2, 0.8})
      parameters.emplace_back(mcmc::kChains, value);
  }

  // Columns: prevalence, A's two logits, B's two.
  [[nodiscard]] Eigen::MatrixXd settings(std::size_t anchor, std::optional<double> logit) const {
    const model::network::NetworkPredictor predictor(network, parameters, {}, anchor);
    const auto tests =
        predictor.around(model::new_logits(network.shared, predictor.anchor_parameters(), logit,
                                           kSettings, {1, numeric::Purpose::new_settings}),
                         {2, numeric::Purpose::new_settings});
    Eigen::MatrixXd all(kSettings, 5);
    Eigen::Index column = 0;
    for (const mcmc::Series* own :
         {tests[0].data(), &tests[0][1], &tests[0][2], &tests[1][1], &tests[1][2]})
      all.col(column++) = Eigen::VectorXd::Map(own->data(), kSettings);
    return all;
  }

  static Eigen::MatrixXd covariance() {
    const Eigen::Vector3d sd(std::sqrt(0.6), std::sqrt(0.5), std::sqrt(0.4));
    const Eigen::Matrix3d shared =
        sd.asDiagonal() * Eigen::Matrix3d{{1, 0.4, -0.3}, {0.4, 1, -0.5}, {-0.3, -0.5, 1}} *
        sd.asDiagonal();
    const std::vector<int> margins{0, 1, 2, 1, 2};
    Eigen::MatrixXd all = shared(margins, margins);
    all.block<2, 2>(1, 1) += Eigen::Matrix2d{{0.49, 0.6 * 0.21}, {0.6 * 0.21, 0.09}};
    all.block<2, 2>(3, 3) += Eigen::Matrix2d{{0.04, 0.6 * 0.16}, {0.6 * 0.16, 0.64}};
    return all;
  }

  static constexpr Eigen::Index kSettings = 160'000;
  model::network::NetworkModel network;
  std::vector<mcmc::Series> parameters;
  Eigen::RowVectorXd means{{-1, 1, 0.5, 2, 1.5}};
};

void expect_network_moments(const Eigen::MatrixXd& drawn, const Eigen::RowVectorXd& means,
                            const Eigen::MatrixXd& covariance) {
  const Eigen::MatrixXd centred = drawn.rowwise() - means;
  EXPECT_LT(centred.colwise().mean().cwiseAbs().maxCoeff(), 0.01);
  EXPECT_LT((centred.transpose() * centred / drawn.rows() - covariance).cwiseAbs().maxCoeff(),
            0.015);
}

TEST(NetworkPrediction, HasTheModelsMomentsFromEitherAnchor) {
  const KnownNetwork known(false);
  const Eigen::MatrixXd omega = KnownNetwork::covariance();
  expect_network_moments(known.settings(0, {}), known.means, omega);
  const Eigen::RowVectorXd slopes = omega.row(0) / omega(0, 0);
  expect_network_moments(known.settings(1, 0.5), known.means + 1.5 * slopes,
                         omega - omega.col(0) * slopes);
}

TEST(NetworkRoughFit, StaysNearCountsThatContradictANarrowPrior) {
  model::network::NetworkModel network{.tests = {"A", "B"}};
  network.shared.prior.means.assign(3, {Family::normal, 1, 1});
  for (int j = 0; j < 30; ++j)
    network.settings.push_back(
        {.rows = {{0, {{{37, 47}, {0, 337}}}}, {1, {{{30, 47}, {0, 337}}}}}});
  EXPECT_NEAR(model::network::fit_roughly(network, 2).mean, -9, 3);
}

// Any contrast of a multivariate t is t with the same degrees of freedom.
TEST(NetworkPrediction, SharesOneHeavyTailedScaleInASetting) {
  const KnownNetwork known(true);
  const Eigen::VectorXd contrast{{0, 0, 1, 0, -1}};
  const double scale = std::sqrt(contrast.dot(KnownNetwork::covariance() * contrast));
  const Eigen::ArrayXd t =
      ((known.settings(0, {}).rowwise() - known.means) * contrast).array().abs() / scale;
  for (const double limit : {1.0, 4.0})
    EXPECT_NEAR((t > limit).cast<double>().mean(), 2 * numeric::student_cdf(-limit, 4),
                0.003 / limit);
}

}  // namespace
}  // namespace metabenefit::testing
