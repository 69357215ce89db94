#include "report/accuracy_words.hpp"

#include <fmt/format.h>

#include <cmath>

#include "analyses/benefit/formulas.hpp"
#include "report/phrases.hpp"
#include "text/text.hpp"

namespace metabenefit {
namespace {

Table summary_table(const PooledAccuracy& fit) {
  Table table{"", {"", "Summary (95% CI)", "New study (95% PI)"}};
  const std::vector<std::string> values = measures(fit);
  for (std::size_t i = 0; i < values.size(); ++i)
    table.rows.push_back({measure_names()[i], values[i], ""});
  table.rows[0][2] = percent_range(fit.sensitivity.new_setting);
  table.rows[1][2] = percent_range(fit.specificity.new_setting);
  return table;
}

Table predictive_table(const Predictive& at) {
  const std::int64_t tested = denominator_for(
      {at.tp.value / 1000, at.fp.value / 1000, at.fn.value / 1000, at.tn.value / 1000});
  const auto people = [&](const Estimate& per_thousand) {
    const Estimate x = rescaled(per_thousand, static_cast<double>(tested) / 1000);
    return with_interval(x, x.value < 10 ? 1 : 0);
  };
  return {fmt::format("Of {} tested where the prevalence is {}:", with_commas(tested),
                      percent(at.prevalence)),
          {"", "With the condition", "Without it", "Result is right"},
          {{"Positive", people(at.tp), people(at.fp), percent_with_interval(at.ppv)},
           {"Negative", people(at.fn), people(at.tn), percent_with_interval(at.npv)}}};
}

void describe_parameters(const PooledAccuracy& fit, Document& document) {
  const Margin& se = fit.sensitivity;
  const Margin& sp = fit.specificity;
  if (std::isnan(se.variance.value) && std::isnan(sp.variance.value)) return;
  document.emplace_back(
      Table{"On the logit scale, with the names that RevMan uses:",
            {"", "Sensitivity", "Specificity", "Between them"},
            {{"E(logit)", fixed(se.logit.value, 4), fixed(sp.logit.value, 4), ""},
             {"SE(E(logit))", fixed(se.logit_error, 4), fixed(sp.logit_error, 4),
              "Cov(Es) " + fixed(fit.estimate_covariance, 4)},
             {"Var(logit)", fixed(se.variance.value, 4), fixed(sp.variance.value, 4),
              fmt::format("Cov(logits) {}, Corr(logits) {}", fixed(fit.covariance, 4),
                          fixed(fit.correlation.value, 4))},
             {"I²", percent(se.i_squared), percent(sp.i_squared),
              "bivariate " + percent(fit.i_squared)}}});
  if (!fit.hsroc) return;
  const Hsroc& x = *fit.hsroc;
  document.emplace_back(Paragraph{
      fmt::format("HSROC: Lambda {}, Theta {}, beta {}, Var(accuracy) {}, Var(threshold) {}.",
                  fixed(x.accuracy, 4), fixed(x.threshold, 4), fixed(x.shape, 4),
                  fixed(x.accuracy_variance, 4), fixed(x.threshold_variance, 4))});
}

}  // namespace

const std::vector<std::string>& measure_names() {
  static const std::vector<std::string> kNames{
      "Sensitivity", "Specificity", "Positive likelihood ratio", "Negative likelihood ratio",
      "Diagnostic odds ratio"};
  return kNames;
}

std::vector<std::string> measures(const PooledAccuracy& fit) {
  return {percent_with_interval(fit.sensitivity.rate), percent_with_interval(fit.specificity.rate),
          ratio_with_interval(fit.lr_positive), ratio_with_interval(fit.lr_negative),
          ratio_with_interval(fit.odds_ratio)};
}

void describe_remarks(const PooledAccuracy& fit, const std::string& subject, Document& document) {
  if (!fit.converged) {
    document.emplace_back(Paragraph{subject + failure_sentence(fit)});
  } else if (!fit.remarks.empty()) {
    document.emplace_back(Paragraph{fmt::format("{}{}", subject, fmt::join(fit.remarks, " "))});
  }
}

void describe(const AccuracyResult& result, Document& document) {
  for (const PooledAccuracy& fit : result.fits) {
    document.emplace_back(
        Heading{fmt::format("Accuracy{}: {}", of_table(fit.table), data_phrase(fit.table))});
    if (fit.converged) document.emplace_back(summary_table(fit));
    describe_remarks(fit, "", document);
    for (const Predictive& at : fit.predictive) document.emplace_back(predictive_table(at));
    describe_parameters(fit, document);
    if (!fit.funnel) continue;
    document.emplace_back(Paragraph{
        fmt::format("Deeks' test for funnel-plot asymmetry: p {}{}.", p_phrase(fit.funnel->p),
                    fit.funnel->points.size() < 10 ? ", with little power under 10 studies" : "")});
  }
}

}  // namespace metabenefit
