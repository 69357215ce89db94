#pragma once

#include <string>
#include <vector>

#include "metabenefit/accuracy.hpp"
#include "report/words.hpp"

namespace metabenefit {

/// The names of the main measures, and a fit's values for them.
const std::vector<std::string>& measure_names();
std::vector<std::string> measures(const PooledAccuracy& fit);

/// A fit's remarks as one paragraph, if it has any.
void describe_remarks(const PooledAccuracy& fit, const std::string& subject, Document& document);

}  // namespace metabenefit
