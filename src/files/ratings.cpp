#include "files/ratings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "data/cells/place.hpp"
#include "files/quadas_questions.hpp"
#include "metabenefit/evidence.hpp"
#include "metabenefit/limits.hpp"
#include "text/option.hpp"
#include "text/text.hpp"

namespace metabenefit::files {

using text::in_quotes;
using text::name_key;
using text::trim;

namespace {

constexpr std::string_view kItemPrefix = "QUADAS: ";
/// By this name the table's reader takes it for the studies' design.
constexpr std::string_view kDesignColumn = "case-control design avoided";

std::string all_of_set(const std::set<std::string>& items) {
  return text::listed({items.begin(), items.end()});
}

}  // namespace

// In words, "yes" to "Are there concerns?" would be the opposite of RevMan 5's code.
std::string Ratings::level_of(std::string_view answer, bool is_judgement) const {
  const std::string key = name_key(answer);
  if (key == "unknown" || key.starts_with("unclear")) return "unclear";
  if (!is_judgement) return key == "yes" || key == "no" ? key : std::string(trim(answer));
  const bool coded = judgements_ == Judgements::coded;
  if (key.starts_with("low") || (coded && key == "yes")) return "low";
  if (key.starts_with("high") || (coded && key == "no")) return "high";
  return std::string(trim(answer));
}

void Ratings::add(std::string_view question, std::string_view group, std::string_view study,
                  std::string_view answer) {
  const std::optional<std::string_view> domain = judged_domain(question);
  std::string level = level_of(answer, domain.has_value());
  if (level.empty()) return;
  came_late_ |= settled_;
  if (settled_) return;
  if (++count_ > limits::kTableRows || answers_.size() > limits::kColumns / 2) {
    throw InputError("a review may have at most " + text::with_commas(limits::kTableRows) +
                     " ratings, of " + text::with_commas(limits::kColumns / 2) + " questions");
  }
  std::string column = asks_about_design(question)
                           ? std::string(kDesignColumn)
                           : std::string(kItemPrefix).append(trim(question));
  if (domain) {
    column = *domain;
    if (questions_.emplace(column, question).first->second != question) contested_.insert(column);
    if (!text::is_one_of(level, "low high unclear")) strange_answers_.insert(in_quotes(level));
    if (column.starts_with("ac") && text::is_one_of(name_key(answer), "yes no") &&
        judgements_ == Judgements::coded && coded_example_.empty())
      coded_example_ = fmt::format("{} has {} concern in {}", in_quotes(study), level, column);
  }
  answers_[column][std::string(trim(study))][name_key(group)] = std::move(level);
}

const std::vector<std::string>& Ratings::columns() {
  settled_ = true;
  columns_.clear();
  for (const std::string_view domain : kQualityDomains) {
    const std::string column(domain);
    if (answers_.contains(column) && !contested_.contains(column)) columns_.push_back(column);
  }
  // RevMan starts every item at "unclear", so one with no other answer was never rated.
  const auto is_rated = [](const auto& study) {
    return std::any_of(study.second.begin(), study.second.end(),
                       [](const auto& group) { return group.second != "unclear"; });
  };
  for (const auto& [column, studies] : answers_) {
    const bool wanted = questions_.empty() || column == kDesignColumn;
    if (wanted && std::any_of(studies.begin(), studies.end(), is_rated)) columns_.push_back(column);
  }
  return columns_;
}

// Neither format says which tests a group holds, so only its name can.
void Ratings::append(std::string_view study, std::string_view test,
                     std::vector<std::string_view>& cells) {
  bool has_rating = columns_.empty();
  for (const std::string& column : columns_) {
    std::string_view& cell = cells.emplace_back();
    const ByStudy& studies = answers_[column];
    const auto rated = studies.find(trim(study));
    if (rated == studies.end()) continue;
    has_rating = true;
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
  if (!has_rating) unrated_.insert(in_quotes(study));
}

std::vector<std::string> Ratings::notes_on_judgements() const {
  std::vector<std::string> notes;
  std::vector<std::string> absent;
  for (const std::string_view domain : kQualityDomains) {
    if (!questions_.contains(std::string(domain))) absent.emplace_back(domain);
  }
  if (!absent.empty())
    notes.push_back("No QUADAS-2 judgement was found for " + text::listed(absent) + ".");
  if (!contested_.empty()) {
    notes.push_back("Several questions could be the judgement, so none is read, for " +
                    all_of_set(contested_) + ".");
  }
  if (!strange_answers_.empty()) {
    notes.push_back("Judgements that are not low, high or unclear are kept as they are written: " +
                    all_of_set(strange_answers_) + ".");
  }
  if (!coded_example_.empty()) {
    notes.push_back("Applicability is coded YES or NO, and YES is read as low concern. So " +
                    coded_example_ + "; check this against the review.");
  }
  return notes;
}

void Ratings::leave_notes(const std::string& source, RowSink& sink) const {
  std::vector<std::string> notes;
  if (!questions_.empty()) {
    notes = notes_on_judgements();
  } else if (columns_.empty()) {
    notes.emplace_back("No QUADAS ratings were found.");
  } else {
    notes.push_back(
        fmt::format("The ratings are not QUADAS-2 judgements. Each item is a column of yes, no or "
                    "unclear for {} and {}, such as \"{}\".",
                    text::option("where"), text::option("by"), columns_[0]));
  }
  if (came_late_) notes.emplace_back("Ratings that stand after the tests' counts are not read.");
  if (!unrated_.empty()) notes.push_back("No rating was found for " + all_of_set(unrated_) + ".");
  if (!undecided_.empty()) {
    notes.push_back(
        "A rating is left empty where it differs between groups of tests and no group has the "
        "test's name: " +
        all_of_set(undecided_) + ".");
  }
  for (const std::string& note : notes) sink.note(data::cells::Place{source}.says(note));
}

const std::string& TestNames::operator()(std::string_view id, std::string_view name) {
  if (const auto known = by_id_.find(id); known != by_id_.end()) return known->second;
  std::string unique(trim(name).empty() ? id : trim(name));
  if (const int use = ++uses_[text::lower_case(unique)]; use > 1)
    unique += " (" + std::to_string(use) + ")";
  return by_id_.emplace(id, std::move(unique)).first->second;
}

}  // namespace metabenefit::files
