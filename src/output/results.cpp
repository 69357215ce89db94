#include "metabenefit/results.hpp"

#include <set>

#include "metabenefit/run.hpp"
#include "output/finding.hpp"

namespace metabenefit {

std::string version() { return METABENEFIT_VERSION; }

const void* Results::find(const std::type_info& type) const {
  for (const auto& finding : findings) {
    if (const void* result = finding->result_as(type)) return result;
  }
  return nullptr;
}

std::vector<std::string> Results::notes() const {
  std::vector<std::string> all = evidence.notes;
  std::set<std::string> seen;  // Several analyses may make the same remark.
  const auto add = [&](const std::vector<std::string>& remarks) {
    for (const std::string& remark : remarks) {
      if (seen.insert(remark).second) all.push_back(remark);
    }
  };
  for (const auto& finding : findings) add(finding->notes());
  add(omissions);
  return all;
}

std::vector<std::string> Results::failures() const {
  std::vector<std::string> all;
  for (const auto& finding : findings) {
    for (std::string& failure : finding->failures()) all.push_back(std::move(failure));
  }
  for (output::SampledFit& fit : output::all_sampled_fits(*this)) {
    if (!fit.failure.empty()) all.push_back(std::move(fit.failure));
  }
  return all;
}

}  // namespace metabenefit

namespace metabenefit::output {

std::vector<SampledFit> all_sampled_fits(const Results& results) {
  std::vector<SampledFit> all;
  for (const auto& finding : results.findings) {
    for (SampledFit& fit : finding->sampled_fits()) all.push_back(std::move(fit));
  }
  return all;
}

}  // namespace metabenefit::output

namespace metabenefit {

std::string prior_file_of(const Results& results) {
  for (const auto& finding : results.findings) {
    if (std::string text = finding->prior_file(); !text.empty()) return text;
  }
  return {};
}

}  // namespace metabenefit
