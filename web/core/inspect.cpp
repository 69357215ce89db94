#include <set>

#include "metabenefit/error.hpp"
#include "views.hpp"

namespace metabenefit::web {
namespace {

/// Keeps the rows that the page shows, on their way to the reader.
class Preview final : public RowSink {
 public:
  Preview(EvidenceReader& reader, std::size_t also) : reader_(&reader), also_(also) {}

  [[nodiscard]] std::size_t header_score(Cells cells) const override {
    return reader_->header_score(cells);
  }
  void begin(std::string_view source, DecimalMark decimal) override {
    reader_->begin(source, decimal);
  }
  void row(std::size_t number, Cells cells) override {
    constexpr std::size_t kShownRows = 120;
    if (rows.size() < kShownRows || number == also_)
      rows.push_back({{"number", number}, {"cells", std::vector(cells.begin(), cells.end())}});
    reader_->row(number, cells);
  }
  void end() override { reader_->end(); }

  Json rows = Json::array();

 private:
  EvidenceReader* reader_;
  std::size_t also_;
};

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
  return {{"labels", labels}, {"thresholds", thresholds}, {"notes", evidence.notes}};
}

Json inspect_with_row(const Json& table, const ReadOptions& options, std::size_t faulty_row) {
  EvidenceReader reader(options);
  Preview preview(reader, faulty_row);
  Json view;
  try {
    feed(table, preview);
    view["content"] = describe(reader.finish());
  } catch (const InputError& error) {
    view["fault"] = {{"message", error.what()}, {"row", error.row}, {"column", error.column}};
  }
  const ColumnRoles columns = reader.columns();
  view["rows"] = std::move(preview.rows);
  view["headerRow"] = columns.header_row;
  view["names"] = columns.names;
  view["roles"] = columns.roles;
  return view;
}

}  // namespace

void feed(const Json& table, RowSink& sink) {
  const auto name = table.at("name").get<std::string>();
  if (table.contains("text")) {
    TextSplitter splitter(sink, name);
    splitter.feed(table["text"].get_ref<const std::string&>());
    return splitter.finish();
  }
  sink.begin(name, DecimalMark::point);
  std::size_t number = 0;
  for (const Json& row : table.at("rows")) {
    std::vector<std::string_view> cells;
    for (const Json& cell : row) cells.emplace_back(cell.get_ref<const std::string&>());
    sink.row(++number, cells);
  }
  sink.end();
}

Json inspect(const Json& table, const ReadOptions& options) {
  Json view = inspect_with_row(table, options, 0);
  if (!view.contains("fault")) return view;
  return inspect_with_row(table, options, view["fault"]["row"].get<std::size_t>());
}

}  // namespace metabenefit::web
