#include "numeric/matrices.hpp"

#include <Eigen/Eigenvalues>

namespace metabenefit {

Eigen::MatrixXd inverse_square_root(const Eigen::MatrixXd& matrix) {
  return Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd>(matrix).operatorInverseSqrt();
}

}  // namespace metabenefit
