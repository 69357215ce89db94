#include "interactive/plan.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "data/cells/grammar.hpp"
#include "interactive/controls.hpp"
#include "metabenefit/error.hpp"
#include "text/join.hpp"
#include "text/spelling.hpp"
#include "text/text.hpp"

namespace metabenefit::interactive {
namespace {

// Fits stop at these effective sample sizes. A risk model has many fits to wait for, and the models
// of all cut-offs, several tests and an imperfect reference are slow ones.
constexpr int kStudyEss = 15'000;
constexpr int kSlowEss = 4'000;

std::string value_among(const std::vector<Argument>& arguments, std::string_view name) {
  const auto found = std::ranges::find(arguments, name, &Argument::name);
  return found == arguments.end() ? "" : found->value;
}

// Counts, or the share that may stand in their place.
std::string rate_of(std::string_view key, const TypedCounts& counts,
                    const std::vector<Argument>& shares) {
  const std::string_view part = text::trim(counts.part);
  const std::string_view whole = text::trim(counts.whole);
  const std::string control = text::page_spelling(key, "");
  if (part.empty() != whole.empty()) throw InputError(control + ": give both numbers, or neither.");
  if (part.empty()) return value_among(shares, key);
  if (has_argument(shares, key))
    throw InputError(control + ": give counts or a share, and not both.");
  return fmt::format("{}/{}", part, whole);
}

TypedCounts positives_asked(const Question& question, const ThresholdScale& scale) {
  const std::string at = scale.of_risk_model ? scale.shown(question.threshold) : "";
  const auto found = std::ranges::find(question.positives, at, &TypedCounts::at);
  return found == question.positives.end() ? TypedCounts() : *found;
}

}  // namespace

Plan::Plan(const Question& question, const Inspection& seen) : fit(seen.reading) {
  if (seen.fault) throw InputError(*seen.fault);
  std::vector<Argument> special;
  for (const Control& control : page_controls({seen.features, question})) {
    const std::vector<Argument> given = control.arguments(question);
    const auto add_to = [&](std::vector<Argument>& group) {
      group.insert(group.end(), given.begin(), given.end());
    };
    switch (control.effect) {
      case Effect::whole:
        needs_whole_run |= !given.empty();
        [[fallthrough]];
      case Effect::fit:
        add_to(fit);
        break;
      case Effect::rivals:
        add_to(rivals);
        break;
      case Effect::harms:
        add_to(harms);
        break;
      case Effect::local:
        add_to(local);
        break;
      case Effect::answer:
      case Effect::report:
        add_to(rest);
        break;
      case Effect::special:
        add_to(special);
        break;
      case Effect::reading:
      case Effect::sharing:
        break;
    }
  }
  names_cutoffs = has_argument(rest, "at");
  needs_whole_run |= has_argument(fit, "by");
  add_rivals(seen, special);
  const ThresholdScale& scale = seen.features.scale;
  const std::string listed = value_among(special, "thresholds");
  if (scale.scope != Scope::settings) {
    if (!listed.empty()) fit.push_back({"thresholds", listed});
    return;
  }
  focus = scale.threshold_of(scale.shown(question.threshold));
  add_setting(question, seen, special);
  add_thresholds(scale, listed,
                 has_argument(local, "positive-rate") || has_argument(local, "table"));

  const bool corrects =
      has_argument(fit, "reference-sensitivity") || has_argument(fit, "reference-specificity");
  if (has_argument(special, "dependence"))
    (corrects ? fit : rest).push_back({"dependence", value_among(special, "dependence")});
  const bool is_slow =
      scale.of_risk_model || scale.has_cutoffs || scale.has_rivals || names_cutoffs || corrects;
  sampling = {{"ess", has_argument(special, "ess")
                          ? value_among(special, "ess")
                          : fmt::to_string(is_slow ? kSlowEss : kStudyEss)}};
}

void Plan::add_rivals(const Inspection& seen, const std::vector<Argument>& special) {
  if (!has_argument(special, "compare")) return;
  std::vector<std::string> tests = seen.features.rivals;
  std::erase_if(tests, [&](const std::string& test) {
    return std::ranges::count(special, Argument{"compare", test}) > 0;
  });
  if (tests.size() < 2) {
    throw InputError(fmt::format("Choose two or more tests under {}, or one under {}.",
                                 text::page_spelling("compare", ""),
                                 text::page_spelling(kPicked, "")));
  }
  rivals.insert(rivals.begin(), {"compare", fmt::format("{}", fmt::join(tests, ","))});
}

void Plan::add_setting(const Question& question, const Inspection& seen,
                       const std::vector<Argument>& special) {
  std::vector<Argument> setting;
  const auto add = [&](const char* key, const std::string& value) {
    if (!value.empty()) setting.push_back({key, value});
  };
  add("positive-rate",
      rate_of("positive-rate", positives_asked(question, seen.features.scale), special));
  add("table", value_among(special, "table"));
  // The options of tailoring may be filled in first, and say nothing until there are positives.
  if (!has_argument(setting, "positive-rate")) local.clear();
  if (!setting.empty() && !seen.features.rivals.empty()) {
    if (!has_argument(special, kAudited)) {
      throw InputError(fmt::format("Your positives belong to one test. Choose it under {}.",
                                   text::page_spelling(kAudited, "")));
    }
    for (Argument& positives : setting)
      positives.value.insert(0, value_among(special, kAudited) + "=");
  }
  if (!setting.empty()) add("audit-cutoff", value_among(special, "audit-cutoff"));
  add("prevalence", rate_of("prevalence", question.diseased, special));
  // A known value gives outlooks of its own, where counts or a range give the local one.
  const std::string share = value_among(special, "prevalence");
  needs_whole_run |= !share.empty() && share.find_first_of(":/") == std::string::npos;
  local = followed_by(setting, local);
}

void Plan::add_thresholds(const ThresholdScale& scale, std::string_view listed,
                          bool has_positives) {
  if (!listed.empty()) (void)Request("benefit", {{"thresholds", std::string(listed)}});
  thresholds = listed.empty() ? scale.curve : data::cells::parse_values(listed);
  const double own = focus.value_or(0);
  const bool is_joint = std::ranges::count(fit, Argument{"curve", "joint"}) > 0;
  const bool fits_each = scale.of_risk_model && !is_joint;
  // A risk model's positives belong to the user's threshold.
  if (is_joint && has_positives) local.push_back({"audit-cutoff", fmt::to_string(own)});
  if (fits_each && has_positives) thresholds.clear();
  if (std::ranges::count(thresholds, own) > 0) return;
  has_own_threshold = fits_each;
  if (fits_each) curve = thresholds;
  thresholds.push_back(own);
  std::ranges::sort(thresholds);
}

std::vector<Argument> Plan::of_fit() const {
  std::vector<Argument> arguments = fit;
  if (!thresholds.empty())
    arguments.push_back({"thresholds", fmt::format("{}", fmt::join(thresholds, ","))});
  return followed_by(arguments, sampling);
}

std::vector<Argument> Plan::reading() const {
  std::vector<Argument> arguments = of_fit();
  std::erase_if(arguments, [](const Argument& x) { return x.name == "ess"; });
  if (names_cutoffs) arguments.push_back({"at", "cutoff=all"});
  return arguments;
}

std::vector<Argument> Plan::all() const {
  std::vector<Argument> arguments =
      followed_by(followed_by(followed_by(of_fit(), rivals), harms), local);
  if (focus) arguments.push_back({"focus", fmt::to_string(*focus)});
  return followed_by(arguments, rest);
}

Plan Plan::at(std::vector<double> others) const {
  Plan other = *this;
  other.focus = nearest(others, focus.value_or(0));
  other.thresholds = std::move(others);
  return other;
}

std::vector<Argument> taken_by(std::string_view command, std::vector<Argument> arguments) {
  std::erase_if(arguments, [&](const Argument& x) {
    return std::ranges::count(command_named(command).options, x.name, &OptionSpec::name) == 0;
  });
  return arguments;
}

std::vector<Argument> followed_by(std::vector<Argument> first, const std::vector<Argument>& more) {
  first.insert(first.end(), more.begin(), more.end());
  return first;
}

bool has_argument(const std::vector<Argument>& arguments, std::string_view name) {
  return std::ranges::count(arguments, name, &Argument::name) > 0;
}

}  // namespace metabenefit::interactive
