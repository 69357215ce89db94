#pragma once

#include <string>

#include "metabenefit/accuracy.hpp"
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
/// "14.3% to 95.6%", or nothing if there is no interval.
std::string percent_range(const Estimate& estimate);

/// To about three significant digits.
std::string ratio_with_interval(const Estimate& estimate);
std::string p_value(double p);

/// A probability, with enough digits to show on which side of the verdict's cuts it lies.
std::string chance(double probability);

/// "11 studies, 2,323 patients, 1,097 (47%) with the condition"
std::string data_phrase(const StudyTable& table);

/// ` of "CT"`, or nothing for a test with no name.
std::string of_test(const std::string& test);

/// The same with the table's risk threshold.
std::string of_table(const StudyTable& table);

std::string diagnostics_phrase(const Diagnostics& diagnostics);
std::string failure_sentence(const BenefitFit& fit);
std::string failure_sentence(const PooledAccuracy& fit);

}  // namespace metabenefit
