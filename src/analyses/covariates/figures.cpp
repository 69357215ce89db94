#include "analyses/benefit/figures.hpp"

#include "analyses/common/phrases.hpp"
#include "analyses/covariates/finding.hpp"

namespace metabenefit::analyses::covariates {

void BenefitRegressionFinding::draw(output::figure::Gallery& gallery) const {
  if (result().values_were_given) benefit::draw_answers(result().predictions, gallery);
  for (const benefit::TestCurves& test : benefit::curves_by_test(result().predictions)) {
    if (test.curves.empty()) continue;
    gallery.add(benefit::decision_curve(test.asked()[0]), common::kHeterogeneity,
                "decision-curve-" + test.table().test, {});
  }
}

}  // namespace metabenefit::analyses::covariates
