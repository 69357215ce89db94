#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <limits>
#include <map>
#include <set>

#include "data/grammar.hpp"
#include "data/numbers.hpp"
#include "data/text.hpp"
#include "metabenefit/command.hpp"
#include "metabenefit/error.hpp"

namespace metabenefit {
namespace {

using Value = const std::string&;

double number(Value text) {
  const std::optional<double> value =
      text.find(',') == std::string::npos ? parse_number(text) : std::nullopt;
  if (!value) throw InputError(in_quotes(text) + " is not a number");
  return *value;
}

std::uint64_t whole_number(Value text) {
  std::uint64_t value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size()) {
    throw InputError(in_quotes(text) + " is not a whole number, 0 or more");
  }
  return value;
}

// Whether the text is the second of two choices.
bool second_of(Value text, std::string_view first, std::string_view second) {
  if (name_key(text) != name_key(first) && name_key(text) != name_key(second)) {
    throw InputError(fmt::format("{} is neither {} nor {}", in_quotes(text), first, second));
  }
  return name_key(text) == name_key(second);
}

void set_prior(Request& request, Value text) {
  request.benefit.prior.wishart = same_text(text, "wishart");
  if (!request.benefit.prior.wishart && !same_text(text, "weak")) request.prior_file = text;
}

void set_prevalence(Request& request, Value text) {
  if (request.command == "tailor") {
    request.tailor.prevalence = Rate::parse(text);
    return;
  }
  for (const std::string_view item : split(text, ',')) {
    const Rate rate = Rate::parse(item);
    if (request.command == "report") {
      request.tailor.prevalence = rate;
      if (rate.is_exact()) request.benefit.prevalences.push_back(rate.centre());
    }
    if (request.command == "benefit") {
      if (!rate.is_exact()) throw InputError("give known prevalences as values, such as 0.15,0.35");
      request.benefit.prevalences.push_back(rate.centre());
    } else if (rate.is_counts() || rate.is_exact()) {
      request.accuracy.prevalences.push_back(rate.centre());
    } else {
      request.accuracy.prevalences.push_back(rate.range().lower);
      request.accuracy.prevalences.push_back(rate.range().upper);
    }
  }
}

void set_quadrature(Request& request, Value text) {
  const std::uint64_t points =
      std::min<std::uint64_t>(whole_number(text), std::numeric_limits<int>::max());
  request.accuracy.quadrature = request.tailor.quadrature = static_cast<int>(points);
}

void check_tailoring(const TailorOptions& options, const std::set<std::string_view>& given) {
  options.validate();
  if (options.positive_rate->is_counts() || (options.prevalence && options.prevalence->is_counts()))
    return;
  for (const std::string_view option : {"interval", "level"}) {
    if (given.contains(option)) {
      throw InputError(fmt::format("--{} applies only to a rate given as counts", option));
    }
  }
}

using Setter = void (*)(Request&, Value);

const std::map<std::string_view, Setter>& setters() {
  static const std::map<std::string_view, Setter> kSetters{
      {"where", [](Request& r, Value v) { r.reading.where.push_back(parse_assignment(v)); }},
      {"column", [](Request& r, Value v) { r.reading.columns.push_back(parse_assignment(v)); }},
      {"decimal",
       [](Request& r, Value v) {
         r.reading.decimal =
             second_of(v, "point", "comma") ? DecimalMark::comma : DecimalMark::point;
       }},
      {"thresholds",
       [](Request& r, Value v) { r.reading.thresholds = r.benefit.thresholds = parse_values(v); }},
      {"centre", [](Request& r, Value v) { r.reading.patients.centre = v; }},
      {"outcome", [](Request& r, Value v) { r.reading.patients.outcome = v; }},
      {"risk", [](Request& r, Value v) { r.reading.patients.risks.push_back(v); }},
      {"event", [](Request& r, Value v) { r.reading.patients.event = v; }},
      {"centre-name", [](Request& r, Value v) { r.reading.patients.centre_name = v; }},
      {"risk-unit",
       [](Request& r, Value v) {
         r.reading.patients.unit =
             second_of(v, "probability", "percent") ? RiskUnit::percent : RiskUnit::probability;
       }},
      {"prevalence", set_prevalence},
      {"positive-rate", [](Request& r, Value v) { r.tailor.positive_rate = Rate::parse(v); }},
      {"quadrature", set_quadrature},
      {"interval",
       [](Request& r, Value v) {
         r.tailor.method = second_of(v, "wilson", "clopper-pearson")
                               ? IntervalMethod::clopper_pearson
                               : IntervalMethod::wilson;
       }},
      {"level", [](Request& r, Value v) { r.tailor.level = required_share(v); }},
      {"bonferroni",
       [](Request& r, Value v) { r.tailor.bonferroni = second_of(v, "false", "true"); }},
      {"exclusion", [](Request& r, Value v) { r.tailor.exclusion = required_share(v); }},
      {"focus", [](Request& r, Value v) { r.benefit.focus = required_share(v); }},
      {"prior", set_prior},
      {"ess", [](Request& r, Value v) { r.benefit.ess = number(v); }},
      {"seed", [](Request& r, Value v) { r.benefit.seed = whole_number(v); }},
  };
  return kSetters;
}

template <class Spec>
const Spec* find_named(const std::vector<Spec>& specs, std::string_view name) {
  const auto found =
      std::find_if(specs.begin(), specs.end(), [&](auto& x) { return x.name == name; });
  return found == specs.end() ? nullptr : &*found;
}

}  // namespace

Request::Request(std::string name, std::vector<Argument> given)
    : command(std::move(name)), arguments(std::move(given)) {
  const CommandSpec* spec = find_named(commands(), command);
  if (spec == nullptr) throw InputError(in_quotes(command) + " is not a command");
  std::set<std::string_view> seen;
  for (const auto& [option, value] : arguments) {
    const OptionSpec* known = find_named(spec->options, option);
    if (known == nullptr)
      throw InputError(fmt::format("--{} does not apply to {}", option, command));
    if (!seen.insert(option).second && !known->repeats) {
      throw InputError(fmt::format("--{} is given more than once", option));
    }
    try {
      if (trim(value).empty()) throw InputError("the value is empty");
      setters().at(option)(*this, value);
    } catch (const InputError& cause) {
      throw InputError(fmt::format("--{}: {}", option, cause.what()));
    }
  }
  benefit.validate();
  accuracy.validate();
  const bool tailoring_asked = seen.contains("interval") || seen.contains("level") ||
                               seen.contains("bonferroni") || seen.contains("exclusion");
  if (command == "tailor" || tailor.positive_rate || tailoring_asked) check_tailoring(tailor, seen);
  if (command == "report") prepare_figures();
}

void Request::use_prior(Prior prior, Source& source) {
  benefit.prior = std::move(prior);
  source.is_prior = true;
  for (Argument& argument : arguments) {
    if (argument.name == "prior") argument.value = source.name;
  }
}

void Request::prepare_figures() {
  reading.keep_patients = benefit.keep_draws = benefit.per_study = true;
}

}  // namespace metabenefit
