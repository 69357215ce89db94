#include "metabenefit/command.hpp"

namespace metabenefit {

Results run(const Request& request, Evidence evidence, const RunControl& control) {
  Results results{request.command, request.arguments, std::move(evidence)};
  results.benefit = benefit(results.evidence, request.benefit, control);
  return results;
}

}  // namespace metabenefit
