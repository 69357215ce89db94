#include <algorithm>
#include <set>

#include "data/thresholds.hpp"
#include "metabenefit/error.hpp"
#include "tables.hpp"
#include "text/text.hpp"
#include "views.hpp"

namespace metabenefit::web {
namespace {

/// Keeps the rows that the page shows, on their way to the reader.
class Preview final : public RowRelay {
 public:
  Preview(EvidenceReader& reader, std::size_t also)
      : RowRelay(reader), reader_(&reader), also_(also) {}

  void begin(std::string_view source, DecimalMark decimal) override {
    name = source;
    rows.clear();
    design_column_.reset();
    seen_ = 0;
    reader_->begin(source, decimal);
  }
  void row(std::size_t number, Cells cells) override {
    if (rows.size() < kShownRows || number == also_)
      rows.push_back({{"number", number}, {"cells", std::vector(cells.begin(), cells.end())}});
    collect_design(cells);
    reader_->row(number, cells);
    if (!design_column_ && ++seen_ <= kShownRows) find_design_column();
  }

  std::string name;
  Json rows = Json::array();
  std::set<std::string> designs;

 private:
  static constexpr std::size_t kShownRows = 120;
  static constexpr std::size_t kShownDesigns = 60;

  void find_design_column() {
    const std::vector<std::string> roles = reader_->columns().roles;
    const auto found = std::find(roles.begin(), roles.end(), "design");
    if (found != roles.end()) design_column_ = static_cast<std::size_t>(found - roles.begin());
  }

  void collect_design(Cells cells) {
    const auto is_filled = [](std::string_view cell) { return !trim(cell).empty(); };
    if (!design_column_ || std::count_if(cells.begin(), cells.end(), is_filled) < 2) return;
    const std::string_view design =
        *design_column_ < cells.size() ? trim(cells[*design_column_]) : "";
    if (designs.size() < kShownDesigns) designs.emplace(design.empty() ? "missing" : design);
  }

  EvidenceReader* reader_;
  std::size_t also_;
  std::size_t seen_ = 0;
  std::optional<std::size_t> design_column_;
};

// Of the test with the rarest condition; 0 if only the user can tell its prevalence.
double lowest_prevalence(const Evidence& evidence) {
  double lowest = 1;
  for (const StudyTable& table : evidence.tables) {
    Counts total;
    for (const Study& study : table.studies) {
      if (study.informs_prevalence) total += study.counts;
    }
    lowest = std::min(lowest, static_cast<double>(total.diseased()) /
                                  std::max(static_cast<double>(total.patients()), 1.0));
  }
  return lowest;
}

Json describe(const Evidence& evidence) {
  std::vector<std::string> labels;
  std::set<std::string> seen;
  std::set<double> thresholds;
  for (const StudyTable& table : evidence.tables) {
    if (table.risk_threshold) thresholds.insert(*table.risk_threshold);
    for (const Study& study : table.studies) {
      if (seen.insert(study.label).second) labels.push_back(study.label);
    }
  }
  return {{"labels", labels},
          {"thresholds", thresholds},
          {"lowThresholds", low_thresholds(lowest_prevalence(evidence))}};
}

Json inspect_with_row(const Tables& tables, const ReadOptions& options, std::size_t faulty_row) {
  EvidenceReader reader(options);
  Preview preview(reader, faulty_row);
  Json view;
  try {
    tables.feed(preview);
    view["content"] = describe(reader.finish());
  } catch (const InputError& error) {
    view["fault"] = {{"message", error.what()}, {"row", error.row}, {"column", error.column}};
  }
  const ColumnRoles columns = reader.columns();
  view["source"] = preview.name;
  view["designs"] = preview.designs;
  view["rows"] = std::move(preview.rows);
  view["headerRow"] = columns.header_row;
  view["names"] = columns.names;
  view["roles"] = columns.roles;
  return view;
}

}  // namespace

Json Tables::inspect(const ReadOptions& reading) const {
  Json view = inspect_with_row(*this, reading, 0);
  if (const auto row = view.value("/fault/row"_json_pointer, std::size_t{0}); row > 0)
    view = inspect_with_row(*this, reading, row);
  std::vector<std::string> sheets;
  for (std::size_t i = 0; i < held.size(); ++i) {
    HostFile file(host, i, held[i].size);
    for (std::string& name : files::sheet_names(file)) {
      if (std::find(sheets.begin(), sheets.end(), name) == sheets.end())
        sheets.push_back(std::move(name));
    }
  }
  view["sheets"] = sheets;
  return view;
}

}  // namespace metabenefit::web
