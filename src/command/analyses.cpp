#include "command/analyses.hpp"

#include <algorithm>

#include "analyses/accuracy/analysis.hpp"
#include "analyses/backtest/analysis.hpp"
#include "analyses/benefit/analysis.hpp"
#include "analyses/compare/analysis.hpp"
#include "analyses/counts/analysis.hpp"
#include "analyses/covariates/analysis.hpp"
#include "analyses/influence/analysis.hpp"
#include "analyses/inspection/analysis.hpp"
#include "analyses/tailor/analysis.hpp"
#include "analyses/validate/analysis.hpp"

namespace metabenefit {

const std::vector<AnalysisSpec>& all_analyses() {
  static const std::vector<AnalysisSpec> kAnalyses{
      benefit_analysis(),     //
      accuracy_analysis(),    //
      tailor_analysis(),      //
      backtest_analysis(),    //
      covariates_analysis(),  //
      compare_analysis(),     //
      validate_analysis(),    //
      influence_analysis(),   //
      counts_analysis(),      //
      check_analysis(),
  };
  return kAnalyses;
}

std::vector<const AnalysisSpec*> analyses_of(std::string_view command) {
  std::vector<const AnalysisSpec*> chosen;
  for (const AnalysisSpec& analysis : all_analyses()) {
    if (std::any_of(analysis.roles.begin(), analysis.roles.end(),
                    [&](const Role& role) { return role.command == command; }))
      chosen.push_back(&analysis);
  }
  return chosen;
}

}  // namespace metabenefit
