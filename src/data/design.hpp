#pragma once

#include <string>
#include <vector>

#include "metabenefit/input.hpp"

namespace metabenefit::data {

/// One column of a design matrix, centred and, if it is continuous, scaled to unit variance.
struct Term {
  std::string name;
  double scale = 1;  ///< What one unit of the column is in the covariate's own units.
};

/// A setting to predict for, with one value per term.
struct DesignPoint {
  std::string name;
  std::vector<double> values;
  bool is_beyond = false;  ///< Outside the range of the studies.
};

/// Covariates as numbers. One is categorical if it has text, only two values, or a name ending in
/// ".cat"; its first level in sorted order is the reference.
struct Design {
  /// Leaves out, with a note, the studies that lack a value. Throws InputError if the studies
  /// cannot tell the effects apart, or `at` does not describe a setting.
  Design(const StudyTable& all, const std::vector<std::string>& covariates,
         const std::vector<Assignment>& at, std::vector<std::string>& notes);

  /// Whether values, one per study, are a linear function of the terms.
  [[nodiscard]] bool spans(const std::vector<double>& values) const;

  StudyTable table;
  std::vector<Term> terms;
  std::vector<std::vector<double>> rows;  ///< One per study of `table`.
  /// The setting `at`; or each level and quartile, with other covariates at their means.
  std::vector<DesignPoint> points;
};

}  // namespace metabenefit::data
