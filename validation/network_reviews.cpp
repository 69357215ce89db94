#include "network_reviews.hpp"

#include <cmath>
#include <set>

#include "numeric/special.hpp"

namespace metabenefit::validation {

using numeric::expit;

Layout draw_layout(std::size_t tests, std::size_t studies, Links links, Dice& dice) {
  Layout layout;
  for (std::size_t j = 0; j < studies; ++j) {
    std::vector<std::size_t> others;
    for (std::size_t test = 0; test < tests; ++test) {
      if (test != j % tests && (links != Links::unlinked || test % 2 == j % tests % 2))
        others.push_back(test);
    }
    const double chance = dice.scalar.uniform();
    const std::size_t wanted = links == Links::complete ? tests
                               : chance < 0.2           ? 3
                               : chance < 0.7           ? 2
                                                        : 1;
    std::set<std::size_t> ran{j % tests};
    while (ran.size() < std::min(wanted, others.size() + 1))
      ran.insert(others[static_cast<std::size_t>(dice.between(0, std::ssize(others) - 1))]);
    layout.emplace_back(ran.begin(), ran.end());
  }
  return layout;
}

std::string test_name(std::size_t test) { return {static_cast<char>('A' + test)}; }

double NetworkSetting::net_benefit(std::size_t test, double threshold) const {
  return expit(prevalence) * expit(tests[test][0]) -
         expit(-prevalence) * expit(-tests[test][1]) * threshold / (1 - threshold);
}

NetworkSetting NetworkTruth::draw(Dice& dice) const {
  // A chi-square with 4 degrees of freedom is -2 times the logarithm of two uniforms' product.
  const double scale =
      heavy_tails ? std::sqrt(-2 / std::log(dice.scalar.uniform() * dice.scalar.uniform())) : 1;
  std::array<double, 3> effects{};
  for (std::size_t m = 0; m < 3; ++m) {
    const double deviation = scale * dice.scalar.normal();
    for (std::size_t k = m; k < 3; ++k) effects[k] += shared[k][m] * deviation;
  }
  NetworkSetting setting = typical;
  setting.prevalence += effects[0];
  for (std::size_t test = 0; test < setting.tests.size(); ++test) {
    std::array own{dice.scalar.normal(), dice.scalar.normal()};
    own[1] = departure_correlation * own[0] +
             std::sqrt(1 - departure_correlation * departure_correlation) * own[1];
    for (std::size_t k = 0; k < 2; ++k)
      setting.tests[test][k] += effects[1 + k] + scale * departure_sds[test][k] * own[k];
  }
  return setting;
}

Evidence empty_network(std::size_t tests) {
  Evidence evidence;
  for (std::size_t test = 0; test < tests; ++test) evidence.tables.push_back({test_name(test)});
  return evidence;
}

Study& add_row(const std::string& study, std::array<std::int64_t, 2> groups,
               const NetworkSetting& setting, std::size_t test, Dice& dice, Evidence& evidence) {
  const std::int64_t tp = dice.binomial(groups[0], expit(setting.tests[test][0]));
  const std::int64_t tn = dice.binomial(groups[1], expit(setting.tests[test][1]));
  return evidence.tables[test].studies.emplace_back(
      Study{study, {tp, groups[1] - tn, groups[0] - tp, tn}});
}

}  // namespace metabenefit::validation
