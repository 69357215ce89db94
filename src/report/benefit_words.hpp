#pragma once

#include <string>
#include <vector>

#include "benefit/curve.hpp"
#include "report/document.hpp"

namespace metabenefit {

/// Where the test is recommended, where it is advised against, and what holds elsewhere.
std::string verdict_words(const TestCurves& test, const Curve& curve);

Table benefit_table(const Curve& curve);

}  // namespace metabenefit
