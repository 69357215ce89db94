#include "numeric/matrices.hpp"

#include <Eigen/Cholesky>
#include <Eigen/Eigenvalues>
#include <cmath>

#include "metabenefit/estimate.hpp"
#include "numeric/ensure.hpp"

namespace metabenefit::numeric {
namespace {

template <class Function>
Eigen::MatrixXd with_mapped_eigenvalues(const Eigen::MatrixXd& symmetric, Function function) {
  const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solver(symmetric);
  const Eigen::VectorXd values = solver.eigenvalues().unaryExpr(function);
  return sandwich(solver.eigenvectors(), values.asDiagonal());
}

}  // namespace

Eigen::MatrixXd matrix_product(const Eigen::MatrixXd& a, const Eigen::MatrixXd& b) {
  ensure(a.cols() == b.rows(), "the factors of a product conform");
  return a.lazyProduct(b);
}

Eigen::MatrixXd sandwich(const Eigen::MatrixXd& a, const Eigen::MatrixXd& b) {
  return matrix_product(matrix_product(a, b), a.transpose());
}

std::optional<Eigen::MatrixXd> cholesky_factor(Eigen::MatrixXd symmetric) {
  if (!symmetric.allFinite()) return {};
  if (Eigen::LLT<Eigen::Ref<Eigen::MatrixXd>>(symmetric).info() != Eigen::Success) return {};
  symmetric.triangularView<Eigen::StrictlyUpper>().setZero();
  return symmetric;
}

Eigen::MatrixXd lower_inverse(const Eigen::MatrixXd& lower) {
  Eigen::MatrixXd inverse = Eigen::MatrixXd::Identity(lower.rows(), lower.cols());
  for (Eigen::Index k = 0; k < lower.cols(); ++k)
    lower.triangularView<Eigen::Lower>().solveInPlace(inverse.col(k));
  return inverse;
}

Eigen::MatrixXd positive_inverse(Eigen::MatrixXd symmetric) {
  const Eigen::Index size = symmetric.rows();
  const std::optional<Eigen::MatrixXd> factor = cholesky_factor(std::move(symmetric));
  if (!factor) return Eigen::MatrixXd::Constant(size, size, kMissing);
  const Eigen::MatrixXd root = lower_inverse(*factor);
  return root.transpose().lazyProduct(root);
}

Eigen::MatrixXd inverse_square_root(const Eigen::MatrixXd& symmetric) {
  return with_mapped_eigenvalues(symmetric, [](double x) { return 1 / std::sqrt(x); });
}

Eigen::MatrixXd eigenvectors(const Eigen::MatrixXd& symmetric) {
  Eigen::MatrixXd vectors =
      Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd>(symmetric).eigenvectors();
  for (Eigen::Index k = 0; k < vectors.cols(); ++k) {
    if (-vectors.col(k).minCoeff() > vectors.col(k).maxCoeff()) vectors.col(k) *= -1;
  }
  return vectors;
}

Eigen::MatrixXd positive_part(const Eigen::MatrixXd& symmetric) {
  return with_mapped_eigenvalues(symmetric, [](double x) { return std::fmax(x, 0); });
}

}  // namespace metabenefit::numeric
