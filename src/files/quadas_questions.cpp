#include "files/quadas_questions.hpp"

#include <string>

#include "metabenefit/evidence.hpp"
#include "text/text.hpp"

namespace metabenefit::files {

std::optional<std::string_view> judged_domain(std::string_view question) {
  const std::string key = text::name_key(question);
  const auto has = [&](std::string_view words) { return key.find(words) != std::string::npos; };
  const bool is_bias = has("introducedbias");
  if (!is_bias && !has("applicab") && !(has("concern") && has("question"))) return {};
  const std::size_t first = is_bias ? 0 : 4;
  if (is_bias && has("flow")) return kQualityDomains[3];
  if (has("indextest")) return kQualityDomains[first + 1];
  if (has("referencestandard")) return kQualityDomains[first + 2];
  if (has("patient") || has("participant")) return kQualityDomains[first];
  return {};
}

bool asks_about_design(std::string_view question) {
  return text::name_key(question).find("casecontroldesignavoided") != std::string::npos;
}

}  // namespace metabenefit::files
