#include "analyses/compare/accuracy_finding.hpp"

#include "analyses/compare/finding.hpp"
#include "analyses/covariates/finding.hpp"

namespace metabenefit::analyses::compare {

void RelativeAccuracyFinding::add_rows(const output::table::RowWriter& rows) const {
  covariates::add_regression_rows(result(), rows);
}

void RelativeAccuracyFinding::describe(output::document::Outline& outline) const {
  covariates::describe_regressions(result(), outline[kCompareTopic]);
}

void RelativeAccuracyFinding::describe_methods(output::document::Methods& methods) const {
  methods.add(
      "Accuracy was compared by adding the test as a covariate, with bivariate random effects "
      "for each study and for each test within it. For J studies, the likelihood-ratio statistic "
      "was multiplied by (J-2)/J, and intervals used t with J-2 degrees of freedom.");
}

std::vector<std::string> RelativeAccuracyFinding::failures() const {
  return covariates::regression_failures(result());
}

}  // namespace metabenefit::analyses::compare
