#include <fmt/format.h>

#include "analyses/benefit/trivariate.hpp"
#include "analyses/benefit/words.hpp"
#include "analyses/compare/finding.hpp"

namespace metabenefit::analyses::compare {

using output::document::Methods;

namespace {

constexpr std::string_view kNyaga =
    "Nyaga VN, Aerts M, Arbyn M. ANOVA model for network meta-analysis of diagnostic test accuracy "
    "data. Stat Methods Med Res 2018;27:1766-1784.";

std::string shared_prior_sentence(const Prior& prior) {
  if (prior.wishart)
    return "The shared effects' covariance matrix had an inverse Wishart prior with scale 0.1 and "
           "the fewest degrees of freedom.";
  return fmt::format(
      "{}he shared effects had the weakly informative priors of the single-test model.",
      prior.entries.empty()
          ? "T"
          : "Apart from the priors in the prior file, which held for every test, t");
}

std::string network_methods(const Comparison& comparison, Methods& methods) {
  const std::string nyaga = methods.cite(kNyaga);
  return fmt::format(
      "The tests were compared by Bayesian arm-based network meta-analysis {}{}, extended by "
      "prevalence so that net benefit follows {}. Each study had shared random effects on the "
      "logits of prevalence, sensitivity and specificity, from which each of its tests departed by "
      "a bivariate random effect; likelihoods were binomial, and a study's prevalence counted "
      "once, from its largest row. Each test's mean logits had normal priors (SD 2.5). The "
      "departures' standard deviations were half-normal (SD 1), times a lognormal factor (SD 0.4) "
      "for each test, and their correlation uniform. {} {}We report each test's probability of "
      "having the highest net benefit in a new setting, among all tests, treating all and treating "
      "none. {}",
      nyaga, comparison.direct ? " of the studies that ran at least two of them" : "",
      benefit::cite_model(methods), shared_prior_sentence(comparison.options.prior),
      benefit::variant_sentences(comparison.options, comparison.case_control_effect,
                                 !benefit::gives_prevalence(comparison.settings)),
      benefit::sampling_sentence(comparison.fits[0].diagnostics, methods));
}

std::string paired_methods(const Comparison& comparison, Methods& methods) {
  const std::string model = benefit::cite_model(methods);
  return fmt::format(
      "The models were compared on the same patients, at each threshold. Each model's own net "
      "benefit came from a Bayesian trivariate random-effects meta-analysis {}. {} {}{} The "
      "difference between two models in a centre was the share of patients on whom they disagreed "
      "(binomial, with a normal logit between centres) times the mean gain per such patient "
      "(normal between centres about a line in that logit, with a pooled variance within them). "
      "The standard deviations "
      "between centres had half-t priors with 4 degrees of freedom, and were integrated out by "
      "quadrature. Differences in sensitivity and specificity were split likewise, into how often "
      "and in which direction the models disagreed, and regressed on the logit of prevalence. A "
      "model's chance of beating treating all and treating none in a new centre came from the "
      "event rates among its negatives and its positives, each logit-normal between centres and "
      "regressed on the logit of its positive rate. {}A Gaussian copula with the observed "
      "correlations of the policies' net benefits joined these results into each model's "
      "probability of being the best in a new centre, among all models, treating all and treating "
      "none.",
      model, benefit::prior_sentence(comparison.options.prior),
      benefit::variant_sentences(comparison.options, false, false),
      benefit::sampling_sentence(comparison.fits[0].diagnostics, methods),
      comparison.options.prevalences.empty() && !comparison.options.by_prevalence
          ? ""
          : "For a known prevalence, centres with both outcomes were reweighted to it, and share "
            "and "
            "gain were regressed on the logit of their own; the chance of being useful there came "
            "from the trivariate model. ");
}

}  // namespace

void ComparisonFinding::describe_methods(Methods& methods) const {
  const Comparison& comparison = result();
  methods.add(comparison.paired ? paired_methods(comparison, methods)
                                : network_methods(comparison, methods));
  if (!comparison.head_to_head.empty()) {
    methods.add(
        "Each pair of tests was also fitted on the studies that ran both, and its differences in "
        "logit sensitivity and logit specificity were held against the network's by a Hausman "
        "test, with Bonferroni's adjustment.");
  }
  if (!comparison.options.local.empty()) benefit::describe_local_method(methods);
}

void ComparisonRegressionFinding::describe_methods(Methods& methods) const {
  methods.add(
      "In the network, study characteristics acted on prevalence and on each test's sensitivity "
      "and specificity, with slopes that were normal (SD 1) around a common one.");
}

}  // namespace metabenefit::analyses::compare
