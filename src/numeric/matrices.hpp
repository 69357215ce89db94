#pragma once

#include <Eigen/Core>
#include <vector>

namespace metabenefit {

/// Column by column.
inline std::vector<double> entries_of(const Eigen::MatrixXd& matrix) {
  return {matrix.data(), matrix.data() + matrix.size()};
}

/// Of a symmetric positive-definite matrix; any other gives entries that are not finite.
Eigen::MatrixXd inverse_square_root(const Eigen::MatrixXd& matrix);

}  // namespace metabenefit
