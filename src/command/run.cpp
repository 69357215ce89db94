#include <algorithm>

#include "data/usable.hpp"
#include "metabenefit/command.hpp"
#include "metabenefit/error.hpp"

namespace metabenefit {
namespace {

bool has_thresholds(const Evidence& evidence) {
  return std::any_of(evidence.tables.begin(), evidence.tables.end(),
                     [](auto& x) { return x.risk_threshold; });
}

// The tables for an analysis that treats each threshold as a test of its own.
Evidence as_binary_tests(const Request& request, const Evidence& evidence) {
  const std::vector<double>& thresholds = request.reading.thresholds;
  if (!thresholds.empty() && !has_thresholds(evidence)) {
    throw InputError("--thresholds does not apply to " + request.command + " of a study table");
  }
  Evidence chosen = at_thresholds(evidence, thresholds);
  const auto same_test = [](const StudyTable& a, const StudyTable& b) { return a.test == b.test; };
  const bool several = std::adjacent_find(chosen.tables.begin(), chosen.tables.end(), same_test) !=
                       chosen.tables.end();
  if (several && request.command == "tailor") {
    throw InputError("a positive rate belongs to one risk threshold; give it with --thresholds");
  }
  if (several && thresholds.empty()) {
    throw InputError(
        "a risk model's accuracy depends on the threshold; give one or more with --thresholds");
  }
  return chosen;
}

}  // namespace

Results run(const Request& request, Evidence evidence, const RunControl& control) {
  Results results{request.command, request.arguments, std::move(evidence)};
  const Evidence& data = results.evidence;
  if (request.command == "benefit") {
    results.benefit = benefit(data, request.benefit, control);
  } else if (request.command == "accuracy") {
    results.accuracy = accuracy(as_binary_tests(request, data), request.accuracy, control);
  } else if (request.command == "tailor") {
    results.tailor = tailor(as_binary_tests(request, data), request.tailor, control);
  } else if (!has_thresholds(data)) {
    throw InputError("counts takes patient rows, and this is already a table of counts");
  } else if (!request.reading.thresholds.empty()) {
    results.evidence.tables = at_thresholds(data, request.reading.thresholds).tables;
  }
  return results;
}

}  // namespace metabenefit
