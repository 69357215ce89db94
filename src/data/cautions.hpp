#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "metabenefit/estimate.hpp"
#include "metabenefit/evidence.hpp"

// What the counts themselves show that a reader should know, alike for every analysis.
namespace metabenefit::data {

inline constexpr std::string_view kIndirectComparison =
    "No study has both tests, so the comparison is indirect: differences between the studies may "
    "pass for differences between the tests.";

/// Notes each cell that is empty in all studies of a test or level, whose counts sum to `total`.
void note_separation(const std::string& group, const Counts& total,
                     std::vector<std::string>& notes);

/// Whether the studies, taken together, show clearly that the test is worse than guessing.
bool is_below_chance(const StudyTable& table);

/// Notes the tests, or single studies, whose results look reversed.
void note_reversed_coding(const Evidence& evidence, std::vector<std::string>& notes);

/// No pair of local rates is impossible, but some force a sensitivity that says they are wrong.
void note_contradiction(Interval positive_rate, Interval prevalence,
                        std::vector<std::string>& notes);

/// Rated high in any of the four QUADAS-2 domains of bias.
bool is_at_high_risk_of_bias(const Study& study);

}  // namespace metabenefit::data
