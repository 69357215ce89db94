#pragma once

#include <vector>

#include "data/cells/grammar.hpp"
#include "options/option.hpp"

// The options that say how a file is read.
namespace metabenefit::options {

/// Patients are counted at these as they are read. Each command words its help in its own way.
inline constexpr Option<data::cells::parse_values> kThresholds{
    {.name = "thresholds",
     .placeholder = "LIST",
     .help = "For a risk model: the risks from which a patient counts as positive",
     .label = "Thresholds",
     .kind = OptionKind::list}};

/// Those that every command takes.
std::vector<OptionSpec> reading_options();

/// Fills in the request's `file` and `reading` from its arguments.
void take_reading_options(Request& request);

}  // namespace metabenefit::options
