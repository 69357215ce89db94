#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "figure/builders.hpp"
#include "output/figure/kit.hpp"
#include "text/text.hpp"

namespace metabenefit {
namespace {

// Lower-case ASCII words joined by hyphens.
std::string slug(std::string_view text) {
  std::string name;
  for (const char c : lower_case(text.substr(0, 60))) {
    if ((c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || (c == '.' && !name.empty())) {
      name += c;
    } else if (!name.empty() && name.back() != '-') {
      name += '-';
    }
  }
  return name.substr(0, name.find_last_not_of("-.") + 1);
}

class Gallery {
 public:
  explicit Gallery(const Results& results) : results_(&results) {
    for (const StudyTable& table : results.evidence.tables) {
      several_tests_ |= table.test != results.evidence.tables[0].test;
    }
  }

  std::vector<Figure> collect() && {
    if (const BenefitResult* asked = results_->asked_benefit()) add_answers(*asked);
    if (results_->benefit) {
      for (const TestCurves& test : curves_by_test(*results_->benefit)) add_benefit(test);
    }
    if (results_->accuracy) {
      for (const PooledAccuracy& fit : results_->accuracy->fits) {
        if (fit.converged) add(summary_roc(fit), "accuracy", "summary-roc", fit.table);
        add_forest(fit, "accuracy");
        if (fit.funnel) add(funnel_plot(fit), "heterogeneity", "funnel", fit.table);
      }
    }
    if (results_->tailor) {
      for (const TailoredTable& table : results_->tailor->tables) {
        add(tailored_roc(table, results_->tailor->region,
                         results_->local_for(table.conventional.table)),
            "tailor", "applicable-region", table.conventional.table);
        if (!results_->accuracy) add_forest(table.conventional, "tailor");
      }
    }
    if (results_->comparison) add_comparison(*results_->comparison);
    if (results_->benefit_regression) add_predictions(results_->benefit_regression->predictions);
    if (results_->validation) {
      for (const ModelValidation& model : results_->validation->models) add_validation(model);
    }
    const Patients& patients = results_->evidence.patients;
    for (std::size_t model = 0; model < patients.models.size(); ++model) {
      if (patients.is_binary(model)) continue;
      if (std::optional<Figure> figure = risk_distributions(patients, model)) {
        add(std::move(*figure), "validate", "risks", {patients.models[model]});
      }
    }
    return std::move(figures_);
  }

 private:
  void add_answers(const BenefitResult& result) {
    constexpr std::size_t kMostSettings = 3;
    for (const TestCurves& test : curves_by_test(result)) {
      const std::span<const Curve> asked = test.asked();
      for (const Curve& curve : asked.first(std::min(asked.size(), kMostSettings))) {
        const CurvePoint point = point_near(curve, result.focus());
        add(thousand_patients(point.outlook->summary,
                              subject_of(point.per_threshold()) + where_phrase(*point.outlook)),
            "answer", "thousand-patients", {test.table().test});
      }
    }
  }

  void add_comparison(const Comparison& comparison) {
    for (const ComparisonCurve& curve : comparison.curves) {
      if (!curve.points.empty())
        add(rival_curves(comparison, curve), "compare",
            "comparison-" + condition_of({curve.known_prevalence}), {});
    }
  }

  void add_predictions(const BenefitResult& predictions) {
    for (const TestCurves& test : curves_by_test(predictions)) {
      if (!test.curves.empty())
        add(decision_curve(test.asked()[0]), "heterogeneity", "decision-curve-" + test.table().test,
            {});
    }
  }

  void add_validation(const ModelValidation& model) {
    const std::size_t shown = large_centres(model);
    if (shown > 0 && shown <= kMostForestRows) {
      add(validation_forest(model, false), "validate", "forest-discrimination", {model.model});
      add(validation_forest(model, true), "validate", "forest-calibration", {model.model});
    }
    add(calibration_overall(model), "validate", "calibration", {model.model});
    if (shown > 0)
      add(calibration_by_centre(model), "validate", "calibration-by-centre", {model.model});
  }

  void add_forest(const PooledAccuracy& fit, const char* topic) {
    if (fit.converged && fit.studies.size() <= kMostForestRows)
      add(accuracy_forest(fit), topic, "forest-accuracy", fit.table);
  }

  void add_benefit(const TestCurves& test) {
    if (test.curves.empty()) return;
    const StudyTable named{test.table().test};
    const BenefitOptions& options = results_->benefit->options;
    for (const Curve& curve : test.curves) {
      add(decision_curve(curve), "benefit", "decision-curve-" + condition_of(*curve[0].outlook),
          named);
    }
    const CurvePoint point = point_near(test.curves[0], results_->benefit->focus());
    if (!point.fit->by_prevalence.empty())
      add(usefulness_map(test.curves[0]), "where", "useful-by-prevalence", named);
    const std::size_t studies = point.outlook->studies.size();
    if (studies > 0 && studies <= kMostForestRows)
      add(benefit_forest(point), "benefit", "forest-net-benefit", named);
    if (point.fit->parameters[0].draws.empty()) return;
    add(prior_and_posterior(point, options), "priors", "prior-posterior", named);
    add(traces(point), "diagnostics", "traces", named);
  }

  void add(Figure figure, const char* topic, const std::string& kind, const StudyTable& table) {
    std::string name = slug(kind);
    if (several_tests_ && !slug(table.test).empty()) name += "-" + slug(table.test);
    if (table.risk_threshold) name += fmt::format("-{}", *table.risk_threshold);
    figure.name = name;
    for (int again = 2; !names_.insert(figure.name).second; ++again)
      figure.name = fmt::format("{}-{}", name, again);
    figure.topic = topic;
    figures_.push_back(std::move(figure));
  }

  const Results* results_;
  bool several_tests_ = false;
  std::set<std::string> names_;
  std::vector<Figure> figures_;
};

}  // namespace

std::vector<Figure> figures(const Results& results) { return Gallery(results).collect(); }

}  // namespace metabenefit
