#include "analyses/validate/centre_likelihood.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>

#include "numeric/special.hpp"

namespace metabenefit::analyses::validate {
namespace {

// Gauss's rule of two points, for the distribution of these values.
void add_bin(std::span<const double> values, CentreLikelihood& centre) {
  const auto count = static_cast<double>(values.size());
  const double mean = std::accumulate(values.begin(), values.end(), 0.0) / count;
  double variance = 0;
  double third = 0;
  for (const double value : values) {
    variance += (value - mean) * (value - mean) / count;
    third += (value - mean) * (value - mean) * (value - mean) / count;
  }
  if (variance < 1e-12) {
    centre.x.push_back(mean);
    centre.weight.push_back(count);
    return;
  }
  const double middle = third / variance / 2;
  const double reach = std::sqrt(variance + middle * middle);
  for (const double side : {-1.0, 1.0}) {
    centre.x.push_back(mean + middle + side * reach);
    centre.weight.push_back(count * (1 - side * middle / reach) / 2);
  }
}

}  // namespace

CentreLikelihood::CentreLikelihood(const Risks& risks, double width)
    : events(static_cast<double>(risks[1].size())) {
  // Binned apart, the points are patients of known outcome, so the likelihood stays bounded.
  for (std::size_t event = 0; event < 2; ++event) {
    std::vector<double> logits(risks[event].size());
    std::transform(risks[event].begin(), risks[event].end(), logits.begin(), risk_logit);
    // A risk of exactly 0 has moved past the smallest others.
    if (!std::is_sorted(logits.begin(), logits.end())) std::sort(logits.begin(), logits.end());
    if (event == 1) x_of_events = std::accumulate(logits.begin(), logits.end(), 0.0);
    for (auto first = logits.begin(); first != logits.end();) {
      const auto end = std::upper_bound(first, logits.end(), *first + width);
      add_bin({first, end}, *this);
      first = end;
    }
  }
}

double CentreLikelihood::expected_events(double a) const {
  double total = 0;
  for (std::size_t i = 0; i < x.size(); ++i) total += weight[i] * numeric::expit(a + x[i]);
  return total;
}

}  // namespace metabenefit::analyses::validate
