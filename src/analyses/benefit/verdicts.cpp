#include "analyses/benefit/verdicts.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace metabenefit::analyses::benefit {
namespace {

constexpr double kOnePoint = 0.01;
constexpr double kFineStep = 0.0251;
constexpr std::size_t kVerdicts = 3;

// How far a chance is from having this verdict. Beyond its noise it cannot have it.
double strain(const Estimate& chance, std::size_t label) {
  const auto own = static_cast<std::size_t>(verdict(chance.value));
  if (own == label) return 0;
  const double cut = std::min(own, label) == 0 ? kVerdictCuts.lower : kVerdictCuts.upper;
  const double distance = std::abs(chance.value - cut);
  const bool possible =
      (own == 1 || label == 1) && distance < std::fmax(kOnePoint, 3 * chance.mcse);
  return possible ? distance + 1e-12 : INFINITY;
}

}  // namespace

}  // namespace metabenefit::analyses::benefit

namespace metabenefit {

Verdict verdict(double p_useful) {
  if (p_useful >= kVerdictCuts.upper) return Verdict::recommend;
  return p_useful <= kVerdictCuts.lower ? Verdict::advise_against : Verdict::depends;
}

}  // namespace metabenefit

namespace metabenefit::analyses::benefit {

// Viterbi's algorithm finds the labels of least strain, where each change costs one point.
std::set<double> places_with(Verdict wanted, const Chances& chances) {
  std::array<double, kVerdicts> costs{};
  const auto cheapest = [&] {
    return static_cast<std::size_t>(std::min_element(costs.begin(), costs.end()) - costs.begin());
  };
  std::vector<std::array<std::size_t, kVerdicts>> before(chances.size());
  for (std::size_t i = 0; i < chances.size(); ++i) {
    const bool near = i > 0 && chances[i].first - chances[i - 1].first < kFineStep;
    const std::size_t best = cheapest();
    const double with_change = costs[best] + (near ? kOnePoint : 0);
    for (std::size_t label = 0; label < kVerdicts; ++label) {
      before[i][label] = costs[label] <= with_change ? label : best;
      costs[label] = std::min(costs[label], with_change) + strain(chances[i].second, label);
    }
  }
  std::set<double> places;
  for (std::size_t i = chances.size(), label = cheapest(); i-- > 0; label = before[i][label]) {
    if (static_cast<Verdict>(label) == wanted) places.insert(chances[i].first);
  }
  return places;
}

bool verdicts_differ(const Estimate& a, const Estimate& b) {
  const double noise = 2 * std::fmax(std::hypot(a.mcse, b.mcse), 0);
  return std::abs(a.value - b.value) > noise && verdict(a.value) != verdict(b.value);
}

}  // namespace metabenefit::analyses::benefit
