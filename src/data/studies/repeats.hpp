#pragma once

#include <set>
#include <string>
#include <vector>

#include "data/table/records.hpp"
#include "metabenefit/input.hpp"

// Rows of one test that have the same label, and may be the same patients.
namespace metabenefit::data::studies {

/// Removes a row that lists the same counts again for another analysis or partner test, and adds
/// its label to `removed`.
void count_listings_once(table::Entries& entries, std::set<std::string>& removed);

/// Throws InputError where rows seem to share patients, or sets their `shared_label` if the
/// options allow that. `without` has the keys of the labels that do not count.
void check_repeats(const table::Entries& entries, Repeats policy,
                   const std::set<std::string>& without);

}  // namespace metabenefit::data::studies
