#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "data/table/records.hpp"

namespace metabenefit::data {

using ByThreshold = std::map<std::optional<double>, table::Entries>;
using ByTest = std::vector<std::pair<std::string, ByThreshold>>;

/// Gathers the rows' agreements by pair of models, and drops those with a model or centre that is
/// not among the tests. Every threshold of a test must have the same centres, once each. Throws
/// InputError for rows that contradict each other.
std::vector<Pairing> join_pairings(const ByTest& tests);

/// Names the files and centres that keep two models from being paired, where others pair them.
void note_unpaired(Evidence& evidence);

}  // namespace metabenefit::data
