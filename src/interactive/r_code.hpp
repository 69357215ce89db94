#pragma once

#include <string>
#include <vector>

#include "metabenefit/command.hpp"

namespace metabenefit::interactive {

/// The call of the R package that writes the report of these files with these options.
std::string r_report_call(const std::vector<Source>& sources,
                          const std::vector<Argument>& arguments);

}  // namespace metabenefit::interactive
