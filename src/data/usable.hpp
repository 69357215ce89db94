#pragma once

#include <string>
#include <vector>

#include "metabenefit/evidence.hpp"

namespace metabenefit {

/// Says which group of patients a table lacks altogether, or nothing.
std::string missing_group(const StudyTable& table);

/// The tables for which `obstacle` gives no reason. The others are named in `notes`, and it is an
/// error if none is left.
std::vector<const StudyTable*> usable_tables(const Evidence& evidence,
                                             std::string (*obstacle)(const StudyTable&),
                                             std::vector<std::string>& notes);

}  // namespace metabenefit
