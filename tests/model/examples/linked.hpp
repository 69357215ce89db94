#pragma once

#include <array>
#include <string>
#include <vector>

#include "model/covariance/unstructured.hpp"

namespace metabenefit::testing {

inline constexpr std::size_t kMostLinkedTests = 30;

/// An example of a covariance. Each of several tests has two effects, next to each other. They are
/// a setting's two shared effects plus independent departures, with one sd for each of the two.
struct Linked final : model::kernel::CovarianceModel {
  model::covariance::Unstructured shared{
      {"first", "second"},
      {.variances = {{Family::halfnormal, 0, 2}, {Family::halfnormal, 0, 1}},
       .correlations = {{Family::uniform, -1, 1}},
       .on_sd = {false, true}}};
  std::array<model::kernel::ScalarParameter, 2> departures{
      {{"sigma_first", model::kernel::ScalarParameter::Law::halfnormal, 0, 1},
       {"sigma_second", model::kernel::ScalarParameter::Law::halfnormal, 0, 1}}};
  std::size_t effects = 0;

  [[nodiscard]] std::vector<std::string> names() const override {
    std::vector<std::string> all = shared.names();
    for (const std::string& name : model::kernel::names_of(departures)) all.push_back(name);
    return all;
  }

  std::vector<mcmc::Guess> prepare(std::span<const model::kernel::VaryingEffect> all,
                                   const model::kernel::RoughPopulation& rough) override {
    effects = all.size();
    std::vector<mcmc::Guess> guesses =
        shared.prepare(all.first(2), rough.part(std::array<std::size_t, 2>{0, 1}));
    for (const model::kernel::ScalarParameter& sd : departures)
      guesses.push_back(sd.coordinate_of({0.5, 0.2}));
    return guesses;
  }
};

}  // namespace metabenefit::testing
