#include "report/phrases.hpp"

#include <fmt/format.h>

#include <cmath>

#include "text/option.hpp"
#include "text/text.hpp"

namespace metabenefit {
namespace {

std::string whole(double number) {
  return std::isfinite(number) ? with_commas(static_cast<std::int64_t>(number)) : "unknown";
}

}  // namespace

std::string chance(double probability) {
  if (probability < 0.005) return "<1%";
  if (probability >= 0.995) return ">99%";
  const double points = 100 * probability;
  if (verdict(std::round(points) / 100) == verdict(probability)) return fixed(points, 0) + "%";
  return fixed((points > 50 ? std::floor(10 * points) : std::ceil(10 * points)) / 10, 1) + "%";
}

std::string verdict_name(Verdict verdict) {
  if (verdict == Verdict::depends) return "depends on the setting";
  return verdict == Verdict::recommend ? "likely to help" : "unlikely to help";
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
      "No estimate: the likelihood{} has no clear maximum. Check the counts, or try {}.",
      of_table(fit.table), option("quadrature", "7"));
}

std::string prior_name(const Prior& prior) {
  if (prior.wishart) return "wishart";
  return prior.entries.empty() ? "weak" : "file";
}

std::string diagnostics_phrase(const Diagnostics& diagnostics) {
  const Convergence& worst = diagnostics.worst;
  return fmt::format("{}, R-hat {}, ESS {} (tail {}), {} divergent",
                     counted(diagnostics.draws, "draw", "draws"), fixed(worst.rhat, 3),
                     whole(worst.ess_bulk), whole(worst.ess_tail), diagnostics.divergences);
}

}  // namespace metabenefit
