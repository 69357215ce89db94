#pragma once

#include <string>

#include "metabenefit/benefit.hpp"

// Numbers and recurring facts in words.
namespace metabenefit {

/// Never "-0.00".
std::string fixed(double value, int decimals);

/// "0.30 (0.18 to 0.43)", or the value alone if it has no interval.
std::string with_interval(const Estimate& estimate, int decimals);

/// "64.6% (47.6 to 79.9)"; rare events get more decimals.
std::string percent_with_interval(const Estimate& estimate);
std::string percent(double share);

/// A probability, with enough digits to show on which side of the verdict's cuts it lies.
std::string chance(double probability);

/// "11 studies, 2,323 patients, 1,097 (47%) with the condition"
std::string data_phrase(const StudyTable& table);

/// ` of "CT"`, or nothing for a test with no name.
std::string of_test(const std::string& test);

std::string diagnostics_phrase(const Diagnostics& diagnostics);
std::string failure_sentence(const BenefitFit& fit);

}  // namespace metabenefit
