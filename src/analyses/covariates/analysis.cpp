#include "analyses/covariates/analysis.hpp"

#include <fmt/format.h>

#include "analyses/accuracy/analysis.hpp"
#include "analyses/benefit/options.hpp"
#include "analyses/benefit/plan.hpp"
#include "analyses/common/options.hpp"
#include "analyses/covariates/finding.hpp"
#include "data/design.hpp"
#include "metabenefit/error.hpp"

namespace metabenefit::analyses::covariates {

using common::kCovariate;

namespace {

constexpr options::Option<options::parse_text> kBy{{.name = "by",
                                                    .placeholder = "COLUMN",
                                                    .help = "Analyse each subgroup on its own",
                                                    .label = "Subgroups"}};

bool fits_benefit(const Request& request) {
  return request.command == "benefit" || request.product == Product::report;
}

bool fits_accuracy(const Request& request) {
  return request.command == "accuracy" || request.product == Product::report;
}

void prepare_covariates(Request& request) {
  ReadOptions& reading = request.reading;
  reading.covariates = kCovariate.all_in(request);
  reading.by = kBy.in(request, "");
  // Only the regression of accuracy allows for rows that share their patients.
  if (!fits_benefit(request) && !accuracy::has_bayesian_twin(request) &&
      reading.repeats == Repeats::refuse)
    reading.repeats = Repeats::by_covariate;
}

// Beside a network, whose tests borrow strength, a test that is too small alone is no error.
template <class Regress>
void regress_apart(common::Run& run, std::string_view what, const Regress& regress) {
  try {
    regress();
  } catch (const InputError& refusal) {
    if (!run.has_joint_model) throw;
    run.remark(
        fmt::format("Each test's own regression of {} is left out: {}.", what, refusal.what()));
  }
}

void screen_covariates(common::Run& run) {
  const Evidence& evidence = run.evidence();
  if (evidence.covariates.empty() || !fits_benefit(run.request())) return;
  const std::vector<Assignment> at = common::covariate_assignments(run.request());
  const BenefitOptions options = benefit::bare(benefit::benefit_options(run.request()));
  if (!benefit::benefit_obstacle(evidence, options).empty()) return;
  run.is_answered_elsewhere |= !at.empty();
  if (run.has_joint_model) return;
  std::vector<std::string> notes;
  for (const benefit::FitPlan& plan : benefit::plan_fits(evidence, options, notes))
    (void)data::Design(*plan.table, evidence.covariates, at, notes);
}

void analyse_covariates(common::Run& run) {
  if (run.evidence().covariates.empty()) return;
  const Request& request = run.request();
  const std::vector<Assignment> at = common::covariate_assignments(request);
  if (fits_accuracy(request)) {
    regress_apart(run, "accuracy", [&] {
      run.add<AccuracyRegressionFinding>(
          regress_accuracy(run.binary_tests(), at, accuracy::quadrature_points(request),
                           run.control(0)),
          accuracy::has_bayesian_twin(request));
    });
  }
  if (run.results().find<BenefitResult>() != nullptr) {
    BenefitOptions options = benefit::bare(benefit::benefit_options(request));
    options.keep_draws = request.wanted.draws_at_covariates;
    regress_apart(run, "net benefit", [&] {
      run.add<BenefitRegressionFinding>(
          regress_benefit(run.evidence(), at, options, run.control()));
    });
  }
}

}  // namespace

common::AnalysisSpec covariates_analysis() {
  const std::vector<OptionSpec> options{kCovariate, common::kAt, kBy};
  return {.roles = {{"benefit", options},
                    {"accuracy", options},
                    {"validate", options},
                    {"report", options},
                    {"check", {kCovariate, kBy}}},
          .prepare = prepare_covariates,
          .screen = screen_covariates,
          .cost =
              [](const common::Run& run) {
                return fits_benefit(run.request()) && !run.evidence().covariates.empty() ? 1.5 : 0;
              },
          .analyse = analyse_covariates};
}

}  // namespace metabenefit::analyses::covariates
