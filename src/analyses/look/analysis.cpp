#include "analyses/look/analysis.hpp"

#include "options/look.hpp"

namespace metabenefit::analyses::look {
namespace {

void set_look(common::Run& run) { run.results().look = options::look_of(run.request()); }

}  // namespace

common::AnalysisSpec look_analysis() {
  common::AnalysisSpec spec{
      .analyse = set_look, .takes_published = true, .takes_risk_groups = true};
  for (const std::string_view command : {"benefit", "accuracy", "tailor", "validate", "report"})
    spec.roles.push_back({command, options::look_options()});
  return spec;
}

}  // namespace metabenefit::analyses::look
