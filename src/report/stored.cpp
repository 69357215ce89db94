// The files that users keep in order to read them back. Their columns must stay readable for good.
#include "data/priors/prior_entries.hpp"
#include "metabenefit/results.hpp"
#include "report/csv.hpp"

namespace metabenefit {

void write_counts(const Evidence& evidence, std::ostream& out) {
  CsvWriter csv(out);
  for (const std::string_view name : kCountColumnNames) csv.plain(name);
  csv.end_row();
  for (const StudyTable& table : evidence.tables) {
    for (const Study& study : table.studies) {
      const Counts& n = study.counts;
      csv.text(study.label).text(table.test).exact(table.risk_threshold.value_or(kMissing));
      for (const std::int64_t count : {n.tp, n.fp, n.fn, n.tn})
        csv.exact(static_cast<double>(count));
      csv.end_row();
    }
  }
  csv.flush();
}

void write_priors(const BenefitResult& result, std::ostream& out) {
  CsvWriter csv(out);
  csv.plain("threshold,parameter,distribution,a,b").end_row();
  for (const BenefitFit& fit : result.fits) {
    for (const double threshold : fit.per_threshold ? fit.thresholds : std::vector{kMissing}) {
      for (const PriorEntry& entry : fit.as_prior) {
        const auto [family, a, b] = entry.distribution;
        csv.exact(threshold)
            .plain(entry.parameter)
            .plain(kFamilyNames[static_cast<std::size_t>(family)]);
        csv.rounded(a).rounded(b).end_row();
      }
    }
  }
  csv.flush();
}

}  // namespace metabenefit
