#include <algorithm>

#include "metabenefit/results.hpp"
#include "output/finding.hpp"
#include "output/table/csv.hpp"

namespace metabenefit {
namespace {

void write_fit(const DrawSet& fit, const std::vector<std::string>& names, bool labelled,
               output::table::CsvWriter& csv) {
  std::vector<const Parameter*> columns;
  for (const std::string& name : names) {
    const auto found = std::find_if(fit.parameters->begin(), fit.parameters->end(),
                                    [&](const Parameter& x) { return x.name == name; });
    columns.push_back(found == fit.parameters->end() ? nullptr : &*found);
  }
  const std::size_t chains = fit.chains;
  const std::size_t iterations = fit.parameters->front().draws.size() / chains;
  std::vector<double> rows(iterations * columns.size(), kMissing);
  for (std::size_t chain = 0; chain < chains; ++chain) {
    // A chain's draws lie far apart, and a loop that only gathers them waits less for memory.
    for (std::size_t k = 0; k < columns.size(); ++k) {
      for (std::size_t i = 0; i < iterations && columns[k] != nullptr; ++i)
        rows[i * columns.size() + k] = columns[k]->draws[i * chains + chain];
    }
    for (std::size_t i = 0; i < iterations; ++i) {
      csv.whole(chain + 1).whole(i + 1).whole(chain * iterations + i + 1);
      for (std::size_t k = 0; k < columns.size(); ++k) csv.rounded(rows[i * columns.size() + k]);
      if (labelled) csv.text(fit.test).exact(fit.thresholds.empty() ? kMissing : fit.thresholds[0]);
      csv.end_row();
    }
  }
}

}  // namespace

std::vector<DrawSet> draw_sets(const Results& results) {
  std::vector<DrawSet> sets;
  for (const output::SampledFit& fit : output::all_sampled_fits(results)) {
    if (fit.parameters->empty() || fit.parameters->front().draws.empty()) continue;
    sets.push_back({fit.test, fit.per_threshold ? *fit.thresholds : std::vector<double>(),
                    fit.diagnostics->chains, fit.parameters});
  }
  return sets;
}

void write_draws(const Results& results, std::ostream& out) {
  const std::vector<DrawSet> fits = draw_sets(results);
  std::vector<std::string> names;
  for (const DrawSet& fit : fits) {
    for (const Parameter& parameter : *fit.parameters) {
      if (std::find(names.begin(), names.end(), parameter.name) == names.end())
        names.push_back(parameter.name);
    }
  }
  const bool labelled = fits.size() > 1;
  output::table::CsvWriter csv(out);
  csv.plain(".chain,.iteration,.draw");
  for (const std::string& name : names) csv.text(name);
  if (labelled) csv.plain("test,threshold");
  csv.end_row();
  for (const DrawSet& fit : fits) {
    write_fit(fit, names, labelled, csv);
  }
  csv.flush();
}

}  // namespace metabenefit
