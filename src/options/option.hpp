#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "metabenefit/command.hpp"

// An option is declared once, as a constant: its name, help and rule, and how to read its value.
namespace metabenefit::options {

/// The values given for an option, in their order. They stay the request's own.
std::vector<std::string_view> values_of(const Request& request, std::string_view option);

/// An option whose rule is `Parse`: it turns the text into a value, or throws InputError with the
/// cause.
template <auto Parse>
struct Option : OptionSpec {
  using Value = std::invoke_result_t<decltype(Parse), std::string_view>;

  constexpr explicit Option(const OptionSpec& spec) : OptionSpec(spec) {
    check = [](const OptionSpec& /*option*/, std::string_view text) { (void)Parse(text); };
  }

  [[nodiscard]] std::vector<Value> all_in(const Request& request) const {
    std::vector<Value> values;
    for (const std::string_view text : values_of(request, name)) values.push_back(Parse(text));
    return values;
  }

  [[nodiscard]] std::optional<Value> in(const Request& request) const {
    const std::vector<std::string_view> given = values_of(request, name);
    if (given.empty()) return std::nullopt;
    return Parse(given[0]);
  }

  [[nodiscard]] Value in(const Request& request, Value otherwise) const {
    return in(request).value_or(std::move(otherwise));
  }
};

/// The place of a word among some, whatever its case and punctuation. Throws InputError.
std::size_t place_among(std::span<const std::string_view> words, std::string_view text);

/// An option that takes one of a few words, which are in the order of `Meaning`'s values.
template <class Meaning>
struct Choice : OptionSpec {
  constexpr explicit Choice(const OptionSpec& spec) : OptionSpec(spec) {
    kind = OptionKind::choice;
    check = [](const OptionSpec& option, std::string_view text) {
      (void)place_among(option.choices, text);
    };
  }

  /// The first word's meaning, if the option is not given.
  [[nodiscard]] Meaning in(const Request& request) const {
    const std::vector<std::string_view> given = values_of(request, name);
    return static_cast<Meaning>(given.empty() ? 0 : place_among(choices, given[0]));
  }

  [[nodiscard]] std::string_view word_for(Meaning meaning) const {
    return choices[static_cast<std::size_t>(meaning)];
  }
};

bool parse_flag(std::string_view text);

/// An option that is on or off.
struct Flag : Option<parse_flag> {
  constexpr explicit Flag(const OptionSpec& spec) : Option(spec) { kind = OptionKind::flag; }

  [[nodiscard]] bool is_on(const Request& request) const { return in(request, false); }
};

/// The same option, for a command in which it needs other words.
constexpr OptionSpec explained(OptionSpec option, std::string_view help) {
  option.help = help;
  return option;
}

std::string parse_text(std::string_view text);
/// With a decimal point, since commas part the items of lists.
double parse_decimal(std::string_view text);
std::uint64_t parse_whole(std::string_view text);

}  // namespace metabenefit::options
