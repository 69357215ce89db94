#include "analyses/benefit/curve.hpp"
#include "report/words.hpp"

namespace metabenefit {
namespace {

Document& open(std::vector<Section>& all, const char* topic, const char* title) {
  return all.emplace_back(Section{topic, title}).blocks;
}

void describe_covariates(const Results& results, Document& document) {
  if (results.accuracy_regression) describe(*results.accuracy_regression, document);
  if (!results.benefit_regression) return;
  const std::vector<CovariateEffects>& fits = results.benefit_regression->covariates;
  std::vector<double> thresholds;
  for (const CovariateEffects& fit : fits) thresholds.push_back(fit.threshold.value_or(0.1));
  for (const std::size_t i : landmark_places(thresholds, false)) describe(fits[i], document);
  describe(results.benefit_regression->predictions, document);
}

void add_analyses(const Results& results, std::vector<Section>& all) {
  if (results.benefit) {
    describe(*results.benefit, open(all, "benefit", "Net benefit"));
    describe_where_useful(*results.benefit, open(all, "where", "Where does it help?"));
  }
  if (results.tailor) describe_tailoring(results, open(all, "tailor", "Tailored to your setting"));
  describe(results.backtests, open(all, "backtest", "Back-test"));
  Document& accuracy = open(all, "accuracy", "Accuracy");
  if (results.accuracy && results.benefit) {
    accuracy.emplace_back(Paragraph{
        "These are the maximum-likelihood estimates of the bivariate model, as reviews usually "
        "report them. Those beside net benefit differ: they are posterior means of a model that "
        "also has prevalence, allows for doubt about how much studies vary, and corrects for any "
        "case-control studies. The verdict uses those."});
  }
  if (results.accuracy) describe(*results.accuracy, accuracy);
  Document& rivals = open(all, "compare", "Head to head");
  if (results.comparison) describe(*results.comparison, rivals);
  if (results.relative_accuracy) describe(*results.relative_accuracy, rivals);
  Document& validation = open(all, "validate", "Discrimination and calibration");
  if (results.validation) describe(*results.validation, validation);
  Document& heterogeneity = open(all, "heterogeneity", "Why studies differ");
  describe_covariates(results, heterogeneity);
  for (const Influence& influence : results.influence) describe(influence, heterogeneity);
}

}  // namespace

Document brief(const Results& results) {
  std::vector<Section> all;
  if (results.command == "report") describe_answer(results, open(all, "answer", "The answer"));
  add_analyses(results, all);
  Document document;
  for (const Section& section : all)
    document.insert(document.end(), section.blocks.begin(), section.blocks.end());
  return document;
}

std::vector<Section> sections(const Results& results) {
  std::vector<Section> all;
  describe_answer(results, open(all, "answer", "The answer"));
  add_analyses(results, all);
  Document& priors = open(all, "priors", "Does the prior matter?");
  if (results.benefit && results.other_prior)
    describe_other_prior(*results.benefit, *results.other_prior, priors);

  Document& notes = open(all, "notes", "What was left out, and other notes");
  if (results.evidence.notes.empty())
    notes.emplace_back(Paragraph{"Every row of the data was read."});
  for (const std::string& note : results.notes()) notes.emplace_back(Paragraph{note});
  describe_diagnostics(sampled_fits(results), open(all, "diagnostics", "Diagnostics"));
  describe_methods(results, open(all, "methods", "Methods"));
  describe_provenance(results, open(all, "provenance", "Reproducing this"));
  return all;
}

}  // namespace metabenefit
