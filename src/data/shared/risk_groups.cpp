#include "data/shared/risk_groups.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "data/cells/numbers.hpp"
#include "data/shared/columns.hpp"
#include "metabenefit/limits.hpp"
#include "text/join.hpp"

namespace metabenefit::data::shared {
namespace {

constexpr double kFarthestLogit = 750;

// Nothing unless the text up to the closing bracket is all numbers.
std::optional<std::vector<double>> figures_in(std::string_view text) {
  std::vector<double> figures;
  for (const std::string_view word : text::split(text, ' ')) {
    const std::optional<double> figure = cells::parse_number(word);
    if (!figure) return {};
    figures.push_back(*figure);
  }
  return figures.size() > 1 ? std::optional(figures) : std::nullopt;
}

std::vector<GroupedRisks::Contrast> read_contrasts(SharedRows& rows) {
  constexpr std::string_view kLead = "vs ";
  std::vector<GroupedRisks::Contrast> all;
  const std::string cell = text::clean_label(rows.has(kContrasts) ? rows.text(kContrasts) : "");
  std::string_view rest = cell;
  if (text::is_missing(rest)) return all;
  // A model's name may have brackets too.
  for (std::size_t open = rest.find('('); !rest.empty(); open = rest.find('(', open + 1)) {
    const std::size_t close = rest.find(')', open);
    if (!rest.starts_with(kLead) || close == std::string::npos)
      throw rows.error(kContrasts,
                       text::in_quotes(rest) + " is not of the form \"vs NAME (numbers)\"");
    if (const auto figures = figures_in(rest.substr(open + 1, close - open - 1))) {
      all.push_back({text::clean_label(text::trim(rest.substr(kLead.size(), open - kLead.size()))),
                     *figures});
      rest = text::trim(rest.substr(close + 1));
      open = 0;
    }
  }
  return all;
}

GroupedRisks centre_figures(SharedRows& rows, bool is_weighted) {
  GroupedRisks own{rows.heads(is_weighted)};
  const auto patients = static_cast<double>(own.heads.patients);
  own.weighted_events = is_weighted ? rows.number(kWeightedEvents, {0, patients})
                                    : static_cast<double>(own.heads.events);
  const double others = patients - own.weighted_events;
  own.sizes = is_weighted ? rows.sizes(own.weighted_events, others)
                          : EffectiveSizes{patients, own.weighted_events, others};
  own.mean_risk = rows.number(kMeanRisk, {0, 1});
  own.c = rows.number_if_any(kC, {0, 1});
  own.c_variance = rows.number_if_any(kCVariance, {0, 1});
  own.contrasts = read_contrasts(rows);
  return own;
}

GroupedRisks::Group group_of(SharedRows& rows, bool is_weighted) {
  const std::string_view outcome = rows.text(kOutcome);
  GroupedRisks::Group group{cells::parse_binary(outcome), rows.count(kPatients)};
  if (!group.event && !text::same_text(outcome, kEitherOutcome))
    throw rows.error(kOutcome,
                     fmt::format("{} is not 0, 1 or {}", text::in_quotes(outcome), kEitherOutcome));
  group.weight = is_weighted ? rows.amount(kWeight) : static_cast<double>(group.patients);
  if (group.weight == 0) throw rows.error(kPatients, "a group has at least one patient");
  group.mean = rows.number(kMeanLogit, {-kFarthestLogit, kFarthestLogit});
  group.sd = rows.number(kSdLogit, {0, kFarthestLogit});
  return group;
}

// A row that was deleted, or a centre that comes twice, shows in the sums.
bool is_whole(const GroupedRisks& own) {
  std::array<double, 3> sums{};
  for (const GroupedRisks::Group& group : own.groups)
    sums[group.event ? static_cast<std::size_t>(*group.event) : 2] += group.weight;
  const double slack = 0.01 * static_cast<double>(own.groups.size());
  const auto patients = static_cast<double>(own.heads.patients);
  if (sums[2] > 0) return sums[0] + sums[1] == 0 && std::abs(sums[2] - patients) <= slack;
  const bool has_both = sums[0] > 0 && sums[1] > 0;
  return std::abs(sums[0] + sums[1] - patients) <= slack &&
         std::abs(sums[1] - own.weighted_events) <= slack && has_both == !std::isnan(own.c) &&
         (sums[1] > 0) == (own.heads.events > 0);
}

}  // namespace

void read_risk_groups(SharedRows& rows, table::SourceRecords& source) {
  const bool is_weighted = rows.has(kWeight);
  std::vector<std::string>& models = source.patients.models;
  std::vector<CentrePatients>& centres = source.patients.centres;
  std::map<std::pair<std::string, std::string>, std::size_t> places;
  std::map<std::pair<std::size_t, std::size_t>, std::size_t> first_rows;
  while (rows.next()) {
    const std::string name = rows.label(kTest);
    const auto model =
        static_cast<std::size_t>(std::find(models.begin(), models.end(), name) - models.begin());
    if (model == limits::kComparedTests)
      throw rows.error(kTest, fmt::format("there are more than the limit of {} models", model));
    if (model == models.size()) models.push_back(name);
    const auto [place, is_new] =
        places.try_emplace({rows.label(kCentre), rows.group()}, centres.size());
    table::check_study_limit(places.size());
    if (is_new)
      centres.push_back({.label = place->first.first,
                         .covariates = rows.covariates(),
                         .group = place->first.second});
    CentrePatients& centre = centres[place->second];
    if (centre.covariates != rows.covariates()) {
      throw rows.error(
          {}, fmt::format(
                  "a {} describes a centre, but this row's differs from earlier rows of its centre",
                  text::option("covariate")));
    }
    centre.grouped.resize(models.size());
    if (first_rows.try_emplace({place->second, model}, rows.row_number()).second)
      centre.grouped[model] = centre_figures(rows, is_weighted);
    centre.grouped[model].groups.push_back(group_of(rows, is_weighted));
    if (is_weighted) rows.read_weighting(source);
    rows.describe({kCentre, kTest, kOutcome, kPatients, kMeanLogit, kSdLogit});
  }
  for (CentrePatients& centre : centres) centre.grouped.resize(models.size());
  for (const auto& [key, row] : first_rows) {
    const CentrePatients& centre = centres[key.first];
    if (is_whole(centre.grouped[key.second])) continue;
    throw cells::Place{source.source, row}.error(fmt::format(
        "the groups of {} in centre {} do not add up to its patients and events; a row is missing "
        "or comes twice",
        text::in_quotes(models[key.second]), text::in_quotes(centre.label)));
  }
}

std::string contrasts_cell(const std::vector<GroupedRisks::Contrast>& contrasts) {
  std::string cell;
  for (const auto& [partner, figures] : contrasts)
    cell +=
        fmt::format("{}vs {} ({:.9g})", cell.empty() ? "" : " ", partner, fmt::join(figures, " "));
  return cell;
}

}  // namespace metabenefit::data::shared
