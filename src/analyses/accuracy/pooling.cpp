#include "analyses/accuracy/pooling.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "analyses/accuracy/derived.hpp"
#include "analyses/accuracy/funnel.hpp"
#include "analyses/accuracy/glmm.hpp"
#include "numeric/special.hpp"
#include "text/text.hpp"

namespace metabenefit::analyses::accuracy {

using numeric::mapped;

namespace {

constexpr std::size_t kFewestForCorrelation = 4;
// A standard deviation below this is the optimiser's way of reaching 0.
constexpr double kZeroSd = 2e-3;

Estimate exact_rate(const Observation& x) {
  if (x.trials == 0) return {};
  const Interval interval = numeric::clopper_pearson_interval(x.successes, x.trials, 0.95);
  return {x.successes / x.trials, interval.lower, interval.upper};
}

class Pooler {
 public:
  Pooler(const StudyTable& table, numeric::Runner& runner) : runner_(&runner) {
    result_.table = table;
    for (const Study& study : table.studies) total_ += study.effective();
  }

  PooledAccuracy run(int quadrature, numeric::Maximum* start) && {
    for (std::size_t k = 0; k < 2; ++k) plan_margin(k);
    plan_model();
    if (model_.fixed_effects > 0) {
      fit_ = fit_glmm(model_, start_, quadrature, *runner_,
                      start != nullptr ? *start : numeric::Maximum());
      if (start != nullptr && !start->converged) *start = fit_;
      if (!fit_.converged) return std::move(result_);
      result_.log_likelihood = fit_.value;
    }
    result_.converged = true;
    read_factor();
    for (std::size_t k = 0; k < 2; ++k) read_margin(k);
    if (effect_[0] && effect_[1]) result_.estimate_covariance = fit_.covariance_of(0, 1);
    remark_on_design();
    return std::move(result_);
  }

 private:
  Margin& margin(std::size_t k) { return k == 0 ? result_.sensitivity : result_.specificity; }

  void plan_margin(std::size_t k) {
    const Observation total = observation(total_, k);
    bool some_mixed = false;
    double squared_sizes = 0;
    for (const Study& study : result_.table.studies) {
      const Observation x = observation(study.effective(), k);
      informing_[k] += x.trials > 0 ? 1 : 0;
      squared_sizes += x.trials * x.trials;
      some_mixed |= x.successes > 0 && x.successes < x.trials;
    }
    if (total.successes == 0 || total.successes == total.trials) {
      constexpr std::array<std::string_view, 4> kCells{"true positive", "false negative",
                                                       "true negative", "false positive"};
      const bool perfect = total.successes > 0;
      result_.remarks.push_back(
          fmt::format("No study has a {}, so {} is {}%, with an exact one-sided 97.5% limit from "
                      "the {} patients taken together.",
                      kCells[2 * k + (perfect ? 1 : 0)], kMarginNames[k], perfect ? 100 : 0,
                      text::with_commas(static_cast<std::int64_t>(total.trials))));
      return;
    }
    effect_[k] = model_.fixed_effects++;
    start_.push_back(numeric::logit(total.successes / total.trials));
    model_.random.varies[k] = informing_[k] > 1 && some_mixed;
    if (informing_[k] > 1 && !some_mixed) {
      // Kish's effective size, for patients who all agree with the others of their study.
      worth_[k] = total.trials / squared_sizes;
      result_.remarks.push_back(fmt::format(
          "Every study has a {} of 0% or 100%, which leaves its variance with no finite estimate. "
          "The patients are pooled, with an interval that counts studies and not patients.",
          kMarginNames[k]));
    } else if (informing_[k] == 1 && result_.table.studies.size() > 1) {
      result_.remarks.push_back(fmt::format("Only one study informs {}.", kMarginNames[k]));
    }
  }

  void remark_on_design() {
    const std::vector<Study>& studies = result_.table.studies;
    const auto count = static_cast<std::size_t>(
        std::count_if(studies.begin(), studies.end(), [](auto& x) { return x.case_control; }));
    if (count == 0) return;
    result_.remarks.push_back(fmt::format(
        "{} case-control, a design that tends to overstate accuracy.",
        count == studies.size() ? "Every study is"
                                : fmt::format("{} of the {} studies {}", count, studies.size(),
                                              count > 1 ? "are" : "is")));
  }

  void plan_model() {
    std::vector<FractionalCounts> sorted;  // So that the order of the rows changes no digit.
    for (const Study& study : result_.table.studies) sorted.push_back(study.effective());
    std::sort(sorted.begin(), sorted.end());
    std::size_t complete = 0;
    for (const FractionalCounts& counts : sorted) {
      GlmmRow& row = model_.studies.emplace_back(1)[0];
      for (std::size_t k = 0; k < 2; ++k) {
        if (!effect_[k]) continue;
        const Observation x = observation(counts, k);
        row[k] = {worth_[k] * x.successes, worth_[k] * x.trials,
                  std::vector<double>(model_.fixed_effects)};
        row[k].design[*effect_[k]] = 1;
      }
      complete += row[0].trials > 0 && row[1].trials > 0 ? 1 : 0;
    }
    RandomEffects& random = model_.random;
    const bool both_vary = random.varies[0] && random.varies[1];
    random.correlated = both_vary && complete >= kFewestForCorrelation;
    result_.model = random.correlated ? "bivariate" : "univariate random effects";
    if (random.parameters() == 0) result_.model = "fixed effect";
    if (sorted.size() == 1) {
      result_.model = "single study";
      result_.remarks.emplace_back("There is only one study, so these are its own results.");
    } else if (both_vary && !random.correlated) {
      result_.remarks.push_back(
          fmt::format("With {} that report both groups the five parameters of the bivariate model "
                      "cannot be estimated, so sensitivity and specificity are pooled by separate "
                      "random-effects models, with no correlation.",
                      text::counted(complete, "study", "studies")));
    }
  }

  // The interval of a function of the factor, on the scale of that function.
  [[nodiscard]] Estimate factor_wald(const std::function<double(const Factor&)>& function) const {
    std::vector<double> gradient(fit_.x.size());
    const double value = numeric::differentiated([&](std::span<const double> x) {
      return function(model_.row_factor(x));
    })(fit_.x, gradient);
    return numeric::wald(value, fit_.error_of(gradient));
  }

  void read_factor() {
    if (model_.random.parameters() == 0) return;
    const Factor factor = model_.row_factor(fit_.x);
    std::vector<std::string> steady;
    for (std::size_t k = 0; k < 2; ++k) {
      if (!model_.random.varies[k]) continue;
      if (factor.variance(k) < kZeroSd * kZeroSd) {
        margin(k).variance.value = 0;
        steady.emplace_back(kMarginNames[k]);
      } else {
        margin(k).variance =
            mapped(factor_wald([k](const Factor& x) { return std::log(x.variance(k)); }),
                   [](double x) { return std::exp(x); });
      }
    }
    result_.covariance = 0;
    if (!steady.empty()) {
      result_.remarks.push_back(
          fmt::format("The between-study variance of {} is estimated as 0: the studies differ "
                      "there no more than chance explains.",
                      text::listed(steady)));
    } else if (model_.random.correlated) {
      read_correlation(factor);
    }
  }

  void read_correlation(const Factor& factor) {
    const auto correlation = [](const Factor& x) {
      return x.covariance() / std::sqrt(x.variance(0) * x.variance(1));
    };
    result_.covariance = factor.covariance();
    if (std::abs(factor.c) > kZeroSd) {
      result_.correlation =
          mapped(factor_wald([&](const Factor& x) { return std::atanh(correlation(x)); }),
                 [](double z) { return std::tanh(z); });
      return;
    }
    result_.correlation.value = std::copysign(1, result_.covariance);
    result_.covariance =
        result_.correlation.value * std::sqrt(factor.variance(0) * factor.variance(1));
    result_.remarks.push_back(fmt::format(
        "The correlation between sensitivity and specificity is estimated at its limit of {:+}, "
        "which is common in small reviews and leaves the summary estimates usable.",
        result_.correlation.value));
  }

  void read_margin(std::size_t k) {
    Margin& result = margin(k);
    if (!effect_[k] || informing_[k] == 1) result.rate = exact_rate(observation(total_, k));
    if (!effect_[k]) return;
    const double mean = fit_.x[*effect_[k]];
    result.logit_error = std::sqrt(fit_.covariance_of(*effect_[k], *effect_[k]));
    result.logit = numeric::wald(mean, result.logit_error);
    if (informing_[k] > 1) result.rate = mapped(result.logit, numeric::expit);
    if (informing_[k] > 2 && model_.random.varies[k]) {
      const double spread =
          std::sqrt(result.variance.value + result.logit_error * result.logit_error);
      const double quantile =
          numeric::student_quantile(0.975, static_cast<double>(informing_[k] - 2));
      result.new_setting = mapped(numeric::wald(mean, spread, quantile), numeric::expit);
    }
  }

  numeric::Runner* runner_;
  FractionalCounts total_;
  PooledAccuracy result_;
  Glmm model_;
  std::vector<double> start_;
  std::array<std::optional<std::size_t>, 2> effect_;  ///< Absent for a rate of 0 or 100%.
  std::array<std::size_t, 2> informing_{};
  std::array<double, 2> worth_{1, 1};  ///< What one patient counts for.
  numeric::Maximum fit_;
};

}  // namespace

PooledAccuracy pool(const StudyTable& table, const AccuracyOptions& options,
                    numeric::Runner& runner) {
  PooledAccuracy fit = pool_margins(table, options.quadrature, runner);
  for (const Study& study : table.studies) {
    fit.studies.push_back({exact_rate(observation(study.effective(), 0)),
                           exact_rate(observation(study.effective(), 1))});
  }
  if (!fit.converged) return fit;
  add_derived(fit, options.prevalences);
  add_funnel(fit);
  return fit;
}

PooledAccuracy pool_margins(const StudyTable& table, int quadrature, numeric::Runner& runner,
                            numeric::Maximum* start) {
  return Pooler(table, runner).run(quadrature, start);
}

}  // namespace metabenefit::analyses::accuracy
