#include "text/spelling.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "text/text.hpp"

namespace metabenefit::text {
namespace {

std::string in_code(std::string_view key, std::string_view equals, std::string_view value) {
  if (value.empty()) return fmt::format("`{}`", as_keyword(key));
  return fmt::format("`{}{}{}`", as_keyword(key), equals, as_string_literal(value));
}

}  // namespace

std::string as_shell_word(std::string_view text) {
  const auto needs_no_quotes = [](char c) {
    return is_letter(c) || is_digit(c) ||
           std::string_view("_.,=-+/:%").find(c) != std::string::npos;
  };
  if (std::all_of(text.begin(), text.end(), needs_no_quotes)) return std::string(text);
  // Within double quotes a shell still acts on these, and on any ! but that of !=.
  const std::size_t bang = text.find('!');
  if (text.find_first_of("\"$`\\") == std::string::npos &&
      (bang == std::string::npos || (bang == text.rfind('!') && bang == text.find("!=")))) {
    return fmt::format("\"{}\"", text);
  }
  std::string word = "'";
  for (const char c : text) word += c == '\'' ? "'\\''" : std::string(1, c);
  return word + "'";
}

std::string program_spelling(std::string_view key, std::string_view value) {
  return fmt::format("--{}{}{}", key, value.empty() ? "" : " ", as_shell_word(value));
}

std::string r_spelling(std::string_view key, std::string_view value) {
  return in_code(key, " = ", value);
}

std::string python_spelling(std::string_view key, std::string_view value) {
  return in_code(key, "=", value);
}

std::string as_keyword(std::string_view key) {
  std::string keyword(key);
  std::replace(keyword.begin(), keyword.end(), '-', '_');
  return keyword;
}

std::string as_string_literal(std::string_view text) {
  std::string literal = "\"";
  for (const char c : text) {
    if (c == '"' || c == '\\') literal += '\\';
    const auto byte = static_cast<unsigned char>(c);
    literal += byte < ' ' ? fmt::format("\\u{:04x}", byte) : std::string(1, c);
  }
  return literal + '"';
}

}  // namespace metabenefit::text
