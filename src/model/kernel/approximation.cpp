#include "model/kernel/approximation.hpp"

#include <algorithm>
#include <cmath>

#include "numeric/ensure.hpp"
#include "numeric/matrices.hpp"

namespace metabenefit::model::kernel {

using mcmc::Guess;
using numeric::matrix_product;
using numeric::positive_inverse;

namespace {

using Eigen::Index;
using Eigen::MatrixXd;
using Eigen::VectorXd;

constexpr int kRounds = 16;
// The covariance matrix is pulled towards the identity with the weight of this many settings.
constexpr double kPriorSettings = 1.5;

MatrixXd submatrix(const MatrixXd& matrix, std::span<const std::size_t> kept) {
  MatrixXd part(kept.size(), kept.size());
  for (Index j = 0; j < part.cols(); ++j) {
    for (Index i = 0; i < part.rows(); ++i)
      part(i, j) = matrix(static_cast<Index>(kept[i]), static_cast<Index>(kept[j]));
  }
  return part;
}

void set_covariance(const MatrixXd& covariance, RoughPopulation& population) {
  const MatrixXd factor = numeric::cholesky_factor(covariance).value_or(MatrixXd());
  numeric::ensure(factor.size() > 0, "the rough covariance is positive definite");
  population.covariance = numeric::entries_of(covariance);
  population.factor = numeric::entries_of(factor);
  population.root = numeric::entries_of(numeric::lower_inverse(factor));
}

class RoughFitter {
 public:
  RoughFitter(const ModelStructure& structure, std::span<const ScalarParameter> parameters,
              Matcher& matcher)
      : structure_(&structure),
        parameters_(parameters),
        matcher_(&matcher),
        effects_(std::ssize(structure.effects)),
        own_(std::ssize(parameters)),
        own_at_(effects_ * (1 + std::ssize(structure.covariates))),
        covariance_(MatrixXd::Identity(effects_, effects_)),
        estimates_(VectorXd::Zero(own_at_ + own_)),
        errors_(estimates_),
        spreads_(structure.settings()) {
    for (Index i = 0; i < own_; ++i) {
      estimates_[own_at_ + i] = parameters[i].moments().centre;
      errors_[own_at_ + i] = parameters[i].moments().scale;
    }
    for_each_setting([&](const SettingPlace& place, const SettingGroup& /*group*/) {
      stand_ins_.push_back(matcher.first(place, belief_));
    });
  }

  Approximation run() && {
    for (int round = 0; round < kRounds; ++round) {
      fit_coefficients();
      fit_settings();
    }
    Approximation result;
    RoughPopulation& population = result.population;
    for (Index i = 0; i < estimates_.size(); ++i) {
      if (i < effects_) {
        population.means.push_back(estimates_[i]);
        population.errors.push_back(errors_[i]);
        if (const std::optional<Guess> own = counted_prior(structure_->effects[i])) {
          const double rest = std::pow(errors_[i], -2) - std::pow(own->scale, -2);
          population.errors[i] = 1 / std::sqrt(std::max(rest, kMeanPrecision));
        }
      } else {
        (i < own_at_ ? result.slopes : result.parameters).push_back({estimates_[i], errors_[i]});
      }
    }
    population.informative.resize(effects_);
    structure_->for_each_setting([&](const SettingPlace& place, const SettingGroup& group) {
      for (Index k = 0; k < std::ssize(group.effects); ++k) {
        const auto effect = static_cast<Index>(group.effects[k]);
        const double signal = stand_ins_[place.index].precision(k, k) * covariance_(effect, effect);
        population.informative[effect] += std::pow(signal / (1 + signal), 2);
      }
    });
    set_covariance(covariance_, population);
    result.stand_ins = std::move(stand_ins_);
    result.effects = std::move(effects_of_settings_);
    return result;
  }

 private:
  /// One of the estimates adds `weight` times itself to one argument of a setting's stand-in.
  struct Link {
    Index estimate, argument;
    double weight;
  };

  // Sets the links and the prior part of the belief before each visit.
  template <class Visit>
  void for_each_setting(Visit visit) {
    belief_.parameters = estimates_.tail(own_);
    belief_.parameter_errors = errors_.tail(own_);
    const SettingGroup* last = nullptr;
    structure_->for_each_setting([&](const SettingPlace& place, const SettingGroup& group) {
      if (std::exchange(last, &group) != &group)
        belief_.prior_precision = positive_inverse(submatrix(covariance_, group.effects));
      link(place, group);
      visit(place, group);
    });
  }

  void link(const SettingPlace& place, const SettingGroup& group) {
    const Index size = std::ssize(group.effects);
    links_.clear();
    belief_.prior_mean.setZero(size);
    for (Index c = 0; c <= std::ssize(structure_->covariates); ++c) {
      for (Index k = 0; k < size; ++k) {
        const double value =
            c == 0 ? 1 : structure_->covariates[c - 1].on(place.index, group.effects[k]);
        links_.push_back({c * effects_ + static_cast<Index>(group.effects[k]), k, value});
        belief_.prior_mean[k] += value * estimates_[links_.back().estimate];
      }
    }
    for (Index i = 0; i < own_; ++i) links_.push_back({own_at_ + i, size + i, 1});
  }

  // The priors, as a stand-in over the estimates.
  [[nodiscard]] StandIn priors() const {
    const Index count = estimates_.size();
    StandIn prior{VectorXd::Zero(count), MatrixXd::Zero(count, count)};
    for (Index i = 0; i < own_at_; ++i) {
      prior.precision(i, i) = i < effects_
                                  ? kMeanPrecision
                                  : std::pow(structure_->covariates[i / effects_ - 1].slope_sd, -2);
    }
    for (Index i = 0; i < effects_; ++i) {
      const std::optional<Guess> own = counted_prior(structure_->effects[i]);
      if (!own) continue;
      prior.precision(i, i) += std::pow(own->scale, -2);
      prior.shift[i] = own->centre * std::pow(own->scale, -2);
    }
    for (Index i = own_at_; i < count; ++i) {
      const Guess moments = parameters_[i - own_at_].moments();
      prior.precision(i, i) = moments.scale > 0 ? std::pow(moments.scale, -2) : 1;
      prior.shift[i] = prior.precision(i, i) * moments.centre;
    }
    return prior;
  }

  // Generalised least squares, given the stand-ins and the covariance.
  void fit_coefficients() {
    StandIn total = priors();
    MatrixXd gain;
    StandIn marginal;
    for_each_setting([&](const SettingPlace& place, const SettingGroup& /*group*/) {
      const StandIn& own = stand_ins_[place.index];
      const auto size = static_cast<Index>(place.size);
      MatrixXd& spread = spreads_[place.index];
      spread = positive_inverse(belief_.prior_precision + own.precision.topLeftCorner(size, size));
      // What is left of the stand-in once the effects are integrated out.
      gain.setIdentity(size + own_, size + own_);
      gain.topLeftCorner(size, size) = matrix_product(belief_.prior_precision, spread);
      if (own_ > 0) {
        gain.bottomLeftCorner(own_, size) =
            matrix_product(-own.precision.bottomLeftCorner(own_, size), spread);
      }
      marginal.shift = gain.lazyProduct(own.shift);
      marginal.precision = matrix_product(gain, own.precision);
      for (const Link& a : links_) {
        total.shift[a.estimate] += a.weight * marginal.shift[a.argument];
        for (const Link& b : links_) {
          total.precision(a.estimate, b.estimate) +=
              a.weight * b.weight * marginal.precision(a.argument, b.argument);
        }
      }
    });
    const MatrixXd uncertainty = positive_inverse(total.precision);
    const VectorXd before = estimates_;
    estimates_ = matrix_product(uncertainty, total.shift);
    numeric::ensure(estimates_.allFinite(), "the rough estimates are finite");
    errors_ = uncertainty.diagonal().cwiseSqrt();
    if (own_ > 0) restrain_parameters(before, total);
    const double farthest = (estimates_ - before).head(own_at_).cwiseAbs().maxCoeff();
    if (const double share = matcher_->trusted_distance() / farthest; share < 1)
      estimates_ = before + share * (estimates_ - before);
  }

  // The stand-ins hold only near the last values of the observation's parameters.
  void restrain_parameters(const VectorXd& before, StandIn& total) {
    for (Index i = own_at_; i < estimates_.size(); ++i) {
      const ScalarParameter& parameter = parameters_[i - own_at_];
      const double step = parameter.moments().scale / 2;
      const Interval range = parameter.inner_range();
      estimates_[i] = std::clamp(std::clamp(estimates_[i], before[i] - step, before[i] + step),
                                 range.lower, range.upper);
      if (!parameter.is_free()) errors_[i] = 0;
      for (Index k = 0; k < own_at_; ++k) total.shift[k] -= total.precision(k, i) * estimates_[i];
    }
    estimates_.head(own_at_) =
        matrix_product(positive_inverse(total.precision.topLeftCorner(own_at_, own_at_)),
                       total.shift.head(own_at_));
  }

  // Each setting's posterior gives its new stand-in and its part of the new covariance.
  void fit_settings() {
    const std::vector<SettingGroup>& groups = structure_->groups;
    std::vector<MatrixXd> scatters;
    for (const SettingGroup& group : groups)
      scatters.emplace_back(MatrixXd::Zero(std::ssize(group.effects), std::ssize(group.effects)));
    VectorXd pull;
    VectorXd distance;
    effects_of_settings_.clear();
    for_each_setting([&](const SettingPlace& place, const SettingGroup& group) {
      StandIn& own = stand_ins_[place.index];
      const auto size = static_cast<Index>(place.size);
      pull = belief_.prior_precision.lazyProduct(belief_.prior_mean);
      for (Index k = 0; k < size; ++k) {
        pull[k] += own.shift[k];
        for (Index i = 0; i < own_; ++i)
          pull[k] -= own.precision(k, size + i) * belief_.parameters[i];
      }
      belief_.covariance = spreads_[place.index];
      belief_.mean = belief_.covariance.lazyProduct(pull);
      // R has Eigen 3.3, whose vectors have no iterators.
      effects_of_settings_.insert(effects_of_settings_.end(), belief_.mean.data(),
                                  belief_.mean.data() + belief_.mean.size());
      distance = belief_.mean - belief_.prior_mean;
      scatters[&group - groups.data()] +=
          belief_.covariance + distance.lazyProduct(distance.transpose());
      matcher_->refine(place, belief_, own);
    });

    MatrixXd total = kPriorSettings * MatrixXd::Identity(effects_, effects_);
    for (std::size_t g = 0; g < groups.size(); ++g) total += completed(groups[g], scatters[g]);
    covariance_ = total / (static_cast<double>(spreads_.size()) + kPriorSettings);
  }

  // A group's scatter over all effects, with those that it lacks regressed on those that it has.
  [[nodiscard]] MatrixXd completed(const SettingGroup& group, const MatrixXd& scatter) const {
    if (scatter.rows() == effects_) return scatter;
    const auto settings = static_cast<double>(group.settings);
    const MatrixXd own = submatrix(covariance_, group.effects);
    MatrixXd shared(effects_, own.cols());
    for (Index k = 0; k < own.cols(); ++k)
      shared.col(k) = covariance_.col(static_cast<Index>(group.effects[k]));
    return settings * covariance_ + numeric::sandwich(matrix_product(shared, positive_inverse(own)),
                                                      scatter - settings * own);
  }

  const ModelStructure* structure_;
  std::span<const ScalarParameter> parameters_;
  Matcher* matcher_;
  Index effects_;
  Index own_;
  Index own_at_;
  MatrixXd covariance_;
  VectorXd estimates_;  ///< The means, each covariate's slopes, then the observation's parameters.
  VectorXd errors_;
  std::vector<StandIn> stand_ins_;
  std::vector<MatrixXd> spreads_;  ///< Each setting's posterior covariance.
  std::vector<double> effects_of_settings_;
  std::vector<Link> links_;
  SettingBelief belief_;
};

}  // namespace

RoughPopulation RoughPopulation::part(std::span<const std::size_t> effects) const {
  RoughPopulation result;
  for (const std::size_t k : effects) {
    numeric::ensure(k < means.size(), "a part of the population has only its effects");
    result.means.push_back(means[k]);
    result.errors.push_back(errors[k]);
    result.informative.push_back(informative[k]);
  }
  const Index size = std::ssize(means);
  set_covariance(submatrix(MatrixXd::Map(covariance.data(), size, size), effects), result);
  return result;
}

std::optional<Guess> counted_prior(const VaryingEffect& effect) {
  return effect.on_intercept ? std::nullopt : narrow_prior(effect.prior);
}

Approximation approximate(const ModelStructure& structure,
                          std::span<const ScalarParameter> parameters, Matcher& matcher) {
  return RoughFitter(structure, parameters, matcher).run();
}

}  // namespace metabenefit::model::kernel
