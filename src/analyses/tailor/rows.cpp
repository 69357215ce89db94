#include "analyses/accuracy/rows.hpp"

#include "analyses/benefit/finding.hpp"
#include "analyses/benefit/options.hpp"
#include "analyses/benefit/rows.hpp"
#include "analyses/tailor/finding.hpp"
#include "metabenefit/cutoffs.hpp"

namespace metabenefit::analyses::tailor {

using output::table::RowWriter;

namespace {

void add_against_region(const PooledAccuracy& fit, const Region& region, const RowWriter& rows) {
  if (!fit.converged) return;
  rows.add("in_region", region.side_of(fit.summary_point()) == Side::inside ? 1 : 0);
  for (const Predictive& at : fit.predictive) accuracy::add_predictive(at, rows);
}

void add_decision(const Compatibility& study, const RowWriter& rows) {
  rows.add("in_region", study.side == Side::inside ? 1 : 0);
  rows.add("region_side", static_cast<int>(study.side));
  rows.add("constrained_sensitivity", study.nearest.sensitivity);
  rows.add("constrained_specificity", study.nearest.specificity);
  rows.add("compatibility_p", study.score);
  rows.add("included", study.included ? 1 : 0);
}

}  // namespace

std::vector<std::pair<const PooledAccuracy*, std::string_view>> TailorFinding::own_fits() const {
  std::vector<std::pair<const PooledAccuracy*, std::string_view>> all;
  for (const TailoredTable& table : result().tables) {
    if (!in_report_) all.emplace_back(&table.conventional, "");
    if (table.tailored) all.emplace_back(&*table.tailored, "tailored");
  }
  return all;
}

void TailorFinding::add_rows(const RowWriter& rows) const {
  const Region& region = result().region;
  const auto add_limits = [&](const char* name, const std::optional<Rate>& rate, Interval limits) {
    if (rate) rows.given("tailored").add(name, {rate->centre(), limits.lower, limits.upper});
  };
  add_limits("region_positive_rate", result().options.positive_rate, region.positive_rate);
  add_limits("region_prevalence", result().options.prevalence, region.prevalence);
  for (const TailoredTable& table : result().tables) {
    const PooledAccuracy& all = table.conventional;
    const RowWriter conventional = accuracy::likelihood_rows(rows, in_report_).of_table(all.table);
    const RowWriter tailored = rows.of_table(all.table).given("tailored");
    if (!in_report_) {
      accuracy::add_pooled(all, conventional);
      accuracy::add_studies(all, conventional);
    }
    add_against_region(all, region, conventional);
    if (table.tailored) {
      accuracy::add_pooled(*table.tailored, tailored);
      add_against_region(*table.tailored, region, tailored);
    } else {
      tailored.add("studies", static_cast<double>(table.kept()));
    }
    for (std::size_t i = 0; i < table.studies.size(); ++i)
      add_decision(table.studies[i], tailored.of_study(all.table.studies[i].label));
  }
}

void TailorFinding::record_selection(output::table::Json& json) const {
  json["applicable_region"] = accuracy::points_json(result().region.corners());
  for (const TailoredTable& table : result().tables) {
    const StudyTable& all = table.conventional.table;
    for (std::size_t i = 0; i < table.studies.size(); ++i) {
      json["decisions"].push_back(
          output::table::Json::Object{{"test", output::table::or_null(all.test)},
                                      {"study", all.studies[i].label},
                                      {"included", table.studies[i].included},
                                      {"reason", table.studies[i].reason()}});
    }
  }
  for (const auto& [fit, given] : own_fits()) accuracy::record_pooled(*fit, given, json);
}

void LocalFinding::add_rows(const RowWriter& rows) const {
  benefit::add_local_rows(result(), rows);
}

void LocalFinding::record(output::table::Json& json) const {
  benefit::record_options(result().options, json);
  // The local estimate of a binary test's accuracy is the same at any threshold.
  if (!result().fits[0].table.risk_threshold)
    json["settings"]["thresholds"] = output::table::Json::Array();
  benefit::record_fits(result(), json);
}

const BenefitFit* local_for(const Results& results, const StudyTable& table) {
  std::vector<const BenefitResult*> all{results.find<BenefitResult>(),
                                        results.find<LocalEstimate>()};
  if (const auto* curves = results.find<CutoffResult>()) {
    for (const CutoffFit& fit : curves->fits) all.push_back(&fit.featured);
  }
  std::erase(all, nullptr);
  for (const BenefitResult* result : all) {
    for (const BenefitFit& fit : result->fits) {
      // A cut-off is in the test's name, and its estimate is from more studies than report it.
      const bool same = fit.table.test == table.test &&
                        (fit.cutoff ? fit.table.risk_threshold == table.risk_threshold
                                    : fit.table.studies == table.studies);
      if (same && !fit.outlooks.empty() && fit.outlooks.back().local) return &fit;
    }
  }
  return nullptr;
}

}  // namespace metabenefit::analyses::tailor
