#include "analyses/counts/analysis.hpp"

#include <array>

#include "data/usable.hpp"
#include "metabenefit/error.hpp"
#include "options/reading.hpp"
#include "output/table/csv.hpp"
#include "output/table/rows.hpp"

namespace metabenefit::analyses::counts {
namespace {

// Users keep this table in order to read it back, so its columns must stay readable for good.
TableView counts_table(const Evidence& evidence) {
  using enum TableView::Kind;
  return {"Counts",
          {{"centre"},
           {"test"},
           {"risk_threshold", exact},
           {"tp", exact},
           {"fp", exact},
           {"fn", exact},
           {"tn", exact}},
          [&evidence](const TableView::Visit& visit) {
            for (const StudyTable& table : evidence.tables) {
              for (const Study& study : table.studies) {
                const Counts& n = study.counts;
                visit(std::array<TableView::Cell, 7>{
                    study.label, table.test, table.risk_threshold.value_or(kMissing),
                    static_cast<double>(n.tp), static_cast<double>(n.fp), static_cast<double>(n.fn),
                    static_cast<double>(n.tn)});
              }
            }
          }};
}

/// The counts are the results' evidence, so this holds nothing.
class CountsFinding final : public output::Finding {
 public:
  [[nodiscard]] std::optional<TableView> own_table(const Results& results) const override {
    return counts_table(results.evidence);
  }

  void add_rows(const output::table::RowWriter& rows) const override {
    for (const StudyTable& table : rows.evidence->tables) {
      for (const Study& study : table.studies) {
        const Counts& n = study.counts;
        for (const auto& [cell, count] :
             {std::pair("tp", n.tp), {"fp", n.fp}, {"fn", n.fn}, {"tn", n.tn}})
          rows.of_table(table).of_study(study.label).add(cell, static_cast<double>(count));
      }
    }
  }
};

void make_counts(common::Run& run) {
  if (!common::has_thresholds(run.evidence()))
    throw InputError("counts takes patient rows, and this is already a table of counts");
  const std::vector<double>& thresholds = run.request().reading.thresholds;
  if (!thresholds.empty())
    run.results().evidence.tables = data::at_thresholds(run.evidence(), thresholds).tables;
  run.add<CountsFinding>();
}

}  // namespace

}  // namespace metabenefit::analyses::counts

namespace metabenefit {

void write_counts(const Evidence& evidence, std::ostream& out) {
  output::table::write_table(analyses::counts::counts_table(evidence), out);
}

}  // namespace metabenefit

namespace metabenefit::analyses::counts {

common::AnalysisSpec counts_analysis() {
  return {
      .commands =
          {{.name = "counts",
            .question = "Turn patient rows into counts per centre, which can be shared",
            .product = Product::data,
            .examples =
                {"examples/simulated-centres.csv -o counts.csv",
                 "ours.xlsx --centre-name Leuven --outcome cancer --risk lr2 -o leuven.csv"}}},
      .roles =
          {{"counts",
            {options::explained(
                options::kThresholds,
                "Risk thresholds (default 0.01:0.50:0.01, and lower if the outcome is rare)")}}},
      .analyse = make_counts};
}

}  // namespace metabenefit::analyses::counts
