// The workbooks are written here as XML, after ECMA-376 part 1.
#include <fmt/format.h>

#include "files/transcript.hpp"
#include "support/support.hpp"

namespace metabenefit::testing {
namespace {

struct TestSheet {
  std::string xml;
  std::string attributes;
  std::string type = "worksheet";
};

struct TestBook {
  std::vector<TestSheet> sheets;
  std::string settings;
  std::string styles;

  // No part is where Excel would put it.
  [[nodiscard]] std::string bytes() const {
    std::string names;
    std::string links = R"(<Relationship Id="s" Type="x/styles" Target="/Looks.xml"/>)";
    std::string parts;
    for (std::size_t i = 1; const TestSheet& sheet : sheets) {
      names += fmt::format(R"(<sheet name="S{0}" r:id="{0}" {1}/>)", i, sheet.attributes);
      links += fmt::format(R"(<Relationship Id="{0}" Type="x/{1}" Target="../my%20data/{0}"/>)", i,
                           sheet.type);
      parts += fmt::format("\fmy data\\{}\n<x:worksheet>{}</x:worksheet>", i++, sheet.xml);
    }
    return fmt::format(
        "{}\f_rels/.rels\n<Relationship Type=\"x/officeDocument\" Target=\"./a/book\"/>"
        "\fa/book\n<workbook>{}{}</workbook>\fa/_rels/book.rels\n<all>{}</all>"
        "\flooks.xml\n<styleSheet>{}</styleSheet>{}",
        MemoryFile::kZipMark, settings, names, links, styles, parts);
  }
};

std::string sheet_of(const std::vector<std::vector<std::string>>& rows,
                     const std::vector<std::string>& merged = {}) {
  std::string xml = R"(<dimension ref="A1"/><sheetData>)";
  for (const auto& row : rows) {
    xml += "<row>";
    for (const std::string& cell : row)
      xml += cell.starts_with('<') ? cell : R"(<c t="inlineStr"><is><t>)" + cell + "</t></is></c>";
    xml += "</row>";
  }
  xml += "</sheetData>";
  for (const std::string& range : merged) xml += R"(<mergeCell ref=")" + range + R"("/>)";
  return xml;
}

std::string shown(const std::string& cell, TestBook book = {}) {
  book.sheets = {{sheet_of({{cell}})}};
  const std::string text = transcript_of(book.bytes());
  return text.substr(0, text.size() - 1);
}

std::string formatted(const std::string& number, const std::string& code) {
  return shown(R"(<c s="1"><v>)" + number + "</v></c>",
               {.styles = "<numFmts><numFmt numFmtId='164' formatCode='" + code +
                          "'/></numFmts><cellStyleXfs><xf/></cellStyleXfs>"
                          "<cellXfs><xf/><xf numFmtId='164'/></cellXfs>"});
}

TEST(Workbook, DatesAndPercentagesAreWhatTheSheetShows) {
  EXPECT_EQ(formatted("44259", "d-mmm"), "2021-03-04");
  EXPECT_EQ(formatted("44259.5", "[$-409]yyyy/mm/dd h:mm;@"), "2021-03-04 12:00:00");
  EXPECT_EQ(formatted("12", "dd.mm.yy"), "1900-01-12");
  EXPECT_EQ(formatted("0.07", "0%"), "7%");
  EXPECT_EQ(formatted("0.12345", "0.0%"), "12.345%");
  EXPECT_EQ(formatted("7", R"(0"%")"), "7%");
  for (const char* code : {"General", "0.00E+00", R"(0 "days")", "[Red]0", "#,##0_);(#,##0)"})
    EXPECT_EQ(formatted("19.999999999999996", code), "20") << code;
  const TestBook mac{.settings = R"(<workbookPr date1904="1"/>)",
                     .styles = R"(<cellXfs><xf numFmtId="14"/></cellXfs>)"};
  EXPECT_EQ(shown("<c><v>42797</v></c>", mac), "2021-03-04");
}

TEST(Workbook, AFormulaCountsOnlyWithARealResult) {
  const TestBook uncalculated{.settings = R"(<calcPr fullCalcOnLoad="1"/>)"};
  EXPECT_EQ(shown("<c><f>A9</f><v>0</v></c>"), "0");
  EXPECT_EQ(shown("<c><f>A9</f><v>0</v></c>", uncalculated), "#FORMULA!");
  EXPECT_EQ(shown("<c><f>A9</f><v>6</v></c><c><v>0</v></c>", uncalculated), "6|0");
  EXPECT_EQ(shown(R"(<c><f t="array" ref="A1:B1">X</f><v>0</v></c><c><v>0</v></c>)", uncalculated),
            "#FORMULA!|#FORMULA!");
  EXPECT_EQ(shown("<c><f>A9</f><v/></c>"), "#FORMULA!");
  EXPECT_EQ(shown(R"(<c t="str"><f>A9</f></c>)"), "#FORMULA!");
  EXPECT_EQ(shown(R"(<c t="str"><f>""</f><v/></c>)"), "");
  EXPECT_EQ(shown(R"(<c t="e"><f>1/0</f><v>#DIV/0!</v></c>)"), "#DIV/0!");
}

TEST(Workbook, TextKeepsItsMarksApart) {
  const auto marked = [](const std::string& mark) {
    return shown(R"(<c t="inlineStr"><is><r><t>12</t></r><r><rPr><vertAlign val="superscript"/>)"
                 "</rPr><t>" +
                 mark + "</t></r><r><t> </t></r><r><t>3</t></r><rPh><t>x</t></rPh></is></c>");
  };
  EXPECT_EQ(marked("20"), "12²⁰ 3");
  EXPECT_EQ(marked("a,b"), "12^a,b 3");
  EXPECT_EQ(shown("CT_x000D_\n_x00E4_ _x005F_x000D_ a_x1 &amp;"), "CT\nä _x000D_ a_x1 &");
}

TEST(Workbook, AMergedRangeHasItsValueDownItsFirstColumn) {
  const auto merged = [](const std::vector<std::string>& ranges) {
    const std::string sheet =
        sheet_of({{"a", "b", "c"}, {"", "unseen", "d"}, {}, {"old", "", "e"}, {"", "f"}}, ranges);
    return transcript_of(TestBook{{{sheet}}}.bytes());
  };
  EXPECT_EQ(merged({"A1:A2"}), "a|b|c\na|unseen|d\n\nold||e\n|f\n");
  EXPECT_CONTAINS(merged({"A1:B4"}), "a||c\na||d\n\na||e\n|f\nNote");
  EXPECT_CONTAINS(merged({"C2:C5", "A1:C1"}), "a\n|unseen|d\n\nold||d\n|f|d\nNote");
  EXPECT_EQ(merged({"A1:XFD1048576"}),
            "a\n\n\n\n\nNote: file: Values that merged cells cover are not read; the first is in "
            "row 1.\n");
  EXPECT_CONTAINS(merged({"A1:B4", "B2:C2"}), "damaged");
}

TEST(Workbook, TheSheetIsTheVisibleOneWithATable) {
  const auto table = [](const std::string& count) {
    return sheet_of({{"tp", "fp", "fn"}, {count}});
  };
  TestBook book{{{"", "", "chartsheet"},
                 {table("1"), R"(state="veryHidden")"},
                 {sheet_of({{"tp", "true positives"}, {"fp", "false positives"}})},
                 {sheet_of({{"tp", "fp", "fn"}})},
                 {table("2")}}};
  EXPECT_EQ(transcript_of(book.bytes()), "Note: Read file, sheet \"S5\".\ntp|fp|fn\n2\n");
  EXPECT_EQ(transcript_of(book.bytes(), {.sheet = "S2"}), "tp|fp|fn\n1\n");
  book.sheets.push_back({table("3")});
  EXPECT_CONTAINS(transcript_of(book.bytes()), R"(several sheets hold a table ("S5", "S6"))");
  book.sheets.resize(3);
  EXPECT_CONTAINS(transcript_of(book.bytes()), R"(only a hidden sheet holds a table ("S2"))");
}

TEST(Workbook, HostileXmlIsRefused) {
  std::string deep;
  for (int i = 0; i < 100'000; ++i) deep += "<a b='/>'>";
  for (const std::string& xml : {deep, std::string("<!DOCTYPE a>"), std::string("<a>\xFF</a>")})
    EXPECT_CONTAINS(transcript_of(TestBook{{{xml}}}.bytes()), "damaged");
}

TEST(Workbook, ATableIsTooLongOnlyByTheRowsThatHoldSomething) {
  std::vector<std::vector<std::string>> rows{{"A title"}, {"tp", "fp", "fn", "tn"}};
  for (std::size_t i = 0; i < Transcript::kMostRows; ++i) {
    rows.push_back({"<c s='1'/>", "<x:c><x:v>7</x:v></x:c>"});
    rows.push_back({" ", "&#32;", "<c t='str'><f>A1</f><v></v></c>"});
  }
  const auto read = [&](const std::string& dimension) {
    std::string xml = sheet_of(rows, {"C1:D1"});
    return transcript_of(TestBook{{{xml.replace(xml.find("A1"), 2, dimension)}}}.bytes());
  };
  EXPECT_CONTAINS(read("A1:D900000"), "|7\n");
  rows.push_back({"one more"});
  EXPECT_CONTAINS(read("A1"), "at most 20 rows");
  rows[1] = {"centre", "outcome", "risk"};
  EXPECT_CONTAINS(read("A1"), "one more\n");
}

TEST(Workbook, MergedRangesAreFoundBehindCommentsAndAcrossBlocks) {
  std::vector<std::vector<std::string>> rows(files::kBlockBytes / 40, {"x"});
  rows.push_back({"a", "b"});
  const std::string range = fmt::format("A{0}:B{0}", rows.size());
  EXPECT_CONTAINS(transcript_of(TestBook{{{sheet_of(rows, {range})}}}.bytes()), "x\na\n");
  rows[0] = {"<!-- </sheetData> <mergeCell ref='?'/> -->"};
  EXPECT_CONTAINS(transcript_of(TestBook{{{sheet_of(rows, {range})}}}.bytes()), "x\na\n");
}

}  // namespace
}  // namespace metabenefit::testing
