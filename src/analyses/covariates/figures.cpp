#include "analyses/benefit/figures.hpp"

#include "analyses/common/phrases.hpp"
#include "analyses/covariates/finding.hpp"

namespace metabenefit {

void BenefitRegressionFinding::draw(Gallery& gallery) const {
  if (result().values_were_given) draw_answers(result().predictions, gallery);
  for (const TestCurves& test : curves_by_test(result().predictions)) {
    if (test.curves.empty()) continue;
    gallery.add(decision_curve(test.asked()[0]), kHeterogeneity,
                "decision-curve-" + test.table().test, {});
  }
}

}  // namespace metabenefit
