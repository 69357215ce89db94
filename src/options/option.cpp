#include "options/option.hpp"

#include <fmt/format.h>

#include <array>
#include <charconv>

#include "data/cells/numbers.hpp"
#include "text/join.hpp"
#include "text/text.hpp"

namespace metabenefit {

bool Request::has(std::string_view option) const {
  return !options::values_of(*this, option).empty();
}

}  // namespace metabenefit

namespace metabenefit::options {

using text::in_quotes;

std::vector<std::string_view> values_of(const Request& request, std::string_view option) {
  std::vector<std::string_view> values;
  for (const Argument& argument : request.arguments) {
    if (argument.name == option) values.emplace_back(argument.value);
  }
  return values;
}

std::size_t place_among(std::span<const std::string_view> words, std::string_view text) {
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (text::name_key(text) == text::name_key(words[i])) return i;
  }
  throw InputError(
      words.size() == 1
          ? fmt::format("{} is not {}, the only value", in_quotes(text), words[0])
          : fmt::format("{} is neither {}", in_quotes(text), fmt::join(words, " nor ")));
}

bool parse_flag(std::string_view text) {
  constexpr std::array<std::string_view, 2> kStates{"false", "true"};
  return place_among(kStates, text) == 1;
}

std::string parse_text(std::string_view text) { return std::string(text); }

double parse_decimal(std::string_view text) {
  if (text.find(',') == std::string::npos) {
    if (const std::optional<double> value = data::cells::parse_number(text)) return *value;
  }
  throw InputError(in_quotes(text) + " is not a number");
}

std::uint64_t parse_whole(std::string_view text) {
  std::uint64_t value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size()) {
    throw InputError(in_quotes(text) + " is not a whole number, 0 or more");
  }
  return value;
}

}  // namespace metabenefit::options
