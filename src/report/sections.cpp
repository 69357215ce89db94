#include "report/words.hpp"

namespace metabenefit {

Document brief(const Results& results) {
  Document document;
  if (results.benefit) describe(*results.benefit, document);
  if (results.benefit) describe_where_useful(*results.benefit, document);
  if (results.accuracy) describe(*results.accuracy, document);
  if (results.tailor) describe_tailoring(results, document);
  describe(results.backtests, document);
  return document;
}

std::vector<Section> sections(const Results& results) {
  std::vector<Section> all;
  const auto open = [&](const char* topic, const char* title) -> Document& {
    return all.emplace_back(Section{topic, title}).blocks;
  };
  describe_answer(results, open("answer", "The answer"));
  if (results.benefit) describe(*results.benefit, open("benefit", "Net benefit"));
  if (results.benefit)
    describe_where_useful(*results.benefit, open("where", "Where does it help?"));
  if (results.tailor) describe_tailoring(results, open("tailor", "Tailored to your setting"));
  describe(results.backtests, open("backtest", "Back-test"));
  if (results.accuracy) describe(*results.accuracy, open("accuracy", "Accuracy"));
  open("risks", "Predicted risks");
  Document& priors = open("priors", "Does the prior matter?");
  if (results.benefit && results.other_prior)
    describe_other_prior(*results.benefit, *results.other_prior, priors);

  Document& notes = open("notes", "What was left out, and other notes");
  if (results.evidence.notes.empty())
    notes.emplace_back(Paragraph{"Every row of the data was read."});
  for (const std::string& note : results.notes()) notes.emplace_back(Paragraph{note});
  if (results.benefit) describe_diagnostics(*results.benefit, open("diagnostics", "Diagnostics"));
  describe_methods(results, open("methods", "Methods"));
  describe_provenance(results, open("provenance", "Reproducing this"));
  return all;
}

}  // namespace metabenefit
