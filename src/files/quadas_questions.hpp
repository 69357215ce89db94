#pragma once

#include <optional>
#include <string_view>

// Both RevMan formats keep the words of each question, so these tell what was rated.
namespace metabenefit::files {

/// One of `kQualityDomains`, if this is one of the seven judgements of QUADAS-2.
std::optional<std::string_view> judged_domain(std::string_view question);

/// The signalling question "Was a case-control design avoided?".
bool asks_about_design(std::string_view question);

}  // namespace metabenefit::files
