#include "files/workbook.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "data/cells/place.hpp"
#include "files/merged_cells.hpp"
#include "files/rich_text.hpp"
#include "metabenefit/limits.hpp"
#include "text/text.hpp"

namespace metabenefit::files {
namespace {

InputError past_limit(const data::cells::Place& place) {
  return place.error(fmt::format("a cell is past the limit of {} columns or {} bytes",
                                 limits::kColumns, limits::kCellBytes));
}

/// The cells that an array formula fills. Only the first of them holds the formula.
class ArrayFormulas {
 public:
  void add(const CellRange& range) {
    const std::size_t right = std::min<std::size_t>(range.right, limits::kColumns);
    last_rows_.resize(std::max(last_rows_.size(), right + 1));
    for (std::size_t column = range.left; column <= right; ++column)
      last_rows_[column] = range.bottom;
  }
  [[nodiscard]] bool cover(std::size_t row, std::size_t column) const {
    return column < last_rows_.size() && row <= last_rows_[column];
  }

 private:
  std::vector<std::size_t> last_rows_;
};

}  // namespace

struct Workbook::StoredCell {
  std::size_t column = 0;
  std::size_t style = 0;
  std::string type;
  std::string value;
  bool has_value = false;
  bool is_formula = false;
};

Workbook::Workbook(const Package& package, std::string name)
    : package_(&package), name_(std::move(name)) {
  const std::string main = package.main_part();
  const std::vector<Package::Relationship> links = package.relationships(main);
  std::map<std::string, std::string, std::less<>> worksheets;
  for (const auto& [id, type, part] : links) {
    if (type == "worksheet") worksheets.emplace(id, part);
  }
  bool counts_from_1904 = false;
  package.parse(
      main, {[&](std::string_view element, Attributes x) {
        if (element == "workbookPr") counts_from_1904 |= is_true(x["date1904"]);
        if (element == "calcPr") awaits_calculation_ = is_true(x["fullCalcOnLoad"]);
        const auto found = worksheets.find(x["id"]);
        if (element != "sheet" || found == worksheets.end()) return;
        sheets_.push_back({unescaped(x["name"]), found->second, x["state"].ends_with("idden")});
        worksheets.erase(found);
      }});
  const auto part_of = [&](std::string_view type) {
    const auto link =
        std::find_if(links.begin(), links.end(), [&](auto& x) { return x.type == type; });
    return link == links.end() ? std::string() : link->part;
  };
  if (const std::string part = part_of("sharedStrings"); !part.empty()) read_strings(part);
  if (const std::string part = part_of("styles"); !part.empty())
    styles_ = NumberStyles(package, part, counts_from_1904);
}

void Workbook::read(const Sheet& sheet, const std::function<void(SheetRow&)>& on_row) const {
  SheetRow row;
  StoredCell cell;
  RichText text;
  ArrayFormulas arrays;
  bool in_data = false;
  const auto open = [&](std::string_view element, Attributes x) {
    if (element == "c") {
      const std::size_t column = CellRange::parse(x["r"]).left;
      cell = {column > 0 ? column : cell.column + 1, whole_number(x["s"], 0), std::string(x["t"])};
    } else if (element == "row" && in_data) {
      row.number = whole_number(x["r"], row.number + 1);
      row.hidden = is_true(x["hidden"]);
      row.cells.clear();
      cell.column = 0;
    } else if (element == "f") {
      cell.is_formula = true;
      if (x["t"] == "array") arrays.add(CellRange::parse(x["ref"]));
    } else {
      in_data |= element == "sheetData";
      text.open(element, x);
    }
  };
  const auto close = [&](std::string_view element, std::string_view content) {
    in_data &= element != "sheetData";
    if (!in_data) return;
    text.close(element, content, cell.value);
    if (element == "v") cell.value = content;
    cell.has_value |= element == "v" || element == "is";
    if (element == "c") {
      cell.is_formula |= arrays.cover(row.number, cell.column);
      put(text_of(cell), cell.column, row);
    }
    if (element == "row") on_row(row);
  };
  package_->parse(sheet.part, {open, close, [&] { throw past_limit({name_, row.number}); }});
}

bool Workbook::has_text(std::size_t index) const {
  return index < string_starts_.size() - 1 && !text::trim(shared_string(index)).empty();
}

std::string_view Workbook::shared_string(std::size_t index) const {
  return std::string_view(strings_).substr(string_starts_[index],
                                           string_starts_[index + 1] - string_starts_[index]);
}

void Workbook::read_strings(const std::string& part) {
  std::string one;
  RichText text;
  package_->parse(part, {[&](std::string_view element, Attributes x) { text.open(element, x); },
                         [&](std::string_view element, std::string_view content) {
                           text.close(element, content, one);
                           if (element != "si") return;
                           strings_ += one;
                           string_starts_.push_back(strings_.size());
                           one.clear();
                         }});
}

// A library that cannot calculate writes no result, or writes 0 and asks for a calculation when the
// file is next opened. Such a 0 cannot be told from a real one.
bool Workbook::lacks_result(const StoredCell& cell) const {
  if (!cell.is_formula) return false;
  if (cell.value.empty()) return !cell.has_value || cell.type != "str" || awaits_calculation_;
  return awaits_calculation_ && (cell.value == "0" || cell.value == "0.0") && cell.type != "b";
}

std::string Workbook::text_of(const StoredCell& cell) const {
  if (lacks_result(cell)) return "#FORMULA!";
  if (cell.value.empty()) return {};
  if (cell.type.empty() || cell.type == "n") return styles_.text_of(cell.value, cell.style);
  if (cell.type == "b") return is_true(cell.value) ? "TRUE" : "FALSE";
  if (cell.type == "str") return unescaped(cell.value);
  if (cell.type != "s") return cell.value;
  const std::size_t index = whole_number(cell.value, string_starts_.size());
  if (index >= string_starts_.size() - 1) throw Damaged();
  return std::string(shared_string(index));
}

void Workbook::put(std::string text, std::size_t column, SheetRow& row) const {
  if (text.empty()) return;
  if (column == 0) throw Damaged();
  if (column > limits::kColumns || text.size() > limits::kCellBytes)
    throw past_limit({name_, row.number});
  row.cells.resize(std::max(row.cells.size(), column));
  row.cells[column - 1] = std::move(text);
}

}  // namespace metabenefit::files
