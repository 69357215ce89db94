#include "metabenefit/files.hpp"
#include "support/support.hpp"

namespace metabenefit::testing {
namespace {

using TextColumns = std::vector<std::pair<std::string, std::vector<std::string>>>;

std::vector<std::string> labels_with_row_names(const std::vector<std::string>& row_names,
                                               TextColumns given) {
  given.insert(given.begin(), {"", row_names});
  std::vector<files::FrameColumn> columns;
  for (const auto& column : given) {
    columns.push_back(
        {.name = column.first,
         .text = [&](std::size_t row) { return std::string_view(column.second[row]); },
         .is_row_names = columns.empty()});
  }
  EvidenceReader reader;
  files::read_frame(columns, row_names.size(), "data", reader);
  const Evidence evidence = reader.finish();
  std::vector<std::string> labels;
  for (const Study& study : evidence.tables.at(0).studies) labels.push_back(study.label);
  return labels;
}

TEST(RowNames, LabelStudiesUnlessAColumnDoes) {
  TextColumns counts{
      {"tp", {"9", "7"}}, {"fp", {"8", "4"}}, {"fn", {"1", "3"}}, {"tn", {"20", "25"}}};
  EXPECT_EQ(labels_with_row_names({"Ash", "Elm"}, counts),
            (std::vector<std::string>{"Ash", "Elm"}));
  counts.push_back({"author", {"Fir", "Oak"}});
  EXPECT_EQ(labels_with_row_names({"Ash", "Elm"}, counts),
            (std::vector<std::string>{"Fir", "Oak"}));
}

TEST(RowNames, AreCentresOnlyIfPatientsShareThem) {
  TextColumns patients{{"outcome", {"1", "0", "0"}}, {"risk", {"0.4", "0.2", "0.1"}}};
  EXPECT_EQ(labels_with_row_names({"North", "South", "North"}, patients),
            (std::vector<std::string>{"North", "South"}));
  EXPECT_EQ(labels_with_row_names({"Ann", "Bea", "Col"}, patients),
            std::vector<std::string>{"data"});
  patients.push_back({"hospital", {"West", "West", "West"}});
  EXPECT_EQ(labels_with_row_names({"a", "b", "a"}, patients), std::vector<std::string>{"West"});
}

}  // namespace
}  // namespace metabenefit::testing
