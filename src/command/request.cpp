#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "command/analyses.hpp"
#include "metabenefit/command.hpp"
#include "metabenefit/error.hpp"
#include "options/reading.hpp"
#include "text/option.hpp"
#include "text/text.hpp"

namespace metabenefit {
namespace {

template <class Spec>
const Spec* find_named(std::span<const Spec> specs, std::string_view name) {
  const auto found =
      std::find_if(specs.begin(), specs.end(), [&](auto& x) { return x.name == name; });
  return found == specs.end() ? nullptr : &*found;
}

}  // namespace

const CommandSpec& command_named(std::string_view name) {
  const CommandSpec* spec = find_named(std::span(commands()), name);
  if (spec == nullptr) throw InputError(text::in_quotes(name) + " is not a command");
  return *spec;
}

const OptionSpec* option_named(std::string_view name) {
  for (const CommandSpec& command : commands()) {
    if (const OptionSpec* spec = find_named(std::span(command.options), name)) return spec;
  }
  return nullptr;
}

void check_arguments(std::string_view command, std::span<const OptionSpec> options,
                     const std::vector<Argument>& arguments) {
  std::set<std::string_view> seen;
  for (const auto& [name, value] : arguments) {
    const OptionSpec* known = find_named(options, name);
    if (known == nullptr)
      throw InputError(fmt::format("{} does not apply to {}", text::option(name), command));
    if (!seen.insert(name).second && !known->repeats)
      throw InputError(text::option(name) + " is given more than once");
    try {
      if (text::trim(value).empty()) throw InputError("the value is empty");
      if (known->check != nullptr) known->check(*known, value);
    } catch (const InputError& cause) {
      throw InputError(fmt::format("{}: {}", text::option(name), cause.what()));
    }
  }
}

Request::Request(std::string name, std::vector<Argument> given)
    : command(std::move(name)), arguments(std::move(given)) {
  const CommandSpec& spec = command_named(command);
  product = spec.product;
  check_arguments(command, spec.options, arguments);
  options::take_reading_options(*this);
  for (const analyses::common::AnalysisSpec* analysis : command::analyses_of(command)) {
    if (analysis->prepare != nullptr) analysis->prepare(*this);
  }
  if (product == Product::report) {
    prepare_figures();
    wanted.costly_figures = true;
  }
}

void Request::use_prior(Prior read, Source& source) {
  prior = std::move(read);
  source.is_prior = true;
  for (Argument& argument : arguments) {
    if (argument.name == "prior") argument.value = source.name;
  }
}

void Request::prepare_figures() {
  if (product == Product::inspection) return;
  reading.keep_patients = wanted.draws = wanted.studies = true;
}

}  // namespace metabenefit
