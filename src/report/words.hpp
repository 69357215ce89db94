#pragma once

#include "metabenefit/document.hpp"

// Each function adds its blocks to a document.
namespace metabenefit {

void describe(const BenefitResult& result, Document& document);
void describe(const AccuracyResult& result, Document& document);
void describe_tailoring(const Results& results, Document& document);
void describe_where_useful(const BenefitResult& result, Document& document);
void describe(const std::vector<Backtest>& backtests, Document& document);

/// The verdict for each test, and what happens to 1,000 patients.
void describe_answer(const Results& results, Document& document);
void describe_other_prior(const BenefitResult& used, const BenefitResult& other,
                          Document& document);
void describe_diagnostics(const BenefitResult& result, Document& document);
void describe_methods(const Results& results, Document& document);
void describe_provenance(const Results& results, Document& document);

/// For a terminal: the analyses alone.
Document brief(const Results& results);

}  // namespace metabenefit
