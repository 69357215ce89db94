#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "analyses/accuracy/glmm.hpp"
#include "data/cautions.hpp"
#include "data/design.hpp"
#include "data/usable.hpp"
#include "metabenefit/heterogeneity.hpp"
#include "numeric/special.hpp"
#include "text/option.hpp"
#include "text/text.hpp"

namespace metabenefit::analyses::covariates {

using accuracy::Glmm;
using data::DesignPoint;
using numeric::expit;

namespace {

/// The rows of one study, each with its terms' values.
using Cluster = std::vector<std::pair<Counts, std::vector<double>>>;

bool has_several_rows(const std::vector<Cluster>& clusters) {
  return std::any_of(clusters.begin(), clusters.end(), [](auto& x) { return x.size() > 1; });
}

// The fixed effects are an intercept and the slopes for sensitivity, then the same for specificity.
std::vector<double> design_of(std::size_t margin, const std::vector<double>& values) {
  std::vector<double> design(2 * (values.size() + 1));
  const auto intercept = design.begin() + static_cast<std::ptrdiff_t>(margin * (values.size() + 1));
  *intercept = 1;
  std::copy(values.begin(), values.end(), intercept + 1);
  return design;
}

// Each row has an effect of its own. Without it, rows of a study would differ by the same amount
// in every study, and chance differences would pass for real ones.
Glmm glmm_of(std::vector<Cluster> clusters, std::size_t terms) {
  for (Cluster& cluster : clusters) std::sort(cluster.begin(), cluster.end());
  std::sort(clusters.begin(), clusters.end());
  const accuracy::RandomEffects effects{{true, true}, clusters.size() >= 4};
  Glmm model{.fixed_effects = 2 * (terms + 1),
             .random = effects,
             .shared = has_several_rows(clusters) ? effects : accuracy::RandomEffects()};
  for (Cluster& cluster : clusters) {
    std::vector<accuracy::GlmmRow>& study = model.studies.emplace_back();
    for (auto& [counts, values] : cluster) {
      values.resize(terms);
      accuracy::GlmmRow& row = study.emplace_back(
          accuracy::GlmmRow{accuracy::observation(counts, 0), accuracy::observation(counts, 1)});
      for (std::size_t margin = 0; margin < 2; ++margin)
        row[margin].design = design_of(margin, values);
    }
  }
  return model;
}

/// The allowance for few studies, which is exact for normal data. Without it, 8 studies show a
/// difference that is not there in one review of seven.
struct Reference {
  Reference(std::size_t studies, std::size_t terms) {
    const double df = static_cast<double>(studies) - static_cast<double>(terms + 1);
    if (df < 1) return;
    shrinkage = df / static_cast<double>(studies);
    quantile = numeric::student_quantile(0.975, df);
  }

  double shrinkage = kMissing;  ///< Of the likelihood-ratio statistic.
  double quantile = kMissing;
};

class AccuracyRegressor {
 public:
  AccuracyRegressor(const std::vector<Cluster>& clusters, std::vector<data::Term> terms,
                    int quadrature, numeric::Runner& runner)
      : terms_(std::move(terms)),
        reference_(clusters.size(), terms_.size()),
        plain_model_(glmm_of(clusters, 0)),
        model_(glmm_of(clusters, terms_.size())),
        quadrature_(quadrature) {
    plain_ = accuracy::fit_glmm(plain_model_, {1, 1}, quadrature, runner);
    std::vector<double> start(model_.fixed_effects);
    start[0] = plain_.x[0];
    start[terms_.size() + 1] = plain_.x[1];
    fit_ = accuracy::fit_glmm(model_, start, quadrature, runner);
  }

  [[nodiscard]] AccuracyRegression result(CovariateEffects about,
                                          const std::vector<DesignPoint>& points,
                                          std::vector<std::string>& notes) const {
    AccuracyRegression result{std::move(about), plain_.converged && fit_.converged};
    result.two_levels = model_.has_two_levels();
    if (result.two_levels && quadrature_ > 1) {
      notes.emplace_back(
          "A model with several rows per study takes Laplace's approximation, whatever " +
          text::option("quadrature") + " says.");
    }
    if (!result.converged) return result;
    if (std::isnan(reference_.shrinkage)) {
      notes.emplace_back(
          "There are too few studies to tell a difference from chance, so there is no test and no "
          "interval.");
    } else {
      const double chi_square =
          reference_.shrinkage * std::max(2 * (fit_.value - plain_.value), 0.0);
      const auto df = static_cast<int>(2 * terms_.size());
      result.test = {chi_square, df, numeric::chi_square_above(chi_square, df)};
    }
    for (std::size_t margin = 0; margin < 2; ++margin)
      add_effects(margin, result.covariates, notes);
    for (const DesignPoint& point : points) {
      result.predictions.push_back({point.name,
                                    numeric::mapped(linear(design_of(0, point.values)), expit),
                                    numeric::mapped(linear(design_of(1, point.values)), expit)});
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
    return numeric::mapped(
        numeric::wald(std::log(a / b), finite ? fit_.error_of(gradient) : kMissing,
                      reference_.quantile),
        [](double x) { return std::exp(x); });
  }

 private:
  static double variance(const Glmm& model, const numeric::Maximum& fit, std::size_t margin) {
    return model.row_factor(fit.x).variance(margin) + model.shared_factor(fit.x).variance(margin);
  }

  void add_effects(std::size_t margin, CovariateEffects& covariates,
                   std::vector<std::string>& notes) const {
    const double before = variance(plain_model_, plain_, margin);
    covariates.explained.emplace_back(
        accuracy::kMarginNames[margin],
        before > 1e-5 ? std::max(1 - variance(model_, fit_, margin) / before, 0.0) : kMissing);
    for (std::size_t i = 0; i < terms_.size(); ++i) {
      std::vector<double> unit(model_.fixed_effects);
      unit[margin * (terms_.size() + 1) + 1 + i] = 1 / terms_[i].scale;
      const bool finite = !std::isnan(fit_.error_of(unit));
      if (!finite) {
        notes.push_back(fmt::format("The effect of {} on {} has no finite estimate.",
                                    terms_[i].name, accuracy::kMarginNames[margin]));
      }
      covariates.effects.push_back(
          {terms_[i].name, accuracy::kMarginNames[margin], finite ? linear(unit) : Estimate()});
    }
  }

  [[nodiscard]] Estimate linear(const std::vector<double>& weights) const {
    return numeric::wald(std::inner_product(weights.begin(), weights.end(), fit_.x.begin(), 0.0),
                         fit_.error_of(weights), reference_.quantile);
  }

  std::vector<data::Term> terms_;
  Reference reference_;
  Glmm plain_model_;
  Glmm model_;
  int quadrature_;
  numeric::Maximum plain_;
  numeric::Maximum fit_;
};

std::vector<Cluster> clusters_of(const data::Design& design) {
  std::vector<Cluster> clusters;
  std::map<std::string_view, std::size_t> places;
  for (std::size_t j = 0; j < design.rows.size(); ++j) {
    const Study& study = design.table.studies[j];
    const std::size_t place =
        study.shared_label.empty()
            ? clusters.size()
            : places.try_emplace(study.shared_label, clusters.size()).first->second;
    clusters.resize(std::max(clusters.size(), place + 1));
    clusters[place].emplace_back(study.counts, design.rows[j]);
  }
  return clusters;
}

AccuracyRegression compare_tables(const std::array<const StudyTable*, 2>& tables, int quadrature,
                                  numeric::Runner& runner, std::vector<std::string>& notes) {
  const std::vector<DesignPoint> points{{tables[0]->test, {0.5}}, {tables[1]->test, {-0.5}}};
  std::map<std::string_view, Cluster> by_label;
  for (std::size_t test = 0; test < 2; ++test) {
    const StudyTable& table = *tables[test];
    table.validate();
    if (const std::string cause = data::missing_group(table); !cause.empty())
      throw InputError(text::option("compare") + ": " + text::in_quotes(table.test) + ": " + cause);
    data::note_separation("test " + text::in_quotes(table.test), table.total(), notes);
    for (const Study& study : table.studies) {
      by_label[study.shared_label.empty() ? study.label : study.shared_label].emplace_back(
          study.counts, points[test].values);
    }
  }
  if (by_label.size() < 2) throw InputError(text::option("compare") + " needs at least 2 studies");
  std::vector<Cluster> clusters;
  for (auto& [label, cluster] : by_label) clusters.push_back(std::move(cluster));
  if (!has_several_rows(clusters)) notes.emplace_back(data::kIndirectComparison);

  const std::string name = points[0].name + " vs " + points[1].name;
  const AccuracyRegressor regressor(clusters, {{name}}, quadrature, runner);
  AccuracyRegression fit = regressor.result(
      {name, std::max(tables[0]->risk_threshold, tables[1]->risk_threshold), clusters.size()},
      points, notes);
  fit.covariates.explained.clear();
  if (fit.converged) {
    fit.relative = {regressor.ratio(0, points[0], points[1]),
                    regressor.ratio(1, points[0], points[1])};
  }
  return fit;
}

}  // namespace

}  // namespace metabenefit::analyses::covariates

namespace metabenefit {

AccuracyRegressions regress_accuracy(const Evidence& evidence, const std::vector<Assignment>& at,
                                     int quadrature, const RunControl& control) {
  AccuracyOptions{quadrature}.validate();
  AccuracyRegressions result;
  numeric::Runner runner(control);
  for (const StudyTable* table : data::usable_tables(evidence, data::missing_group, result.notes)) {
    const data::Design design(*table, evidence.covariates, at, result.notes);
    const std::vector<analyses::covariates::Cluster> clusters =
        analyses::covariates::clusters_of(design);
    result.fits.push_back(
        analyses::covariates::AccuracyRegressor(clusters, design.terms, quadrature, runner)
            .result({table->test, table->risk_threshold, clusters.size()}, design.points,
                    result.notes));
  }
  return result;
}

RelativeAccuracy compare_accuracy(const Evidence& evidence, const Rivals& rivals, int quadrature,
                                  const RunControl& control) {
  AccuracyOptions{quadrature}.validate();
  const std::vector<std::string> names = data::find_rivals(evidence, rivals.tests);
  RelativeAccuracy result;
  numeric::Runner runner(control);
  for (const StudyTable& first : evidence.tables) {
    for (const StudyTable& second : evidence.tables) {
      const bool same_threshold = first.risk_threshold == second.risk_threshold ||
                                  !first.risk_threshold || !second.risk_threshold;
      if (first.test == names[0] && second.test == names[1] && same_threshold)
        result.fits.push_back(analyses::covariates::compare_tables({&first, &second}, quadrature,
                                                                   runner, result.notes));
    }
  }
  if (result.fits.empty())
    throw InputError(text::option("compare") + ": the two tests have no threshold in common");
  return result;
}

}  // namespace metabenefit
