#include "analyses/compare/accuracy_finding.hpp"

#include <fmt/format.h>

#include "analyses/accuracy/glmm.hpp"
#include "analyses/accuracy/words.hpp"
#include "analyses/common/phrases.hpp"
#include "analyses/compare/accuracy_league.hpp"
#include "analyses/compare/finding.hpp"
#include "analyses/covariates/finding.hpp"
#include "output/table/rows.hpp"
#include "text/text.hpp"

namespace metabenefit::analyses::compare {
namespace {

void add_pair_rows(const ComparedPair& pair, const std::string& name,
                   const output::table::RowWriter& rows) {
  for (std::size_t margin = 0; margin < 2; ++margin) {
    const std::string_view rate = accuracy::kMarginNames[margin];
    rows.given(name).add(fmt::format("effect_{}", rate), pair.log_odds_ratio[margin]);
    rows.add(fmt::format("relative_{}", rate), pair.contrast.ratio[margin]);
    rows.add(fmt::format("{}_difference", rate), pair.contrast.difference[margin]);
  }
}

std::string failure_of(const AccuracyComparison& fit) {
  return accuracy::failure_sentence({fit.name(), fit.threshold});
}

}  // namespace

void RelativeAccuracyFinding::add_rows(const output::table::RowWriter& rows) const {
  for (const AccuracyComparison& fit : result().fits) {
    if (!fit.converged) continue;
    const output::table::RowWriter own = rows.at(fit.threshold.value_or(kMissing));
    const std::string all = fit.name();
    covariates::add_test_rows(fit.test, own.of_test(all));
    for (const ComparedPair& pair : fit.pairs) {
      const std::string name = fit.name_of(pair);
      add_pair_rows(pair, name, own.of_test(name));
    }
    for (const ComparedTest& test : fit.tests) {
      const std::string name = text::with_group(all, test.name);
      for (std::size_t margin = 0; margin < 2; ++margin)
        own.of_test(name).add(accuracy::kMarginNames[margin], test.accuracy[margin]);
    }
  }
}

void RelativeAccuracyFinding::describe(output::document::Outline& outline) const {
  Document& document = outline[kCompareTopic];
  for (const AccuracyComparison& fit : result().fits) {
    if (!fit.converged) {
      document.emplace_back(Paragraph{failure_of(fit)});
      continue;
    }
    const bool is_pair = fit.tests.size() == 2;
    document.emplace_back(Heading{fmt::format(
        "Relative accuracy{}{}: {}", is_pair ? "" : fmt::format(" of {} tests", fit.tests.size()),
        common::of_table({is_pair ? fit.name() : "", fit.threshold}),
        text::counted(fit.studies, "study", "studies"))});
    describe_accuracy_league(fit, document);
    covariates::describe_test(fit.test, is_pair ? "equal accuracy" : "equal accuracy of all tests",
                              document);
  }
}

void RelativeAccuracyFinding::describe_methods(output::document::Methods& methods) const {
  methods.add(
      "Accuracy was compared by adding the test as a covariate, with bivariate random effects "
      "for each study and for each test within it.");
  methods.add(result().fits[0].tests.size() == 2
                  ? "For J studies, the likelihood-ratio statistic was multiplied by (J-2)/J, and "
                    "intervals used t with J-2 degrees of freedom."
                  : "For T tests, J studies and n effective contrasts between tests, the "
                    "likelihood-ratio statistic was multiplied by (n-1-T/2)/n and variances by "
                    "(n-1)/(n-T+1), and intervals used t with the lesser of J-2 and n-T degrees of "
                    "freedom, with no adjustment for the number of pairs.");
}

std::vector<std::string> RelativeAccuracyFinding::failures() const {
  std::vector<std::string> all;
  for (const AccuracyComparison& fit : result().fits) {
    if (!fit.converged) all.push_back(failure_of(fit));
  }
  return all;
}

}  // namespace metabenefit::analyses::compare
