#include "analyses/accuracy/words.hpp"

#include <fmt/format.h>

#include <cmath>

#include "analyses/accuracy/finding.hpp"
#include "analyses/benefit/formulas.hpp"
#include "analyses/common/phrases.hpp"
#include "metabenefit/benefit.hpp"
#include "text/join.hpp"
#include "text/option.hpp"
#include "text/text.hpp"

namespace metabenefit::analyses::accuracy {

using text::fixed;
using text::percent;
using text::percent_with_interval;

namespace {

constexpr std::string_view kChu =
    "Chu H, Cole SR. Bivariate meta-analysis of sensitivity and specificity with sparse data: a "
    "generalized linear mixed model approach. J Clin Epidemiol 2006;59:1331-1332.";

constexpr std::string_view kZhou =
    "Zhou Y, Dendukuri N. Statistics for quantifying heterogeneity in univariate and bivariate "
    "meta-analyses of binary data: the case of meta-analyses of diagnostic accuracy. Stat Med "
    "2014;33:2701-2717.";

Table summary_table(const PooledAccuracy& fit) {
  Table table{"", {"", "Summary (95% CI)", "New study (95% PI)"}};
  table.title = "Accuracy" + common::of_table(fit.table) + " by maximum likelihood";
  const std::vector<std::string> values = measures(fit);
  for (std::size_t i = 0; i < values.size(); ++i)
    table.rows.push_back({measure_names()[i], values[i], ""});
  table.rows[0][2] = text::percent_range(fit.sensitivity.new_setting);
  table.rows[1][2] = text::percent_range(fit.specificity.new_setting);
  return table;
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

void describe_fit(const PooledAccuracy& fit, Document& document) {
  document.emplace_back(Heading{
      fmt::format("Accuracy{}: {}", common::of_table(fit.table), common::data_phrase(fit.table))});
  if (fit.converged) document.emplace_back(summary_table(fit));
  describe_remarks(fit, "", document);
  for (const Predictive& at : fit.predictive) document.emplace_back(predictive_table(at));
  describe_parameters(fit, document);
  if (!fit.funnel) return;
  document.emplace_back(Paragraph{
      fmt::format("Deeks' test for funnel-plot asymmetry: p {}{}.", text::p_phrase(fit.funnel->p),
                  fit.funnel->points.size() < 10 ? ", with little power under 10 studies" : "")});
}

bool has_net_benefit(const output::document::Outline& outline) {
  return outline.results().find<BenefitResult>() != nullptr;
}

}  // namespace

Table predictive_table(const Predictive& at) {
  const std::int64_t tested = text::denominator_for(
      {at.tp.value / 1000, at.fp.value / 1000, at.fn.value / 1000, at.tn.value / 1000});
  const auto people = [&](const Estimate& per_thousand) {
    const Estimate x = benefit::rescaled(per_thousand, static_cast<double>(tested) / 1000);
    return text::with_interval(x, x.value < 10 ? 1 : 0);
  };
  return {fmt::format("Of {} tested where the prevalence is {}:", text::with_commas(tested),
                      percent(at.prevalence)),
          {"", "With the condition", "Without it", "Result is right"},
          {{"Positive", people(at.tp), people(at.fp), percent_with_interval(at.ppv)},
           {"Negative", people(at.fn), people(at.tn), percent_with_interval(at.npv)}}};
}

const std::vector<std::string>& measure_names() {
  static const std::vector<std::string> kNames{
      "Sensitivity", "Specificity", "Positive likelihood ratio", "Negative likelihood ratio",
      "Diagnostic odds ratio"};
  return kNames;
}

std::vector<std::string> measures(const PooledAccuracy& fit) {
  return {percent_with_interval(fit.sensitivity.rate), percent_with_interval(fit.specificity.rate),
          text::ratio_with_interval(fit.lr_positive), text::ratio_with_interval(fit.lr_negative),
          text::ratio_with_interval(fit.odds_ratio)};
}

std::string failure_sentence(const StudyTable& table) {
  return fmt::format(
      "No estimate: the likelihood{} has no clear maximum. Check the counts, or try {}.",
      common::of_table(table), text::option("quadrature", "7"));
}

void describe_remarks(const PooledAccuracy& fit, const std::string& subject, Document& document) {
  if (!fit.converged) {
    document.emplace_back(Paragraph{subject + failure_sentence(fit.table)});
  } else if (!fit.remarks.empty()) {
    document.emplace_back(Paragraph{fmt::format("{}{}", subject, fmt::join(fit.remarks, " "))});
  }
}

void describe_as_answer(const PooledAccuracy& fit, std::string_view which,
                        output::document::Outline& outline) {
  if (!fit.converged || has_net_benefit(outline)) return;
  outline[output::document::kAnswer].emplace_back(Paragraph{fmt::format(
      "In {}{}, the test{} is positive in {} of patients with the "
      "condition, and negative in {} of those without.",
      text::counted(fit.table.studies.size(), "study", "studies"), which,
      fit.table.test.empty() || fit.table.test.starts_with('[')
          ? common::of_test(fit.table.test)
          : " " + text::in_quotes(fit.table.test),
      percent_with_interval(fit.sensitivity.rate), percent_with_interval(fit.specificity.rate))});
}

void describe_bivariate_method(int points, output::document::Methods& methods) {
  methods.add(fmt::format(
      "Sensitivity and specificity were pooled with the bivariate binomial-normal model {}, by "
      "maximum likelihood with {} and no continuity correction; a simpler model is named wherever "
      "one was needed.",
      methods.cite(kChu),
      points == 1 ? "the Laplace approximation"
                  : fmt::format("{}-point adaptive quadrature", points)));
  methods.add(
      fmt::format("Heterogeneity was described by prediction intervals and the bivariate I² {}.",
                  methods.cite(kZhou)));
}

void describe_funnel_method(const PooledAccuracy& fit, output::document::Methods& methods) {
  constexpr std::string_view kDeeks =
      "Deeks JJ, Macaskill P, Irwig L. The performance of tests of publication bias and other "
      "sample size effects in systematic reviews of diagnostic test accuracy was assessed. J Clin "
      "Epidemiol 2005;58:882-893.";
  if (fit.funnel)
    methods.add("Funnel-plot asymmetry was examined by Deeks' test " + methods.cite(kDeeks) + ".");
}

void AccuracyFinding::describe(output::document::Outline& outline) const {
  if (has_net_benefit(outline)) {
    outline[kAccuracyTopic].emplace_back(Paragraph{
        "These are the maximum-likelihood estimates of the bivariate model, as reviews usually "
        "report them. Those beside net benefit differ: they are posterior means of a model that "
        "also has prevalence, allows for doubt about how much studies vary, and corrects for any "
        "case-control studies. The verdict uses those."});
  } else if (has_twin_) {
    for (const std::string& omission : outline.results().omissions)
      outline[output::document::kAnswer].emplace_back(Paragraph{omission});
  }
  for (const PooledAccuracy& fit : result().fits) {
    describe_as_answer(fit, "", outline);
    describe_fit(fit, outline[kAccuracyTopic]);
  }
  outline.open(common::kHeterogeneity);
}

void AccuracyFinding::describe_methods(output::document::Methods& methods) const {
  describe_bivariate_method(result().options.quadrature, methods);
  for (const PooledAccuracy& fit : result().fits) describe_funnel_method(fit, methods);
  for (const Arrangement& arrangement : arrangements_) describe_group_method(arrangement, methods);
}

std::vector<std::string> AccuracyFinding::failures() const {
  std::vector<std::string> all;
  for (const PooledAccuracy& fit : result().fits) {
    if (!fit.converged) all.push_back(failure_sentence(fit.table));
  }
  return all;
}

}  // namespace metabenefit::analyses::accuracy
