#include "analyses/included/analysis.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "analyses/benefit/lone.hpp"
#include "analyses/benefit/reference_options.hpp"
#include "analyses/included/finding.hpp"
#include "data/usable.hpp"
#include "options/option.hpp"
#include "text/join.hpp"
#include "text/text.hpp"

namespace metabenefit::analyses::included {
namespace {

void add_details(const Study& study, std::vector<Detail>& details) {
  for (const Detail& own : study.details) {
    if (!own.is_characteristic) continue;
    const auto known = std::ranges::find(details, own.column, &Detail::column);
    if (known == details.end()) {
      details.push_back(own);
    } else if (("; " + known->value + "; ").find("; " + own.value + "; ") == std::string::npos &&
               !own.value.empty()) {
      known->value += (known->value.empty() ? "" : "; ") + own.value;
    }
  }
}

std::string cutoffs_phrase(const CutoffStudy& study) {
  if (study.rows.size() == 1) return fmt::to_string(study.rows[0].cutoff);
  return fmt::format("{}, from {} to {}", study.rows.size(), study.rows.front().cutoff,
                     study.rows.back().cutoff);
}

class Register {
 public:
  explicit Register(bool names_tests) : names_tests_(names_tests) {}

  IncludedStudy& add(const std::string& test, const Study& study) {
    if (rated_.empty() || rated_.back().test != test) rated_.push_back({test});
    if (!study.quality.empty()) rated_.back().studies.push_back(study);
    const auto [place, is_new] = places_.emplace(study.label, studies_.size());
    IncludedStudy& own =
        is_new ? studies_.emplace_back(IncludedStudy{study}) : studies_[place->second];
    ratings_differ_ |= study.quality != own.largest.quality;
    if (study.patients() > own.largest.patients()) own.largest = study;
    if (names_tests_) own.tests.push_back(test);
    add_details(study, own.details);
    return own;
  }

  Included finish() && {
    if (!ratings_differ_) {
      rated_.assign(1, {});
      for (const IncludedStudy& study : studies_) {
        if (!study.largest.quality.empty()) rated_[0].studies.push_back(study.largest);
      }
    }
    std::erase_if(rated_, [](const StudyTable& table) { return table.studies.empty(); });
    return {std::move(studies_), std::move(rated_)};
  }

 private:
  bool names_tests_;
  bool ratings_differ_ = false;
  std::map<std::string, std::size_t> places_;
  std::vector<IncludedStudy> studies_;
  std::vector<StudyTable> rated_;
};

// What PRISMA-DTA asks about the measures and about the handling of the data.
std::string handling_of(const common::Run& run, bool are_centres) {
  const Request& request = run.request();
  std::string text =
      are_centres ? "The unit of assessment was the patient, within centres."
                  : "The unit of assessment was that of each study's two-by-two table, taken to be "
                    "the patient. Definitions of the target condition, readers of the test and "
                    "indeterminate results were taken as extracted.";
  if (!are_centres && !run.evidence().tables.empty())
    text += " A study gave one table for a test, at its own cut-off.";
  if (!are_centres && !run.evidence().cutoff_tables.empty())
    text += " Where a test had many cut-offs, a study gave all that it reported.";
  if (data::tests_of(run.evidence()).size() > 1)
    text += " Tests were grouped by their names in the data.";
  if (!benefit::corrects_reference(request))
    text += are_centres ? " The outcome was taken as free of error."
                        : " All reference standards were taken as alike, and as perfect.";
  for (const auto& [name, phrase] : {std::pair("where", " Only rows with {} were used."),
                                     {"without", " These were left out: {}."},
                                     {"by", " Each subgroup by {} was analysed apart."}}) {
    const std::vector<std::string_view> values = options::values_of(request, name);
    if (!values.empty()) text += fmt::format(fmt::runtime(phrase), fmt::join(values, "; "));
  }
  return text;
}

void list_studies(common::Run& run) {
  const Evidence& evidence = run.evidence();
  if (benefit::has_only_lone_tests(evidence)) return;
  Register listed(data::tests_of(evidence).size() > 1);
  bool are_centres = common::has_thresholds(evidence);
  const std::string* last = nullptr;
  for (const StudyTable& table : evidence.tables) {
    // A risk model has the same patients at every threshold.
    if (last != nullptr && *last == table.test) continue;
    last = &table.test;
    for (const Study& study : table.studies) listed.add(table.test, study);
  }
  for (const CutoffTable& table : evidence.cutoff_tables) {
    are_centres |= table.is_from_marker;
    for (const CutoffStudy& study : table.studies) {
      IncludedStudy& own = listed.add(table.test, study);
      std::erase_if(own.details, [&](const Detail& x) { return x.column == table.column; });
      if (!table.is_from_marker) own.cutoffs.push_back(cutoffs_phrase(study));
    }
  }
  Included included = std::move(listed).finish();
  included.are_centres = are_centres;
  included.handling = handling_of(run, are_centres);
  run.add<IncludedFinding>(std::move(included));
}

}  // namespace

common::AnalysisSpec included_analysis() {
  return {.roles = {{"report"}},
          .prepare = [](Request& request) { request.reading.keep_details = true; },
          .analyse = list_studies};
}

}  // namespace metabenefit::analyses::included
