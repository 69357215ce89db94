#pragma once

#include <string>
#include <vector>

#include "data/cutoffs/study_parts.hpp"

namespace metabenefit::data::cutoffs {

/// Looks for a wide gap in the cut-offs that no study spans, and across which about as many
/// patients are positive: the mark of two units. Throws InputError if little doubt is left, and
/// otherwise adds a note that starts with `about`.
void check_magnitudes(const std::vector<StudyRows>& studies, Direction direction,
                      const std::string& about, std::vector<std::string>& notes);

}  // namespace metabenefit::data::cutoffs
