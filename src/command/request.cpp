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
const Spec* find_named(const std::vector<Spec>& specs, std::string_view name) {
  const auto found =
      std::find_if(specs.begin(), specs.end(), [&](auto& x) { return x.name == name; });
  return found == specs.end() ? nullptr : &*found;
}

void check_arguments(const CommandSpec& command, const std::vector<Argument>& arguments) {
  std::set<std::string_view> seen;
  for (const auto& [name, value] : arguments) {
    const OptionSpec* known = find_named(command.options, name);
    if (known == nullptr)
      throw InputError(fmt::format("{} does not apply to {}", option(name), command.name));
    if (!seen.insert(name).second && !known->repeats)
      throw InputError(option(name) + " is given more than once");
    try {
      if (trim(value).empty()) throw InputError("the value is empty");
      known->check(*known, value);
    } catch (const InputError& cause) {
      throw InputError(fmt::format("{}: {}", option(name), cause.what()));
    }
  }
}

}  // namespace

Request::Request(std::string name, std::vector<Argument> given)
    : command(std::move(name)), arguments(std::move(given)) {
  const CommandSpec* spec = find_named(commands(), command);
  if (spec == nullptr) throw InputError(in_quotes(command) + " is not a command");
  product = spec->product;
  check_arguments(*spec, arguments);
  take_reading_options(*this);
  for (const AnalysisSpec* analysis : analyses_of(command)) {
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
