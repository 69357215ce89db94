#include "mcmc/window.hpp"

#include <vector>

#include "numeric/matrices.hpp"

namespace metabenefit::mcmc {

using numeric::kBatch;

namespace {

using Eigen::Index;
using Eigen::MatrixXd;

MatrixXd centred(const MatrixXd& draws) { return draws.rowwise() - draws.colwise().mean(); }

MatrixXd covariance_of(const MatrixXd& draws) {
  const MatrixXd distances = centred(draws);
  return distances.transpose().lazyProduct(distances) / static_cast<double>(draws.rows());
}

}  // namespace

Gaussian guessed_gaussian(std::span<const Guess> guesses) {
  const std::size_t size = guesses.size();
  Gaussian gaussian{{}, std::vector<double>(size * size), std::vector<double>(size * size)};
  for (std::size_t i = 0; i < size; ++i) {
    gaussian.centre.push_back(guesses[i].centre);
    gaussian.covariance[i * size + i] = guesses[i].scale * guesses[i].scale;
    gaussian.factor[i * size + i] = guesses[i].scale;
  }
  return gaussian;
}

Window::Window(std::size_t iterations, std::size_t batches, std::size_t globals)
    : batches_(batches),
      positions_(static_cast<Index>(iterations * batches * kBatch), static_cast<Index>(globals)),
      gradients_(positions_.rows(), positions_.cols()) {}

void Window::record(std::size_t iteration, std::size_t batch, const ChainBatch& chains) {
  const auto row = static_cast<Index>((iteration * batches_ + batch) * kBatch);
  const Index globals = positions_.cols();
  positions_.middleRows<kBatch>(row) = MatrixXd::Map(chains.position().data(), kBatch, globals);
  gradients_.middleRows<kBatch>(row) = MatrixXd::Map(chains.gradient().data(), kBatch, globals);
}

// The geometric mean of the draws' covariance and the inverse of the gradients'. Their sampling
// errors cancel, and for a normal target do so exactly.
std::optional<Gaussian> Window::gaussian() const {
  const std::optional<MatrixXd> spread = numeric::cholesky_factor(covariance_of(positions_));
  if (!spread) return {};
  const MatrixXd steepness = numeric::sandwich(spread->transpose(), covariance_of(gradients_));
  const MatrixXd covariance = numeric::sandwich(*spread, numeric::inverse_square_root(steepness));
  const std::optional<MatrixXd> factor = numeric::cholesky_factor(covariance);
  if (!factor) return {};
  return Gaussian{numeric::entries_of(positions_.colwise().mean()), numeric::entries_of(covariance),
                  numeric::entries_of(factor->transpose())};
}

double Window::slowest_correlation() const {
  const MatrixXd distances = centred(positions_);
  const Index pairs = distances.rows() - static_cast<Index>(batches_ * kBatch);
  const Eigen::ArrayXd lagged =
      distances.topRows(pairs).cwiseProduct(distances.bottomRows(pairs)).colwise().mean();
  const Eigen::ArrayXd variances = distances.cwiseAbs2().colwise().mean();
  return (lagged / variances).maxCoeff();
}

}  // namespace metabenefit::mcmc
