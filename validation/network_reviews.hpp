#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "metabenefit/evidence.hpp"
#include "simulate.hpp"

// Simulated reviews of several tests. Nothing here uses the model's own code.
namespace metabenefit::validation {

/// Which tests each study ran.
using Layout = std::vector<std::vector<std::size_t>>;

enum class Links {
  complete,
  sparse,   ///< Each study has one test in turn; 70% a second, and 20% a third.
  unlinked  ///< The same, but even and odd tests never meet.
};

/// There are at least as many studies as tests.
Layout draw_layout(std::size_t tests, std::size_t studies, Links links, Dice& dice);

/// A, B and so on.
std::string test_name(std::size_t test);

/// The logits of one setting.
struct NetworkSetting {
  double prevalence = 0;
  std::vector<std::array<double, 2>> tests;  ///< Sensitivity and specificity.

  [[nodiscard]] double net_benefit(std::size_t test, double threshold) const;
};

/// How settings vary, in logits.
struct NetworkTruth {
  NetworkSetting typical;
  std::array<std::array<double, 3>, 3> shared{};  ///< The lower Cholesky factor.
  std::vector<std::array<double, 2>> departure_sds;
  double departure_correlation = 0;
  bool heavy_tails = false;

  [[nodiscard]] NetworkSetting draw(Dice& dice) const;
};

/// With a table for each test, and no studies.
Evidence empty_network(std::size_t tests);

/// Adds a row for one test, of a study that has so many patients with and without the condition.
Study& add_row(const std::string& study, std::array<std::int64_t, 2> groups,
               const NetworkSetting& setting, std::size_t test, Dice& dice, Evidence& evidence);

}  // namespace metabenefit::validation
