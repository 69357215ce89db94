#include "ranks.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "numeric/special.hpp"

namespace metabenefit::validation {
namespace {

constexpr std::size_t kDraws = 199;
constexpr std::size_t kBins = 10;

// Two tests, of the histogram's shape and of the mean rank; the second sees a small shift sooner.
double uniformity(const std::vector<std::size_t>& ranks) {
  const auto count = static_cast<double>(ranks.size());
  std::array<double, kBins> bins{};
  double shift = 0;
  for (const std::size_t rank : ranks) {
    ++bins[rank * kBins / (kDraws + 1)];
    shift += static_cast<double>(rank) / kDraws - 0.5;
  }
  double chi_square = 0;
  for (const double bin : bins) chi_square += std::pow(bin - count / kBins, 2) / (count / kBins);
  return 2 * std::min(numeric::chi_square_above(chi_square, kBins - 1),
                      numeric::chi_square_above(12 * shift * shift / count, 1));
}

}  // namespace

std::size_t rank_among(double truth, const mcmc::Series& draws) {
  const std::size_t iterations = draws.size() / mcmc::kChains;
  std::size_t below = 0;
  for (std::size_t i = 0; i < kDraws; ++i) {
    const std::size_t place = i * draws.size() / kDraws;
    below += draws[place % iterations * mcmc::kChains + place / iterations] < truth ? 1 : 0;
  }
  return below;
}

Calibration judge_ranks(
    std::size_t fits, unsigned threads,
    const std::function<Ranks(std::size_t number, numeric::Runner&)>& replicate) {
  std::vector<Ranks> replicates(fits);
  numeric::Runner runner({.threads = threads});
  runner.for_each(
      fits, [&](std::size_t i, std::size_t /*worker*/) { replicates[i] = replicate(i, runner); });
  std::map<std::string, std::vector<std::size_t>> by_quantity;
  Calibration result{fits};
  for (const Ranks& ranks : replicates) {
    result.failures += ranks.empty() ? 1 : 0;
    for (const auto& [name, rank] : ranks) by_quantity[name].push_back(rank);
  }
  result.quantities = by_quantity.size();
  double least = INFINITY;
  for (const auto& [name, ranks] : by_quantity) {
    if (const double p = uniformity(ranks); p < least) {
      least = p;
      result.worst = name;
    }
  }
  result.p = std::min(least * static_cast<double>(result.quantities), 1.0);
  return result;
}

}  // namespace metabenefit::validation
