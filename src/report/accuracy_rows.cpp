#include "analyses/benefit/curve.hpp"
#include "report/rows.hpp"

namespace metabenefit {
namespace {

void add_margin(const std::string& name, const Margin& margin, const RowWriter& rows) {
  rows.add(name, margin.rate);
  rows.in("new").add(name, margin.new_setting);
  rows.add("mu_" + name, margin.logit);
  rows.add("se_mu_" + name, margin.logit_error);
  rows.add("tau2_" + name, margin.variance);
  rows.add("i2_" + name, margin.i_squared);
}

void add_pooled(const PooledAccuracy& fit, const RowWriter& rows) {
  rows.add("studies", static_cast<double>(fit.table.studies.size()));
  rows.add("patients", static_cast<double>(fit.table.total().patients()));
  if (!fit.converged) return;
  add_margin("sensitivity", fit.sensitivity, rows);
  add_margin("specificity", fit.specificity, rows);
  rows.add("lr_positive", fit.lr_positive);
  rows.add("lr_negative", fit.lr_negative);
  rows.add("diagnostic_odds_ratio", fit.odds_ratio);
  rows.add("rho_sensitivity_specificity", fit.correlation);
  rows.add("cov_sensitivity_specificity", fit.covariance);
  rows.add("cov_mu", fit.estimate_covariance);
  rows.add("i2_bivariate", fit.i_squared);
  rows.add("log_likelihood", fit.log_likelihood);
  if (fit.funnel) {
    rows.add("deeks_slope", fit.funnel->slope);
    rows.add("deeks_p", fit.funnel->p);
  }
  if (!fit.hsroc) return;
  rows.add("hsroc_lambda", fit.hsroc->accuracy);
  rows.add("hsroc_theta", fit.hsroc->threshold);
  rows.add("hsroc_beta", fit.hsroc->shape);
  rows.add("hsroc_var_accuracy", fit.hsroc->accuracy_variance);
  rows.add("hsroc_var_threshold", fit.hsroc->threshold_variance);
}

void add_predictive(const Predictive& at, const RowWriter& rows) {
  rows.add("prevalence", at.prevalence);
  rows.add("ppv", at.ppv);
  rows.add("npv", at.npv);
  rows.add("tp_per_1000", at.tp);
  rows.add("fp_per_1000", at.fp);
  rows.add("fn_per_1000", at.fn);
  rows.add("tn_per_1000", at.tn);
}

void add_studies(const PooledAccuracy& fit, const RowWriter& rows) {
  for (std::size_t i = 0; i < fit.studies.size(); ++i) {
    const RowWriter study = rows.of_study(fit.table.studies[i].label);
    study.add("sensitivity", fit.studies[i].sensitivity);
    study.add("specificity", fit.studies[i].specificity);
  }
}

void add_against_region(const PooledAccuracy& fit, const Region& region, const RowWriter& rows) {
  if (!fit.converged) return;
  rows.add("in_region", region.side_of(fit.summary_point()) == Side::inside ? 1 : 0);
  for (const Predictive& at : fit.predictive) add_predictive(at, rows);
}

void add_decision(const Compatibility& study, const RowWriter& rows) {
  rows.add("in_region", study.side == Side::inside ? 1 : 0);
  rows.add("region_side", static_cast<int>(study.side));
  rows.add("constrained_sensitivity", study.nearest.sensitivity);
  rows.add("constrained_specificity", study.nearest.specificity);
  rows.add("compatibility_p", study.score);
  rows.add("included", study.included ? 1 : 0);
}

}  // namespace

void add_rows(const AccuracyResult& result, const RowWriter& rows) {
  for (const PooledAccuracy& fit : result.fits) {
    const RowWriter own = rows.of_table(fit.table);
    add_pooled(fit, own);
    for (const Predictive& at : fit.predictive)
      add_predictive(at, own.given(known_prevalence(at.prevalence)));
    add_studies(fit, own);
  }
}

void add_rows(const TailorResult& result, const RowWriter& rows, bool with_conventional) {
  const auto add_limits = [&](const char* name, const std::optional<Rate>& rate, Interval limits) {
    if (rate)
      rows.named_apart("")
          .given("tailored")
          .add(name, {rate->centre(), limits.lower, limits.upper});
  };
  add_limits("region_positive_rate", result.options.positive_rate, result.region.positive_rate);
  add_limits("region_prevalence", result.options.prevalence, result.region.prevalence);
  for (const TailoredTable& table : result.tables) {
    const PooledAccuracy& all = table.conventional;
    const RowWriter own = rows.of_table(all.table);
    const RowWriter tailored = own.given("tailored").named_apart("");
    if (with_conventional) {
      add_pooled(all, own);
      add_studies(all, own);
    }
    add_against_region(all, result.region, own);
    if (table.tailored) {
      add_pooled(*table.tailored, tailored);
      add_against_region(*table.tailored, result.region, tailored);
    } else {
      tailored.add("studies", static_cast<double>(table.kept()));
    }
    for (std::size_t i = 0; i < table.studies.size(); ++i) {
      add_decision(table.studies[i], tailored.of_study(all.table.studies[i].label));
    }
  }
}

}  // namespace metabenefit
