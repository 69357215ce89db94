#include "analyses/validate/cohort.hpp"

#include <algorithm>
#include <functional>
#include <set>

#include "analyses/validate/grouping.hpp"
#include "data/patients/sample.hpp"
#include "numeric/ranking.hpp"
#include "numeric/special.hpp"
#include "text/text.hpp"

namespace metabenefit::analyses::validate {
namespace {

std::vector<Point> sorted_points(const std::vector<double>& risks,
                                 const std::vector<double>& weights) {
  std::vector<numeric::Ranked> order;
  numeric::Ranker()(risks, order);
  std::vector<Point> points;
  points.reserve(risks.size());
  for (const auto& [risk, place] : order) {
    const bool repeats = !points.empty() && points.back().risk == risk;
    points.push_back({risk, repeats ? points.back().logit : risk_logit(risk), weights[place]});
  }
  // So that the order of the rows changes no digit.
  if (std::adjacent_find(weights.begin(), weights.end(), std::not_equal_to()) != weights.end()) {
    std::sort(points.begin(), points.end(), [](const Point& a, const Point& b) {
      return a.risk < b.risk || (a.risk == b.risk && a.weight < b.weight);
    });
  }
  return points;
}

double weight_of(const std::vector<Point>& points) {
  double total = 0;
  for (const Point& point : points) total += point.weight;
  return total;
}

// Of the share of `others` that each point exceeds, with ties as half.
Moments placements(const std::vector<Point>& points, const std::vector<Point>& others) {
  const double total = weight_of(others);
  Moments shares;
  double below = 0;
  double at_most = 0;
  for (std::size_t i = 0, first = 0, end = 0; i < points.size(); ++i) {
    while (first < others.size() && others[first].risk < points[i].risk)
      below += others[first++].weight;
    while (end < others.size() && others[end].risk <= points[i].risk)
      at_most += others[end++].weight;
    shares.add((below + at_most) / (2 * total), points[i].weight);
  }
  return shares;
}

Measured concordance(const Risks& risks, const EffectiveSizes& sizes) {
  const Moments of_events = placements(risks[1], risks[0]);
  if (std::min(sizes.diseased, sizes.healthy) <= 1) return {of_events.mean()};
  return {of_events.mean(), of_events.variance() / (sizes.diseased - 1) +
                                placements(risks[0], risks[1]).variance() / (sizes.healthy - 1)};
}

// Of all patients of a centre that has both outcomes.
double kish_size(double prevalence, const EffectiveSizes& sizes) {
  return 1 / (prevalence * prevalence / sizes.diseased +
              (1 - prevalence) * (1 - prevalence) / sizes.healthy);
}

}  // namespace

double risk_logit(double risk) {
  return numeric::logit(risk == 0 ? kLeastRisk : risk == 1 ? 1 - kLeastRisk : risk);
}

std::optional<Cohort> cohort_of(const CentrePatients& centre, std::size_t all_models,
                                std::size_t model) {
  data::patients::Sample sample = data::patients::sample_of(centre, all_models, {&model, 1});
  if (!sample.is_usable()) return {};
  Cohort cohort{.centre = &centre,
                .heads = sample.heads,
                .sizes = sample.sizes,
                .mean_risk = sample.mean_risks[0],
                .can_hold_out = centre.copies == 1};
  for (std::size_t event = 0; event < 2; ++event)
    cohort.risks[event] = sorted_points(sample.risks[event], sample.weights[event]);
  cohort.events = cohort.risks[0].empty() ? cohort.patients() : weight_of(cohort.risks[1]);
  if (cohort.has_both_outcomes()) cohort.c = concordance(cohort.risks, cohort.sizes);
  return cohort;
}

std::vector<Cohort> cohorts_of(const Patients& patients, std::size_t model,
                               const std::string& group, numeric::Runner& runner) {
  std::vector<std::optional<Cohort>> found(patients.centres.size());
  runner.for_each(found.size(), [&](std::size_t i, std::size_t /*worker*/) {
    const CentrePatients& centre = patients.centres[i];
    if (centre.group != group) return;
    found[i] = centre.grouped.empty() ? cohort_of(centre, patients.models.size(), model)
                                      : cohort_from_groups(centre, model);
  });
  std::vector<Cohort> cohorts;
  SizeRatio ratio;
  for (std::optional<Cohort>& cohort : found) {
    if (!cohort) continue;
    ratio.add(cohort->prevalence(), cohort->sizes);
    cohorts.push_back(std::move(*cohort));
  }
  for (Cohort& cohort : cohorts)
    cohort.sizes.all = ratio.size_of(cohort.heads, cohort.prevalence(), cohort.sizes);
  return cohorts;
}

std::vector<std::string> groups_of(const Patients& patients) {
  std::vector<std::string> groups;
  std::set<std::string_view> seen;
  for (const CentrePatients& centre : patients.centres) {
    if (seen.insert(centre.group).second) groups.push_back(centre.group);
  }
  return groups;
}

std::string name_in_group(const std::string& name, const std::string& group) {
  return group.empty() ? name : text::with_group(name, group);
}

void SizeRatio::add(double prevalence, const EffectiveSizes& sizes) {
  if (sizes.diseased == 0 || sizes.healthy == 0) return;
  effective_ += sizes.all;
  kish_ += kish_size(prevalence, sizes);
}

double SizeRatio::size_of(const Headcount& heads, double prevalence,
                          const EffectiveSizes& sizes) const {
  constexpr double kEnoughEvents = 10;
  if (kish_ == 0 || sizes.healthy == 0) return sizes.all;
  if (sizes.diseased == 0) return sizes.all * effective_ / kish_;
  if (heads.censored == 0 || sizes.diseased >= kEnoughEvents) return sizes.all;
  return kish_size(prevalence, sizes) * effective_ / kish_;
}

}  // namespace metabenefit::analyses::validate
