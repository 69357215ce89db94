#include <cmath>

#include "mcmc/convergence.hpp"
#include "mcmc/summary.hpp"
#include "support/support.hpp"

namespace metabenefit::testing {
namespace {

TEST(Diagnostics, MatchThePosteriorPackage) {
  const std::vector<std::string> names{"independent", "slow",   "antithetic",
                                       "shifted",     "scaled", "skewed_with_ties"};
  std::vector<mcmc::Series> series(names.size());
  for (const Record& draw : fixture("chains.csv")) {
    for (std::size_t i = 0; i < names.size(); ++i)
      series[i].push_back(std::stod(draw.at(names[i])));
  }
  numeric::Runner runner({});
  const std::vector<Convergence> found = mcmc::assess_convergence(series, runner);
  const std::vector<Record> expected = fixture("chains-diagnostics.csv");
  for (std::size_t i = 0; i < names.size(); ++i) {
    const Estimate summary = mcmc::Summariser()(series[i]);
    for (const auto& [name, value] : std::map<std::string, double>{{"rhat", found[i].rhat},
                                                                   {"ess_bulk", found[i].ess_bulk},
                                                                   {"ess_tail", found[i].ess_tail},
                                                                   {"mcse", summary.mcse},
                                                                   {"mean", summary.value},
                                                                   {"lower", summary.lower},
                                                                   {"upper", summary.upper}}) {
      EXPECT_NEAR(value / std::stod(expected[i].at(name)), 1, 1e-8) << names[i] << " " << name;
    }
  }
}

TEST(Diagnostics, SumsOfTwoSeriesHaveTheMeansAndErrorsOfTheirOwnDraws) {
  mcmc::Series slow;
  mcmc::Series mixed;
  for (const Record& draw : fixture("chains.csv")) {
    slow.push_back(std::stod(draw.at("slow")));
    mixed.push_back(std::stod(draw.at("shifted")) + 0.5 * slow.back());
  }
  // The middle one of an odd number of iterations is treated apart, and only approximately.
  slow.resize(slow.size() / (2 * mcmc::kChains) * 2 * mcmc::kChains);
  mixed.resize(slow.size());
  std::vector<numeric::Sum> sums;
  for (const double factor : {-2.0, -0.3, 0.0, 0.01, 1.0, 99.0})
    sums.push_back({{1, slow}, {factor, mixed}, -0.25});
  const std::vector<Estimate> shared = mcmc::Summariser().means(sums);
  for (std::size_t i = 0; i < sums.size(); ++i) {
    mcmc::Series own(slow.size());
    numeric::combine(sums[i], own);
    const Estimate direct = mcmc::Summariser().mean(own);
    EXPECT_NEAR(shared[i].value, direct.value, 1e-12);
    EXPECT_NEAR(shared[i].mcse / direct.mcse, 1, 1e-10);
  }
}

TEST(Diagnostics, AConstantSeriesIsExactButNeverConverged) {
  const mcmc::Series constant(64 * mcmc::kChains, 0.1);
  const Estimate summary = mcmc::Summariser()(constant);
  EXPECT_EQ(summary.value, 0.1);
  EXPECT_EQ(summary.upper, 0.1);
  EXPECT_EQ(summary.mcse, 0);
  numeric::Runner runner({});
  const Convergence stuck = mcmc::assess_convergence({constant}, runner)[0];
  EXPECT_TRUE(std::isnan(mcmc::worst_of({{1, 500, 500}, stuck, {1.2, 10, 10}}).ess_bulk));
}

}  // namespace
}  // namespace metabenefit::testing
