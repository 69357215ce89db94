#include <algorithm>

#include "coverage.hpp"
#include "metabenefit/compare.hpp"
#include "network_reviews.hpp"
#include "numeric/special.hpp"
#include "tally.hpp"

namespace metabenefit::validation {
namespace {

constexpr double kNetworkThreshold = 0.2;
constexpr std::size_t kNewSettings = 200;

// Tests trade sensitivity against specificity, and every second one is better at both.
NetworkTruth fixed_network(std::size_t tests, double departure_sd) {
  NetworkTruth truth{{-1}, {{{0.6}, {0, 0.5}, {-0.15, -0.15, 0.45}}}, {}, -0.3};
  for (std::size_t test = 0; test < tests; ++test) {
    const double trade = static_cast<double>(test) / static_cast<double>(tests);
    const double lead = test % 2 == 0 ? 0.5 : 0;
    truth.typical.tests.push_back({1.7 - trade + lead, 1 + trade + lead});
    truth.departure_sds.push_back({departure_sd, departure_sd});
  }
  return truth;
}

/// What raises both logits of the first test, in the studies that ran just these tests.
struct Flattery {
  std::vector<std::size_t> where;
  double by = 0;
};

Comparison compare_review(const NetworkTruth& truth, const Layout& layout, Dice& dice,
                          const std::optional<Flattery>& flattery = {}) {
  Evidence evidence = empty_network(truth.typical.tests.size());
  for (std::size_t j = 0; j < layout.size(); ++j) {
    NetworkSetting setting = truth.draw(dice);
    for (double& logit : setting.tests[0])
      logit += flattery && flattery->where == layout[j] ? flattery->by : 0;
    const std::int64_t patients = dice.between(50, 500);
    const std::int64_t diseased = dice.binomial(patients, numeric::expit(setting.prevalence));
    for (const std::size_t test : layout[j])
      add_row(std::to_string(j), {diseased, patients - diseased}, setting, test, dice, evidence);
  }
  Rivals rivals(std::vector<std::string>{});
  for (const StudyTable& table : evidence.tables) rivals.tests.push_back(table.test);
  rivals.check_pairs = flattery.has_value();
  return compare(
      evidence, rivals,
      {.thresholds = {kNetworkThreshold}, .ess = 1000, .settings = 4000, .per_study = false},
      {.threads = 1});
}

// In the order of `Contest::p_best`.
std::size_t best_in(const NetworkSetting& setting) {
  std::vector<double> benefits;
  for (std::size_t test = 0; test < setting.tests.size(); ++test)
    benefits.push_back(setting.net_benefit(test, kNetworkThreshold));
  benefits.push_back((numeric::expit(setting.prevalence) - kNetworkThreshold) /
                     (1 - kNetworkThreshold));
  benefits.push_back(0);
  return static_cast<std::size_t>(std::ranges::max_element(benefits) - benefits.begin());
}

void judge_network(const NetworkTruth& truth, const Comparison& comparison, Dice& dice,
                   std::array<Share, 5>& shares) {
  add(shares[4], comparison.converged() ? 0 : 1);
  if (!comparison.converged()) return;
  const auto add_pairs = [&](Share& share, const Contest& contest, const NetworkSetting& setting) {
    for (std::size_t p = 0; p < comparison.pairs.size(); ++p) {
      const auto [a, b] = comparison.pairs[p].tests;
      add_covered(
          share, contest.differences[p],
          setting.net_benefit(a, kNetworkThreshold) - setting.net_benefit(b, kNetworkThreshold));
    }
  };
  const ComparisonPoint& point = comparison.curves[0].points[0];
  add_pairs(shares[0], point.summary, truth.typical);
  const std::vector<Estimate>& chances = point.new_setting.p_best;
  const auto leader = std::ranges::max_element(chances, {}, &Estimate::value);
  add(shares[2], leader->value);
  for (std::size_t i = 0; i < kNewSettings; ++i) {
    const NetworkSetting setting = truth.draw(dice);
    add_pairs(shares[1], point.new_setting, setting);
    add(shares[3], best_in(setting) == static_cast<std::size_t>(leader - chances.begin()) ? 1 : 0);
  }
}

void print_disagreement_row(const std::string& label, std::size_t tests, double departure_sd,
                            const std::function<Layout(Dice&)>& layout, const Flattery& flattery,
                            std::size_t replicates, unsigned threads) {
  const NetworkTruth truth = fixed_network(tests, departure_sd);
  print_row<4>(fmt::format("{} | {} | {}", label, departure_sd, flattery.by), replicates, threads,
               [&](Dice& dice, std::array<Share, 4>& shares) {
                 const Comparison comparison = compare_review(truth, layout(dice), dice, flattery);
                 bool any = false;
                 for (const HeadToHead& pair : comparison.head_to_head) {
                   any |= pair.disagreement_p < kDisagreementLevel;
                   add(shares[0], pair.disagreement_p < kDisagreementLevel ? 1 : 0);
                   add(shares[3], pair.converged ? 0 : 1);
                 }
                 add(shares[1], any ? 1 : 0);
                 if (!comparison.converged()) return;
                 add_covered(shares[2], comparison.curves[0].points[0].summary.differences[0],
                             truth.typical.net_benefit(0, kNetworkThreshold) -
                                 truth.typical.net_benefit(1, kNetworkThreshold));
               });
}

}  // namespace

void print_network_coverage(std::size_t replicates, unsigned threads) {
  struct Row {
    std::size_t tests;
    std::size_t studies;
    Links links;
    double departure_sd;
  };
  fmt::print(
      "| Tests | Studies | Links | Departures' sd | Credible interval covers | Prediction interval "
      "covers | Leader's P(best) | Leader is best | Not converged "
      "|\n|---|---|---|---|---|---|---|---|---|\n");
  for (const Row& row : {Row{2, 6, Links::complete, 0.3}, Row{2, 25, Links::sparse, 0},
                         Row{2, 25, Links::sparse, 0.3}, Row{2, 16, Links::unlinked, 0.3},
                         Row{5, 12, Links::sparse, 0.8}, Row{5, 40, Links::sparse, 0.3}}) {
    const NetworkTruth truth = fixed_network(row.tests, row.departure_sd);
    const std::array links{"complete", "sparse", "none"};
    print_row<5>(fmt::format("{} | {} | {} | {}", row.tests, row.studies,
                             links[static_cast<std::size_t>(row.links)], row.departure_sd),
                 replicates, threads, [&](Dice& dice, std::array<Share, 5>& shares) {
                   const Layout layout = draw_layout(row.tests, row.studies, row.links, dice);
                   judge_network(truth, compare_review(truth, layout, dice), dice, shares);
                 });
  }
}

void print_disagreement(std::size_t replicates, unsigned threads) {
  fmt::print(
      "| Studies | Departures' sd | Shift | Pairs that disagree | Reviews with any | Interval "
      "covers A minus B | Pairs not "
      "converged |\n|---|---|---|---|---|---|---|\n");
  const auto print_repeated = [&](const std::string& label, const Layout& kinds, std::size_t each,
                                  std::size_t tests) {
    Layout layout;
    for (std::size_t i = 0; i < each; ++i) layout.insert(layout.end(), kinds.begin(), kinds.end());
    for (const double shift : {0, 1}) {
      print_disagreement_row(
          fmt::format("{} each of {}", each, label), tests, 0.3, [&](Dice&) { return layout; },
          {kinds.back(), shift}, replicates, threads);
    }
  };
  for (const std::size_t each : {4, 12}) {
    print_repeated("A-B, B-C, A-C", {{0, 1}, {1, 2}, {0, 2}}, each, 3);
    print_repeated("A-B, A alone", {{0, 1}, {0}}, each, 2);
  }
  print_disagreement_row(
      "30 of five tests", 5, 0.8,
      [](Dice& dice) { return draw_layout(5, 30, Links::sparse, dice); }, {}, replicates, threads);
}

}  // namespace metabenefit::validation
