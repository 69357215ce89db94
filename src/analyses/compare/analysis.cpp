#include "analyses/compare/analysis.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "analyses/accuracy/analysis.hpp"
#include "analyses/benefit/options.hpp"
#include "analyses/benefit/plan.hpp"
#include "analyses/benefit/trivariate.hpp"
#include "analyses/compare/finding.hpp"
#include "data/usable.hpp"
#include "text/option.hpp"
#include "text/text.hpp"

namespace metabenefit::analyses::compare {

using common::Run;
using text::option;

namespace {

TestPair parse_pair(std::string_view text) {
  const std::vector<std::string_view> names = text::split(text, ',');
  if (names.size() != 2) throw InputError("give two tests, as in CT,MRI");
  return {std::string(names[0]), std::string(names[1])};
}

constexpr options::Option<parse_pair> kCompare{
    {.name = "compare",
     .placeholder = "A,B",
     .help = "Compare two tests or models in one joint model",
     .label = "Compare",
     .kind = OptionKind::list}};

void prepare_comparison(Request& request) {
  if (!request.has(kCompare.name)) return;
  const std::string compare = option(kCompare.name);
  if (request.has("by")) {
    throw InputError(fmt::format("{} does not go with {}; select a subgroup with {}", compare,
                                 option("by"), option("where")));
  }
  request.reading.keep_patients = request.command != "accuracy";
  if (request.command != "benefit") return;
  for (const std::string_view name :
       {"covariate", "influence", "backtest", "voi", "by-prevalence", "focus"}) {
    if (request.has(name))
      throw InputError(fmt::format("{} does not apply to benefit {}", option(name), compare));
  }
}

// A report of just two tests compares them unasked.
void choose_rivals(Run& run) {
  run.rivals = kCompare.in(run.request());
  if (run.rivals || !run.is_report() || !run.request().reading.by.empty() ||
      !run.evidence().cutoff_tables.empty())
    return;
  const std::vector<StudyTable>& tables = run.evidence().tables;
  const std::vector<std::string> tests = data::tests_of(run.evidence());
  const BenefitOptions options = benefit::benefit_options(run.request());
  if (tests.size() == 2 && std::all_of(tables.begin(), tables.end(), [&](const StudyTable& table) {
        return benefit::benefit_obstacle(table, options).empty();
      }))
    run.rivals = {tests[0], tests[1]};
}

// A report leaves out what the joint model cannot take, where the command would refuse it.
void add_joint_model_to_report(const TestPair& rivals, Run& run) {
  BenefitOptions options = benefit::bare(benefit::benefit_options(run.request()));
  if (!options.prior.entries.empty() || options.form != Form::accuracy || !options.local.empty()) {
    run.remark(fmt::format("The head-to-head comparison uses no prior file, {} or local counts.",
                           option("form")));
  }
  options.local = {};
  options.form = Form::accuracy;
  options.prior.entries.clear();
  const std::vector<StudyTable>& tables = run.evidence().tables;
  if (options.prevalences.empty() &&
      std::none_of(tables.begin(), tables.end(), benefit::gives_prevalence))
    return;
  run.add<ComparisonFinding>(metabenefit::compare(run.evidence(), rivals, options, run.control()),
                             true);
}

void analyse_comparison(Run& run) {
  if (!run.rivals) return;
  const TestPair rivals = *run.rivals;
  const Request& request = run.request();
  if (request.command == "benefit") {
    return run.add<ComparisonFinding>(
        metabenefit::compare(run.evidence(), rivals, benefit::benefit_options(request),
                             run.control()),
        false);
  }
  if (run.has_joint_curve || run.results().find<BenefitResult>() != nullptr)
    add_joint_model_to_report(rivals, run);
  run.add<RelativeAccuracyFinding>(compare_accuracy(
      run.binary_tests(), rivals, accuracy::quadrature_points(request), run.control()));
}

}  // namespace

common::AnalysisSpec compare_analysis() {
  return {.roles = {{"benefit", {kCompare}}, {"accuracy", {kCompare}}, {"report", {kCompare}}},
          .prepare = prepare_comparison,
          .screen = choose_rivals,
          .cost = [](const Run& run) { return run.rivals ? 4.0 : 0; },
          .analyse = analyse_comparison};
}

}  // namespace metabenefit::analyses::compare
