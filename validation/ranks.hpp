#pragma once

#include <functional>
#include <map>
#include <string>

#include "mcmc/draws.hpp"
#include "numeric/runner.hpp"

// Whether the truth's ranks among posterior draws are uniform.
namespace metabenefit::validation {

/// Of one fit, by quantity. Empty if it did not converge.
using Ranks = std::map<std::string, std::size_t>;

/// Among draws far enough apart, in iteration and chain, to be nearly independent.
std::size_t rank_among(double truth, const mcmc::Series& draws);

struct Calibration {
  std::size_t fits = 0;
  std::size_t failures = 0;  ///< Fits that did not converge.
  std::size_t quantities = 0;
  std::string worst;
  /// Of the least uniform quantity, multiplied by the number of quantities.
  double p = 1;
};

Calibration judge_ranks(
    std::size_t fits, unsigned threads,
    const std::function<Ranks(std::size_t number, numeric::Runner&)>& replicate);

}  // namespace metabenefit::validation
