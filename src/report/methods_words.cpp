#include <fmt/format.h>

#include <algorithm>

#include "analyses/benefit/trivariate.hpp"
#include "report/phrases.hpp"
#include "report/words.hpp"

namespace metabenefit {
namespace {

/// Numbers references in the order of their first use.
class Citations {
 public:
  std::string operator()(std::string_view reference) {
    auto found = std::find(used_.begin(), used_.end(), reference);
    if (found == used_.end()) found = used_.insert(found, reference);
    return fmt::format("[{}]", found - used_.begin() + 1);
  }

  void list(Document& document) const {
    for (std::size_t i = 0; i < used_.size(); ++i)
      document.emplace_back(Paragraph{fmt::format("[{}] {}", i + 1, used_[i])});
  }

 private:
  std::vector<std::string_view> used_;
};

constexpr std::string_view kWynants =
    "Wynants L, Riley RD, Timmerman D, Van Calster B. Random-effects meta-analysis of the clinical "
    "utility of tests and prediction models. Stat Med 2018;37:2034-2052.";
constexpr std::string_view kVehtari =
    "Vehtari A, Gelman A, Simpson D, Carpenter B, Bürkner PC. Rank-normalization, folding, and "
    "localization: an improved R-hat for assessing convergence of MCMC. Bayesian Anal "
    "2021;16:667-718.";
constexpr std::string_view kChu =
    "Chu H, Cole SR. Bivariate meta-analysis of sensitivity and specificity with sparse data: a "
    "generalized linear mixed model approach. J Clin Epidemiol 2006;59:1331-1332.";
constexpr std::string_view kZhou =
    "Zhou Y, Dendukuri N. Statistics for quantifying heterogeneity in univariate and bivariate "
    "meta-analyses of binary data: the case of meta-analyses of diagnostic accuracy. Stat Med "
    "2014;33:2701-2717.";
constexpr std::string_view kWillis =
    "Willis BH, Hyde CJ. What is the test's accuracy in my practice population? Tailored "
    "meta-analysis provides a plausible estimate. J Clin Epidemiol 2015;68:847-854.";

std::string prior_sentence(const Prior& prior) {
  if (prior.wishart) {
    return "Means had normal priors of variance 1000, and the covariance matrix an inverse Wishart "
           "prior with scale 0.1 and the fewest degrees of freedom.";
  }
  return std::string(prior.entries.empty() ? "Priors were"
                                           : "Apart from those in the prior file, priors were") +
         " weakly informative: normal with variance 1000 for the intercepts, half-normal (SD 2) "
         "for the variances, uniform from -0.99 to 0.99 for the correlation of prevalence with "
         "sensitivity, and normal (mean -0.2, SD 0.5) for Fisher's z of the two correlations with "
         "specificity.";
}

std::string benefit_methods(const BenefitResult& result, Citations& cite) {
  std::string text = fmt::format(
      "Net benefit was estimated by Bayesian trivariate random-effects meta-analysis of "
      "prevalence, sensitivity and specificity, with exact binomial likelihoods {}. {} ",
      cite(kWynants), prior_sentence(result.options.prior));
  if (result.options.form == Form::predictive) {
    text +=
        "The model was written in the positive rate and the two predictive values, which take the "
        "places of prevalence, sensitivity and specificity in these priors. ";
  }
  const auto some_model = [&](bool Model::*feature) {
    return std::any_of(result.fits.begin(), result.fits.end(), [&](const BenefitFit& fit) {
      return !fit.table.risk_threshold && model_of(fit, result.options).*feature;
    });
  };
  if (some_model(&Model::case_control_effect)) {
    text +=
        "Case-control studies did not inform prevalence, and their design had an effect on logit "
        "sensitivity and logit specificity (normal prior, SD 1); results are for cohorts. ";
  }
  if (some_model(&Model::lacks_prevalence)) {
    text +=
        "Where no study gave a prevalence, sensitivity and specificity were modelled alone and "
        "combined with the stated prevalence. ";
  }
  if (!result.options.harms.empty())
    text += "The stated harm of testing was subtracted from the net benefit. ";
  if (result.options.heavy_tails)
    text += "The logits followed a t distribution with 4 degrees of freedom between settings. ";
  if (result.fits[0].table.risk_threshold) text += "The model was fitted at each risk threshold. ";
  return text +
         fmt::format(
             "We report posterior means with 95% credible and prediction intervals, and the "
             "probability that the test has a higher net benefit in a new setting than both "
             "treating all and treating none. {} Hamiltonian Monte Carlo chains were run, and "
             "convergence was judged by rank-normalised R-hat and effective sample sizes {}.",
             result.fits[0].diagnostics.chains, cite(kVehtari));
}

std::string accuracy_methods(int points, Citations& cite) {
  std::string text = fmt::format(
      "Sensitivity and specificity were pooled with the bivariate binomial-normal model {}, by "
      "maximum likelihood with {} and no continuity correction; a simpler model is named wherever "
      "one was needed.",
      cite(kChu),
      points == 1 ? "the Laplace approximation"
                  : fmt::format("{}-point adaptive quadrature", points));
  return text + fmt::format(
                    " Heterogeneity was described by prediction intervals and the bivariate I² {}, "
                    "and funnel-plot asymmetry by Deeks' test.",
                    cite(kZhou));
}

std::string tailor_methods(const TailorOptions& options, Citations& cite) {
  const bool counts =
      options.positive_rate->is_counts() || (options.prevalence && options.prevalence->is_counts());
  const std::string intervals =
      fmt::format(", with counts turned into {:g}% {} intervals{}", 100 * options.level,
                  options.method == IntervalMethod::wilson ? "Wilson" : "Clopper-Pearson",
                  options.bonferroni ? " (Bonferroni-corrected)" : "");
  return fmt::format(
      "For the tailored meta-analysis {}, an applicable region of ROC space was derived from the "
      "local test-positive rate{}{}. Studies whose compatibility with that region was below {} "
      "were excluded.",
      cite(kWillis), options.prevalence ? " and prevalence" : "", counts ? intervals : "",
      options.exclusion);
}

std::string for_shell(const std::string& word) {
  constexpr std::string_view kPlain =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-.,:/%=";
  if (!word.empty() && word.find_first_not_of(kPlain) == std::string::npos) return word;
  std::string quoted = "'";
  for (const char c : word) quoted += c == '\'' ? std::string(R"('\'')") : std::string(1, c);
  return quoted + "'";
}

}  // namespace

void describe_methods(const Results& results, Document& document) {
  Citations cite;
  std::vector<std::string> parts;
  if (results.benefit) parts.push_back(benefit_methods(*results.benefit, cite));
  if (results.accuracy || results.tailor) {
    parts.push_back(accuracy_methods(results.accuracy ? results.accuracy->options.quadrature
                                                      : results.tailor->options.quadrature,
                                     cite));
  }
  if (results.tailor) parts.push_back(tailor_methods(results.tailor->options, cite));
  if (results.local || (results.benefit && !results.benefit->options.local.empty())) {
    parts.push_back(
        fmt::format("The local estimate treated our setting as one more study of the trivariate "
                    "model {}, of which only the stated counts or ranges were seen; this extension "
                    "is the software's own and is not in the cited papers.",
                    cite(kWynants)));
  }
  if (results.comparison) {
    parts.push_back(fmt::format(
        "The two tests' net benefits {} were compared in one Bayesian random-effects model with a "
        "common prevalence{}.",
        cite(kWynants),
        results.comparison->paired ? ", which kept the pairing of results within patients" : ""));
  }
  if (results.relative_accuracy) {
    parts.emplace_back(
        "Accuracy was compared by adding the test as a covariate, with bivariate random effects "
        "for each study and for each test within it. For J studies, the likelihood-ratio statistic "
        "was multiplied by (J-2)/J, and intervals used t with J-2 degrees of freedom.");
  }
  if (results.accuracy_regression || results.benefit_regression) {
    parts.emplace_back(
        "Study characteristics entered the models as covariates on each logit, with common "
        "between-study variances.");
  }
  if (results.accuracy_regression) {
    parts.push_back(fmt::format(
        "By maximum likelihood, for J studies and q effects, the likelihood-ratio statistic was "
        "multiplied by (J-1-q)/J, and intervals used t with J-1-q degrees of freedom.{}",
        results.accuracy_regression->fits[0].two_levels
            ? " Rows of the same study shared one random effect, and each had another of its own."
            : ""));
  }
  if (results.validation) {
    parts.emplace_back(
        "Every centre was included. The calibration intercept and slope came from one-stage "
        "random-effects logistic regressions on the logit of risk, and the O:E ratio from the "
        "intercept. Each centre's c-statistic entered a binomial-normal model with the size that "
        "Newcombe's variance gives at the pooled value. Means had vague priors, and between-centre "
        "standard deviations half-normal priors (scale 0.5); we report posterior medians with 95% "
        "credible and prediction intervals. The gain from recalibrating the intercept was "
        "estimated by ten-fold cross-validation within centres.");
  }
  if (!results.influence.empty())
    parts.emplace_back("Influence was examined by leaving out each study in turn.");
  parts.push_back(fmt::format("Analyses used metabenefit {}.", version()));
  document.emplace_back(Paragraph{fmt::format("{}", fmt::join(parts, " "))});
  cite.list(document);
}

std::string command_line(const Results& results) {
  std::string line = "metabenefit " + results.command;
  for (const Source& source : results.sources) {
    if (!source.is_prior) line += " " + for_shell(source.name);
  }
  for (const Argument& argument : results.arguments) {
    line +=
        " --" + argument.name +
        (argument.value == "true" && argument.name != "event" ? ""
                                                              : " " + for_shell(argument.value));
  }
  return results.command == "report" ? line + " -o report.html" : line;
}

void describe_provenance(const Results& results, Document& document) {
  Table table{
      "The same build gives the same numbers on the same kind of processor; elsewhere they differ "
      "by Monte Carlo error.",
      {"What", "Value"},
      {{"Version", fmt::format("metabenefit {} ({})", version(), vector_target())},
       {"Command", command_line(results)}}};
  for (const Source& source : results.sources) table.rows.push_back({source.name, source.checksum});
  document.emplace_back(std::move(table));
}

}  // namespace metabenefit
