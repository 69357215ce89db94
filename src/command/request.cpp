#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <limits>
#include <map>
#include <set>

#include "data/cells/grammar.hpp"
#include "data/cells/numbers.hpp"
#include "metabenefit/command.hpp"
#include "metabenefit/error.hpp"
#include "text/text.hpp"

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

bool is_on(Value text) { return second_of(text, "false", "true"); }

void set_prior(Request& request, Value text) {
  request.benefit.prior.wishart = same_text(text, "wishart");
  if (!request.benefit.prior.wishart && !same_text(text, "weak")) request.prior_file = text;
}

void set_prevalence(Request& request, Value text) {
  // In counts such as 67,415/1,722,677 the commas separate thousands, not items.
  const bool one_count = std::count(text.begin(), text.end(), '/') == 1 &&
                         text.find_first_of(".%") == std::string::npos;
  for (const std::string_view item :
       one_count ? std::vector<std::string_view>{text} : split(text, ',')) {
    request.prevalences.push_back(Rate::parse(item));
  }
}

void set_table(Request& request, Value text) {
  const std::vector<std::string_view> cells = split(text, ',');
  if (cells.size() != 4) throw InputError(in_quotes(text) + " is not the four counts tp,fp,fn,tn");
  const CountParser count({}, DecimalMark::point);
  request.benefit.local.table =
      Counts{count(cells[0]), count(cells[1]), count(cells[2]), count(cells[3])};
}

// Predictive values are given at a value, at the observed share, or at both ends of a range.
std::vector<double> predictive_prevalences(const std::vector<Rate>& rates) {
  std::vector<double> values;
  for (const Rate& rate : rates) {
    const bool one = rate.is_counts() || rate.is_exact();
    for (const double value :
         one ? std::vector{rate.centre()} : std::vector{rate.range().lower, rate.range().upper}) {
      if (value > 0 && value < 1) values.push_back(value);
    }
  }
  return values;
}

// Exact values are known prevalences. Anything else about the user's setting gives a local
// estimate.
void share_out_setting(Request& request) {
  request.accuracy.prevalences = predictive_prevalences(request.prevalences);
  if (request.command == "accuracy") {
    if (request.prevalences.empty() || !request.accuracy.prevalences.empty()) return;
    throw InputError("--prevalence: predictive values need a prevalence strictly between 0 and 1");
  }
  BenefitOptions& benefit = request.benefit;
  benefit.local.positive_rate = request.tailor.positive_rate;
  const bool can_be_known = benefit.form == Form::accuracy && request.command != "tailor";
  const bool only_known = can_be_known && benefit.local.empty();
  for (const Rate& rate : request.prevalences) {
    if (rate.is_exact() && can_be_known) benefit.prevalences.push_back(rate.centre());
    if (rate.is_exact() && only_known) continue;
    if (request.prevalences.size() > 1)
      throw InputError(
          "--prevalence: your own setting has one prevalence; give one value, count or range");
    benefit.local.prevalence = request.tailor.prevalence = rate;
  }
}

void set_compare(Request& request, Value text) {
  const std::vector<std::string_view> names = split(text, ',');
  if (names.size() != 2) throw InputError("give two tests, as in CT,MRI");
  request.compare = {std::string(names[0]), std::string(names[1])};
  request.reading.keep_patients = request.command != "accuracy";
}

void set_design(Request& request, Value text) {
  const std::size_t sign = text.rfind('=');
  if (sign == std::string::npos)
    throw InputError(in_quotes(text) + " is not of the form VALUE=cohort or VALUE=case-control");
  request.reading.designs.push_back({std::string(trim(std::string_view(text).substr(0, sign))),
                                     second_of(text.substr(sign + 1), "cohort", "case-control")});
}

void set_repeats(Request& request, Value text) {
  if (!same_text(trim(text), "separate"))
    throw InputError(in_quotes(text) + " is not separate, the only value");
  request.reading.repeats = Repeats::separate;
}

void set_harm(Request& request, Value text) {
  const Assignment harm =
      text.find('=') == std::string::npos ? Assignment{"", text} : parse_assignment(text);
  if (!request.benefit.harms.emplace(harm.name, required_share(harm.value)).second)
    throw InputError("a test has one harm");
}

// "c=0.75" is a lower limit, and "slope=0.9:1.1" a range.
void set_level(Request& request, Value text) {
  const auto [name, value] = parse_assignment(text);
  constexpr std::array<std::string_view, 4> kShort{"c", "oe", "intercept", "slope"};
  for (std::size_t m = 0; m < kShort.size(); ++m) {
    if (name_key(name) != kShort[m] && name_key(name) != name_key(kValidationMeasures[m])) continue;
    const std::vector<std::string_view> ends = split(value, ':');
    if (ends.size() > 2) throw InputError(in_quotes(value) + " is not a lower limit or a range");
    request.validation.levels[m] = {required_share(ends[0]), ends.size() > 1
                                                                 ? required_share(ends[1])
                                                             : m == 0 ? 1
                                                                      : INFINITY};
    return;
  }
  throw InputError(in_quotes(name) + " is not c, oe, intercept or slope");
}

void check_combinations(const Request& request, const std::set<std::string_view>& given) {
  if (given.contains("at") && !given.contains("covariate"))
    throw InputError("--at gives values for --covariate, which is missing");
  if (given.contains("compare") && given.contains("by"))
    throw InputError("--compare does not go with --by; select a subgroup with --where");
  if (request.command != "benefit" || !request.compare) return;
  for (const std::string_view option :
       {"covariate", "influence", "backtest", "voi", "by-prevalence", "focus"}) {
    if (given.contains(option))
      throw InputError(fmt::format("--{} does not apply to benefit --compare", option));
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
      {"where", [](Request& r, Value v) { r.reading.where.push_back(parse_condition(v)); }},
      {"ignore", [](Request& r, Value v) { r.reading.ignored.push_back(v); }},
      {"design", set_design},
      {"repeats", set_repeats},
      {"without", [](Request& r, Value v) { r.reading.without.push_back(v); }},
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
      {"bonferroni", [](Request& r, Value v) { r.tailor.bonferroni = is_on(v); }},
      {"exclusion", [](Request& r, Value v) { r.tailor.exclusion = required_share(v); }},
      {"focus", [](Request& r, Value v) { r.benefit.focus = required_share(v); }},
      {"table", set_table},
      {"form",
       [](Request& r, Value v) {
         r.benefit.form =
             second_of(v, "accuracy", "predictive") ? Form::predictive : Form::accuracy;
       }},
      {"tails",
       [](Request& r, Value v) { r.benefit.heavy_tails = second_of(v, "normal", "heavy"); }},
      {"by-prevalence", [](Request& r, Value v) { r.benefit.by_prevalence = is_on(v); }},
      {"voi", [](Request& r, Value v) { r.benefit.value_of_information = is_on(v); }},
      {"backtest", [](Request& r, Value v) { r.backtest = is_on(v); }},
      {"compare", set_compare},
      {"harm", set_harm},
      {"meets", set_level},
      {"covariate", [](Request& r, Value v) { r.reading.covariates.push_back(v); }},
      {"at", [](Request& r, Value v) { r.at.push_back(parse_assignment(v)); }},
      {"by", [](Request& r, Value v) { r.reading.by = v; }},
      {"influence", [](Request& r, Value v) { r.influence = is_on(v); }},
      {"prior", set_prior},
      {"ess", [](Request& r, Value v) { r.benefit.ess = number(v); }},
      {"seed", [](Request& r, Value v) { r.benefit.seed = r.validation.seed = whole_number(v); }},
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
  share_out_setting(*this);
  benefit.validate();
  accuracy.validate();
  validation.validate();
  check_combinations(*this, seen);
  reading.keep_patients |= command == "validate";
  reading.describe = command == "check";
  if ((command == "accuracy" || command == "check") && reading.repeats == Repeats::refuse)
    reading.repeats = Repeats::by_covariate;
  const bool tailoring_asked = seen.contains("interval") || seen.contains("level") ||
                               seen.contains("bonferroni") || seen.contains("exclusion");
  if (command == "tailor" || tailor.positive_rate || tailoring_asked) check_tailoring(tailor, seen);
  if (command == "report") {
    prepare_figures();
    benefit.value_of_information = true;
    benefit.by_prevalence = benefit.form == Form::accuracy;
  }
}

void Request::use_prior(Prior prior, Source& source) {
  benefit.prior = std::move(prior);
  source.is_prior = true;
  for (Argument& argument : arguments) {
    if (argument.name == "prior") argument.value = source.name;
  }
}

void Request::prepare_figures() {
  if (command == "check") return;
  reading.keep_patients = benefit.keep_draws = benefit.per_study = true;
}

}  // namespace metabenefit
