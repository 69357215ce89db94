#include <fmt/format.h>

#include <algorithm>

#include "analyses/accuracy/words.hpp"
#include "analyses/benefit/finding.hpp"
#include "analyses/benefit/words.hpp"
#include "analyses/common/phrases.hpp"
#include "analyses/common/sampled.hpp"
#include "analyses/covariates/finding.hpp"
#include "analyses/reference/finding.hpp"
#include "text/join.hpp"
#include "text/text.hpp"

namespace metabenefit::analyses::reference {
namespace {

// Both sides fitted the same tables in the same order.
Table accuracy_table(const BenefitResult& corrected, const BenefitResult& perfect,
                     std::size_t place) {
  const std::vector<Outlook>& twin = perfect.fits.at(place).outlooks;
  return rates_side_by_side(corrected.fits[place].outlooks[0],
                            twin.empty() ? nullptr : twin.data());
}

void add_ratios(const benefit::Ratios& corrected, const benefit::Ratios& perfect, Table& table) {
  std::size_t name = 2;
  for (Estimate benefit::Ratios::*ratio :
       {&benefit::Ratios::lr_positive, &benefit::Ratios::lr_negative,
        &benefit::Ratios::odds_ratio}) {
    table.rows.push_back({accuracy::measure_names()[name++],
                          text::ratio_with_interval(corrected.*ratio),
                          text::ratio_with_interval(perfect.*ratio)});
  }
}

std::string accuracy_answer(const BenefitFit& fit) {
  const Performance& x = fit.outlooks[0].summary;
  return fmt::format(
      "Allowing for what you stated of the reference standard, the sensitivity{} is {}, and the "
      "specificity {}. {}",
      common::of_table(fit.table), text::percent_with_interval(x.sensitivity),
      text::percent_with_interval(x.specificity), fmt::join(strains(fit), " "));
}

}  // namespace

void TrueAccuracyFinding::describe(output::document::Outline& outline) const {
  const auto& [corrected, perfect] = result();
  // Maximum likelihood has answered already, for a perfect reference.
  Document& answer = outline[output::document::kAnswer] = {};
  Document& document = outline[kReferenceTopic];
  for (std::size_t i = 0; i < corrected.fitted.fits.size(); ++i) {
    const BenefitFit& fit = corrected.fitted.fits[i];
    document.emplace_back(
        Heading{fmt::format("True accuracy{}: {}", common::of_table(fit.table),
                            benefit::data_phrase(fit.table, corrected.fitted.options))});
    if (!fit.outlooks.empty()) {
      answer.emplace_back(Paragraph{accuracy_answer(fit)});
      Table table = accuracy_table(corrected.fitted, perfect.fitted, i);
      table.caption.insert(0, "Posterior means with 95% credible and prediction intervals. ");
      add_ratios(corrected.ratios[i], perfect.ratios[i], table);
      document.emplace_back(std::move(table));
      for (const Predictive& at : corrected.ratios[i].predictive)
        document.emplace_back(accuracy::predictive_table(at));
      describe_stated(fit, document);
    }
    common::describe_convergence({benefit::sampled(fit)}, document);
  }
  for (const CovariateEffects& effects : corrected.regression.covariates)
    covariates::describe_effects(effects, document);
  const BenefitResult& predictions = corrected.regression.predictions;
  for (std::size_t i = 0; i < predictions.fits.size(); ++i) {
    const BenefitFit& fit = predictions.fits[i];
    document.emplace_back(Heading{"True accuracy" + common::of_table(fit.table)});
    if (fit.outlooks.empty()) {
      common::describe_convergence({benefit::sampled(fit)}, document);
    } else {
      document.emplace_back(accuracy_table(predictions, perfect.regression.predictions, i));
    }
  }
  mark_uncorrected(outline);
}

void TrueAccuracyFinding::describe_methods(output::document::Methods& methods) const {
  const BenefitResult& fitted = result().corrected.fitted;
  methods.add(fmt::format(
      "True accuracy was estimated by Bayesian trivariate random-effects meta-analysis {}, with "
      "exact multinomial likelihoods. {} {}",
      benefit::cite_model(methods), benefit::prior_sentence({}, true),
      benefit::sampling_sentence(fitted.fits[0].diagnostics, methods)));
  describe_reference_method(methods);
}

}  // namespace metabenefit::analyses::reference
