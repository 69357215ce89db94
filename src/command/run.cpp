#include <algorithm>
#include <map>

#include "benefit/curve.hpp"
#include "benefit/plan.hpp"
#include "data/usable.hpp"
#include "metabenefit/command.hpp"
#include "metabenefit/error.hpp"
#include "report/phrases.hpp"

namespace metabenefit {
namespace {

bool has_thresholds(const Evidence& evidence) {
  return std::any_of(evidence.tables.begin(), evidence.tables.end(),
                     [](auto& x) { return x.risk_threshold; });
}

// The tables for an analysis that treats each threshold as a test of its own.
Evidence as_binary_tests(const Request& request, const Evidence& evidence) {
  const std::vector<double>& thresholds = request.reading.thresholds;
  if (!thresholds.empty() && !has_thresholds(evidence)) {
    throw InputError("--thresholds does not apply to " + request.command + " of a study table");
  }
  Evidence chosen = at_thresholds(evidence, thresholds);
  const auto same_test = [](const StudyTable& a, const StudyTable& b) { return a.test == b.test; };
  const bool several = std::adjacent_find(chosen.tables.begin(), chosen.tables.end(), same_test) !=
                       chosen.tables.end();
  if (several && request.command == "tailor") {
    throw InputError("a positive rate belongs to one risk threshold; give it with --thresholds");
  }
  if (several && thresholds.empty()) {
    throw InputError(
        "a risk model's accuracy depends on the threshold; give one or more with --thresholds");
  }
  return chosen;
}

// A report's likelihood fits are at one threshold: the one that it dwells on.
Evidence at_focus(const Results& results, const BenefitOptions& options) {
  const Evidence& evidence = results.evidence;
  std::map<std::string, double> focus_of;
  for (const TestCurves& test :
       results.benefit ? curves_by_test(*results.benefit) : std::vector<TestCurves>()) {
    if (!test.curves.empty())
      focus_of[test.table().test] = focus(test.curves[0], options).threshold();
  }
  Evidence chosen = at_thresholds(evidence, {});
  for (const StudyTable& table : chosen.tables) {
    if (table.risk_threshold)
      focus_of.emplace(table.test, options.focus.value_or(*table.risk_threshold));
  }
  std::erase_if(chosen.tables,
                [&](auto& x) { return x.risk_threshold && x.risk_threshold != focus_of[x.test]; });
  return chosen;
}

RunControl part_of(RunControl control, double from, double to) {
  if (control.progress)
    control.progress = [=, whole = control.progress](double done) {
      whole(from + done * (to - from));
    };
  return control;
}

void make_tailoring(const Request& request, const RunControl& control, Results& results) {
  const Evidence binary = as_binary_tests(request, results.evidence);
  results.tailor = tailor(binary, request.tailor, part_of(control, 0, 0));
  if (const std::string obstacle = benefit_obstacle(binary); !obstacle.empty()) {
    results.omissions.push_back("There is no local estimate: " + obstacle + ".");
    return;
  }
  BenefitOptions options = request.benefit;
  options.per_study = options.keep_draws = options.by_prevalence = false;
  options.ess = options.ess.value_or(20'000);
  if (options.thresholds.empty())
    options.thresholds = {binary.tables[0].risk_threshold.value_or(0.1)};
  results.local = benefit(binary, options, control);
  for (const BenefitFit& fit : results.local->fits) {
    if (!fit.diagnostics.converged || fit.local_is_out_of_reach)
      results.omissions.push_back(failure_sentence(fit));
  }
}

void make_report(const Request& request, const RunControl& control, Results& results) {
  const Evidence& data = results.evidence;
  const std::string obstacle = benefit_obstacle(data);
  if (obstacle.empty()) {
    results.benefit = benefit(data, request.benefit, part_of(control, 0, 0.55));
    BenefitOptions other = request.benefit;
    other.prior = {.wishart = !other.prior.wishart && other.prior.entries.empty()};
    if (!request.benefit.prior.entries.empty())
      other.thresholds = results.benefit->options.thresholds;
    other.per_study = other.keep_draws = other.fit_priors = other.by_prevalence =
        other.value_of_information = false;
    results.other_prior = benefit(data, other, part_of(control, 0.55, 1));
  } else {
    results.omissions.push_back("Net benefit is left out: " + obstacle + ".");
  }
  const Evidence binary = at_focus(results, request.benefit);
  results.accuracy = accuracy(binary, request.accuracy, part_of(control, 1, 1));
  if (request.tailor.positive_rate)
    results.tailor = tailor(binary, request.tailor, part_of(control, 1, 1));
}

}  // namespace

Results run(const Request& request, Evidence evidence, const RunControl& control) {
  Results results{request.command, request.arguments, std::move(evidence)};
  const Evidence& data = results.evidence;
  if (request.command == "benefit") {
    results.benefit = benefit(data, request.benefit, control);
  } else if (request.command == "accuracy") {
    results.accuracy = accuracy(as_binary_tests(request, data), request.accuracy, control);
  } else if (request.command == "tailor") {
    make_tailoring(request, control, results);
  } else if (request.command == "report") {
    make_report(request, control, results);
  } else if (!has_thresholds(data)) {
    throw InputError("counts takes patient rows, and this is already a table of counts");
  } else if (!request.reading.thresholds.empty()) {
    results.evidence.tables = at_thresholds(data, request.reading.thresholds).tables;
  }
  if (request.backtest) {
    const bool one_threshold = request.command == "tailor";
    results.backtests = backtest(
        one_threshold ? as_binary_tests(request, data) : at_focus(results, request.benefit),
        request.benefit, control);
  }
  return results;
}

}  // namespace metabenefit
