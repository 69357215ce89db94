#pragma once

#include <string>

#include "metabenefit/accuracy.hpp"
#include "metabenefit/benefit.hpp"
#include "text/format.hpp"

// Recurring facts in words.
namespace metabenefit {

/// A probability, with enough digits to show on which side of the verdict's cuts it lies.
std::string chance(double probability);

/// "likely to help" and so on.
std::string verdict_name(Verdict verdict);

/// "11 studies, 2,323 patients, 1,097 with the condition"
std::string data_phrase(const StudyTable& table);

/// ` of "CT"`, or nothing for a test with no name.
std::string of_test(const std::string& test);

/// The same with the table's risk threshold.
std::string of_table(const StudyTable& table);

/// "weak", "wishart" or "file".
std::string prior_name(const Prior& prior);

std::string diagnostics_phrase(const Diagnostics& diagnostics);
std::string failure_sentence(const PooledAccuracy& fit);

}  // namespace metabenefit
