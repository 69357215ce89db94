#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "analyses/included/finding.hpp"
#include "output/table/rows.hpp"
#include "text/format.hpp"
#include "text/join.hpp"
#include "text/text.hpp"

namespace metabenefit::analyses::included {
namespace {

// What an upright page holds.
constexpr std::size_t kColumnsOfTable = 8;

constexpr std::string_view kWhiting =
    "Whiting PF, Rutjes AWS, Westwood ME, et al. QUADAS-2: a revised tool for the quality "
    "assessment of diagnostic accuracy studies. Ann Intern Med 2011;155:529-536.";

struct Characteristic {
  std::string heading;
  std::function<std::string(const IncludedStudy&)> cell_of;
};

// Those for which some study has a value.
std::vector<Characteristic> characteristics(const std::vector<IncludedStudy>& studies) {
  std::vector<Characteristic> all{
      {"Patients", [](auto& x) { return text::with_commas(x.largest.patients()); }},
      {"With the condition",
       [](auto& x) { return text::with_commas(x.largest.counts.diseased()); }},
      {"Prevalence",
       [](auto& x) {
         return x.largest.case_control ? "case-control" : text::percent(x.largest.prevalence());
       }},
      {"Tests", [](auto& x) { return fmt::to_string(fmt::join(x.tests, ", ")); }},
      {"Cut-offs", [](auto& x) { return fmt::to_string(fmt::join(x.cutoffs, "; ")); }}};
  std::set<std::string> seen;
  for (const IncludedStudy& study : studies) {
    for (const Detail& detail : study.details) {
      if (!seen.insert(detail.column).second) continue;
      all.push_back({detail.column, [&detail](const IncludedStudy& x) {
                       const auto own =
                           std::ranges::find(x.details, detail.column, &Detail::column);
                       return own == x.details.end() ? "" : own->value;
                     }});
    }
  }
  std::erase_if(all, [&](const Characteristic& column) {
    return std::ranges::all_of(studies, [&](auto& x) { return column.cell_of(x).empty(); });
  });
  return all;
}

Table characteristics_table(const Included& included, std::span<const Characteristic> columns) {
  Table table{.header = {included.are_centres ? "Centre" : "Study"},
              .title = included.are_centres ? "Characteristics of the centres"
                                            : "Characteristics of included studies"};
  for (const Characteristic& column : columns) table.header.push_back(column.heading);
  for (const IncludedStudy& study : included.studies) {
    std::vector<std::string>& row = table.rows.emplace_back(1, study.largest.label);
    for (const Characteristic& column : columns) {
      const std::string cell = column.cell_of(study);
      row.push_back(cell.empty() ? "-" : cell);
    }
  }
  return table;
}

}  // namespace

void IncludedFinding::describe(output::document::Outline& outline) const {
  const std::vector<IncludedStudy>& studies = result().studies;
  const std::vector<Characteristic> all = characteristics(studies);
  Document& document = outline[kIncludedTopic];
  for (std::size_t first = 0; first < all.size(); first += kColumnsOfTable - 1) {
    Table table = characteristics_table(
        result(), std::span(all).subspan(first, std::min(kColumnsOfTable - 1, all.size() - first)));
    if (first > 0) table.title += ", further columns";
    if (first == 0 && std::ranges::any_of(studies, [](auto& x) { return x.tests.size() > 1; }))
      table.notes.emplace_back(
          "Where its tests had different numbers of patients, the largest is given.");
    document.emplace_back(std::move(table));
  }
}

void IncludedFinding::describe_methods(output::document::Methods& methods) const {
  methods.begin_with(result().handling +
                     (result().rated.empty()
                          ? ""
                          : " Risk of bias and applicability were rated with QUADAS-2 " +
                                methods.cite(kWhiting) +
                                ", and a study with any domain rated high counted as high."));
}

void IncludedFinding::add_rows(const output::table::RowWriter& rows) const {
  for (const IncludedStudy& study : result().studies) {
    const output::table::RowWriter own = rows.of_study(study.largest.label);
    own.add("included_patients", static_cast<double>(study.largest.patients()));
    own.add("included_cases", static_cast<double>(study.largest.counts.diseased()));
    own.add("included_prevalence", study.largest.prevalence());
  }
  for (const StudyTable& table : result().rated) {
    for (std::size_t domain = 0; domain < kQualityDomains.size(); ++domain) {
      for (const std::string level : {"low", "unclear", "high"}) {
        rows.of_test(table.test)
            .given(kQualityDomains[domain])
            .add("studies_rated_" + level,
                 static_cast<double>(count_rated(table, domain, level[0])));
      }
    }
  }
}

}  // namespace metabenefit::analyses::included
