// Simulated reviews of three or more tests, compared by maximum likelihood.
#include <algorithm>

#include "coverage.hpp"
#include "metabenefit/heterogeneity.hpp"
#include "numeric/special.hpp"
#include "tally.hpp"

namespace metabenefit::validation {
namespace {

enum class Network { complete, ring, star, half_single, mostly_single };

struct SeveralTests {
  Network network;
  std::size_t tests;
  std::size_t studies;
  double sd;      ///< Of the difference between two tests in one study, on each logit.
  double spread;  ///< Between the first test's true logits and the last one's.

  [[nodiscard]] double mean(std::size_t test, std::size_t margin) const {
    const double place = static_cast<double>(test) / static_cast<double>(tests - 1) - 0.5;
    return margin == 0 ? 1.3 + spread * place : 1.6 - spread * place;
  }

  [[nodiscard]] bool has(std::size_t study, std::size_t test) const {
    if (network == Network::complete) return true;
    if (network == Network::star) return test == 0 || test == 1 + study % (tests - 1);
    const bool is_single = (network == Network::half_single && 2 * study >= studies) ||
                           (network == Network::mostly_single && 4 * study >= studies);
    return test == study % tests || (!is_single && test == (study + 1) % tests);
  }

  [[nodiscard]] Evidence draw(Dice& dice) const {
    numeric::ScalarRandom& random = dice.scalar;
    Evidence evidence;
    for (std::size_t test = 0; test < tests; ++test)
      evidence.tables.push_back({fmt::format("T{}", test)});
    for (std::size_t j = 0; j < studies; ++j) {
      const std::int64_t diseased = dice.between(15, 200);
      const std::int64_t healthy = dice.between(40, 600);
      const double first = random.normal();
      const std::array shared{0.6 * first, -0.25 * first + 0.55 * random.normal()};
      for (std::size_t test = 0; test < tests; ++test) {
        if (!has(j, test)) continue;
        const auto rate = [&](std::size_t k) {
          return numeric::expit(mean(test, k) + shared[k] + sd / std::sqrt(2) * random.normal());
        };
        const std::int64_t tp = dice.binomial(diseased, rate(0));
        const std::int64_t tn = dice.binomial(healthy, rate(1));
        evidence.tables[test].studies.push_back(
            {std::to_string(j), {tp, healthy - tn, diseased - tp, tn}});
      }
    }
    return evidence;
  }

  void replicate(Dice& dice, std::array<Share, 5>& shares) const {
    const Evidence evidence = draw(dice);
    std::vector<std::string> names;
    for (const StudyTable& table : evidence.tables) names.push_back(table.test);
    const AccuracyComparison fit = compare_accuracy(evidence, Rivals(names)).fits[0];
    add(shares[0], fit.converged ? 1 : 0);
    if (!fit.converged || std::isnan(fit.test.p)) return;
    if (spread == 0) add(shares[1], fit.test.p < 0.05 ? 1 : 0);
    for (std::size_t k = 0; k < 2; ++k) {
      const auto truth = [&](std::size_t test) { return numeric::expit(mean(test, k)); };
      for (std::size_t test = 0; test < tests; ++test)
        add_covered(shares[2], fit.tests[test].accuracy[k], truth(test));
      for (const ComparedPair& pair : fit.pairs) {
        const auto [a, b] = pair.tests;
        add_covered(shares[3], pair.contrast.difference[k], truth(a) - truth(b));
        add_covered(shares[4], pair.contrast.ratio[k], truth(a) / truth(b));
      }
    }
  }
};

}  // namespace

bool print_several_tests(const std::string& start_of_name, std::size_t replicates,
                         unsigned threads) {
  fmt::print(
      "| Sd, spread, network, tests, studies | Converged | Rejects at 5% | Covered: rates | "
      "differences | ratios |\n|---|---|---|---|---|---|\n");
  bool holds = true;
  const auto check = [&](const char* network, const SeveralTests& x) {
    const std::string name =
        fmt::format("{}, {}, {}, {}, {}", x.sd, x.spread, network, x.tests, x.studies);
    if (!name.starts_with(start_of_name)) return;
    const std::array<double, 5> found = print_row<5>(
        name, replicates, threads, [&](Dice& dice, auto& shares) { x.replicate(dice, shares); });
    holds &= !(found[1] > 0.1) && !(std::min({found[2], found[3], found[4]}) < 0.9);
  };
  for (const auto& [network, name] : {std::pair(Network::complete, "complete"),
                                      {Network::ring, "ring"},
                                      {Network::star, "star"},
                                      {Network::half_single, "half single"},
                                      {Network::mostly_single, "mostly single"}}) {
    for (const std::size_t tests : {3, 5}) {
      for (const std::size_t studies : {8, 16, 40}) {
        for (const double sd : {0.0, 0.3, 0.8}) check(name, {network, tests, studies, sd, 0});
        check(name, {network, tests, studies, 0.8, 2});
      }
    }
  }
  check("ring", {Network::ring, 12, 24, 0.8, 0});
  return holds;
}

}  // namespace metabenefit::validation
