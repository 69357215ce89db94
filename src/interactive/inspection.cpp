#include "interactive/inspection.hpp"

#include <algorithm>

#include "text/text.hpp"

namespace metabenefit::interactive {
namespace {

constexpr std::size_t kPreviewRows = 120;
constexpr std::size_t kPreviewDesigns = 60;

std::optional<std::size_t> column_with(const ColumnRoles& columns, std::string_view role) {
  const auto found = std::find(columns.roles.begin(), columns.roles.end(), role);
  if (found == columns.roles.end()) return {};
  return static_cast<std::size_t>(found - columns.roles.begin());
}

/// Keeps the rows that the page shows, on their way to the reader.
class Preview final : public RowRelay {
 public:
  Preview(EvidenceReader& reader, std::size_t also_row, Inspection& seen)
      : RowRelay(reader), reader_(&reader), also_row_(also_row), seen_(&seen) {}

  void begin(std::string_view source, DecimalMark decimal) override {
    seen_->source = source;
    seen_->rows.clear();
    design_column_.reset();
    rows_ = 0;
    reader_->begin(source, decimal);
  }
  void row(std::size_t number, Cells cells) override {
    const bool is_early = ++rows_ <= kPreviewRows;
    if (is_early || number == also_row_)
      seen_->rows.push_back({number, {cells.begin(), cells.end()}});
    collect_design(cells);
    reader_->row(number, cells);
    if (is_early && !design_column_) design_column_ = column_with(reader_->columns(), "design");
  }

 private:
  void collect_design(Cells cells) {
    const auto is_filled = [](std::string_view cell) { return !text::trim(cell).empty(); };
    if (!design_column_ || std::count_if(cells.begin(), cells.end(), is_filled) < 2) return;
    const std::string_view design =
        *design_column_ < cells.size() ? text::trim(cells[*design_column_]) : "";
    if (seen_->designs.size() < kPreviewDesigns)
      seen_->designs.emplace(design.empty() ? "missing" : design);
  }

  EvidenceReader* reader_;
  std::size_t also_row_;
  Inspection* seen_;
  std::size_t rows_ = 0;
  std::optional<std::size_t> design_column_;
};

std::vector<std::string> study_labels(const Evidence& evidence) {
  std::vector<std::string> labels;
  std::set<std::string_view> seen;
  for (const StudyTable& table : evidence.tables) {
    for (const Study& study : table.studies) {
      if (seen.insert(study.label).second) labels.push_back(study.label);
    }
  }
  return labels;
}

Inspection inspect_with_row(const HeldFiles& held, const Request& request, std::size_t row) {
  Inspection seen;
  EvidenceReader reader(request.reading);
  Preview preview(reader, row, seen);
  try {
    feed(held, request.file, preview);
    const Evidence evidence = reader.finish();
    seen.labels = study_labels(evidence);
    seen.scale = scale_for(evidence, column_with(reader.columns(), "risk").has_value());
  } catch (const InputError& error) {
    seen.fault = error;
  }
  seen.columns = reader.columns();
  return seen;
}

}  // namespace

Inspection inspect(const HeldFiles& held, const Question& question) {
  const Request request("benefit", reading_arguments(question));
  Inspection seen = inspect_with_row(held, request, 0);
  // Some faults show only after their row has passed.
  if (seen.fault && seen.fault->row > 0) seen = inspect_with_row(held, request, seen.fault->row);
  for (const HeldFile& file : held) {
    for (std::string& name : files::sheet_names(*file.open())) {
      if (std::find(seen.sheets.begin(), seen.sheets.end(), name) == seen.sheets.end())
        seen.sheets.push_back(std::move(name));
    }
  }
  return seen;
}

}  // namespace metabenefit::interactive
