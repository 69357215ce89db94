#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "numeric/special.hpp"
#include "report/phrases.hpp"
#include "report/rows.hpp"
#include "report/words.hpp"
#include "text/text.hpp"

namespace metabenefit {
namespace {

std::string test_sentence(const LikelihoodRatioTest& test, std::string_view against) {
  return fmt::format("Likelihood-ratio test against {}: χ² = {} on {} degrees of freedom, p {}.",
                     against, fixed(test.chi_square, 2), test.df, p_phrase(test.p));
}

Table predictions_table(const AccuracyRegression& fit) {
  Table table{"", {"", "Sensitivity (95% CI)", "Specificity (95% CI)"}};
  for (const PredictedAccuracy& x : fit.predictions)
    table.rows.push_back(
        {x.setting, percent_with_interval(x.sensitivity), percent_with_interval(x.specificity)});
  if (fit.relative)
    table.rows.push_back(
        {"Ratio", with_interval((*fit.relative)[0], 3), with_interval((*fit.relative)[1], 3)});
  return table;
}

}  // namespace

void describe(const CovariateEffects& covariates, Document& document) {
  Table table{fmt::format("Covariates{} in {}: odds ratios with 95% intervals, per unit or against "
                          "the first level.",
                          of_table({covariates.test, covariates.threshold}),
                          counted(covariates.studies, "study", "studies")),
              {""}};
  const std::size_t terms = covariates.effects.size() / covariates.explained.size();
  table.rows.resize(terms + 1, {"Variance explained"});
  for (std::size_t i = 0; i < covariates.effects.size(); ++i) {
    const Effect& effect = covariates.effects[i];
    table.rows[i % terms][0] = effect.term;
    table.rows[i % terms].push_back(
        with_interval(mapped(effect.change, [](double x) { return std::exp(x); }),
                      std::abs(effect.change.value) < 0.1 ? 3 : 2));
  }
  for (const auto& [logit, share] : covariates.explained) {
    table.header.push_back("On " + std::string(logit));
    table.rows.back().push_back(std::isnan(share) ? "-" : fixed(100 * share, 0) + "%");
  }
  document.emplace_back(std::move(table));
}

void describe(const AccuracyRegressions& result, Document& document) {
  for (const AccuracyRegression& fit : result.fits) {
    const CovariateEffects& about = fit.covariates;
    if (!fit.converged) {
      document.emplace_back(
          Paragraph{failure_sentence(PooledAccuracy{{about.test, about.threshold}})});
      continue;
    }
    if (fit.relative) {
      document.emplace_back(
          Heading{fmt::format("Relative accuracy{}: {}", of_table({about.test, about.threshold}),
                              counted(about.studies, "study", "studies"))});
    } else {
      describe(about, document);
    }
    document.emplace_back(predictions_table(fit));
    if (std::isnan(fit.test.p)) continue;
    document.emplace_back(
        Paragraph{test_sentence(fit.test, fit.relative ? "equal accuracy" : "no covariates")});
  }
}

void describe(const Influence& influence, Document& document) {
  constexpr std::size_t kShown = 5;
  const bool of_benefit = !std::isnan(influence.all.p_useful.value);
  Table table{
      fmt::format("The studies that move the results{}{} most when left out:",
                  of_table({influence.test, influence.threshold}),
                  of_benefit && influence.where.empty() ? ", with nothing known of the setting,"
                                                        : influence.where),
      {"Without", "Sensitivity", "Specificity"}};
  if (of_benefit) table.header.insert(table.header.end(), {"Net benefit", "P(useful)"});
  const auto add = [&](const std::string& label, const LeftOut& x) {
    table.rows.push_back({label, percent(x.sensitivity.value), percent(x.specificity.value)});
    if (!of_benefit) return;
    table.rows.back().push_back(
        fixed(x.net_benefit.value, benefit_decimals(influence.all.net_benefit.upper) + 1));
    table.rows.back().push_back(std::isnan(x.p_useful.value) ? "-" : chance(x.p_useful.value));
  };
  add("(none)", influence.all);
  std::vector<std::string> decisive;
  for (std::size_t i = 0; i < influence.studies.size(); ++i) {
    const LeftOut& study = influence.studies[i];
    if (i < kShown) add(study.label, study);
    if (study.changes_verdict) decisive.push_back(in_quotes(study.label));
  }
  document.emplace_back(std::move(table));
  if (!of_benefit) return;
  document.emplace_back(Paragraph{
      decisive.empty() ? "No single study changes the verdict there."
                       : fmt::format("The verdict there changes without {}{}.",
                                     decisive.size() > 1 ? "any one of " : "", listed(decisive))});
}

void add_rows(const CovariateEffects& covariates, const RowWriter& rows) {
  const RowWriter own = rows.of_test(covariates.test).at(covariates.threshold.value_or(kMissing));
  for (const Effect& effect : covariates.effects)
    own.given(effect.term).add(fmt::format("effect_{}", effect.logit), effect.change);
  for (const auto& [logit, share] : covariates.explained)
    own.add(fmt::format("variance_explained_{}", logit), share);
}

void add_rows(const AccuracyRegressions& result, const RowWriter& rows) {
  for (const AccuracyRegression& fit : result.fits) {
    if (!fit.converged) continue;
    const CovariateEffects& about = fit.covariates;
    const RowWriter own = rows.of_test(about.test).at(about.threshold.value_or(kMissing));
    add_rows(about, rows);
    if (fit.two_levels && !fit.relative) own.add("studies", static_cast<double>(about.studies));
    own.add("lrt_chi_square", fit.test.chi_square);
    own.add("lrt_df", fit.test.df > 0 ? fit.test.df : kMissing);
    own.add("lrt_p", fit.test.p);
    if (fit.relative) {
      own.add("relative_sensitivity", (*fit.relative)[0]);
      own.add("relative_specificity", (*fit.relative)[1]);
    }
    for (const PredictedAccuracy& x : fit.predictions) {
      const std::string name = with_group(about.test, fit.relative ? x.setting : "at " + x.setting);
      own.of_test(name).add("sensitivity", x.sensitivity);
      own.of_test(name).add("specificity", x.specificity);
    }
  }
}

void add_rows(const Influence& influence, const RowWriter& rows) {
  for (const LeftOut& x : influence.studies) {
    const RowWriter own = rows.of_test(influence.test)
                              .at(influence.threshold.value_or(kMissing))
                              .of_study(x.label)
                              .given("left out");
    own.add("sensitivity", x.sensitivity);
    own.add("specificity", x.specificity);
    own.add("net_benefit", x.net_benefit);
    own.add("p_useful", x.p_useful);
    if (!std::isnan(x.p_useful.value)) own.add("changes_verdict", x.changes_verdict ? 1 : 0);
  }
}

}  // namespace metabenefit
