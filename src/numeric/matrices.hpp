#pragma once

#include <Eigen/Core>
#include <optional>
#include <vector>

// Eigen's products and decompositions take seconds to compile wherever they are used, so they are
// compiled once, behind these. Of a symmetric matrix only the lower triangle is read.
namespace metabenefit::numeric {

/// Column by column.
inline std::vector<double> entries_of(const Eigen::MatrixXd& matrix) {
  return {matrix.data(), matrix.data() + matrix.size()};
}

Eigen::MatrixXd matrix_product(const Eigen::MatrixXd& a, const Eigen::MatrixXd& b);
/// a b a'
Eigen::MatrixXd sandwich(const Eigen::MatrixXd& a, const Eigen::MatrixXd& b);

/// The lower factor, if the matrix is finite and positive definite.
std::optional<Eigen::MatrixXd> cholesky_factor(Eigen::MatrixXd symmetric);
Eigen::MatrixXd lower_inverse(const Eigen::MatrixXd& lower);

/// For this and the next, a matrix that is not positive definite gives entries that are not finite.
Eigen::MatrixXd positive_inverse(Eigen::MatrixXd symmetric);
Eigen::MatrixXd inverse_square_root(const Eigen::MatrixXd& symmetric);

/// As columns, by rising eigenvalue, and each with its largest entry positive.
Eigen::MatrixXd eigenvectors(const Eigen::MatrixXd& symmetric);

/// The same matrix with its negative eigenvalues set to zero.
Eigen::MatrixXd positive_part(const Eigen::MatrixXd& symmetric);

}  // namespace metabenefit::numeric
