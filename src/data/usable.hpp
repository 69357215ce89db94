#pragma once

#include <string>
#include <vector>

#include "metabenefit/evidence.hpp"

namespace metabenefit {

/// Throws unless every risk model has counts at each of these thresholds.
void require_counts_at(const Evidence& evidence, const std::vector<double>& thresholds);

/// Each test's tables at the thresholds, or all if none is given. A test whose counts are the same
/// at every threshold is binary, and gives one table with no threshold.
Evidence at_thresholds(const Evidence& evidence, const std::vector<double>& thresholds);

/// Says which group of patients a table lacks altogether, or nothing.
std::string missing_group(const StudyTable& table);

/// The tables for which `obstacle` gives no reason. The others are named in `notes`, and it is an
/// error if none is left.
std::vector<const StudyTable*> usable_tables(const Evidence& evidence,
                                             std::string (*obstacle)(const StudyTable&),
                                             std::vector<std::string>& notes);

}  // namespace metabenefit
