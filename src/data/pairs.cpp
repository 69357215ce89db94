#include "data/pairs.hpp"

#include <algorithm>
#include <cmath>

namespace metabenefit::data {
namespace {

std::size_t model_place(const Patients& patients, const std::string& name) {
  return static_cast<std::size_t>(std::find(patients.models.begin(), patients.models.end(), name) -
                                  patients.models.begin());
}

}  // namespace

Counts PairedCentre::first() const { return Counts(given[0]) += given[1]; }

Counts PairedCentre::second() const {
  return {given[1].diseased(), given[1].healthy(), given[0].diseased(), given[0].healthy()};
}

bool is_paired(const Evidence& evidence, std::span<const std::string> tests) {
  return std::all_of(tests.begin(), tests.end(), [&](const std::string& test) {
    return model_place(evidence.patients, test) < evidence.patients.models.size();
  });
}

std::vector<std::vector<PairedCentre>> paired_centres(const Evidence& evidence,
                                                      const TestPair& tests,
                                                      std::span<const double> thresholds) {
  const Patients& patients = evidence.patients;
  const std::array models{model_place(patients, tests[0]), model_place(patients, tests[1])};
  std::vector<std::vector<PairedCentre>> all(thresholds.size());
  for (std::size_t i = 0; i < thresholds.size(); ++i) {
    for (const CentrePatients& centre : patients.centres) {
      PairedCentre own{centre.label};
      for (std::size_t event = 0; event < 2; ++event) {
        const std::vector<double>& risks = centre.risks[event];
        for (std::size_t at = 0; at < risks.size(); at += patients.models.size()) {
          const double a = risks[at + models[0]];
          const double b = risks[at + models[1]];
          if (std::isnan(a + b)) continue;
          Counts& n = own.given[b >= thresholds[i] ? 1 : 0];
          ++(a >= thresholds[i] ? (event == 1 ? n.tp : n.fp) : (event == 1 ? n.fn : n.tn));
        }
      }
      if (own.first().patients() > 0) all[i].push_back(std::move(own));
    }
    std::sort(all[i].begin(), all[i].end(), [](auto& x, auto& y) { return x.label < y.label; });
  }
  return all;
}

}  // namespace metabenefit::data
