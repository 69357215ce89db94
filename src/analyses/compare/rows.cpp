#include "output/table/rows.hpp"

#include "analyses/benefit/curve.hpp"
#include "analyses/benefit/options.hpp"
#include "analyses/common/sampled.hpp"
#include "analyses/compare/finding.hpp"
#include "analyses/covariates/finding.hpp"

namespace metabenefit::analyses::compare {

using output::table::RowWriter;

void ComparisonFinding::add_rows(const RowWriter& rows) const {
  const Comparison& comparison = result();
  const std::string name = comparison.name();
  const RowWriter pair = rows.of_test(name);
  pair.add("studies", static_cast<double>(comparison.studies));
  for (const ComparisonCurve& curve : comparison.curves) {
    const std::string condition = benefit::condition_of({curve.known_prevalence});
    for (const ComparisonPoint& point : curve.points) {
      for (const auto& [scope, contest] :
           {std::pair("summary", &point.summary), std::pair("new", &point.new_setting)}) {
        const RowWriter both = pair.at(point.threshold).in(scope).given(condition);
        both.add("net_benefit_difference", contest->difference);
        both.add("net_benefit_treat_all", contest->treat_all);
        both.add("p_best_treat_all", contest->p_best[2]);
        both.add("p_best_treat_none", contest->p_best[3]);
        for (std::size_t test = 0; test < 2; ++test) {
          const RowWriter one = both.of_test(comparison.tests[test]);
          one.named_apart(in_report_ ? "joint_" : "").add("net_benefit", contest->tests[test]);
          one.add("p_better", contest->p_better[test]);
          one.add("p_best", contest->p_best[test]);
        }
      }
    }
  }
}

std::vector<output::SampledFit> ComparisonFinding::sampled_fits() const {
  std::vector<output::SampledFit> all;
  for (const ComparisonFit& fit : result().fits) {
    all.push_back(common::judged({result().name(), &fit.thresholds, result().fits.size() > 1,
                                  &fit.diagnostics, &fit.parameters}));
  }
  return all;
}

void ComparisonFinding::record(output::table::Json& json) const {
  if (!in_report_) benefit::record_options(result().options, json);
  for (const output::SampledFit& fit : sampled_fits()) common::record_fit(fit, json);
}

void RelativeAccuracyFinding::add_rows(const RowWriter& rows) const {
  covariates::add_regression_rows(result(), rows);
}

}  // namespace metabenefit::analyses::compare
