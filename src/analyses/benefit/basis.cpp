#include "analyses/benefit/basis.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "analyses/benefit/trivariate.hpp"
#include "data/cautions.hpp"
#include "text/join.hpp"
#include "text/text.hpp"

namespace metabenefit::analyses::benefit {
namespace {

std::string evidence_phrase(const StudyTable& table) {
  const std::vector<Study>& studies = table.studies;
  if (table.risk_threshold) return text::counted(studies.size(), "centre", "centres");
  const auto count = [&](const auto& test) {
    return std::count_if(studies.begin(), studies.end(), test);
  };
  const auto unrated =
      count([](const Study& x) { return x.quality.find_first_not_of(' ') == std::string::npos; });
  std::vector<std::string> parts{"risk of bias not rated"};
  if (unrated < std::ssize(studies)) {
    parts = {fmt::format("{} at high risk of bias", count(data::is_at_high_risk_of_bias))};
    if (unrated > 0) parts.push_back(fmt::format("{} not rated", unrated));
  }
  if (const auto designs = count([](const Study& x) { return x.case_control; }); designs > 0)
    parts.push_back(fmt::format("{} case-control", designs));
  return fmt::format("{} ({})", text::counted(studies.size(), "study", "studies"),
                     fmt::join(parts, ", "));
}

}  // namespace

std::string basis_sentence(const StudyTable& table, const Outlook& outlook,
                           const std::vector<std::string>& further_doubts,
                           std::span<const ReferenceEstimate> references) {
  std::vector<std::string_view> doubts;
  if (data::is_below_chance(table))
    doubts.emplace_back("the test does worse than guessing, so its coding may be reversed");
  if (!gives_prevalence(table)) {
    doubts.emplace_back("no study gives a prevalence, so accuracy is likely to be overstated");
  } else if (outlook.known_prevalence &&
             is_extrapolation(table, *outlook.known_prevalence, references)) {
    doubts.emplace_back("it is an extrapolation, beyond the prevalences of the studies");
  }
  doubts.insert(doubts.end(), further_doubts.begin(), further_doubts.end());
  if (outlook.conflict_p < kConflictLevel) doubts.push_back(kLocalConflict);
  if (outlook.local) doubts.push_back(kOwnMethod);
  return fmt::format("This rests on {} and {}{}{}.", evidence_phrase(table),
                     !references.empty() ? "on what you stated of the reference standard"
                                         : "takes the reference standard as perfect",
                     doubts.empty() ? "" : "; ", fmt::join(doubts, "; "));
}

}  // namespace metabenefit::analyses::benefit
