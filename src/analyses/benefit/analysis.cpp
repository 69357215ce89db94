#include "analyses/benefit/analysis.hpp"

#include <algorithm>

#include "analyses/benefit/curve.hpp"
#include "analyses/benefit/finding.hpp"
#include "analyses/benefit/lone.hpp"
#include "analyses/benefit/options.hpp"
#include "analyses/benefit/plan.hpp"
#include "text/text.hpp"

namespace metabenefit::analyses::benefit {

using common::Run;

namespace {

// A comparison's joint model takes the place of the separate fits too, except in a report.
bool is_replaced(const Run& run) {
  return run.has_only_cutoffs() || run.has_joint_curve || (run.has_joint_model && !run.is_report());
}

// Tests with a single setting get its own curve from another analysis, unless the question is
// about the user's setting or the true condition.
Evidence pooled_tests(const Evidence& evidence, BenefitOptions& options) {
  Evidence pooled{evidence.tables};
  const std::vector<std::string> lone = lone_tests(evidence);
  const bool needs_pooling = !options.local.empty() || options.reference.is_imperfect();
  if (lone.empty() || (needs_pooling && !has_only_lone_tests(evidence))) return pooled;
  check_harms(evidence, options);
  std::erase_if(pooled.tables, [&](const StudyTable& x) {
    return std::count(lone.begin(), lone.end(), x.test) > 0;
  });
  std::erase_if(options.harms, [&](const auto& harm) {
    return !harm.first.empty() &&
           std::none_of(pooled.tables.begin(), pooled.tables.end(),
                        [&](auto& x) { return text::is_test_or_its_group(x.test, harm.first); });
  });
  return pooled;
}

void add_other_prior(const BenefitResult& used, Run& run) {
  BenefitOptions other = bare(benefit_options(run.request()));
  if (!other.prior.entries.empty()) other.thresholds = used.options.thresholds;
  other.prior = other_prior(other.prior);
  other.brief = true;
  const Evidence pooled = pooled_tests(run.evidence(), other);
  run.add<OtherPriorFinding>(
      std::vector<PriorPair>{{&used, metabenefit::benefit(pooled, other, run.control())}});
}

void analyse_benefit(Run& run) {
  if (is_replaced(run)) return;
  BenefitOptions options = benefit_options(run.request());
  const Evidence pooled = pooled_tests(run.evidence(), options);
  if (pooled.tables.empty() && !run.evidence().tables.empty()) return;
  if (run.is_report()) {
    if (const std::string obstacle = benefit_obstacle(pooled, options); !obstacle.empty())
      return run.remark("Net benefit is left out: " + obstacle + ".");
  }
  run.add<BenefitFinding>(
      metabenefit::benefit(pooled, options, run.control(run.is_report() ? 0.5 : 1)),
      !run.is_answered_elsewhere);
  const BenefitResult& result = *run.results().find<BenefitResult>();
  for (const CurvePoint& point : focus_points(result))
    run.focus[point.fit->table.test] = point.threshold();
  if (run.is_report()) add_other_prior(result, run);
}

}  // namespace

common::AnalysisSpec benefit_analysis() {
  const std::vector<OptionSpec> options = common::joined({curve_options(), bayesian_options()});
  return {.commands =
              {{.name = "benefit",
                .question = "Is the test or model useful: on average, in a new setting, in mine?",
                .has_posterior = true,
                .examples =
                    {"examples/fever.csv",
                     "examples/fever.csv --thresholds 0.2,0.5,0.8 --prevalence 50%",
                     "examples/centor.csv --positive-rate 7/83 --prevalence 5/45",
                     "examples/centor.csv --prior wishart --format csv > centor-results.csv",
                     "examples/simulated-cutoffs.csv --at cutoff=30,50 --thresholds 0.1",
                     "examples/simulated-reference.csv --reference-sensitivity 60%:95% --tipping",
                     "examples/simulated-network.csv --compare all --thresholds 0.05,0.2,0.4",
                     "examples/simulated-centres.csv --outcome disease --risk risk_full",
                     "examples/simulated-centres.csv --compare risk_full,risk_clinical"}}},
          .roles = {{"benefit", options}, {"report", options}},
          .prepare =
              [](Request& request) {
                take_prior(request);
                (void)benefit_options(request);
              },
          .screen =
              [](Run& run) {
                if (run.request().reading.by.empty())
                  require_one_test(run.evidence(), benefit_options(run.request()).local);
              },
          .cost = [](const Run& run) { return is_replaced(run)  ? 0.0
                                              : run.is_report() ? 2
                                                                : 1; },
          .analyse = analyse_benefit};
}

}  // namespace metabenefit::analyses::benefit
