#pragma once

#include <string>
#include <string_view>

// How each front's users give an option. An empty value mentions the option alone.
namespace metabenefit::text {

/// `--risk-unit percent`, quoted where a shell needs it. C++ callers get this one too.
std::string program_spelling(std::string_view key, std::string_view value);

/// `risk_unit = "percent"`, in backticks.
std::string r_spelling(std::string_view key, std::string_view value);

/// `risk_unit="percent"`, in backticks.
std::string python_spelling(std::string_view key, std::string_view value);

/// The label of the page's control, and so defined beside the controls, in src/interactive/.
std::string page_spelling(std::string_view key, std::string_view value);

/// In quotation marks if a shell needs them.
std::string as_shell_word(std::string_view text);

/// The key as R and Python have it: `risk_unit`.
std::string as_keyword(std::string_view key);

/// A string that R and Python both read back as this text.
std::string as_string_literal(std::string_view text);

}  // namespace metabenefit::text
