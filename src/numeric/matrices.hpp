#pragma once

#include <Eigen/Core>

namespace metabenefit {

/// Of a symmetric positive-definite matrix; any other gives entries that are not finite.
Eigen::MatrixXd inverse_square_root(const Eigen::MatrixXd& matrix);

}  // namespace metabenefit
