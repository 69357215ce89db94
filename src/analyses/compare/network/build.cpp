#include "analyses/compare/network/build.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <numeric>

#include "analyses/benefit/case_control.hpp"
#include "analyses/benefit/trivariate.hpp"
#include "metabenefit/error.hpp"
#include "text/option.hpp"
#include "text/text.hpp"

namespace metabenefit::analyses::compare::network {

using contest::Tables;
using model::network::NetworkModel;
using model::network::Row;
using model::network::Setting;

namespace {

// Of the part of a test's case-control effect that is its own. All of it has sd 1.
constexpr double kOwnDesignSd = 0.5;

std::string row_label(const Study& study, const StudyTable& table) {
  return fmt::format("{} ({})", study.label, table.test);
}

StudyTable all_rows(const Tables& tables) {
  StudyTable rows;
  for (const StudyTable* table : tables) {
    rows.risk_threshold = std::max(rows.risk_threshold, table->risk_threshold);
    for (const Study& study : table->studies)
      rows.studies.emplace_back(study).label = row_label(study, *table);
  }
  return rows;
}

std::vector<std::size_t> test_places_of(const Tables& tables) {
  std::vector<std::tuple<std::vector<Counts>, std::string_view, std::size_t>> keys;
  for (const StudyTable* table : tables) {
    std::vector<Counts> counts;
    for (const Study& study : table->studies) counts.push_back(study.counts);
    std::sort(counts.begin(), counts.end());
    keys.emplace_back(std::move(counts), table->test, keys.size());
  }
  std::sort(keys.begin(), keys.end());
  std::vector<std::size_t> places(keys.size());
  for (std::size_t place = 0; place < keys.size(); ++place)
    places[std::get<2>(keys[place])] = place;
  return places;
}

// Unless the covariates already tell those studies from the others.
bool needs_design_effect(const Tables& tables, const data::Design* design) {
  std::vector<double> indicator;
  for (const StudyTable* table : tables) {
    for (const Study& study : table->studies) indicator.push_back(study.case_control ? 1 : 0);
  }
  const auto count = std::count(indicator.begin(), indicator.end(), 1.0);
  return count > 0 && count < std::ssize(indicator) &&
         (design == nullptr || !design->spans(indicator));
}

void set_prior(const model::ModelPrior& given, const StudyTable& settings, BuiltNetwork& built) {
  NetworkModel& model = built.model;
  // As a model of prevalence alone, for the rules that its mean follows.
  model::Model prevalence{{.logits = 1, .prior = given}};
  for (const Study& study : settings.studies)
    prevalence.counts.push_back(benefit::binomials(study)[0]);
  const bool has_prevalence = benefit::gives_prevalence(settings);
  for (const auto& [k, all_successes] : benefit::guard_extreme_means(prevalence)) {
    if (has_prevalence)
      built.notes.push_back(benefit::extreme_mean_note("prevalence", all_successes));
  }
  model::ModelPrior& prior = model.shared.prior = prevalence.prior;
  const model::ModelPrior weak = benefit::prior_at({}, 0);
  for (std::size_t margin = 1; margin < model::network::kMargins; ++margin) {
    const bool is_given = prior.means[margin] != weak.means[margin];
    model.on_intercept[margin] = is_given && prior.is_on_intercept(margin);
    if (!is_given) prior.means[margin] = model::network::kTestMean;
  }
  if (given.means[1] != weak.means[1] || given.means[2] != weak.means[2]) {
    built.notes.emplace_back(
        "The prior file's lambda20 and lambda30 hold for every test alike, which draws the tests "
        "together. Leave them out of the file if they describe one test.");
  }
  const std::array<std::string_view, 3> names = benefit::logit_names(Form::accuracy);
  model.shared.names.assign(names.begin(), names.end());
  model.shared.logits = names.size();
  if (!has_prevalence) benefit::drop_prevalence(model.shared);
}

/// A row, and where it came from.
struct TracedRow {
  Row row;
  std::size_t table = 0;
  std::size_t study = 0;
};

// A test that calls every patient alike says nothing of how tests and settings differ.
std::map<std::string_view, std::vector<TracedRow>> rows_by_study(const Tables& tables,
                                                                 const BuiltNetwork& built,
                                                                 const data::Design* design) {
  std::map<std::string_view, std::vector<TracedRow>> by_label;
  std::size_t number = 0;
  for (std::size_t t = 0; t < tables.size(); ++t) {
    const bool informs = benefit::same_as_default(tables[t]->total()) == SameAs::neither;
    for (std::size_t j = 0; j < tables[t]->studies.size(); ++j, ++number) {
      const Study& study = tables[t]->studies[j];
      Row row{built.test_places[t]};
      if (informs) row.counts = {benefit::binomials(study)[1], benefit::binomials(study)[2]};
      if (design != nullptr) row.terms = design->rows[number];
      if (row.terms.size() < built.model.terms.size())
        row.terms.push_back(study.case_control ? 1 : 0);
      std::vector<TracedRow>& rows = by_label[study.label];
      if (!rows.empty() && rows.back().table == t) {
        throw InputError(
            fmt::format("{}: two studies of {} are called {}, so they cannot be matched with those "
                        "of other tests",
                        text::option("compare"), text::in_quotes(tables[t]->test),
                        text::in_quotes(study.label)));
      }
      rows.push_back({std::move(row), t, j});
    }
  }
  return by_label;
}

void add_settings(const Tables& tables, const StudyTable& studies, const data::Design* design,
                  BuiltNetwork& built) {
  NetworkModel& model = built.model;
  std::map<std::string_view, std::vector<TracedRow>> by_label =
      rows_by_study(tables, built, design);
  std::vector<std::pair<Setting, std::string_view>> sorted;
  for (const Study& study : studies.studies) {
    std::vector<TracedRow>& rows = by_label[study.label];
    std::sort(rows.begin(), rows.end(), [](auto& a, auto& b) { return a.row < b.row; });
    Setting setting{benefit::binomials(study)[0], std::vector<double>(model.prevalence_terms)};
    for (const TracedRow& traced : rows) {
      setting.rows.push_back(traced.row);
      for (std::size_t term = 0; term < setting.terms.size(); ++term)
        setting.terms[term] += traced.row.terms[term] / static_cast<double>(rows.size());
    }
    sorted.emplace_back(std::move(setting), study.label);
  }
  std::sort(sorted.begin(), sorted.end());
  for (const StudyTable* table : tables) built.study_places.emplace_back(table->studies.size());
  std::size_t first = 0;
  for (auto& [setting, label] : sorted) {
    std::size_t at = first + model.shared.logits;
    for (const TracedRow& traced : by_label[label])
      built.study_places[traced.table][traced.study] = {first, std::exchange(at, at + 2)};
    first = at;
    model.settings.push_back(std::move(setting));
  }
}

}  // namespace

RowDesign::RowDesign(const Tables& all, const std::vector<std::string>& covariates,
                     const std::vector<Assignment>& at, std::vector<std::string>& notes)
    : design(all_rows(all), covariates, at, notes) {
  auto kept = design.table.studies.begin();
  for (const StudyTable* table : all) {
    StudyTable& own = tables.emplace_back(StudyTable{table->test, table->risk_threshold});
    for (const Study& study : table->studies) {
      if (kept == design.table.studies.end() || kept->label != row_label(study, *table)) continue;
      own.studies.push_back(study);
      ++kept;
    }
    if (own.studies.empty())
      throw InputError(fmt::format("{}: no study of {} has a value", text::option("covariate"),
                                   text::in_quotes(own.test)));
  }
}

BuiltNetwork build_network(const Tables& tables, const model::ModelPrior& prior,
                           const BenefitOptions& options, const data::Design* design) {
  BuiltNetwork built{.test_places = test_places_of(tables)};
  NetworkModel& model = built.model;
  model.tests.resize(tables.size());
  for (std::size_t t = 0; t < tables.size(); ++t)
    model.tests[built.test_places[t]] = tables[t]->test;
  const StudyTable studies = contest::settings_of(tables);
  set_prior(prior, studies, built);
  model.shared.heavy_tails = options.heavy_tails;
  for (std::size_t term = 0; design != nullptr && term < design->terms.size(); ++term)
    model.terms.push_back({design->terms[term].name});
  model.prevalence_terms = model.terms.size();
  if (needs_design_effect(tables, design)) {
    model.terms.push_back({"case_control", 1, kOwnDesignSd});
    built.notes.emplace_back(benefit::kCaseControlNote);
  }
  if (model.coefficients_in(1) > limits::kNetworkCoefficients) {
    throw InputError(fmt::format(
        "{}: {} tests can carry {} at most, and there are {}; use fewer tests or covariates",
        text::option("covariate"), tables.size(),
        text::counted(limits::kNetworkCoefficients / tables.size() - 1, "effect", "effects"),
        model.terms.size()));
  }
  add_settings(tables, studies, design, built);
  return built;
}

}  // namespace metabenefit::analyses::compare::network
