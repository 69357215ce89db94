#include "analyses/accuracy/arrangement.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <set>

#include "analyses/accuracy/analysis.hpp"
#include "analyses/accuracy/pooling.hpp"
#include "data/cells/numbers.hpp"
#include "data/usable.hpp"
#include "output/document/outline.hpp"
#include "text/names.hpp"
#include "text/option.hpp"
#include "text/text.hpp"

namespace metabenefit::analyses::accuracy {
namespace {

// So many can be told apart by colour and shape.
constexpr std::size_t kMostGroups = 30;
constexpr std::string_view kMeasures = "sensitivity specificity patients prevalence study";

std::optional<std::string> cell_in(const std::string& column, const Study& study,
                                   const Evidence& evidence) {
  const std::string key = text::heading_key(column);
  for (const Detail& detail : study.details) {
    if (text::heading_key(detail.column) == key) return detail.value;
  }
  for (std::size_t i = 0; i < study.covariates.size(); ++i) {
    if (text::heading_key(evidence.covariates[i]) == key) return study.covariates[i];
  }
  return {};
}

/// Numbers come before words, and missing values last.
struct SortKey {
  explicit SortKey(double value) : is_missing(std::isnan(value)), number(is_missing ? 0 : value) {}
  explicit SortKey(const std::string& cell)
      : is_missing(cell.empty()), words(text::label_key(cell)) {
    if (!data::cells::looks_numeric(cell)) return;
    try {
      number = data::cells::parse_measure(cell, DecimalMark::unknown).value_or(number);
    } catch (const InputError&) {
      return;  // A number that could be read in two ways is sorted as it is written.
    }
  }

  auto operator<=>(const SortKey&) const = default;

  bool is_missing;
  double number = INFINITY;
  std::string words;
};

SortKey measure_key(const std::string& measure, const Study& study) {
  const FractionalCounts n = study.estimated();
  if (measure == "sensitivity") return SortKey(n.tp / n.diseased());
  if (measure == "specificity") return SortKey(n.tn / n.healthy());
  if (measure == "prevalence") return SortKey(study.prevalence());
  return measure == "study" ? SortKey(study.label) : SortKey(static_cast<double>(study.patients()));
}

void sort_studies(const StudyTable& table, const Evidence& evidence, Arrangement& arrangement) {
  const std::string measure = text::heading_key(arrangement.sorted_by);
  std::vector<SortKey> keys;
  for (const Study& study : table.studies) {
    if (text::is_one_of(measure, kMeasures)) {
      keys.push_back(measure_key(measure, study));
    } else {
      keys.emplace_back(arrangement.sort_cells.emplace_back(
          cell_in(arrangement.sorted_by, study, evidence).value_or("")));
    }
  }
  std::ranges::stable_sort(arrangement.groups[0].places,
                           [&](std::size_t a, std::size_t b) { return keys[a] < keys[b]; });
}

void group_studies(const StudyTable& table, common::Run& run, Arrangement& arrangement) {
  std::map<SortKey, StudyGroup> groups;
  for (const std::size_t place : arrangement.groups[0].places) {
    const std::string level =
        cell_in(arrangement.grouped_by, table.studies[place], run.evidence()).value_or("");
    StudyGroup& group = groups[SortKey(level)];
    if (group.places.empty()) group.level = level.empty() ? "missing" : level;
    group.places.push_back(place);
    group.fit.table.studies.push_back(table.studies[place]);
  }
  arrangement.groups.clear();
  const RunControl control = run.control(0);
  numeric::Runner runner(control);
  for (auto& [key, group] : groups) {
    if (data::missing_group(group.fit.table).empty())
      group.fit = pool(group.fit.table, {quadrature_points(run.request())}, runner);
    arrangement.groups.push_back(std::move(group));
  }
}

std::set<std::string> levels_in(const std::string& column, std::string_view option,
                                const Evidence& evidence) {
  const std::vector<const Study*> studies = data::studies_of(evidence);
  std::set<std::string> levels;
  for (const Study* study : studies) {
    if (const auto cell = cell_in(column, *study, evidence)) levels.insert(text::label_key(*cell));
  }
  if (!levels.empty() || studies.empty()) return levels;
  std::vector<std::string> columns;
  for (const Detail& detail : studies[0]->details)
    columns.push_back(text::in_quotes(detail.column));
  throw InputError(fmt::format(
      "{}: there is no column {}; {}", text::option(option), text::in_quotes(column),
      columns.empty() ? "centres have only those that are named with " + text::option("covariate")
                      : "the columns are " + text::listed(columns, 2 * kMostGroups)));
}

}  // namespace

void check_arrangement(const common::Run& run) {
  const std::optional<std::string> sorted_by = kSort.in(run.request());
  if (sorted_by && !text::is_one_of(text::heading_key(*sorted_by), kMeasures))
    levels_in(*sorted_by, kSort.name, run.evidence());
  const std::optional<std::string> grouped_by = kGroupBy.in(run.request());
  if (grouped_by && levels_in(*grouped_by, kGroupBy.name, run.evidence()).size() > kMostGroups) {
    throw InputError(fmt::format("{}: {} has more than {} different values; {} takes any number",
                                 text::option(kGroupBy.name), text::in_quotes(*grouped_by),
                                 kMostGroups, text::option(kSort.name)));
  }
}

Arrangement as_given(const PooledAccuracy& fit) {
  std::vector<std::size_t> places(fit.table.studies.size());
  std::iota(places.begin(), places.end(), 0);
  return {.groups = {{"", std::move(places)}}};
}

Arrangement arrange(const PooledAccuracy& fit, common::Run& run) {
  Arrangement arrangement = as_given(fit);
  arrangement.sorted_by = kSort.in(run.request(), "");
  arrangement.grouped_by = kGroupBy.in(run.request(), "");
  if (!arrangement.sorted_by.empty()) sort_studies(fit.table, run.evidence(), arrangement);
  if (!arrangement.grouped_by.empty()) group_studies(fit.table, run, arrangement);
  return arrangement;
}

void describe_group_method(const Arrangement& arrangement, output::document::Methods& methods) {
  if (arrangement.grouped_by.empty()) return;
  methods.add(fmt::format(
      "For the figures, the subgroups by {} were each pooled with the bivariate model by maximum "
      "likelihood, and not tested against each other.",
      text::in_quotes(arrangement.grouped_by)));
}

void add_group_rows(const Arrangement& arrangement, const output::table::RowWriter& rows) {
  for (const StudyGroup& group : arrangement.groups) {
    if (!group.fit.converged) continue;
    const std::string condition = arrangement.grouped_by + "=" + group.level;
    const output::table::RowWriter own = rows.given(condition).named_apart("group_");
    own.add("studies", static_cast<double>(group.places.size()));
    own.add("sensitivity", group.fit.sensitivity.rate);
    own.add("specificity", group.fit.specificity.rate);
  }
}

}  // namespace metabenefit::analyses::accuracy
