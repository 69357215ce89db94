#pragma once

#include <ostream>

#include "arguments.hpp"
#include "output.hpp"

// From results to the files and the output that the command line asked for.
namespace metabenefit::cli {

/// Throws InputError for an output that could not be written, before any time is spent.
void check_outputs(const Invocation& invocation, const std::string& priors_path,
                   const OutputFiles& files);

void stage_outputs(const Invocation& invocation, const std::string& priors_path,
                   const Results& results, OutputFiles& files);

/// In any format but a workbook.
void write_results(const Results& results, const std::string& format, std::ostream& out);

}  // namespace metabenefit::cli
