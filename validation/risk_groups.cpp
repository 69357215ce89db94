#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <sstream>

#include "coverage.hpp"
#include "metabenefit/command.hpp"
#include "metabenefit/validate.hpp"
#include "rival_models.hpp"
#include "tally.hpp"
#include "text/format.hpp"

// How far a validation from shared risk groups lies from that of the patient rows.
namespace metabenefit::validation {
namespace {

struct SharedStudy {
  const char* world;
  std::size_t centres;
  double smallest;  ///< Sizes are log-uniform.
  double largest;
  Losses losses;
};

Evidence through_groups(const Evidence& rows) {
  std::ostringstream file;
  write_csv(run(Request("counts", {{"validation", "true"}}), rows, {.threads = 1}), file);
  return read_evidence(file.str());
}

std::array<Estimate, 8> summaries_of(const Evidence& evidence) {
  ValidateOptions options;
  options.compare = evidence.patients.models;
  const ValidateResult result = validate(evidence, options, {.threads = 1});
  const ModelValidation& model = result.models.back();
  const std::array<PooledMeasure, 4>& x = model.measures;
  const std::array differences = result.comparisons.empty() ? std::array<PooledDifference, 2>()
                                                            : result.comparisons[0].differences;
  return {x[0].summary,
          x[1].summary,
          x[2].summary,
          x[3].summary,
          model.scores[0].summary,
          model.scores[1].summary,
          differences[0].summary,
          differences[1].summary};
}

void share(const SharedStudy& plan, const World& world, Dice& dice, std::array<Share, 9>& shares) {
  std::vector<std::int64_t> sizes(plan.centres);
  for (std::int64_t& size : sizes)
    size =
        std::llround(plan.smallest * std::pow(plan.largest / plan.smallest, dice.scalar.uniform()));
  Evidence rows = world.rows(sizes, plan.losses, dice);
  rows.tables.clear();
  const Evidence groups = through_groups(rows);
  for (const CentrePatients& centre : groups.patients.centres) {
    const GroupedRisks& own = centre.grouped[0];
    const auto events = static_cast<double>(own.heads.events);
    shares[0] = {shares[0][0] + (own.groups[0].event ? 0 : events), shares[0][1] + events};
  }
  const std::array wanted = summaries_of(rows);
  const std::array found = summaries_of(groups);
  for (std::size_t m = 0; m < found.size(); ++m) {
    if (!std::isnan(found[m].value))
      add(shares[m + 1], std::pow(found[m].value - wanted[m].value, 2));
  }
}

}  // namespace

void print_risk_groups(std::size_t replicates, unsigned threads) {
  fmt::print(
      "Root mean square difference from the rows' summary\n\n| Centres | Events that are hidden | "
      "c | O:E | Intercept | Slope | Brier | Scaled Brier | "
      "Difference in c | In Brier |\n|---|---|---|---|---|---|---|---|---|---|\n");
  const std::vector<World> all = worlds();
  for (const SharedStudy& plan : {SharedStudy{"lacks a predictor", 15, 200, 2000},
                                  {"lacks a predictor", 15, 200, 2000, {0.68}},
                                  {"lacks a predictor", 40, 10, 500},
                                  {"lacks a predictor, rare outcome", 40, 30, 1000},
                                  {"lacks a predictor, rare outcome", 100, 30, 300}}) {
    const World& world =
        *std::find_if(all.begin(), all.end(), [&](auto& x) { return x.name == plan.world; });
    const auto x = means_over<9>(
        replicates, threads,
        [&](Dice& dice, std::array<Share, 9>& shares) { share(plan, world, dice, shares); });
    fmt::print("| {} of {} to {}{}{} | {:.0f}% |", plan.centres, plan.smallest, plan.largest,
               plan.losses.any() ? ", 40% censored" : "",
               world.threshold < 0.1 ? ", rare outcome" : "", 100 * x[0]);
    for (std::size_t m = 1; m < x.size(); ++m) fmt::print(" {} |", text::fixed(std::sqrt(x[m]), 4));
    fmt::print("\n");
    std::fflush(stdout);
  }
}

}  // namespace metabenefit::validation
