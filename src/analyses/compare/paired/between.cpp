#include "analyses/compare/paired/between.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "numeric/special.hpp"

namespace metabenefit::analyses::compare::paired {

using model::observation::Binomial;

namespace {

// Nodes this far below the best in log density hold no mass worth a node.
constexpr double kNegligible = 7;
constexpr int kMostZooms = 12;
constexpr int kMostRounds = 30;
// In standard errors of a centre's logit.
constexpr double kSettled = 0.1;

// Its weight is the log marginal likelihood.
Between::Node node_at(double spread, std::span<const Measurement> centres, const Scales& prior) {
  std::array<double, 3> information{1 / (prior.mean * prior.mean), 0,
                                    1 / (prior.slope * prior.slope)};
  std::array<double, 2> score{};
  double squares = 0;
  double product = 1;
  for (const Measurement& centre : centres) {
    const double inflation = 1 + centre.precision * centre.exposure * spread * spread;
    const double weight = centre.precision / inflation;
    const double tilted = weight * centre.covariate;
    information = {information[0] + weight, information[1] + tilted,
                   information[2] + tilted * centre.covariate};
    score = {score[0] + weight * centre.value, score[1] + tilted * centre.value};
    squares += weight * centre.value * centre.value;
    // A logarithm for every centre would cost more than all the rest.
    if ((product *= inflation) > 1e150) squares += std::log(std::exchange(product, 1));
  }
  const double determinant = information[0] * information[2] - information[1] * information[1];
  Between::Node node{spread};
  node.covariance = {information[2] / determinant, -information[1] / determinant,
                     information[0] / determinant};
  node.line = {node.covariance[0] * score[0] + node.covariance[1] * score[1],
               node.covariance[1] * score[0] + node.covariance[2] * score[1]};
  node.weight = (node.line[0] * score[0] + node.line[1] * score[1] - squares -
                 std::log(product * determinant)) /
                2;
  return node;
}

double sd_of(const Between::Node& node, benefit::Scope scope, double covariate) {
  const double spread = scope == benefit::Scope::summary ? 0 : node.spread;
  return std::sqrt(node.variance_at(covariate) + spread * spread);
}

// Matches the score and curvature of the likelihood, averaged over a normal logit by Gauss's rule.
Measurement stand_in(const Binomial& count, double logit, double variance, double covariate) {
  if (count.trials == 0) return {0, 0, covariate};
  const double against = std::exp(-logit);
  const double step = std::exp(std::numbers::sqrt3 * std::sqrt(variance));
  double rate = 0;
  double curvature = 0;
  for (const auto& [odds, weight] :
       {std::pair(against, 4.0 / 6), {against * step, 1.0 / 6}, {against / step, 1.0 / 6}}) {
    const double here = 1 / (1 + odds);
    rate += weight * here;
    curvature += weight * here * here * odds;
  }
  return {logit + (count.successes / count.trials - rate) / curvature, count.trials * curvature,
          covariate};
}

}  // namespace

Noise::Noise(std::size_t draws, double echo, numeric::RandomStream& random)
    : normal(draws), rank(draws) {
  const std::size_t half = draws / 2;
  mcmc::Series uniform(half);
  random.fill_uniform(uniform);
  random.fill_normal(std::span(normal).first(half));
  for (std::size_t i = 0; i < half; ++i) {
    normal[half + i] = echo * normal[i];
    rank[i] = rank[half + i] = static_cast<std::uint16_t>(uniform[i] * kRanks);
  }
}

// The midpoint rule in asinh(spread / unit), on a range that shrinks until the posterior fills it.
Between::Between(std::span<const Measurement> centres, const Scales& prior) {
  const double unit = prior.spread / 2;
  Interval range{0, std::asinh(std::max(30 * prior.spread, prior.mean) / unit)};
  const auto by_weight = [](const Node& a, const Node& b) { return a.weight < b.weight; };
  double best = 0;
  for (int zoom = 0; zoom < kMostZooms; ++zoom) {
    const double step = (range.upper - range.lower) / static_cast<double>(nodes_.size());
    for (std::size_t i = 0; i < nodes_.size(); ++i) {
      const double growth = std::exp(range.lower + (static_cast<double>(i) + 0.5) * step);
      const double spread = unit * (growth - 1 / growth) / 2;
      const double tail = 1 + spread * spread / (4 * prior.spread * prior.spread);
      nodes_[i] = node_at(spread, centres, prior);
      nodes_[i].weight += std::log((growth + 1 / growth) / (tail * tail * std::sqrt(tail)));
    }
    best = std::max_element(nodes_.begin(), nodes_.end(), by_weight)->weight;
    const auto matters = [&](const Node& node) { return node.weight > best - kNegligible; };
    const auto below = std::find_if(nodes_.begin(), nodes_.end(), matters) - nodes_.begin();
    const auto above = std::find_if(nodes_.rbegin(), nodes_.rend(), matters) - nodes_.rbegin();
    if (2 * (below + above) <= std::ssize(nodes_)) break;
    range = {range.lower + step * std::max(static_cast<double>(below) - 0.5, 0.0),
             range.upper - step * std::max(static_cast<double>(above) - 0.5, 0.0)};
  }
  double total = 0;
  for (Node& node : nodes_) total += node.weight = std::exp(node.weight - best);
  for (Node& node : nodes_) node.weight /= total;
}

std::array<std::uint8_t, Noise::kRanks> Between::by_rank() const {
  std::array<std::uint8_t, Noise::kRanks> places{};
  double below = 0;
  for (std::size_t i = 0, rank = 0; i < nodes_.size(); ++i) {
    below += nodes_[i].weight * Noise::kRanks;
    for (; static_cast<double>(rank) + 0.5 < below; ++rank)
      places[rank] = static_cast<std::uint8_t>(i);
  }
  return places;
}

void Between::draw(benefit::Scope scope, double covariate, const Noise& noise,
                   mcmc::Series& out) const {
  std::array<std::array<double, 2>, std::tuple_size_v<decltype(nodes_)>> normals{};
  for (std::size_t i = 0; i < nodes_.size(); ++i)
    normals[i] = {nodes_[i].at(covariate), sd_of(nodes_[i], scope, covariate)};
  const auto places = by_rank();
  out.resize(noise.normal.size());
  for (std::size_t i = 0; i < out.size(); ++i) {
    const auto& [mean, sd] = normals[places[noise.rank[i]]];
    out[i] = mean + sd * noise.normal[i];
  }
}

void Between::draw(benefit::Scope scope, const mcmc::Series& covariates, const Noise& noise,
                   mcmc::Series& out) const {
  const auto places = by_rank();
  out.resize(noise.normal.size());
  for (std::size_t i = 0; i < out.size(); ++i) {
    const Node& node = nodes_[places[noise.rank[i]]];
    out[i] = node.at(covariates[i]) + sd_of(node, scope, covariates[i]) * noise.normal[i];
  }
}

Between::Node Between::average() const {
  Node mean{0, 1};
  for (const Node& node : nodes_) {
    mean.spread += node.weight * node.spread;
    for (std::size_t k = 0; k < 2; ++k) mean.line[k] += node.weight * node.line[k];
    for (std::size_t k = 0; k < 3; ++k) mean.covariance[k] += node.weight * node.covariance[k];
  }
  return mean;
}

Share fit_share(std::span<const Binomial> counts, std::span<const double> covariates,
                const Scales& prior) {
  Binomial total{0.5, 1};
  for (const Binomial& count : counts)
    total = {total.successes + count.successes, total.trials + count.trials};
  const double pooled = total.successes / total.trials;
  // Each centre starts as if shrunk by a standard deviation of 0.5.
  const double borrowed = 4 / (pooled * (1 - pooled));
  std::vector<double> logits;
  std::vector<Measurement> centres;
  for (std::size_t j = 0; j < counts.size(); ++j) {
    logits.push_back(
        numeric::logit((counts[j].successes + borrowed * pooled) / (counts[j].trials + borrowed)));
    centres.push_back(stand_in(counts[j], logits[j], 0, covariates.empty() ? 0 : covariates[j]));
  }
  for (int round = 1;; ++round) {
    const Between between(centres, prior);
    const Between::Node node = between.average();
    double largest_move = 0;
    for (std::size_t j = 0; j < counts.size(); ++j) {
      Measurement& centre = centres[j];
      const double pull = 1 / (1 + centre.precision * node.spread * node.spread);
      const double variance =
          pull * (node.spread * node.spread + pull * node.variance_at(centre.covariate));
      const double move = std::lerp(centre.value, node.at(centre.covariate), pull) - logits[j];
      largest_move = std::max(largest_move, move * move / variance);
      logits[j] += std::clamp(move, -1.0, 1.0);
      centre = stand_in(counts[j], logits[j], variance, centre.covariate);
    }
    if ((round > 1 && largest_move < kSettled * kSettled) || round == kMostRounds)
      return {between, std::move(logits)};
  }
}

}  // namespace metabenefit::analyses::compare::paired
