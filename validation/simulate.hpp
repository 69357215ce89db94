#pragma once

#include <cstdint>

#include "metabenefit/evidence.hpp"
#include "numeric/random.hpp"

// What the slow checks share.
namespace metabenefit::validation {

/// One replicate's own random numbers.
struct Dice {
  Dice(std::uint64_t seed, std::size_t replicate)
      : stream(seed, numeric::Purpose::simulation, static_cast<std::uint32_t>(replicate)),
        scalar(stream) {}

  std::int64_t binomial(std::int64_t trials, double rate) {
    std::int64_t successes = 0;
    for (std::int64_t i = 0; i < trials; ++i) successes += scalar.uniform() < rate ? 1 : 0;
    return successes;
  }

  std::int64_t between(std::int64_t least, std::int64_t most) {
    return least +
           static_cast<std::int64_t>(scalar.uniform() * static_cast<double>(most - least + 1));
  }

  Counts study(std::int64_t patients, double prevalence, double sensitivity, double specificity) {
    const std::int64_t diseased = binomial(patients, prevalence);
    const std::int64_t tp = binomial(diseased, sensitivity);
    const std::int64_t tn = binomial(patients - diseased, specificity);
    return {tp, patients - diseased - tn, diseased - tp, tn};
  }

  numeric::RandomStream stream;
  numeric::ScalarRandom scalar;
};

}  // namespace metabenefit::validation
