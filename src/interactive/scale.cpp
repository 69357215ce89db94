#include "interactive/scale.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "analyses/benefit/plan.hpp"
#include "analyses/benefit/trivariate.hpp"
#include "analyses/cutoffs/tables.hpp"
#include "data/cells/numbers.hpp"
#include "data/patients/thresholds.hpp"
#include "data/usable.hpp"
#include "metabenefit/error.hpp"
#include "text/format.hpp"
#include "text/option.hpp"
#include "text/text.hpp"

namespace metabenefit::interactive {
namespace {

constexpr double kUsualThreshold = 0.2;
// Mostly whole numbers of people treated needlessly for each case.
constexpr std::array kStudyStops{0.01, 0.02, 0.025, 0.04,  0.05, 0.0625, 0.1,  0.125, 0.167,
                                 0.2,  0.25, 0.3,   0.333, 0.35, 0.4,    0.45, 0.5,   0.55,
                                 0.6,  0.65, 0.7,   0.75,  0.8,  0.85,   0.9};
constexpr std::array kPatientStops{0.01, 0.02, 0.03, 0.04, 0.05, 0.075, 0.1, 0.125, 0.15, 0.2,
                                   0.25, 0.3,  0.35, 0.4,  0.45, 0.5,   0.6, 0.7,   0.8,  0.9};
// Few, since each needs a fit.
constexpr std::array kPatientCurve{0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5};

std::string in_percent(double threshold) { return fmt::format("{:.12g}", 100 * threshold); }

std::vector<double> then(std::vector<double> first, const auto& more) {
  first.insert(first.end(), more.begin(), more.end());
  return first;
}

// Of the thresholds of a count file: all of a few, or those nearest to the usual curve's.
std::vector<double> curve_among(const std::vector<double>& own, const std::vector<double>& usual) {
  if (own.size() <= usual.size()) return own;
  std::set<double> chosen{own.front(), own.back()};
  for (const double threshold : usual) chosen.insert(nearest(own, threshold));
  return {chosen.begin(), chosen.end()};
}

// Of the test with the rarest condition; 0 if only the user can tell its prevalence.
double lowest_prevalence(const Evidence& evidence) {
  if (needs_prevalence(evidence)) return 0;
  double lowest = 1;
  for (const StudyTable& table : all_tables(evidence))
    lowest = std::min(lowest, analyses::benefit::lowest_prevalence(table, {}));
  return lowest;
}

}  // namespace

double nearest(const std::vector<double>& thresholds, double wanted) {
  return std::ranges::min(thresholds, {}, [wanted](double x) { return std::abs(x - wanted); });
}

std::string ThresholdScale::shown(const std::optional<std::string>& typed) const {
  return typed ? *typed : in_percent(nearest(stops, kUsualThreshold));
}

double ThresholdScale::threshold_of(std::string_view percent) const {
  std::string number(text::trim(percent));
  if (!number.ends_with('%')) number += '%';
  const double threshold = data::cells::parse_share(number).value_or(0);
  if (!(threshold > 0 && threshold < 1))
    throw InputError(text::option("focus") + " must be a risk above 0% and below 100%.");
  if (!is_closed) return threshold;
  const double own = nearest(stops, threshold);
  if (in_percent(own) == in_percent(threshold)) return own;
  throw InputError(fmt::format("{}: the file has no counts at {}. The nearest are at {}%.",
                               text::option("focus"), number, in_percent(own)));
}

std::vector<StudyTable> all_tables(const Evidence& evidence) {
  std::vector<StudyTable> tables = evidence.tables;
  for (const CutoffTable& table : evidence.cutoff_tables)
    tables.push_back(analyses::cutoffs::plain_table(table));
  return tables;
}

bool needs_prevalence(const Evidence& evidence) {
  const std::vector<StudyTable> tables = all_tables(evidence);
  return !std::all_of(tables.begin(), tables.end(), analyses::benefit::gives_prevalence);
}

ThresholdScale scale_for(const Evidence& evidence, bool has_patients_risks) {
  std::set<double> own;
  for (const StudyTable& table : evidence.tables) {
    if (table.risk_threshold) own.insert(*table.risk_threshold);
  }
  const std::vector<double> low = data::patients::low_thresholds(lowest_prevalence(evidence));
  ThresholdScale scale{.is_closed = !own.empty() && !has_patients_risks,
                       .of_risk_model = !own.empty(),
                       .has_cutoffs = !evidence.cutoff_tables.empty(),
                       .has_rivals = data::tests_of(evidence).size() > 1,
                       .scope = scope_of(evidence)};
  if (scale.is_closed) {
    scale.stops.assign(own.begin(), own.end());
    scale.curve = curve_among(scale.stops, then(low, kPatientCurve));
  } else if (scale.of_risk_model) {
    scale.stops = then(low, kPatientStops);
    scale.curve = then(low, kPatientCurve);
  } else {
    scale.stops = scale.curve = then(low, kStudyStops);
  }
  return scale;
}

Stop stop_at(double threshold, bool of_risk_model) {
  const std::string people = text::needless_per_case(threshold);
  const std::string percent = in_percent(threshold);
  return {.percent = percent,
          .needless = people + (people == "1" ? " person" : " people"),
          .spoken = fmt::format("{} per case, a risk of {}%", people, percent),
          .positives = of_risk_model ? fmt::format(", from a risk of {}%", percent) : ""};
}

}  // namespace metabenefit::interactive
