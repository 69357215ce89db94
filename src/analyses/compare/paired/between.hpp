#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "analyses/benefit/setting.hpp"
#include "model/observation/binomial.hpp"
#include "numeric/random.hpp"

// One quantity that is normal between centres, about a line in one covariate. Given the standard
// deviation all is Gaussian, so one quadrature gives the posterior and no chain is needed.
namespace metabenefit::analyses::compare::paired {

/// A centre's estimate of the quantity. With no precision it tells nothing.
struct Measurement {
  double value = 0;
  double precision = 0;
  double covariate = 0;
  /// The part of the variance between centres that the precision does not already allow for.
  double exposure = 1;
};

/// Scales of priors that are all centred at zero.
struct Scales {
  double mean = 1;    ///< Normal.
  double slope = 1;   ///< Normal.
  double spread = 1;  ///< Half Student's t with 4 degrees of freedom, of the standard deviation.
};

/// The random numbers behind the draws of one quantity. Every fit reuses them, so curves are
/// smooth.
struct Noise {
  static constexpr std::size_t kRanks = 1024;

  /// The second half of the draws repeats the first, with the normal numbers times `echo`.
  Noise(std::size_t draws, double echo, numeric::RandomStream& random);

  mcmc::Series normal;
  std::vector<std::uint16_t> rank;  ///< Uniform below `kRanks`; chooses the standard deviation.
};

/// The posterior of the line and of the standard deviation about it.
class Between {
 public:
  Between(std::span<const Measurement> centres, const Scales& prior);

  /// Draws of the line at a covariate, or of a new centre there.
  void draw(benefit::Scope scope, double covariate, const Noise& noise, mcmc::Series& out) const;
  /// The same where each draw has a covariate of its own.
  void draw(benefit::Scope scope, const mcmc::Series& covariates, const Noise& noise,
            mcmc::Series& out) const;

  /// The posterior at one standard deviation.
  struct Node {
    double spread = 0;
    double weight = 0;
    std::array<double, 2> line{};        ///< The mean and the slope.
    std::array<double, 3> covariance{};  ///< Of those: the lower triangle.

    [[nodiscard]] double at(double covariate) const { return line[0] + line[1] * covariate; }
    [[nodiscard]] double variance_at(double covariate) const {
      return covariance[0] + covariate * (2 * covariance[1] + covariate * covariance[2]);
    }
  };
  /// The posterior mean of the nodes.
  [[nodiscard]] Node average() const;

 private:
  std::array<Node, 16> nodes_;
  /// The node at each rank of the posterior.
  [[nodiscard]] std::array<std::uint8_t, Noise::kRanks> by_rank() const;
};

/// A binomial count in each centre, whose logit is normal between centres.
struct Share {
  Between logit;
  std::vector<double> in_centres;  ///< Each centre's shrunken logit.
};

/// Each binomial gets the Gaussian stand-in of variational Bayes. Covariates may be left empty.
Share fit_share(std::span<const model::observation::Binomial> counts,
                std::span<const double> covariates, const Scales& prior);

}  // namespace metabenefit::analyses::compare::paired
