#include "metabenefit/command.hpp"

namespace metabenefit {

Results run(const Request& request, Evidence evidence, const RunControl& control) {
  Results results{request.command, request.arguments, std::move(evidence)};
  const Evidence& data = results.evidence;
  if (request.command == "benefit") results.benefit = benefit(data, request.benefit, control);
  if (request.command == "accuracy") results.accuracy = accuracy(data, request.accuracy, control);
  if (request.command == "tailor") results.tailor = tailor(data, request.tailor, control);
  return results;
}

}  // namespace metabenefit
