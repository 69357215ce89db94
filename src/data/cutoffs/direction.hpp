#pragma once

#include <vector>

#include "data/cutoffs/study_parts.hpp"

namespace metabenefit::data::cutoffs {

/// Which results are positive, by the counts, the signs in the cells and what the user `stated`.
/// Throws InputError if any of them disagree, or none tells.
Direction direction_of(const std::vector<StudyRows>& studies, Direction stated);

}  // namespace metabenefit::data::cutoffs
