#include "analyses/validate/analysis.hpp"

#include <array>
#include <cmath>

#include "analyses/common/options.hpp"
#include "analyses/validate/finding.hpp"
#include "options/reading.hpp"
#include "text/text.hpp"

namespace metabenefit {
namespace {

// With its measure's place. "c=0.75" is a lower limit, and "slope=0.9:1.1" a range.
std::pair<std::size_t, Interval> parse_level(std::string_view text) {
  const auto [name, value] = parse_assignment(text);
  constexpr std::array<std::string_view, 4> kShort{"c", "oe", "intercept", "slope"};
  for (std::size_t m = 0; m < kShort.size(); ++m) {
    if (name_key(name) != kShort[m] && name_key(name) != name_key(kValidationMeasures[m])) continue;
    const std::vector<std::string_view> ends = split(value, ':');
    if (ends.size() > 2) throw InputError(in_quotes(value) + " is not a lower limit or a range");
    const double highest = m == 0 ? 1 : INFINITY;
    return {m, {required_share(ends[0]), ends.size() > 1 ? required_share(ends[1]) : highest}};
  }
  throw InputError(in_quotes(name) + " is not c, oe, intercept or slope");
}

constexpr Option<parse_level> kMeets{
    {.name = "meets",
     .placeholder = "MEASURE=LEVEL",
     .help = "What a new centre should meet, as c=0.75 or slope=0.9:1.1; may repeat",
     .repeats = true,
     .label = "Level to meet",
     .kind = OptionKind::assignment}};

constexpr std::string_view kValidate = "validate";

ValidateOptions validate_options(const Request& request) {
  ValidateOptions options;
  options.seed = kSeed.in(request, options.seed);
  for (const auto& [measure, level] : kMeets.all_in(request)) options.levels[measure] = level;
  return options;
}

bool validates(const Run& run) {
  return run.request().command == kValidate ||
         (run.is_report() && validation_obstacle(run.evidence()).empty());
}

void analyse_validation(Run& run) {
  if (validates(run)) {
    run.add<ValidationFinding>(
        validate(run.evidence(), validate_options(run.request()), run.control()), run.is_report());
  }
  if (!run.evidence().patients.models.empty()) run.add<RisksFinding>();
}

}  // namespace

AnalysisSpec validate_analysis() {
  return {.commands = {{.name = kValidate,
                        .question =
                            "How well does a risk model discriminate and calibrate across centres?",
                        .examples = {"examples/simulated-centres.csv",
                                     "examples/simulated-centres.csv --risk risk_full --meets "
                                     "c=0.8 --figures figures"}}},
          // The other commands draw the risks too.
          .roles = {{kValidate,
                     {kMeets,
                      explained(kThresholds,
                                "At which to judge recalibration (default 0.01:0.50:0.01)"),
                      kSeed}},
                    {"report", {kMeets}},
                    {"benefit"},
                    {"accuracy"},
                    {"tailor"},
                    {"counts"}},
          .prepare =
              [](Request& request) {
                validate_options(request).validate();
                request.reading.keep_patients |= request.command == kValidate;
              },
          .cost = [](const Run& run) { return validates(run) ? 0.5 : 0; },
          .analyse = analyse_validation};
}

}  // namespace metabenefit
