#include <algorithm>

#include "metabenefit/results.hpp"
#include "report/csv.hpp"

namespace metabenefit {
namespace {

void write_fit(const BenefitFit& fit, const std::vector<std::string>& names, bool labelled,
               CsvWriter& csv) {
  std::vector<const Parameter*> columns;
  for (const std::string& name : names) {
    const auto found = std::find_if(fit.parameters.begin(), fit.parameters.end(),
                                    [&](const Parameter& x) { return x.name == name; });
    columns.push_back(found == fit.parameters.end() ? nullptr : &*found);
  }
  const std::size_t chains = fit.diagnostics.chains;
  const std::size_t iterations = fit.parameters.front().draws.size() / chains;
  for (std::size_t chain = 0; chain < chains; ++chain) {
    for (std::size_t i = 0; i < iterations; ++i) {
      for (const std::size_t index : {chain, i, chain * iterations + i}) {
        csv.plain(fmt::format_int(index + 1).c_str());
      }
      for (const Parameter* column : columns) {
        csv.rounded(column == nullptr ? kMissing : column->draws[i * chains + chain]);
      }
      if (labelled)
        csv.text(fit.table.test).exact(fit.per_threshold ? fit.thresholds[0] : kMissing);
      csv.end_row();
    }
  }
}

}  // namespace

void write_draws(const BenefitResult& result, std::ostream& out) {
  std::vector<std::string> names;
  for (const BenefitFit& fit : result.fits) {
    if (fit.parameters.size() <= names.size()) continue;
    names.clear();
    for (const Parameter& parameter : fit.parameters) names.push_back(parameter.name);
  }
  const bool labelled = result.fits.size() > 1;
  CsvWriter csv(out);
  csv.plain(".chain,.iteration,.draw");
  for (const std::string& name : names) csv.text(name);
  if (labelled) csv.plain("test,threshold");
  csv.end_row();
  for (const BenefitFit& fit : result.fits) {
    if (fit.diagnostics.converged) write_fit(fit, names, labelled, csv);
  }
  csv.flush();
}

}  // namespace metabenefit
