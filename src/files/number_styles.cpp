#include "files/number_styles.hpp"

#include <fmt/format.h>

#include "data/cells/numbers.hpp"
#include "files/cell_text.hpp"
#include "text/text.hpp"

namespace metabenefit::files {
namespace {

using Look = NumberStyles::Look;

// ECMA-376 part 1, 18.8.30, with the East Asian and Thai formats.
Look built_in_look(std::size_t id) {
  const auto within = [id](std::size_t first, std::size_t last) {
    return id >= first && id <= last;
  };
  if (within(9, 10) || within(67, 68)) return Look::percent;
  const bool is_date =
      within(14, 22) || within(27, 36) || within(45, 47) || within(50, 58) || within(71, 81);
  return is_date ? Look::date : Look::plain;
}

// A % multiplies by 100, unless it is quoted or escaped.
Look look_of_code(std::string_view code) {
  std::string symbols;
  std::string literals;
  for (std::size_t at = 0; at < code.size() && code[at] != ';'; ++at) {
    const char c = code[at];
    if (c == '"' || c == '[') {
      const std::size_t end = std::min(code.find(c == '"' ? '"' : ']', at + 1), code.size());
      if (c == '"') literals += code.substr(at + 1, end - at - 1);
      at = end;
    } else if (c == '\\' || c == '_' || c == '*') {
      if (c == '\\') literals += code.substr(at + 1, 1);
      ++at;
    } else {
      symbols += c;
    }
  }
  if (symbols.find('%') != std::string::npos) return Look::percent;
  if (text::trim(literals) == "%") return Look::percent_sign;
  // Letters beside a digit's place are a unit, as in 0.0 mm.
  const bool has_digits = symbols.find_first_of("#?") != std::string::npos ||
                          text::trim(symbols).starts_with('0') ||
                          text::same_text(symbols, "standard");
  return !has_digits && text::lower_case(symbols).find_first_of("ymdhs") != std::string::npos
             ? Look::date
             : Look::plain;
}

// The usual count starts in 1900, and takes that year for a leap year.
double days_since_1970(double serial, bool counts_from_1904) {
  if (counts_from_1904) return serial - 24'107;
  return serial - (serial < 61 ? 25'568 : 25'569);
}

}  // namespace

NumberStyles::NumberStyles(const Package& package, const std::string& part, bool counts_from_1904)
    : counts_from_1904_(counts_from_1904) {
  std::map<std::size_t, Look> custom;
  bool in_formats = false;
  bool in_cell_styles = false;
  const auto open = [&](std::string_view element, Attributes attributes) {
    in_formats |= element == "numFmts";
    in_cell_styles |= element == "cellXfs";
    const std::size_t id = whole_number(attributes["numFmtId"], 0);
    if (in_formats && element == "numFmt") custom[id] = look_of_code(attributes["formatCode"]);
    if (in_cell_styles && element == "xf")
      looks_.push_back(custom.contains(id) ? custom[id] : built_in_look(id));
  };
  const auto close = [&](std::string_view element, std::string_view /*text*/) {
    in_formats &= element != "numFmts";
    in_cell_styles &= element != "cellXfs";
  };
  package.parse(part, {open, close});
}

std::string NumberStyles::text_of(const std::string& stored, std::size_t style) const {
  const Look look = style < looks_.size() ? looks_[style] : Look::plain;
  if (look == Look::plain && stored.size() < 16) return stored;
  const std::optional<double> number = data::cells::parse_number(stored);
  if (!number) return stored;
  if (look == Look::date)
    return date_text(days_since_1970(*number, counts_from_1904_)).value_or("#NUM!");
  return fmt::format("{:.15g}{}", look == Look::percent ? *number * 100 : *number,
                     look == Look::plain ? "" : "%");
}

}  // namespace metabenefit::files
