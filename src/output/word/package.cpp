// The parts of a Word file, and how they refer to each other.
#include <fmt/format.h>

#include "output/office/parts.hpp"
#include "output/word/body.hpp"
#include "output/word/markup.hpp"

namespace metabenefit::output::word {
namespace {

using office::kSchemas;
using office::relationship;

constexpr std::string_view kStyles =
#include "styles.xml.inc"
    ;

WordPart xml_part(std::string name, std::string_view root) {
  return {std::move(name), office::xml(root)};
}

WordPart text_part(std::string_view name, std::string_view root, std::string_view content) {
  return xml_part(
      fmt::format("word/{}.xml", name),
      fmt::format(R"(<w:{1} xmlns:w="{0}/wordprocessingml/2006/main" )"
                  R"(xmlns:r="{0}/officeDocument/2006/relationships" )"
                  R"(xmlns:wp="{0}/drawingml/2006/wordprocessingDrawing" )"
                  R"(xmlns:a="{0}/drawingml/2006/main" xmlns:pic="{0}/drawingml/2006/picture">)"
                  "{2}</w:{1}>",
                  kSchemas, root, content));
}

WordPart content_types() {
  std::string types = R"(<Default Extension="png" ContentType="image/png"/>)"
                      R"(<Default Extension="svg" ContentType="image/svg+xml"/>)" +
                      office::content_type("word/document.xml", "wordprocessingml.document.main");
  for (const std::string part : {"styles", "settings", "footer"})
    types += office::content_type("word/" + part + ".xml", "wordprocessingml." + part);
  return {std::string(office::kContentTypesPart), office::content_types(types)};
}

std::string document_relationships(const std::vector<WordPart>& pictures) {
  constexpr std::size_t kFolder = std::string_view("word/").size();
  std::string all;
  for (const std::string_view part : {"styles", "settings", "footer"})
    all += relationship(part, part, fmt::format("{}.xml", part));
  for (std::size_t i = 0; i < pictures.size(); ++i) {
    all += relationship(fmt::format("png{}", i + 1), "image", pictures[i].png_name.substr(kFolder));
    all += relationship(fmt::format("svg{}", i + 1), "image", pictures[i].name.substr(kFolder));
  }
  return all;
}

}  // namespace
}  // namespace metabenefit::output::word

namespace metabenefit {

std::vector<WordPart> word_parts(const Results& results) {
  using namespace output::word;
  Body body = body_of(results);
  // Without the mode, Word opens the file as one of 2007. It would also compress the figures.
  constexpr std::string_view kSettings =
      R"(<w:compat><w:compatSetting w:name="compatibilityMode" )"
      R"(w:uri="http://schemas.microsoft.com/office/word" w:val="15"/></w:compat>)"
      R"(<w:doNotAutoCompressPictures/>)";
  std::vector<WordPart> parts{
      content_types(),
      {"_rels/.rels", output::office::relationships(
                          relationship("document", "officeDocument", "word/document.xml"))},
      text_part("document", "document", "<w:body>" + body.markup + "</w:body>"),
      {"word/_rels/document.xml.rels",
       output::office::relationships(document_relationships(body.pictures))},
      xml_part("word/styles.xml", kStyles),
      text_part("settings", "settings", kSettings),
      text_part("footer", "ftr", paragraph("Footer", field("PAGE", 1)))};
  std::move(body.pictures.begin(), body.pictures.end(), std::back_inserter(parts));
  return parts;
}

}  // namespace metabenefit
