#include "files/rich_text.hpp"

#include <array>
#include <charconv>

#include "metabenefit/limits.hpp"
#include "text/text.hpp"
#include "text/unicode.hpp"

namespace metabenefit::files {
namespace {

std::string raised(const std::string& run) {
  constexpr std::array kDigits{"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
  const std::string_view mark = text::trim(run);
  if (mark.empty()) return run;
  const auto start = static_cast<std::size_t>(mark.data() - run.data());
  std::string text = run.substr(0, start);
  if (mark.find_first_not_of("0123456789") != std::string::npos)
    return text + "^" + run.substr(start);
  for (const char digit : mark) text += kDigits[static_cast<std::size_t>(digit - '0')];
  return text + run.substr(start + mark.size());
}

// The character of an escape at the start of the text, or 0.
char16_t escaped_character(std::string_view text) {
  if (text.size() < 7 || !text.starts_with("_x") || text[6] != '_') return 0;
  std::uint16_t code = 0;
  const bool is_hex = std::from_chars(&text[2], &text[6], code, 16).ptr == &text[6];
  const bool is_surrogate = code >= 0xD800 && code <= 0xDFFF;
  return is_hex && !is_surrogate ? code : 0;
}

}  // namespace

void RichText::open(std::string_view element, Attributes attributes) {
  if (element == "rPh") phonetic_ = true;
  if (element == "vertAlign") superscript_ = attributes["val"] == "superscript";
}

void RichText::close(std::string_view element, std::string_view text, std::string& into) {
  if (element == "rPh") phonetic_ = false;
  if (element == "r") superscript_ = false;
  if (element != "t" || phonetic_ || into.size() > limits::kCellBytes) return;
  into += superscript_ ? raised(unescaped(text)) : unescaped(text);
}

std::string unescaped(std::string_view text) {
  if (text.find("_x") == std::string::npos || text.size() > limits::kCellBytes)
    return std::string(text);
  std::string plain;
  while (!text.empty()) {
    const char16_t character = escaped_character(text);
    if (character == 0) plain += text.front();
    text.remove_prefix(character == 0 ? 1 : 7);
    if (character == 0 || (character == '\r' && text.starts_with('\n'))) continue;
    text::append_utf8(character == '\r' ? u'\n' : character, plain);
  }
  return plain;
}

}  // namespace metabenefit::files
