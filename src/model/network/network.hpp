#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <tuple>
#include <vector>

#include "metabenefit/limits.hpp"
#include "model/model.hpp"

// Several tests in one model (after Nyaga et al. 2018). A setting has shared effects on prevalence,
// sensitivity and specificity, and each test that it ran departs from the last two. These three
// rates are the margins, numbered in that order.
namespace metabenefit::model::network {

inline constexpr std::size_t kMargins = 3;
inline constexpr std::size_t kMostTests = limits::kComparedTests;
/// In one margin.
inline constexpr std::size_t kMostCoefficients = limits::kNetworkCoefficients;

/// Of a test's mean logit of sensitivity or specificity.
inline constexpr Distribution kTestMean{Family::normal, 0, 2.5};
/// Of the departures' usual standard deviation, in each of the two.
inline constexpr Distribution kDepartureSd{Family::halfnormal, 0, 1};
/// The standard deviation between tests of the logarithm of their own.
inline constexpr double kSpreadOfSds = 0.4;

/// One test in one setting.
struct Row {
  std::size_t test = 0;
  std::array<observation::Binomial, 2> counts;  ///< Sensitivity and specificity.
  std::vector<double> terms;

  // The library of Xcode 15 has no <=> for vectors.
  bool operator<(const Row& other) const {
    return std::tie(test, counts, terms) < std::tie(other.test, other.counts, other.terms);
  }
};

/// A study or centre.
struct Setting {
  observation::Binomial prevalence;
  std::vector<double> terms;  ///< Those that act on prevalence.
  std::vector<Row> rows;      ///< At most one for each test.

  bool operator<(const Setting& other) const {
    return std::tie(prevalence, terms, rows) < std::tie(other.prevalence, other.terms, other.rows);
  }
};

/// A covariate. Each test has slopes of its own, which are normal around common ones.
struct Term {
  std::string name;
  double sd = 2.5;    ///< Of one slope's prior.
  double own_sd = 1;  ///< The part of that which the tests do not share.

  /// The slopes' precision matrix is (I - this * 11') / own_sd^2.
  [[nodiscard]] double pooling(std::size_t tests) const;
};

/// The data and the prior.
struct NetworkModel {
  std::vector<std::string> tests;
  std::vector<Setting> settings;
  std::vector<Term> terms;
  std::size_t prevalence_terms = 0;  ///< So many of the first terms act on prevalence too.
  /// Of the shared effects, with no covariates. The priors of its means hold for every test.
  PopulationModel shared;
  std::array<bool, kMargins> on_intercept{};  ///< Which of those are in the product-normal form.

  [[nodiscard]] std::size_t first_margin() const { return shared.lacks_prevalence ? 1 : 0; }
  [[nodiscard]] std::size_t tests_in(std::size_t margin) const {
    return margin == 0 ? 1 : tests.size();
  }
  [[nodiscard]] std::size_t terms_in(std::size_t margin) const {
    return margin == 0 ? prevalence_terms : terms.size();
  }
  [[nodiscard]] std::size_t coefficients_in(std::size_t margin) const {
    return margin < first_margin() ? 0 : tests_in(margin) * (1 + terms_in(margin));
  }

  // The order of the global parameters.
  [[nodiscard]] std::size_t mean_at(std::size_t margin, std::size_t test = 0) const {
    return (margin > 0 ? coefficients_in(0) + (margin - 1) * coefficients_in(1) + test : 0);
  }
  [[nodiscard]] std::size_t slope_at(std::size_t term, std::size_t margin, std::size_t test) const {
    return mean_at(margin, test) + (1 + term) * tests_in(margin);
  }
  [[nodiscard]] std::size_t covariance_at() const { return mean_at(kMargins); }
  /// Their two usual standard deviations, and their correlation.
  [[nodiscard]] std::size_t departures_at() const {
    return covariance_at() + kernel::lower_index(shared.logits, 0);
  }
  [[nodiscard]] std::size_t sd_at(std::size_t margin, std::size_t test) const {
    return departures_at() + 3 + 2 * test + margin - 1;
  }
  [[nodiscard]] std::size_t globals() const { return sd_at(1, tests.size()); }

  /// A setting has its shared effects, and then the two logits of each row. Its logit of
  /// prevalence stands in the place of that shared effect.
  [[nodiscard]] std::size_t effects_of(const Setting& setting) const {
    return shared.logits + 2 * setting.rows.size();
  }

  /// mu_prevalence, mu_sensitivity[CT], tau2_sensitivity, sigma_sensitivity[CT] and so on.
  [[nodiscard]] std::vector<std::string> parameter_names() const;
  void ensure_consistent() const;
};

/// The priors of the three parameters at `departures_at`.
const std::array<kernel::ScalarParameter, 3>& departure_parameters();

}  // namespace metabenefit::model::network
