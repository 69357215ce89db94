#pragma once

#include <string>
#include <vector>

#include "analyses/benefit/curve.hpp"
#include "report/words.hpp"

namespace metabenefit {

/// Where the test is likely and unlikely to help, what holds elsewhere, and what this rests on.
std::string verdict_words(const TestCurves& test, const Curve& curve);

/// "thresholds 0.38 to 0.85"
std::string thresholds_phrase(const std::set<double>& some, const TestCurves& test);

Table benefit_table(const Curve& curve);

}  // namespace metabenefit
