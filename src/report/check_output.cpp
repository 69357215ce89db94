#include "report/check_output.hpp"

#include <fmt/format.h>

#include "report/csv.hpp"
#include "text/text.hpp"

namespace metabenefit {
namespace {

std::string left_out_rows(const Reading::LeftOut& rows) {
  std::vector<std::string> numbers;
  for (const std::size_t row : rows.rows) numbers.push_back(std::to_string(row));
  if (rows.count > numbers.size())
    numbers.push_back(counted(rows.count - numbers.size(), "more", "more"));
  return listed(numbers, numbers.size());
}

void describe_reading(const Reading& reading, Document& document) {
  document.emplace_back(
      Heading{fmt::format("{}{}{}, with the column names in row {} and {} used", reading.source,
                          reading.source.empty() ? "" : ": ", reading.shape, reading.header_row,
                          counted(reading.rows_used, "row", "rows"))});
  Table roles{"", {"Column", "Role"}};
  std::vector<std::string> unused;
  for (const auto& [name, role] : reading.columns) {
    if (role.empty()) unused.push_back(in_quotes(name));
    if (!role.empty()) roles.rows.push_back({name, role});
  }
  document.emplace_back(std::move(roles));
  if (!unused.empty())
    document.emplace_back(Paragraph{"Not used: " + listed(unused, unused.size()) + "."});
  Table left_out{"", {"Left out", "Rows"}};
  for (const Reading::LeftOut& rows : reading.left_out)
    left_out.rows.push_back({rows.reason, left_out_rows(rows)});
  document.push_back(left_out.rows.empty() ? Block(Paragraph{"No row is left out."}) : left_out);
  Table first{"The first rows, as understood", reading.fields};
  first.header.insert(first.header.begin(), "row");
  for (const Reading::Row& row : reading.first_rows) {
    std::vector<std::string>& cells = first.rows.emplace_back(row.cells);
    cells.insert(cells.begin(), std::to_string(row.number));
  }
  document.emplace_back(std::move(first));
}

}  // namespace

// A risk model has the same patients at every threshold.
std::vector<TestSummary> test_summaries(const Evidence& evidence) {
  std::vector<TestSummary> tests;
  for (const StudyTable& table : evidence.tables) {
    if (tests.empty() || tests.back().name != table.test)
      tests.push_back({table.test, table.studies.size(), table.total()});
  }
  return tests;
}

Document check_document(const Evidence& evidence) {
  Document document;
  for (const Reading& reading : evidence.readings) describe_reading(reading, document);
  Table tests{"In all", {"Test", "Studies or centres", "Patients", "With the condition"}};
  for (const auto& [name, studies, total] : test_summaries(evidence)) {
    tests.rows.push_back({std::string(name.empty() ? "(not named)" : name), std::to_string(studies),
                          with_commas(total.patients()), with_commas(total.diseased())});
  }
  document.emplace_back(std::move(tests));
  return document;
}

std::vector<CheckRow> check_rows(const Evidence& evidence) {
  std::vector<CheckRow> rows;
  for (const Reading& reading : evidence.readings) {
    const auto add = [&](std::string_view item, std::size_t row, const std::string& name,
                         const std::string& value) {
      rows.push_back(
          {reading.source, item, row > 0 ? static_cast<double>(row) : kMissing, name, value});
    };
    add("shape", reading.header_row, "", reading.shape);
    add("rows_used", 0, "", std::to_string(reading.rows_used));
    for (const auto& [name, role] : reading.columns)
      add("column", 0, name, role.empty() ? "not used" : role);
    for (const Reading::LeftOut& left : reading.left_out)
      add("left_out", left.rows[0], left.reason, left_out_rows(left));
    if (reading.of_patients) continue;
    for (const Reading::Row& row : reading.first_rows) {
      for (std::size_t i = 0; i < row.cells.size(); ++i)
        add("cell", row.number, reading.fields[i], row.cells[i]);
    }
  }
  for (const TestSummary& test : test_summaries(evidence)) {
    const std::string name(test.name);
    rows.push_back({"", "studies", kMissing, name, std::to_string(test.studies)});
    rows.push_back({"", "patients", kMissing, name, std::to_string(test.total.patients())});
    rows.push_back({"", "diseased", kMissing, name, std::to_string(test.total.diseased())});
  }
  return rows;
}

void write_check_csv(const Evidence& evidence, std::ostream& out) {
  CsvWriter csv(out);
  for (const std::string_view name : kCheckColumnNames) csv.plain(name);
  csv.end_row();
  for (const CheckRow& row : check_rows(evidence))
    csv.text(row.file).plain(row.item).exact(row.row).text(row.name).text(row.value).end_row();
  csv.flush();
}

}  // namespace metabenefit
