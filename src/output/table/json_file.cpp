#include <nlohmann/json.hpp>

#include "metabenefit/run.hpp"
#include "output/finding.hpp"
#include "output/table/json.hpp"

namespace metabenefit::output::table {
namespace {

using Written = nlohmann::ordered_json;

constexpr int kFormatVersion = 1;

Written converted(const Json& json) {
  return std::visit(
      []<class Content>(const Content& content) -> Written {
        if constexpr (std::is_same_v<Content, std::monostate>) {
          return nullptr;
        } else if constexpr (std::is_same_v<Content, Json::Array>) {
          Written items = Written::array();
          for (const Json& item : content) items.push_back(converted(item));
          return items;
        } else if constexpr (std::is_same_v<Content, Json::Object>) {
          Written members = Written::object();
          for (const auto& [name, value] : content) members[name] = converted(value);
          return members;
        } else {
          return content;
        }
      },
      json.content());
}

std::string dump(const Json& json, int indent) {
  return converted(json).dump(indent, ' ', true, Written::error_handler_t::replace);
}

Json row_json(const Row& row) {
  const Estimate& x = row.estimate;
  return Json::Object{{"quantity", row.quantity},
                      {"test", or_null(row.test)},
                      {"threshold", row.threshold},
                      {"scope", row.scope},
                      {"study", or_null(row.study)},
                      {"given", or_null(row.given)},
                      {"estimate", x.value},
                      {"lower", x.lower},
                      {"upper", x.upper},
                      {"mcse", std::isinf(x.mcse) ? kMissing : x.mcse}};
}

Json results_head(const Results& results) {
  Json json = Json::Object{{"format", "metabenefit-results"},
                           {"format_version", kFormatVersion},
                           {"version", version()},
                           {"vector_target", vector_target()},
                           {"command", results.command},
                           {"arguments", Json::Array()},
                           {"settings", Json::Object()},
                           {"converged", results.failures().empty()},
                           {"notes", results.notes()}};
  for (const Argument& argument : results.arguments)
    json["arguments"].push_back(Json::Object{{"name", argument.name}, {"value", argument.value}});
  for (const Source& source : results.sources)
    json["sources"].push_back(Json::Object{{"name", source.name}, {"checksum", source.checksum}});
  return json;
}

Json inspection_head(const Results& results) {
  return Json::Object{{"format", "metabenefit-" + results.command},
                      {"format_version", kFormatVersion},
                      {"version", version()},
                      {"notes", results.notes()}};
}

}  // namespace

}  // namespace metabenefit::output::table

namespace metabenefit {

void write_json(const Results& results, std::ostream& out) {
  const bool has_rows = results.product != Product::inspection;
  output::table::Json json =
      has_rows ? output::table::results_head(results) : output::table::inspection_head(results);
  for (const auto& finding : results.findings) finding->record(json);
  const std::string head = output::table::dump(json, 2);
  if (!has_rows) {
    out << head << '\n';
    return;
  }
  // The rows are streamed into the open object, one to a line.
  out << head.substr(0, head.rfind('\n')) << ",\n  \"results\": [";
  const char* separator = "\n    ";
  for_each_row(results, [&](const Row& row) {
    out << separator << output::table::dump(output::table::row_json(row), -1);
    separator = ",\n    ";
  });
  out << "\n  ]\n}\n";
}

}  // namespace metabenefit
