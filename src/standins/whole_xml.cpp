// XML by the RapidXml that Boost ships, which needs no linking.
#include <boost/property_tree/detail/rapidxml.hpp>
#include <memory>
#include <vector>

#include "files/cell_text.hpp"
#include "files/xml.hpp"
#include "standins/parsers.hpp"
#include "text/text.hpp"
#include "text/unicode.hpp"

namespace metabenefit::standins {
namespace {

namespace rapidxml = boost::property_tree::detail::rapidxml;

// RapidXml takes UTF-8 on trust. XML names its own encoding, and Expat knows these.
std::string xml_as_utf8(const std::string& xml, files::File& file) {
  const std::string declaration =
      xml.starts_with("<?xml") ? text::lower_case(xml.substr(0, xml.find('>'))) : "";
  if (declaration.find("iso-8859-1") != std::string::npos) {
    std::string text;
    for (const char byte : xml) text::append_utf8(static_cast<unsigned char>(byte), text);
    return text;
  }
  const std::size_t zero = xml.substr(0, 4).find('\0');
  const char* encoding = zero > 3 ? "UTF-8" : zero % 2 == 1 ? "UTF-16LE" : "UTF-16BE";
  std::optional<std::string> text = file.decoder(encoding)(xml, true);
  if (!text || text->find('\0') != std::string::npos) throw files::Damaged();
  return std::move(*text);
}

void unify_line_ends(std::string& xml) {
  std::size_t kept = 0;
  for (std::size_t at = 0; at < xml.size(); ++at) {
    if (xml[at] != '\r' || xml[at + 1] != '\n') xml[kept++] = xml[at] == '\r' ? '\n' : xml[at];
  }
  xml.resize(kept);
}

std::size_t end_of_tag(std::string_view xml, std::size_t at) {
  while ((at = xml.find_first_of("\"'<>", at + 1)) != std::string::npos && xml[at] != '>') {
    if (xml[at] == '<') throw files::Damaged();
    const std::size_t closing = xml.find(xml[at], at + 1);
    if (closing == std::string::npos || xml.find('<', at) < closing) throw files::Damaged();
    at = closing;
  }
  return at;
}

// RapidXml recurses, so deep nesting must be found before it could overflow the stack.
void check_nesting(std::string_view xml) {
  int depth = 0;
  for (std::size_t at = xml.find('<'); at != std::string::npos; at = xml.find('<', at + 1)) {
    const std::string_view tag = xml.substr(at + 1);
    if (tag.starts_with('?')) {
      at = xml.find("?>", at + 2);
    } else if (tag.starts_with("!--")) {
      at = xml.find("-->", at + 4);
    } else if (tag.starts_with("![CDATA[")) {
      at = xml.find("]]>", at);
    } else if (tag.starts_with('!')) {
      throw files::Damaged();
    } else if (at = end_of_tag(xml, at); at != std::string::npos) {
      depth += tag.starts_with('/') ? -1 : xml[at - 1] == '/' ? 0 : 1;
    }
    if (at == std::string::npos || depth < 0 || depth > files::kDeepestXml) throw files::Damaged();
  }
}

void replay(const rapidxml::xml_node<>& parent, std::vector<const char*>& pairs,
            files::XmlEvents& events) {
  for (const auto* node = parent.first_node(); node != nullptr; node = node->next_sibling()) {
    if (node->type() != rapidxml::node_element) {
      events.text({node->value(), node->value_size()});
      continue;
    }
    pairs.clear();
    for (const auto* x = node->first_attribute(); x != nullptr; x = x->next_attribute())
      pairs.insert(pairs.end(), {x->name(), x->value()});
    pairs.push_back(nullptr);
    const std::string_view name(node->name(), node->name_size());
    events.open(name, files::Attributes(pairs.data()));
    replay(*node, pairs, events);
    events.close(name);
  }
}

}  // namespace

void parse_whole_xml(std::string xml, files::File& file, files::XmlEvents& events) {
  xml = xml_as_utf8(xml, file);
  unify_line_ends(xml);
  check_nesting(xml);
  const auto document = std::make_unique<rapidxml::xml_document<>>();
  try {
    document->parse<rapidxml::parse_validate_closing_tags>(xml.data());
  } catch (const rapidxml::parse_error&) {
    throw files::Damaged();
  }
  if (document->first_node() == nullptr) throw files::Damaged();
  std::vector<const char*> pairs;
  replay(*document, pairs, events);
}

}  // namespace metabenefit::standins
