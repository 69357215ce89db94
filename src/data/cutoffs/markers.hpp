#pragma once

#include <string>
#include <vector>

#include "data/table/records.hpp"
#include "metabenefit/input.hpp"

namespace metabenefit::data::cutoffs {

/// Turns the sources' markers into the rows that a long table would have. Each marker gets one
/// direction and one set of cut-offs, from the patients of all files.
void count_markers(std::vector<table::SourceRecords>& sources, const ReadOptions& options,
                   std::vector<std::string>& notes);

}  // namespace metabenefit::data::cutoffs
