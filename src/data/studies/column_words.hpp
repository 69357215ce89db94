#pragma once

#include <span>
#include <string_view>

// What reviewers call the columns that have no fixed name, and what they write in them.
namespace metabenefit::data::studies {

/// The different values of a column, without the missing ones.
using Levels = std::span<const std::string_view>;

/// Whether a name says that its column is about where, in whom or how well a study was done.
bool describes_setting(std::string_view name);

/// Whether a name such as "modality" or "assay manufacturer" may head a column of tests.
bool hints_at_test(std::string_view name);

/// Whether a name such as "cut-off type" has to do with cut-offs.
bool hints_at_cutoff(std::string_view name);

/// Whether the name or the values leave little doubt that these are different tests.
bool names_tests(std::string_view name, Levels levels);

/// The same for a test's cut-offs.
bool names_cutoffs(std::string_view name, Levels levels);

/// Whether all are words such as yes, no, low and unclear, which name no test or cut-off.
bool are_answers(Levels levels);

}  // namespace metabenefit::data::studies
