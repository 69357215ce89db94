#include "analyses/accuracy/regression.hpp"

#include <algorithm>
#include <cmath>

#include "numeric/special.hpp"
#include "text/option.hpp"

namespace metabenefit::analyses::accuracy {

namespace {

double contrasts_within(const data::Links& links) {
  std::size_t results = 0;
  for (std::size_t test = 0; test < links.together.size(); ++test)
    results += links.together[test][test];
  return static_cast<double>(results - links.studies);
}

// The shrinkage is Bartlett's for two outcomes and n contrasts. Each further test takes one of them
// from the variance, which maximum likelihood does not allow for.
Allowance resting_on(double n, const data::Links& links) {
  const auto tests = static_cast<double>(links.together.size());
  const double df = std::min(static_cast<double>(links.studies) - 2, n - tests);
  if (df < 1) return {};
  return {(n - 1 - tests / 2) / n,
          numeric::student_quantile(0.975, df) * std::sqrt((n - 1) / (n - tests + 1))};
}

}  // namespace

std::vector<double> design_of(std::size_t margin, const std::vector<double>& columns) {
  std::vector<double> design(2 * columns.size());
  std::copy(columns.begin(), columns.end(),
            design.begin() + static_cast<std::ptrdiff_t>(margin * columns.size()));
  return design;
}

// Without an effect of its own for each row, rows of a study would differ by the same amount in
// every study, and chance differences would pass for real ones.
Glmm regression_model(std::vector<Cluster> clusters) {
  for (Cluster& cluster : clusters) std::sort(cluster.begin(), cluster.end());
  std::sort(clusters.begin(), clusters.end());
  const RandomEffects effects{{true, true}, clusters.size() >= 4};
  const bool has_several_rows =
      std::any_of(clusters.begin(), clusters.end(), [](auto& x) { return x.size() > 1; });
  Glmm model{.fixed_effects = 2 * clusters[0][0].second.size(),
             .random = effects,
             .shared = has_several_rows ? effects : RandomEffects()};
  for (const Cluster& cluster : clusters) {
    std::vector<GlmmRow>& study = model.studies.emplace_back();
    for (const auto& [counts, columns] : cluster) {
      GlmmRow& row = study.emplace_back(GlmmRow{observation(counts, 0), observation(counts, 1)});
      for (std::size_t margin = 0; margin < 2; ++margin)
        row[margin].design = design_of(margin, columns);
    }
  }
  return model;
}

Glmm common_mean_model(std::vector<Cluster> clusters) {
  for (Cluster& cluster : clusters) {
    for (auto& [counts, columns] : cluster) columns = {1};
  }
  return regression_model(std::move(clusters));
}

Allowance Allowance::for_covariates(std::size_t studies, std::size_t terms) {
  const double df = static_cast<double>(studies) - static_cast<double>(terms + 1);
  if (df < 1) return {};
  return {df / static_cast<double>(studies), numeric::student_quantile(0.975, df)};
}

Allowance Allowance::for_rates(const data::Links& links) {
  return resting_on(std::max(contrasts_within(links), static_cast<double>(links.studies)), links);
}

// A few contrasts within studies outweigh many studies of one test, which therefore count for
// little unless they are nearly all. Power and floor come from simulation; two tests need neither.
Allowance Allowance::for_contrasts(const data::Links& links) {
  const auto tests = static_cast<double>(links.together.size());
  if (tests == 2) return for_rates(links);
  const double within = contrasts_within(links);
  const auto single = static_cast<double>(links.studies - links.with_several);
  const double weight = std::pow(single / static_cast<double>(links.studies), 4);
  const double floor = std::min(std::max(within, static_cast<double>(links.studies)), tests + 3);
  return resting_on(std::max(within + weight * single, floor), links);
}

LikelihoodRatioTest Allowance::test(const numeric::Maximum& small, const numeric::Maximum& large,
                                    std::size_t df) const {
  if (std::isnan(shrinkage)) return {};
  const double chi_square = shrinkage * std::max(2 * (large.value - small.value), 0.0);
  const auto degrees = static_cast<int>(df);
  return {chi_square, degrees, numeric::chi_square_above(chi_square, degrees)};
}

void note_shortfalls(const Glmm& model, int quadrature, const Allowance& allowance,
                     std::vector<std::string>& notes) {
  if (model.has_two_levels() && quadrature > 1) {
    notes.emplace_back(
        "A model with several rows per study takes Laplace's approximation, whatever " +
        text::option("quadrature") + " says.");
  }
  if (std::isnan(allowance.shrinkage)) {
    notes.emplace_back(
        "There are too few studies to tell a difference from chance, so there is no test and no "
        "interval.");
  }
}

}  // namespace metabenefit::analyses::accuracy
