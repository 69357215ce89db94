#include <fmt/format.h>

#include <map>

#include "text/spelling.hpp"

namespace metabenefit {

std::string page_spelling(std::string_view key, std::string_view value) {
  static const std::map<std::string_view, std::string_view> kLabels{
      {"sheet", "Sheet"},
      {"encoding", "Encoding"},
      {"where", "Keep rows"},
      {"event", "The event"},
      {"risk-unit", "Risk unit"},
      {"repeats", "Repeated labels"},
      {"design", "Design"},
      {"column", "Role"},
      {"centre", "Centre"},
      {"outcome", "Outcome"},
      {"risk", "Risk"},
      {"ignore", "Ignore"},
      {"without", "Leave out"},
      {"prior", "Prior"},
      {"compare", "Compare"},
      {"thresholds", "Threshold"},
      {"focus", "Threshold"},
      {"positive-rate", "Positive tests"},
      {"prevalence", "Patients with the condition"}};
  const auto label = kLabels.find(key);
  const bool is_on_page = label != kLabels.end();
  return fmt::format("“{}{}{}”{}", is_on_page ? label->second : key, value.empty() ? "" : ": ",
                     value, is_on_page ? "" : " (in the program, not on this page)");
}

}  // namespace metabenefit
