#include "analyses/common/run.hpp"

#include <algorithm>

#include "analyses/common/analysis.hpp"
#include "analyses/common/options.hpp"
#include "data/usable.hpp"
#include "metabenefit/error.hpp"
#include "options/look.hpp"
#include "options/reading.hpp"
#include "text/option.hpp"
#include "text/text.hpp"

namespace metabenefit::analyses::common {

std::vector<OptionSpec> joined(std::initializer_list<std::vector<OptionSpec>> groups) {
  std::vector<OptionSpec> all;
  for (const auto& group : groups) all.insert(all.end(), group.begin(), group.end());
  return all;
}

void refuse_other_options(const Request& request, std::string_view names, std::string_view shape) {
  const std::vector<OptionSpec> general =
      joined({options::reading_options(), options::look_options()});
  for (const Argument& argument : request.arguments) {
    if (text::is_one_of(argument.name, names) ||
        std::any_of(general.begin(), general.end(),
                    [&](auto& x) { return x.name == argument.name; }))
      continue;
    throw InputError(text::option(argument.name) + " does not apply to a table of " +
                     std::string(shape));
  }
}

bool has_thresholds(const Evidence& evidence) {
  return std::any_of(evidence.tables.begin(), evidence.tables.end(),
                     [](auto& x) { return x.risk_threshold; });
}

void Run::start(const RunControl& whole, Interval stretch) {
  whole_ = whole;
  rest_ = stretch;
}

RunControl Run::control(double share_of_rest) {
  RunControl part = whole_;
  const double from = rest_.lower;
  rest_.lower += share_of_rest * (rest_.upper - from);
  if (part.progress) {
    part.progress = [from, to = rest_.lower, whole = part.progress](double done) {
      whole(from + done * (to - from));
    };
  }
  return part;
}

const Evidence& Run::binary_tests() {
  if (!binary_tests_) binary_tests_ = is_report() ? at_focus(rivals) : at_given_thresholds();
  return *binary_tests_;
}

Evidence Run::at_given_thresholds() const {
  const std::vector<double>& thresholds = request_->reading.thresholds;
  if (!thresholds.empty() && !has_thresholds(evidence())) {
    throw InputError(text::option("thresholds") + " does not apply to " + request_->command +
                     " of a study table");
  }
  Evidence chosen = data::at_thresholds(evidence(), thresholds);
  const auto same_test = [](const StudyTable& a, const StudyTable& b) { return a.test == b.test; };
  if (std::adjacent_find(chosen.tables.begin(), chosen.tables.end(), same_test) ==
      chosen.tables.end())
    return chosen;
  if (request_->has(kPositiveRate.name))
    throw InputError("a positive rate belongs to one risk threshold; give it with " +
                     text::option("thresholds"));
  if (thresholds.empty()) {
    throw InputError("a risk model's accuracy depends on the threshold; give one or more with " +
                     text::option("thresholds"));
  }
  return chosen;
}

Evidence Run::at_focus(const std::vector<std::string>& same_for) const {
  std::map<std::string, double> focus_of = focus;
  const std::optional<double> asked = kFocus.in(*request_);
  Evidence chosen = data::at_thresholds(evidence(), {});
  for (const StudyTable& table : chosen.tables) {
    if (table.risk_threshold) focus_of.emplace(table.test, asked.value_or(*table.risk_threshold));
  }
  for (const std::string& rival : same_for) {
    if (focus_of.contains(same_for[0])) focus_of[rival] = focus_of[same_for[0]];
  }
  std::erase_if(chosen.tables,
                [&](auto& x) { return x.risk_threshold && x.risk_threshold != focus_of[x.test]; });
  return chosen;
}

}  // namespace metabenefit::analyses::common
