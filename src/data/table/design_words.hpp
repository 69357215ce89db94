#pragma once

#include <string_view>

// What reviewers write about a study's design.
namespace metabenefit::data::table {

/// How patients came into a study: by one gate, or with cases and controls chosen apart.
enum class Sampling { unknown, cohort, case_control };

/// What a column's name asks.
enum class DesignQuestion { none, which, is_case_control, is_cohort };

DesignQuestion design_question(std::string_view column_name);

/// What a cell answers. Wordings such as "two-gate" mean the same under any question.
Sampling sampling_of(std::string_view cell, DesignQuestion question = DesignQuestion::which);

}  // namespace metabenefit::data::table
