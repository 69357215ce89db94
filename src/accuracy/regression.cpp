#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "accuracy/glmm.hpp"
#include "data/design.hpp"
#include "data/text.hpp"
#include "data/usable.hpp"
#include "metabenefit/heterogeneity.hpp"
#include "numeric/special.hpp"

namespace metabenefit {
namespace {

constexpr std::array<std::string_view, 2> kMargins{"sensitivity", "specificity"};

/// Rows of one study share its random effects.
using Cluster = std::vector<std::pair<Counts, std::vector<double>>>;

// The fixed effects are an intercept and the slopes for sensitivity, then the same for specificity.
std::vector<double> design_of(std::size_t margin, const std::vector<double>& values) {
  std::vector<double> design(2 * (values.size() + 1));
  const auto intercept = design.begin() + static_cast<std::ptrdiff_t>(margin * (values.size() + 1));
  *intercept = 1;
  std::copy(values.begin(), values.end(), intercept + 1);
  return design;
}

Glmm glmm_of(std::vector<Cluster> clusters, std::size_t terms) {
  std::sort(clusters.begin(), clusters.end());
  Glmm model{.fixed_effects = 2 * (terms + 1), .random = {{true, true}, clusters.size() >= 4}};
  for (Cluster& cluster : clusters) {
    std::vector<Observation>& study = model.studies.emplace_back();
    for (auto& [counts, values] : cluster) {
      values.resize(terms);
      for (std::size_t margin = 0; margin < 2; ++margin) {
        Observation x = observation(counts, margin);
        x.design = design_of(margin, values);
        if (x.trials > 0) study.push_back(std::move(x));
      }
    }
  }
  return model;
}

class Regressor {
 public:
  Regressor(const std::vector<Cluster>& clusters, std::vector<Term> terms, int quadrature,
            Runner& runner)
      : terms_(std::move(terms)),
        plain_model_(glmm_of(clusters, 0)),
        model_(glmm_of(clusters, terms_.size())) {
    plain_ = fit_glmm(plain_model_, {1, 1}, quadrature, runner);
    std::vector<double> start(model_.fixed_effects);
    start[0] = plain_.x[0];
    start[terms_.size() + 1] = plain_.x[1];
    fit_ = fit_glmm(model_, start, quadrature, runner);
  }

  [[nodiscard]] AccuracyRegression result(CovariateEffects about,
                                          const std::vector<DesignPoint>& points,
                                          std::vector<std::string>& notes) const {
    AccuracyRegression result{std::move(about), plain_.converged && fit_.converged};
    if (!result.converged) return result;
    const double chi_square = std::max(2 * (fit_.value - plain_.value), 0.0);
    const auto df = static_cast<int>(2 * terms_.size());
    result.test = {chi_square, df, chi_square_above(chi_square, df)};
    for (std::size_t margin = 0; margin < 2; ++margin) {
      const double before = factor_of(plain_model_, plain_.x).variance(margin);
      const double after = factor_of(model_, fit_.x).variance(margin);
      result.covariates.explained.emplace_back(
          kMargins[margin], before > 1e-5 ? std::max(1 - after / before, 0.0) : kMissing);
      for (std::size_t i = 0; i < terms_.size(); ++i) {
        std::vector<double> unit(model_.fixed_effects);
        unit[margin * (terms_.size() + 1) + 1 + i] = 1 / terms_[i].scale;
        Estimate change = linear(unit);
        if (std::isnan(change.lower)) {
          change = {};
          notes.push_back(
              fmt::format("The effect of {} on {} has no finite estimate, because one group has 0% "
                          "or 100% in every study.",
                          terms_[i].name, kMargins[margin]));
        }
        result.covariates.effects.push_back({terms_[i].name, kMargins[margin], change});
      }
    }
    for (const DesignPoint& point : points) {
      result.predictions.push_back({point.name, mapped(linear(design_of(0, point.values)), expit),
                                    mapped(linear(design_of(1, point.values)), expit)});
    }
    return result;
  }

  // By the delta method on the log scale.
  [[nodiscard]] Estimate ratio(std::size_t margin, const DesignPoint& over,
                               const DesignPoint& under) const {
    const std::vector<double> top = design_of(margin, over.values);
    const std::vector<double> bottom = design_of(margin, under.values);
    const double a = expit(linear(top).value);
    const double b = expit(linear(bottom).value);
    std::vector<double> gradient(top.size());
    for (std::size_t i = 0; i < top.size(); ++i)
      gradient[i] = (1 - a) * top[i] - (1 - b) * bottom[i];
    const bool finite = !std::isnan(linear(top).lower + linear(bottom).lower);
    return mapped(wald(std::log(a / b), finite ? fit_.error_of(gradient) : kMissing),
                  [](double x) { return std::exp(x); });
  }

 private:
  [[nodiscard]] Estimate linear(const std::vector<double>& weights) const {
    return wald(std::inner_product(weights.begin(), weights.end(), fit_.x.begin(), 0.0),
                fit_.error_of(weights));
  }

  std::vector<Term> terms_;
  Glmm plain_model_;
  Glmm model_;
  Maximum plain_;
  Maximum fit_;
};

}  // namespace

AccuracyRegressions regress_accuracy(const Evidence& evidence, const std::vector<Assignment>& at,
                                     int quadrature, const RunControl& control) {
  AccuracyOptions{quadrature}.validate();
  AccuracyRegressions result;
  Runner runner(control);
  for (const StudyTable* table : usable_tables(evidence, missing_group, result.notes)) {
    const Design design(*table, evidence.covariates, at, result.notes);
    std::vector<Cluster> clusters;
    for (std::size_t j = 0; j < design.rows.size(); ++j)
      clusters.push_back({{design.table.studies[j].counts, design.rows[j]}});
    result.fits.push_back(Regressor(clusters, design.terms, quadrature, runner)
                              .result({table->test, table->risk_threshold, clusters.size()},
                                      design.points, result.notes));
  }
  return result;
}

AccuracyRegressions compare_accuracy(const Evidence& evidence, const TestPair& tests,
                                     int quadrature, const RunControl& control) {
  AccuracyOptions{quadrature}.validate();
  const TestPair names = find_pair(evidence, tests);
  AccuracyRegressions result;
  Runner runner(control);
  const std::vector<DesignPoint> points{{names[0], {0.5}}, {names[1], {-0.5}}};
  for (const StudyTable& first : evidence.tables) {
    for (const StudyTable& second : evidence.tables) {
      const bool same_threshold = first.risk_threshold == second.risk_threshold ||
                                  !first.risk_threshold || !second.risk_threshold;
      if (first.test != names[0] || second.test != names[1] || !same_threshold) continue;
      std::map<std::string_view, Cluster> by_label;
      for (const auto& [table, point] :
           {std::pair(&first, &points[0]), std::pair(&second, &points[1])}) {
        table->validate();
        if (const std::string cause = missing_group(*table); !cause.empty())
          throw InputError("--compare: " + in_quotes(table->test) + ": " + cause);
        for (const Study& study : table->studies)
          by_label[study.label].emplace_back(study.counts, point->values);
      }
      if (by_label.size() < 2) throw InputError("--compare needs at least 2 studies");
      std::vector<Cluster> clusters;
      for (auto& [label, cluster] : by_label) clusters.push_back(std::move(cluster));
      const std::string name = names[0] + " vs " + names[1];
      const Regressor regressor(clusters, {{name}}, quadrature, runner);
      AccuracyRegression& fit = result.fits.emplace_back(regressor.result(
          {name, std::max(first.risk_threshold, second.risk_threshold), clusters.size()}, points,
          result.notes));
      fit.covariates.explained.clear();
      if (fit.converged)
        fit.relative = {regressor.ratio(0, points[0], points[1]),
                        regressor.ratio(1, points[0], points[1])};
    }
  }
  if (result.fits.empty()) throw InputError("--compare: the two tests have no threshold in common");
  return result;
}

}  // namespace metabenefit
