#include "messages.hpp"

#include <array>

#include "interactive/spelling.hpp"
#include "output/html/html.hpp"

namespace metabenefit::web {
namespace {

template <class Items, class Convert>
Json each(const Items& items, const Convert& convert) {
  Json array = Json::array();
  for (const auto& item : items) array.push_back(convert(item));
  return array;
}

interactive::TypedCounts counts_from(const Json& x) {
  return {x.at("part"), x.at("whole"), x.value("at", "")};
}

Json choice_json(const interactive::Control::Choice& x) {
  return {{"value", x.value}, {"label", x.label}};
}

Json control_json(const interactive::Control& x) {
  constexpr std::array kWidgets{"box", "box", "list", "flag", "on", "off", "each"};
  return {{"widget", kWidgets[static_cast<std::size_t>(x.widget)]},
          {"key", x.key},
          {"label", x.label},
          {"help", x.help},
          {"placeholder", x.placeholder},
          {"place", x.place},
          {"isShown", x.is_shown},
          {"choices", each(x.choices, choice_json)},
          {"values", each(x.values, choice_json)}};
}

Json role_json(const interactive::RoleChoice& x) {
  return {{"value", x.role}, {"label", x.label}, {"ofSeveral", x.of_several}, {"rival", x.rival}};
}

Json stop_json(const interactive::Stop& x) {
  return {{"percent", x.percent},
          {"needless", x.needless},
          {"spoken", x.spoken},
          {"positives", x.positives}};
}

Json row_json(const interactive::ShownTable::Row& x) {
  return {{"number", x.number}, {"cells", x.cells}};
}

Json table_json(const interactive::ShownTable& x) {
  return {{"source", x.source},
          {"rows", each(x.rows, row_json)},
          {"rowsNotShown", x.rows_not_shown},
          {"headerRow", x.columns.header_row},
          {"names", x.columns.names},
          {"roles", x.columns.roles}};
}

Json view_json(const interactive::ViewOffer& x) { return {{"value", x.name}, {"label", x.label}}; }

Json offer_json(const interactive::DownloadOffer& x) {
  return {{"value", x.name}, {"label", x.label}, {"place", x.place}};
}

Json card_json(const interactive::VerdictCard& x) {
  constexpr std::array kVerdicts{"against", "depends", "recommend"};
  return {{"verdict", kVerdicts[static_cast<std::size_t>(x.verdict)]},
          {"pUseful", x.p_useful},
          {"headline", x.headline},
          {"chance", x.chance()},
          {"sentence", x.sentence}};
}

Json member_json(const WordPart& x) {
  return {
      {"name", x.name}, {"content", x.content}, {"pngName", x.png_name}, {"pngWidth", x.png_width}};
}

}  // namespace

interactive::Question question_from(const Json& json) {
  interactive::Question question{.diseased = counts_from(json.at("diseased"))};
  for (const Json& x : json.at("roles")) question.roles.push_back({x.at("column"), x.at("role")});
  for (const Json& x : json.at("edits"))
    question.edits.push_back({x.at("table"), x.at("row"), x.at("column"), x.at("text")});
  for (const Json& x : json.at("entries"))
    question.entries.push_back({x.at("key"), x.at("value"), x.at("of")});
  for (const Json& x : json.at("positives")) question.positives.push_back(counts_from(x));
  if (json.contains("threshold")) question.threshold = json["threshold"].get<std::string>();
  return question;
}

Json form_json(const interactive::Inspection& seen, const interactive::Question& question) {
  const interactive::Form form = interactive::form_for(seen, question);
  Json json{{"tables", each(seen.tables, table_json)},
            {"otherColumns", seen.other_columns},
            {"controls", each(form.controls, control_json)},
            {"roles", each(form.roles, role_json)},
            {"views", each(form.views, view_json)},
            {"downloads", each(form.downloads, offer_json)},
            {"caveat", form.caveat},
            {"privacy", form.privacy},
            {"style", output::html::section_style()}};
  if (!form.stops.empty()) {
    Json& slider = json["slider"] = {{"stops", each(form.stops, stop_json)},
                                     {"ofRiskModel", seen.features.scale.of_risk_model},
                                     {"threshold", form.threshold},
                                     {"place", form.place}};
    if (form.chosen) slider["chosen"] = stop_json(*form.chosen);
  }
  if (const auto& fault = seen.fault) {
    json["fault"] = fault_json(fault->what());
    json["fault"]["cell"] = {
        {"table", seen.faulty_table}, {"row", fault->row}, {"column", fault->column}};
  }
  return json;
}

Json fault_json(std::string_view message) {
  return {{"message", message}, {"controls", interactive::controls_named_in(message)}};
}

Json as_json(const interactive::AnswerView& view) {
  return {{"verdicts", each(view.verdicts, card_json)},
          {"html", view.html},
          {"notes", view.notes},
          {"failures", view.failures},
          {"command", view.command},
          {"rCode", view.r_code}};
}

Json as_json(const interactive::ReportView& view) {
  return {{"html", view.html}, {"failures", view.failures}};
}

Json as_json(const interactive::Download& download) {
  return {{"content", download.content},
          {"members", each(download.members, member_json)},
          {"notes", download.notes}};
}

}  // namespace metabenefit::web
