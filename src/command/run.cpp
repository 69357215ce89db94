#include <algorithm>
#include <map>

#include "analyses/benefit/curve.hpp"
#include "analyses/benefit/plan.hpp"
#include "analyses/benefit/trivariate.hpp"
#include "analyses/tailor/selection.hpp"
#include "data/cautions.hpp"
#include "data/usable.hpp"
#include "metabenefit/command.hpp"
#include "metabenefit/error.hpp"
#include "report/sampled.hpp"

namespace metabenefit {
namespace {

// A report refits once per study without being asked only up to this many.
constexpr std::size_t kReportedInfluence = 60;

bool has_thresholds(const Evidence& evidence) {
  return std::any_of(evidence.tables.begin(), evidence.tables.end(),
                     [](auto& x) { return x.risk_threshold; });
}

/// The analyses of one request. Each takes a part of the progress that is still to make.
class Run {
 public:
  Run(const Request& request, const RunControl& control, Results& results)
      : request_(&request), control_(&control), results_(&results), data_(&results.evidence) {}

  void make_counts() {
    if (!has_thresholds(*data_))
      throw InputError("counts takes patient rows, and this is already a table of counts");
    const std::vector<double>& thresholds = request_->reading.thresholds;
    if (!thresholds.empty()) results_->evidence.tables = at_thresholds(*data_, thresholds).tables;
  }

  void make_validation() { results_->validation = validate(*data_, request_->validation, next(1)); }

  void make_benefit() {
    if (request_->compare) {
      results_->comparison = compare(*data_, *request_->compare, request_->benefit, next(1));
      return;
    }
    add_benefit_regression();
    const bool more = request_->influence || request_->backtest;
    results_->benefit = benefit(*data_, request_->benefit, next(more ? 0.4 : 1));
    add_to_benefit(request_->influence);
  }

  void make_accuracy() {
    const Evidence binary = as_binary_tests();
    if (std::all_of(binary.tables.begin(), binary.tables.end(), has_shared_patients)) {
      if (request_->influence)
        throw InputError("--influence: " + pooling_obstacle(binary.tables[0]));
      results_->omissions.emplace_back(
          "Rows of one study share their patients, so there is no estimate over all rows: the "
          "regression gives one for each value of the covariate.");
    } else {
      results_->accuracy = accuracy(binary, request_->accuracy, next(0.5));
    }
    add_accuracy_regressions(binary, request_->compare);
    if (request_->influence) add_accuracy_influence();
  }

  void make_tailoring() {
    const Evidence binary = as_binary_tests();
    results_->tailor = tailor(binary, request_->tailor, next(0));
    if (const std::string obstacle = benefit_obstacle(binary, request_->benefit);
        !obstacle.empty()) {
      results_->omissions.push_back("There is no local estimate: " + obstacle + ".");
      return;
    }
    BenefitOptions options = bare(request_->benefit);
    options.ess = options.ess.value_or(20'000);
    if (options.thresholds.empty())
      options.thresholds = {binary.tables[0].risk_threshold.value_or(0.1)};
    results_->local = benefit(binary, options, next(request_->backtest ? 0.1 : 1));
    for (const BenefitFit& fit : results_->local->fits) {
      if (const std::string failure = sampled(fit).failure(); !failure.empty())
        results_->omissions.push_back(failure);
    }
    if (request_->backtest) results_->backtests = backtest(binary, options, next(1));
  }

  void make_report() {
    const BenefitOptions& options = request_->benefit;
    const std::optional<TestPair> rivals = request_->compare ? request_->compare : only_pair();
    if (const std::string obstacle = benefit_obstacle(*data_, options); obstacle.empty()) {
      add_benefit_regression();
      results_->benefit = benefit(*data_, options, next(0.3));
      add_other_prior();
      const bool few = std::all_of(data_->tables.begin(), data_->tables.end(),
                                   [](auto& x) { return x.studies.size() <= kReportedInfluence; });
      add_to_benefit(request_->influence || few);
      if (rivals) add_comparison(*rivals);
    } else {
      results_->omissions.push_back("Net benefit is left out: " + obstacle + ".");
    }
    const Evidence binary = at_focus(rivals);
    results_->accuracy = accuracy(binary, request_->accuracy, next(0.5));
    add_accuracy_regressions(binary, rivals);
    if (request_->influence && !results_->benefit) add_accuracy_influence();
    if (request_->tailor.positive_rate)
      results_->tailor = tailor(binary, request_->tailor, next(0));
    if (validation_obstacle(*data_).empty()) make_validation();
  }

 private:
  RunControl next(double share_of_rest) {
    RunControl part = *control_;
    const double from = done_;
    done_ += share_of_rest * (1 - done_);
    if (part.progress)
      part.progress = [from, to = done_, whole = part.progress](double done) {
        whole(from + done * (to - from));
      };
    return part;
  }

  static BenefitOptions bare(BenefitOptions options) {
    options.per_study = options.keep_draws = options.fit_priors = options.by_prevalence =
        options.value_of_information = false;
    return options;
  }

  // The tables for an analysis that treats each threshold as a test of its own.
  [[nodiscard]] Evidence as_binary_tests() const {
    const std::vector<double>& thresholds = request_->reading.thresholds;
    if (!thresholds.empty() && !has_thresholds(*data_)) {
      throw InputError("--thresholds does not apply to " + request_->command + " of a study table");
    }
    Evidence chosen = at_thresholds(*data_, thresholds);
    const auto same_test = [](const StudyTable& a, const StudyTable& b) {
      return a.test == b.test;
    };
    const bool several = std::adjacent_find(chosen.tables.begin(), chosen.tables.end(),
                                            same_test) != chosen.tables.end();
    if (several && request_->command == "tailor")
      throw InputError("a positive rate belongs to one risk threshold; give it with --thresholds");
    if (several && thresholds.empty())
      throw InputError(
          "a risk model's accuracy depends on the threshold; give one or more with --thresholds");
    return chosen;
  }

  [[nodiscard]] std::vector<CurvePoint> focus_points() const {
    std::vector<CurvePoint> points;
    for (const TestCurves& test :
         results_->benefit ? curves_by_test(*results_->benefit) : std::vector<TestCurves>()) {
      if (!test.curves.empty())
        points.push_back(point_near(test.curves[0], results_->benefit->focus()));
    }
    return points;
  }

  // Each test at the one threshold that the words dwell on; rivals at the same one.
  [[nodiscard]] Evidence at_focus(const std::optional<TestPair>& rivals = {}) const {
    std::map<std::string, double> focus_of;
    for (const CurvePoint& point : focus_points())
      focus_of[point.fit->table.test] = point.threshold();
    Evidence chosen = at_thresholds(*data_, {});
    for (const StudyTable& table : chosen.tables) {
      if (table.risk_threshold)
        focus_of.emplace(table.test, request_->benefit.focus.value_or(*table.risk_threshold));
    }
    if (rivals) {
      const TestPair names = find_pair(*data_, *rivals);
      if (focus_of.contains(names[0])) focus_of[names[1]] = focus_of[names[0]];
    }
    std::erase_if(chosen.tables, [&](auto& x) {
      return x.risk_threshold && x.risk_threshold != focus_of[x.test];
    });
    return chosen;
  }

  [[nodiscard]] std::optional<TestPair> only_pair() const {
    const std::vector<std::string> tests = tests_of(*data_);
    const auto usable = [&](const StudyTable& table) {
      return benefit_obstacle(table, request_->benefit).empty();
    };
    if (tests.size() != 2 || !request_->reading.by.empty() ||
        !std::all_of(data_->tables.begin(), data_->tables.end(), usable))
      return {};
    return TestPair{tests[0], tests[1]};
  }

  // Before the other fits, so that a fault in the covariates is refused without a wait.
  void add_benefit_regression() {
    if (data_->covariates.empty()) return;
    results_->benefit_regression =
        regress_benefit(*data_, request_->at, bare(request_->benefit), next(0.4));
  }

  void add_to_benefit(bool influence) {
    const BenefitOptions options = bare(request_->benefit);
    for (const CurvePoint& point : influence ? focus_points() : std::vector<CurvePoint>()) {
      results_->influence.push_back(
          influence_on_benefit(point.fit->table, point.threshold(), options, next(0.3)));
    }
    if (request_->backtest) results_->backtests = backtest(at_focus(), options, next(0.8));
  }

  void add_other_prior() {
    BenefitOptions other = bare(request_->benefit);
    if (!other.prior.entries.empty()) other.thresholds = results_->benefit->options.thresholds;
    other.prior = {.wishart = !other.prior.wishart && other.prior.entries.empty()};
    results_->other_prior = benefit(*data_, other, next(0.3));
  }

  void add_comparison(const TestPair& rivals) {
    BenefitOptions options = bare(request_->benefit);
    if (!options.prior.entries.empty() || options.form != Form::accuracy ||
        !options.local.empty()) {
      results_->omissions.emplace_back(
          "The head-to-head comparison uses no prior file, --form or local counts.");
    }
    options.local = {};
    options.form = Form::accuracy;
    options.prior.entries.clear();
    if (options.prevalences.empty() &&
        std::none_of(data_->tables.begin(), data_->tables.end(), gives_prevalence))
      return;
    results_->comparison = compare(*data_, rivals, options, next(0.9));
  }

  void add_accuracy_regressions(const Evidence& binary, const std::optional<TestPair>& rivals) {
    const int points = request_->accuracy.quadrature;
    if (rivals) results_->relative_accuracy = compare_accuracy(binary, *rivals, points, next(0));
    if (!binary.covariates.empty())
      results_->accuracy_regression = regress_accuracy(binary, request_->at, points, next(0));
  }

  void add_accuracy_influence() {
    for (const PooledAccuracy& fit : results_->accuracy->fits) {
      results_->influence.push_back(
          influence_on_accuracy(fit.table, request_->accuracy.quadrature, next(0.5)));
    }
  }

  const Request* request_;
  const RunControl* control_;
  Results* results_;
  const Evidence* data_;
  double done_ = 0;
};

}  // namespace

Results run(const Request& request, Evidence evidence, const RunControl& control) {
  static const std::map<std::string_view, void (Run::*)()> kMakers{
      {"benefit", &Run::make_benefit},  {"accuracy", &Run::make_accuracy},
      {"tailor", &Run::make_tailoring}, {"validate", &Run::make_validation},
      {"report", &Run::make_report},    {"counts", &Run::make_counts}};
  if (request.command == "check") return {request.command, request.arguments, std::move(evidence)};
  if (request.reading.by.empty()) require_one_test(evidence, request.benefit.local);
  if (request.influence)
    std::for_each(evidence.tables.begin(), evidence.tables.end(), check_influence_limit);
  Results results{request.command, request.arguments, std::move(evidence)};
  note_reversed_coding(results.evidence, results.omissions);
  if (request.tailor.positive_rate) {
    const Region region = region_of(request.tailor);
    note_contradiction(region.positive_rate, region.prevalence, results.omissions);
  }
  (Run(request, control, results).*kMakers.at(request.command))();
  return results;
}

}  // namespace metabenefit
