#include "model/network/rough.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include "model/kernel/approximation.hpp"
#include "numeric/ensure.hpp"
#include "numeric/matrices.hpp"

namespace metabenefit::model::network {
namespace {

using Eigen::Index;
using Eigen::MatrixXd;
using Eigen::VectorXd;
using numeric::matrix_product;

constexpr int kRounds = 40;
// Each variance is pulled towards its start with the weight of this many settings.
constexpr double kPriorSettings = 1.5;
constexpr double kFirstOwnVariance = 0.15;
// The axes meet where the estimates would be if the departures' variance shrank to this share.
constexpr double kCentringShare = 0.02;

/// A binomial's logit is the sum of some coefficients times these values, and two random effects.
struct Cell {
  std::size_t test = 0;
  std::vector<std::pair<Index, double>> design;
  kernel::Site site;

  [[nodiscard]] double mean(const VectorXd& coefficients) const {
    double total = 0;
    for (const auto& [at, value] : design) total += value * coefficients[at];
    return total;
  }
  /// Its stand-in once the departure is integrated out.
  [[nodiscard]] kernel::Site blurred(double own_variance) const {
    const double kept = 1 / (1 + site.precision * own_variance);
    return {site.precision * kept, site.shift * kept};
  }
};

class MarginFitter {
 public:
  MarginFitter(const NetworkModel& model, std::size_t margin)
      : model_(&model),
        margin_(margin),
        tests_(static_cast<Index>(model.tests_in(margin))),
        size_(static_cast<Index>(model.coefficients_in(margin))),
        prior_(kernel::narrow_prior(model.shared.prior.means[margin - model.first_margin()])),
        counts_(gather()) {
    fit_.own_variance = margin == 0 ? 0 : kFirstOwnVariance;
    std::size_t at = 0;
    for (std::vector<Cell>& cells : settings_) {
      for (Cell& cell : cells) cell.site = counts_.first_site(at++);
    }
  }

  RoughMargin run() && {
    for (int round = 0; round < kRounds; ++round) fit_settings(estimate(fit_.own_variance).first);
    const auto [coefficients, uncertainty] = estimate(fit_.own_variance);
    fit_.mean = coefficients.head(tests_).mean();
    map_coefficients(coefficients, uncertainty);
    for (const std::vector<Cell>& cells : settings_) {
      for (const Cell& cell : cells) fit_.sites.push_back(cell.site);
    }
    return std::move(fit_);
  }

 private:
  std::vector<observation::Binomial> gather() {
    std::vector<observation::Binomial> counts;
    const auto add = [&](std::size_t test, observation::Binomial count, const auto& terms) {
      Cell& cell = settings_.back().emplace_back(Cell{test, {{static_cast<Index>(test), 1}}});
      for (const double value : terms)
        cell.design.emplace_back(cell.design.back().first + tests_, value);
      counts.push_back(count);
    };
    for (const Setting& setting : model_->settings) {
      settings_.emplace_back();
      if (margin_ == 0) {
        add(0, setting.prevalence, setting.terms);
        continue;
      }
      for (const Row& row : setting.rows) add(row.test, row.counts[margin_ - 1], row.terms);
    }
    return counts;
  }

  // Of a setting's shared effect, given the coefficients.
  [[nodiscard]] double variance_left(const std::vector<Cell>& cells, double own_variance) const {
    double precision = 1 / fit_.shared_variance;
    for (const Cell& cell : cells) precision += cell.blurred(own_variance).precision;
    return 1 / precision;
  }

  [[nodiscard]] kernel::StandIn priors() const {
    kernel::StandIn total{VectorXd::Zero(size_), MatrixXd::Zero(size_, size_)};
    for (Index test = 0; test < tests_; ++test) {
      total.precision(test, test) = prior_ ? std::pow(prior_->scale, -2) : kernel::kMeanPrecision;
      total.shift[test] = prior_ ? prior_->centre * total.precision(test, test) : 0;
    }
    for (Index at = tests_; at < size_; at += tests_) {
      const Term& term = model_->terms[at / tests_ - 1];
      auto block = total.precision.block(at, at, tests_, tests_);
      block.setConstant(-term.pooling(tests_));
      block.diagonal().array() += 1;
      block /= term.own_sd * term.own_sd;
    }
    return total;
  }

  // By generalised least squares, with the covariance.
  [[nodiscard]] std::pair<VectorXd, MatrixXd> estimate(double own_variance) const {
    kernel::StandIn total = priors();
    for (const std::vector<Cell>& cells : settings_) {
      const double left = variance_left(cells, own_variance);
      for (const Cell& a : cells) {
        const double weight = a.blurred(own_variance).precision;
        for (const Cell& b : cells) {
          const kernel::Site other = b.blurred(own_variance);
          const double share = (&a == &b ? 1 : 0) - weight * left;
          for (const auto& [i, x] : a.design) {
            total.shift[i] += x * share * other.shift;
            for (const auto& [k, y] : b.design)
              total.precision(i, k) += x * share * other.precision * y;
          }
        }
      }
    }
    MatrixXd uncertainty = numeric::positive_inverse(total.precision);
    VectorXd coefficients = matrix_product(uncertainty, total.shift);
    numeric::ensure(coefficients.allFinite(), "the rough estimates are finite");
    return {std::move(coefficients), std::move(uncertainty)};
  }

  // Each setting's posterior gives its new stand-ins and its part of the new variances.
  void fit_settings(const VectorXd& coefficients) {
    const double own = fit_.own_variance;
    double shared_squares = kPriorSettings * RoughMargin().shared_variance;
    double own_squares = kPriorSettings * kFirstOwnVariance;
    std::size_t at = 0;
    fit_.effects.clear();
    fit_.shared_information = fit_.own_information = 0;
    for (std::vector<Cell>& cells : settings_) {
      const double left = variance_left(cells, own);
      double effect = 0;
      for (const Cell& cell : cells) {
        const kernel::Site site = cell.blurred(own);
        effect += left * (site.shift - site.precision * cell.mean(coefficients));
      }
      fit_.effects.push_back(effect);
      shared_squares += effect * effect + left;
      fit_.shared_information += std::pow(1 - left / fit_.shared_variance, 2);
      for (Cell& cell : cells) {
        const kernel::Site site = cell.blurred(own);
        const double mean = cell.mean(coefficients) + effect;
        const double departure = own * (site.shift - site.precision * mean);
        const double pinned = own * site.precision;
        const double unknown = own * (1 - pinned) + pinned * pinned * left;
        own_squares += departure * departure + unknown;
        if (own > 0) fit_.own_information += std::pow(1 - unknown / own, 2);
        const kernel::Site matched = counts_.matched_site(
            at++, mean + departure, (own + (1 - pinned) * left) * (1 - pinned));
        // Halfway, because full steps can diverge.
        cell.site = {(cell.site.precision + matched.precision) / 2,
                     (cell.site.shift + matched.shift) / 2};
      }
    }
    fit_.shared_variance =
        shared_squares / (static_cast<double>(settings_.size()) + kPriorSettings);
    if (own > 0) fit_.own_variance = own_squares / (static_cast<double>(at) + kPriorSettings);
  }

  // Calls visit(cell, its weight in the normal equations) for each cell of a setting.
  template <class Visit>
  void for_each_weight(const std::vector<Cell>& cells, Visit visit) const {
    const double left = variance_left(cells, fit_.own_variance);
    VectorXd common = VectorXd::Zero(size_);
    for (const Cell& cell : cells) {
      for (const auto& [at, value] : cell.design)
        common[at] -= left * cell.blurred(fit_.own_variance).precision * value;
    }
    for (const Cell& cell : cells) {
      VectorXd weight = common;
      for (const auto& [at, value] : cell.design) weight[at] += value;
      weight *= cell.blurred(fit_.own_variance).precision;
      visit(cell, weight);
    }
  }

  // Along these axes the estimates are independent with unit variance, and so are the parts of
  // their errors that the departures cause. A contrast within studies is then an axis of its own.
  [[nodiscard]] MatrixXd axes_of(const MatrixXd& uncertainty) const {
    MatrixXd from_departures = MatrixXd::Zero(size_, size_);
    for (const std::vector<Cell>& cells : settings_) {
      for_each_weight(cells, [&](const Cell& /*cell*/, const VectorXd& weight) {
        from_departures += weight.lazyProduct(weight.transpose());
      });
    }
    const MatrixXd factor = numeric::cholesky_factor(uncertainty).value_or(MatrixXd());
    numeric::ensure(factor.size() > 0, "the rough estimates' covariance is positive definite");
    return matrix_product(
        factor, numeric::eigenvectors(numeric::sandwich(factor.transpose(), from_departures)));
  }

  void map_coefficients(const VectorXd& coefficients, const MatrixXd& uncertainty) {
    const MatrixXd axes = axes_of(uncertainty);
    MatrixXd by_own = MatrixXd::Zero(tests_, size_);
    VectorXd by_shared = VectorXd::Zero(size_);
    for (const std::vector<Cell>& cells : settings_) {
      VectorXd together = VectorXd::Zero(size_);
      for_each_weight(cells, [&](const Cell& cell, const VectorXd& weight) {
        const VectorXd along = axes.transpose().lazyProduct(weight);
        by_own.row(static_cast<Index>(cell.test)) += along.cwiseAbs2().transpose();
        together += along;
      });
      by_shared += together.cwiseAbs2();
    }
    const VectorXd centre = estimate(kCentringShare * fit_.own_variance).first;
    const VectorXd offsets = matrix_product(
        axes.transpose(),
        matrix_product(numeric::positive_inverse(uncertainty), coefficients - centre));
    CoefficientMap& map = fit_.map;
    map = {numeric::entries_of(centre),
           numeric::entries_of(axes),
           {},
           numeric::entries_of(by_shared),
           numeric::entries_of(by_own)};
    for (Index axis = 0; axis < size_; ++axis) {
      const double explained =
          fit_.shared_variance * by_shared[axis] + fit_.own_variance * by_own.col(axis).sum();
      map.noise.push_back(std::max(1 - explained, 1e-12));
      fit_.guesses.push_back({offsets[axis], 1});
    }
    for (Index test = 0; test < tests_; ++test) {
      map.following.push_back(prior_ ? uncertainty(test, test) * std::pow(prior_->scale, -2) : 0);
      map.softness.push_back(2 * std::sqrt(uncertainty(test, test)));
    }
  }

  const NetworkModel* model_;
  std::size_t margin_;
  Index tests_;
  Index size_;
  std::optional<mcmc::Guess> prior_;
  std::vector<std::vector<Cell>> settings_;
  observation::Binomials counts_;
  RoughMargin fit_;
};

}  // namespace

RoughMargin fit_roughly(const NetworkModel& model, std::size_t margin) {
  return MarginFitter(model, margin).run();
}

}  // namespace metabenefit::model::network
