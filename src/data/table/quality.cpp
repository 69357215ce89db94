#include "data/table/quality.hpp"

#include <algorithm>
#include <array>

#include "metabenefit/evidence.hpp"
#include "text/names.hpp"
#include "text/text.hpp"

namespace metabenefit::data::table {
namespace {

constexpr std::string_view kBiasWords = "rob bias";
constexpr std::string_view kConcernWords = "applicability applicable concern concerns ac app";
constexpr std::string_view kOtherRatingWords =
    "risk of in for the and about regarding quadas domain d judgement judgment rating";

struct DomainWords {
  std::string_view telling;
  std::string_view all;
};
constexpr std::array<DomainWords, kBiasDomains> kDomainWords{{
    {"selection ps", "patient patients participant participants selection ps"},
    {"index it", "index test tests it"},
    {"reference ref rs", "reference ref standard standards test rs"},
    {"flow ft", "flow timing ft"},
}};

struct RatingHeading {
  std::size_t domain;
  bool says_bias;
  bool says_concern;
};

std::optional<RatingHeading> rating_heading(std::string_view heading) {
  // Otherwise "RoB" would be two words.
  const text::NameWords words(heading.find("RoB") == std::string::npos ? std::string(heading)
                                                                       : text::lower_case(heading));
  for (std::size_t domain = 0; domain < kDomainWords.size(); ++domain) {
    const auto belongs = [&](const std::string& word) {
      return text::is_one_of(word, kDomainWords[domain].all) || text::is_one_of(word, kBiasWords) ||
             text::is_one_of(word, kConcernWords) || text::is_one_of(word, kOtherRatingWords);
    };
    if (words.any_of(kDomainWords[domain].telling) &&
        std::all_of(words.begin(), words.end(), belongs))
      return RatingHeading{domain, words.any_of(kBiasWords), words.any_of(kConcernWords)};
  }
  return {};
}

using RatingHeadings = std::vector<std::optional<RatingHeading>>;

// Patient selection, index test and reference standard, side by side.
bool starts_domains(const RatingHeadings& found, std::size_t column) {
  for (std::size_t domain = 0; domain < 3; ++domain) {
    if (column + domain >= found.size() || !found[column + domain] ||
        found[column + domain]->domain != domain)
      return false;
  }
  return true;
}

// A run of bare headings is about what its first says. Failing that, only bias has a fourth domain.
void complete_runs(RatingHeadings& found) {
  bool has_bias = false;
  for (std::size_t column = 0; column < found.size(); ++column) {
    if (!starts_domains(found, column)) continue;
    const bool has_flow =
        column + 3 < found.size() && found[column + 3] && found[column + 3]->domain == 3;
    const RatingHeading first = *found[column];
    const bool is_bias = first.says_bias || (!first.says_concern && has_flow && !has_bias);
    if (!is_bias && !first.says_concern && !has_bias) continue;
    has_bias |= is_bias;
    for (std::size_t i = 0; i < (is_bias && has_flow ? 4U : 3U); ++i) {
      RatingHeading& own = *found[column + i];
      if (!own.says_bias && !own.says_concern) own = {own.domain, is_bias, !is_bias};
    }
  }
}

}  // namespace

bool is_quality_column(std::string_view name) {
  if (name.size() < 4 || name.size() > 8) return false;
  return std::any_of(kQualityDomains.begin(), kQualityDomains.end(),
                     [&](auto domain) { return text::name_key(domain) == text::name_key(name); });
}

std::vector<std::optional<std::size_t>> quality_domains(
    std::span<const std::string_view> headings) {
  RatingHeadings found;
  for (const std::string_view heading : headings) found.push_back(rating_heading(heading));
  complete_runs(found);
  std::vector<std::optional<std::size_t>> domains;
  for (const std::optional<RatingHeading>& own : found) {
    std::optional<std::size_t>& domain = domains.emplace_back();
    if (!own || own->says_bias == own->says_concern) continue;
    const std::size_t place = own->domain + (own->says_concern ? kBiasDomains : 0);
    if (place < kQualityDomains.size()) domain = place;
  }
  return domains;
}

std::string quality_level(std::string_view cell) {
  const std::string key = text::name_key(text::clean_label(cell));
  if (text::is_one_of(key, "1 l")) return "low";
  if (text::is_one_of(key, "2 h")) return "high";
  if (text::is_one_of(key, "3 u someconcerns")) return "unclear";
  const text::NameWords words(cell);
  for (const std::string_view level : {"low", "high", "unclear"}) {
    if (words.any_of(level) && words.only(level, "risk of bias rob concern concerns applicability"))
      return std::string(level);
  }
  return std::string(cell);
}

}  // namespace metabenefit::data::table
