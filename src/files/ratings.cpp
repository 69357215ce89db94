#include "files/ratings.hpp"

#include <algorithm>
#include <optional>

#include <fmt/format.h>
#include "data/cells/place.hpp"
#include "metabenefit/evidence.hpp"
#include "metabenefit/limits.hpp"
#include "text/option.hpp"
#include "text/text.hpp"

namespace metabenefit::files {
namespace {

constexpr std::string_view kItemPrefix = "QUADAS: ";

// Told by the words of the question, which both RevMan formats keep.
std::optional<std::string_view> domain_of(std::string_view question) {
  const std::string key = name_key(question);
  const auto has = [&](std::string_view words) { return key.find(words) != std::string::npos; };
  const bool is_bias = has("introducedbias");
  if (!is_bias && !has("concern")) return {};
  const std::size_t first = is_bias ? 0 : 4;
  if (is_bias && has("flow")) return kQualityDomains[3];
  if (has("indextest")) return kQualityDomains[first + 1];
  if (has("referencestandard")) return kQualityDomains[first + 2];
  if (has("patients") || has("participants")) return kQualityDomains[first];
  return {};
}

// RevMan 5 stores every rating as YES, NO or UNKNOWN, where YES is the favourable one.
std::string level_of(std::string_view answer, bool is_judgement) {
  const std::string key = name_key(answer);
  if (key == "yes" || key.starts_with("low")) return is_judgement ? "low" : "yes";
  if (key == "no" || key.starts_with("high")) return is_judgement ? "high" : "no";
  return key == "unknown" || key.starts_with("unclear") ? "unclear" : std::string(trim(answer));
}

}  // namespace

bool Ratings::is_judgement(std::string_view question) { return domain_of(question).has_value(); }

void Ratings::add(std::string_view question, std::string_view group, std::string_view study,
                  std::string_view answer) {
  const std::optional<std::string_view> domain = domain_of(question);
  std::string level = level_of(answer, domain.has_value());
  if (level.empty()) return;
  if (++count_ > limits::kTableRows || answers_.size() > limits::kColumns / 2) {
    throw InputError("a review may have at most " + with_commas(limits::kTableRows) +
                     " ratings, of " + with_commas(limits::kColumns / 2) + " questions");
  }
  const std::string column =
      domain ? std::string(*domain) : std::string(kItemPrefix).append(trim(question));
  answers_[column][std::string(trim(study))][name_key(group)] = std::move(level);
}

const std::vector<std::string>& Ratings::columns() {
  columns_.clear();
  for (const std::string_view domain : kQualityDomains) {
    if (answers_.contains(std::string(domain))) columns_.emplace_back(domain);
  }
  if (!columns_.empty()) return columns_;
  // RevMan starts every item at "unclear", so one with no other answer was never rated.
  const auto is_rated = [](const auto& study) {
    return std::any_of(study.second.begin(), study.second.end(),
                       [](const auto& group) { return group.second != "unclear"; });
  };
  for (const auto& [column, studies] : answers_) {
    if (std::any_of(studies.begin(), studies.end(), is_rated)) columns_.push_back(column);
  }
  return columns_;
}

// Neither format says which tests a group holds, so only its name can.
void Ratings::append(std::string_view study, std::string_view test,
                     std::vector<std::string_view>& cells) {
  for (const std::string& column : columns_) {
    std::string_view& cell = cells.emplace_back();
    const ByStudy& studies = answers_[column];
    const auto rated = studies.find(trim(study));
    if (rated == studies.end()) continue;
    const ByGroup& groups = rated->second;
    const std::string& first = groups.begin()->second;
    if (const auto own = groups.find(name_key(test)); own != groups.end()) {
      cell = own->second;
    } else if (std::all_of(groups.begin(), groups.end(),
                           [&](const auto& group) { return group.second == first; })) {
      cell = first;
    } else {
      undecided_.insert(in_quotes(study));
    }
  }
}

void Ratings::leave_notes(const std::string& source, RowSink& sink) const {
  if (!columns_.empty() && columns_[0].starts_with(kItemPrefix)) {
    sink.note(
        Place{source}.says(fmt::format("The ratings are not QUADAS-2 judgements. Each item is a "
                                       "column of yes, no or unclear for {} and {}, such as \"",
                                       option("where"), option("by")) +
                           columns_[0] + "\"."));
  }
  if (undecided_.empty()) return;
  sink.note(Place{source}.says(
      "A rating is left empty where it differs between groups of tests and no group has the test's "
      "name: " +
      listed({undecided_.begin(), undecided_.end()}) + "."));
}

const std::string& TestNames::operator()(std::string_view id, std::string_view name) {
  if (const auto known = by_id_.find(id); known != by_id_.end()) return known->second;
  std::string unique(trim(name).empty() ? id : trim(name));
  if (const int use = ++uses_[lower_case(unique)]; use > 1)
    unique += " (" + std::to_string(use) + ")";
  return by_id_.emplace(id, std::move(unique)).first->second;
}

}  // namespace metabenefit::files
