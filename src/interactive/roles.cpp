#include "interactive/roles.hpp"

#include <array>
#include <span>

namespace metabenefit::interactive {
namespace {

constexpr std::array<RoleChoice, 25> kRoleChoices{{
    {"ignore", "not used", true, true},
    {"study", "study"},
    {"year", "year"},
    {"tp", "true positives"},
    {"fp", "false positives"},
    {"fn", "false negatives"},
    {"tn", "true negatives"},
    {"diseased", "all with the condition"},
    {"healthy", "all without it"},
    {"total", "all patients"},
    {"sensitivity", "sensitivity"},
    {"specificity", "specificity"},
    {"prevalence", "prevalence"},
    {"test", "name of the test"},
    {"cutoff", "the test's cut-off"},
    {"risk_threshold", "risk threshold"},
    {"design", "design"},
    {"reference", "kind of reference"},
    {"centre", "patient's centre", true},
    {"outcome", "patient's outcome", true},
    {"risk", "patient's risk", true, true, "marker"},
    {"marker", "patient's marker", true, true, "risk"},
    {"time", "follow-up time", true},
    {"weight", "sampling weight", true},
    {"imputation", "imputed copy", true},
}};

constexpr std::array<RoleChoice, 18> kPublishedRoles{{
    {"n", "validation's patients"},
    {"events", "observed events"},
    {"expected", "expected events"},
    {"observed_risk", "observed risk"},
    {"expected_risk", "expected risk"},
    {"c", "c-statistic"},
    {"c_se", "c-statistic's SE"},
    {"c_lower", "c-statistic's lower limit"},
    {"c_upper", "c-statistic's upper limit"},
    {"oe", "O:E ratio"},
    {"eo", "E:O ratio"},
    {"oe_se", "O:E ratio's SE"},
    {"oe_lower", "O:E ratio's lower limit"},
    {"oe_upper", "O:E ratio's upper limit"},
    {"intercept", "calibration intercept"},
    {"intercept_se", "intercept's SE"},
    {"slope", "calibration slope"},
    {"slope_se", "slope's SE"},
}};

}  // namespace

std::vector<RoleChoice> role_choices(bool with_published) {
  std::vector<RoleChoice> all(kRoleChoices.begin(), kRoleChoices.end());
  if (with_published) all.insert(all.end(), kPublishedRoles.begin(), kPublishedRoles.end());
  return all;
}

const RoleChoice* find_role(std::string_view role) {
  for (const auto choices : {std::span<const RoleChoice>(kRoleChoices), {kPublishedRoles}}) {
    for (const RoleChoice& choice : choices) {
      if (choice.role == role) return &choice;
    }
  }
  return nullptr;
}

Argument role_argument(const ChosenRole& chosen) {
  const RoleChoice* choice = find_role(chosen.role);
  if (choice != nullptr && choice->has_own_option) return {chosen.role, chosen.column};
  return {"column", chosen.role + "=" + chosen.column};
}

}  // namespace metabenefit::interactive
