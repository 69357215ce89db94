#pragma once

#include <vector>

#include "metabenefit/command.hpp"

// The options that say how figures are printed.
namespace metabenefit::options {

std::vector<OptionSpec> look_options();
Look look_of(const Request& request);

}  // namespace metabenefit::options
