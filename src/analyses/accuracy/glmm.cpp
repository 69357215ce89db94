#include "analyses/accuracy/glmm.hpp"

#include <algorithm>
#include <optional>

#include "analyses/accuracy/study_integral.hpp"

namespace metabenefit::analyses::accuracy {

using numeric::Runner;

namespace {

Eigen::Matrix2d matrix_of(const Factor& x) {
  return (Eigen::Matrix2d() << x.a, 0, x.b, x.c).finished();
}

Factor lower_part(const Eigen::Matrix2d& x) { return {x(0, 0), x(1, 0), x(1, 1)}; }

class Likelihood {
 public:
  Likelihood(const Glmm& model, int points, Runner& runner) : model_(&model), runner_(&runner) {
    if (points > 1) grid_.emplace(points);
    for (const std::vector<GlmmRow>& study : model.studies) {
      integrals_.emplace_back(study, model.has_two_levels());
      for (const GlmmRow& row : study) {
        for (const Observation& x : row) constant_ += numeric::log_choose(x.trials, x.successes);
      }
    }
  }

  double operator()(std::span<const double> parameters, std::span<double> gradient) {
    runner_->checkpoint();
    const StudyIntegral::Factors factors{matrix_of(model_->shared_factor(parameters)),
                                         matrix_of(model_->row_factor(parameters))};
    StudyIntegral::Factors by_factors;
    std::vector<double> by_parameters(model_->fixed_effects);
    double total = constant_;
    for (StudyIntegral& integral : integrals_) {
      integral.locate(parameters, factors);
      total += grid_ ? integral.quadrature(*grid_) : integral.laplace();
      if (!gradient.empty()) integral.add_gradient(by_parameters, by_factors);
    }
    model_->random.append(lower_part(by_factors.row), by_parameters);
    model_->shared.append(lower_part(by_factors.shared), by_parameters);
    std::copy_n(by_parameters.begin(), gradient.size(), gradient.begin());
    return total;
  }

 private:
  const Glmm* model_;
  Runner* runner_;
  std::optional<QuadratureGrid> grid_;
  double constant_ = 0;
  std::vector<StudyIntegral> integrals_;
};

// Few studies can give the likelihood a second peak, at another correlation or near no variance.
constexpr std::size_t kFewStudies = 40;

std::vector<std::vector<double>> starts_of(const Glmm& model, const std::vector<double>& fixed) {
  constexpr Factor kSlight{0.3, 0, 0.3};
  std::vector<Factor> factors{{0.8, -0.2, 0.8}};
  if (model.studies.size() < kFewStudies && model.random.parameters() > 0) {
    factors.insert(factors.end(), {{1.5, 1.5, 0.3}, {1.5, -1.5, 0.3}, {0.1, 0, 0.1}});
  }
  std::vector<std::vector<double>> starts;
  const auto add = [&](const Factor& of_rows, const Factor& shared) {
    model.random.append(of_rows, starts.emplace_back(fixed));
    model.shared.append(shared, starts.back());
  };
  for (const Factor& factor : factors) {
    add(factor, kSlight);
    if (model.has_two_levels()) add(kSlight, factor);
  }
  return starts;
}

}  // namespace

Factor RandomEffects::read(std::span<const double> entries) const {
  Factor factor;
  std::size_t at = 0;
  if (varies[0]) factor.a = entries[at++];
  if (correlated) factor.b = entries[at++];
  if (varies[1]) factor.c = entries[at];
  return factor;
}

void RandomEffects::append(const Factor& factor, std::vector<double>& entries) const {
  if (varies[0]) entries.push_back(factor.a);
  if (correlated) entries.push_back(factor.b);
  if (varies[1]) entries.push_back(factor.c);
}

numeric::Objective log_likelihood(const Glmm& model, int points, Runner& runner) {
  if (points == 1) return Likelihood(model, 1, runner);
  return numeric::differentiated(
      [likelihood = Likelihood(model, points, runner)](std::span<const double> x) mutable {
        return likelihood(x, {});
      });
}

numeric::Maximum fit_glmm(const Glmm& model, const std::vector<double>& start, int points,
                          Runner& runner, const numeric::Maximum& similar) {
  const numeric::Objective laplace = log_likelihood(model, 1, runner);
  numeric::Maximum best;
  const std::vector<std::vector<double>> starts = starts_of(model, start);
  if (similar.converged && similar.x.size() == starts[0].size() &&
      model.studies.size() >= kFewStudies)
    best = numeric::maximise_near(laplace, similar);
  for (const std::vector<double>& x : std::span(starts).first(best.converged ? 0 : starts.size())) {
    numeric::Maximum found = numeric::maximise(laplace, x);
    if (!best.converged || (found.converged && found.value > best.value + 1e-6))
      best = std::move(found);
  }
  if (points == 1 || model.has_two_levels()) return best;
  return numeric::maximise_near(log_likelihood(model, points, runner), best);
}

}  // namespace metabenefit::analyses::accuracy
