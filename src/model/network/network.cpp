#include "model/network/network.hpp"

#include "numeric/ensure.hpp"

namespace metabenefit::model::network {

using numeric::ensure;

double Term::pooling(std::size_t tests) const {
  const double common = sd * sd - own_sd * own_sd;
  return common / (own_sd * own_sd + static_cast<double>(tests) * common);
}

const std::array<kernel::ScalarParameter, 3>& departure_parameters() {
  using Law = kernel::ScalarParameter::Law;
  static const std::array<kernel::ScalarParameter, 3> parameters{
      {{"sigma_sensitivity", Law::halfnormal, 0, kDepartureSd.b},
       {"sigma_specificity", Law::halfnormal, 0, kDepartureSd.b},
       {"rho_departures", Law::uniform, -1, 1}}};
  return parameters;
}

std::vector<std::string> NetworkModel::parameter_names() const {
  std::vector<std::string> names(covariance_at());
  for (const std::string& name : shared.covariance().names()) names.push_back(name);
  for (const std::string& name : kernel::names_of(departure_parameters())) names.push_back(name);
  names.resize(globals());
  for (std::size_t margin = first_margin(); margin < kMargins; ++margin) {
    for (std::size_t test = 0; test < tests_in(margin); ++test) {
      std::string own(shared.names[margin - first_margin()]);
      if (margin > 0) {
        own.append("[").append(tests[test]).append("]");
        names[sd_at(margin, test)] = "sigma_" + own;
      }
      names[mean_at(margin, test)] = "mu_" + own;
      for (std::size_t term = 0; term < terms_in(margin); ++term)
        names[slope_at(term, margin, test)] = terms[term].name + "_effect_" + own;
    }
  }
  return names;
}

void NetworkModel::ensure_consistent() const {
  ensure(!tests.empty() && tests.size() <= kMostTests && !settings.empty(),
         "a network has tests and settings");
  ensure(coefficients_in(1) <= kMostCoefficients && prevalence_terms <= terms.size(),
         "a network has no more coefficients than the kernel takes");
  ensure(shared.predicted_logits() == kMargins && shared.covariates.empty(),
         "the shared effects are the three margins");
  for (const Setting& setting : settings) {
    ensure(setting.rows.size() <= tests.size() && setting.terms.size() == prevalence_terms,
           "a setting has its terms, and each test at most once");
    for (const Row& row : setting.rows)
      ensure(row.test < tests.size() && row.terms.size() == terms.size(), "a row has its terms");
  }
}

}  // namespace metabenefit::model::network
