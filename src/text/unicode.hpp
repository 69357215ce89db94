#pragma once

#include <string>
#include <string_view>

// The little of Unicode that comparing names takes. ICU is not to be had in R or the browser.
namespace metabenefit::text {

/// UTF-8 text in lower case, with accents apart from their letters, one kind of blank, dash and
/// apostrophe, plain letters for full-width ones and ligatures, and no invisible characters.
std::string folded(std::string_view text);

void append_utf8(char32_t c, std::string& text);

}  // namespace metabenefit::text
