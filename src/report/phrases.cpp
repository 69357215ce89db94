#include "report/phrases.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "data/text.hpp"

namespace metabenefit {
namespace {

int percent_decimals(double share) {
  const double nearest_end = std::min(share, 1 - share);
  if (nearest_end <= 0 || nearest_end >= 0.01) return 1;
  return nearest_end >= 0.001 ? 2 : 3;
}

std::string whole(double number) {
  return std::isfinite(number) ? with_commas(static_cast<std::int64_t>(number)) : "unknown";
}

}  // namespace

std::string fixed(double value, int decimals) {
  if (std::isnan(value)) return "-";
  if (std::isinf(value)) return value > 0 ? "infinity" : "-infinity";
  std::string text = fmt::format("{:.{}f}", value, decimals);
  if (text.front() == '-' && text.find_first_not_of("-0.") == std::string::npos) text.erase(0, 1);
  return text;
}

std::string with_interval(const Estimate& estimate, int decimals) {
  if (std::isnan(estimate.lower) || estimate.lower == estimate.upper) {
    return fixed(estimate.value, decimals);
  }
  return fmt::format("{} ({} to {})", fixed(estimate.value, decimals),
                     fixed(estimate.lower, decimals), fixed(estimate.upper, decimals));
}

std::string percent(double share) {
  return std::isnan(share) ? "-" : fixed(100 * share, percent_decimals(share)) + "%";
}

std::string percent_with_interval(const Estimate& estimate) {
  if (std::isnan(estimate.lower) || estimate.lower == estimate.upper)
    return percent(estimate.value);
  const int decimals = percent_decimals(estimate.value);
  return fmt::format("{} ({} to {})", percent(estimate.value),
                     fixed(100 * estimate.lower, decimals), fixed(100 * estimate.upper, decimals));
}

std::string percent_range(const Estimate& estimate) {
  if (std::isnan(estimate.lower)) return {};
  return fmt::format("{} to {}", percent(estimate.lower), percent(estimate.upper));
}

std::string ratio_with_interval(const Estimate& estimate) {
  const double size =
      std::isnormal(estimate.value) ? estimate.value : std::fmin(estimate.upper, 100);
  if (size >= 10) return with_interval(estimate, size >= 100 ? 0 : 1);
  return with_interval(estimate, size >= 0.1 ? 2 : 3);
}

std::string p_value(double p) { return p < 1e-4 ? "<0.0001" : fmt::format("{:.3g}", p); }

std::string chance(double probability) {
  if (probability < 0.005) return "<1%";
  if (probability >= 0.995) return ">99%";
  const double points = 100 * probability;
  if (verdict(std::round(points) / 100) == verdict(probability)) return fixed(points, 0) + "%";
  return fixed((points > 50 ? std::floor(10 * points) : std::ceil(10 * points)) / 10, 1) + "%";
}

std::string data_phrase(const StudyTable& table) {
  const Counts total = table.total();
  const std::size_t settings = table.studies.size();
  return fmt::format("{}, {} patients, {} with the condition",
                     table.risk_threshold ? counted(settings, "centre", "centres")
                                          : counted(settings, "study", "studies"),
                     with_commas(total.patients()), with_commas(total.diseased()));
}

std::string of_test(const std::string& test) {
  return test.empty() ? "" : " of " + in_quotes(test);
}

std::string of_table(const StudyTable& table) {
  return of_test(table.test) +
         (table.risk_threshold ? fmt::format(" at threshold {}", *table.risk_threshold) : "");
}

std::string failure_sentence(const PooledAccuracy& fit) {
  return fmt::format(
      "No estimate: the likelihood{} has no clear maximum. Check the counts, or try --quadrature "
      "7.",
      of_table(fit.table));
}

std::string diagnostics_phrase(const Diagnostics& diagnostics) {
  const Convergence& worst = diagnostics.worst;
  return fmt::format("{}, R-hat {}, ESS {} (tail {}), {} divergent",
                     counted(diagnostics.draws, "draw", "draws"), fixed(worst.rhat, 3),
                     whole(worst.ess_bulk), whole(worst.ess_tail), diagnostics.divergences);
}

std::string failure_sentence(const BenefitFit& fit) {
  return fmt::format(
      "No verdict: the fit{}{} did not converge in {} attempts, with ever smaller steps; {} ({}). "
      "Check the counts, and whether the prior contradicts them.",
      of_test(fit.table.test),
      fit.per_threshold ? fmt::format(" at threshold {}", fit.thresholds[0]) : "",
      fit.diagnostics.attempts, fit.diagnostics.problem, diagnostics_phrase(fit.diagnostics));
}

}  // namespace metabenefit
