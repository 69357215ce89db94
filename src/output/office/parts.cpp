#include "output/office/parts.hpp"

#include <fmt/format.h>

namespace metabenefit::output::office {

std::string xml(std::string_view root) {
  return fmt::format("<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\n{}", root);
}

std::string relationship(std::string_view id, std::string_view type, std::string_view target) {
  return fmt::format(
      R"(<Relationship Id="{}" Type="{}/officeDocument/2006/relationships/{}" Target="{}"/>)", id,
      kSchemas, type, target);
}

std::string relationships(std::string_view all) {
  return xml(fmt::format(
      R"(<Relationships xmlns="{}/package/2006/relationships">{}</Relationships>)", kSchemas, all));
}

std::string content_type(std::string_view part, std::string_view type) {
  return fmt::format(R"(<Override PartName="/{}" )"
                     R"(ContentType="application/vnd.openxmlformats-officedocument.{}+xml"/>)",
                     part, type);
}

std::string content_types(std::string_view all) {
  return xml(
      fmt::format(R"(<Types xmlns="{}/package/2006/content-types"><Default Extension="rels" )"
                  R"(ContentType="application/vnd.openxmlformats-package.relationships+xml"/>)"
                  R"(<Default Extension="xml" ContentType="application/xml"/>{}</Types>)",
                  kSchemas, all));
}

}  // namespace metabenefit::output::office
