#pragma once

#include <string>
#include <string_view>

namespace metabenefit::text {

/// How a message mentions an option, alone or with a value: `option("risk-unit", "percent")`.
/// The text is final, in the spelling of the front that this core was built for. Nothing rewrites
/// a message later, so a user's own text cannot be mistaken for one.
std::string option(std::string_view key, std::string_view value = {});

}  // namespace metabenefit::text
