#pragma once

#include <nlohmann/json.hpp>

#include "interactive/form.hpp"

// The core's values as JSON; web/src/protocol.ts has the shapes.
namespace metabenefit::web {

using Json = nlohmann::json;

interactive::Question question_from(const Json& json);

Json form_json(const interactive::Inspection& seen, const interactive::Question& question);
Json fault_json(std::string_view message);
Json as_json(const interactive::AnswerView& view);
Json as_json(const interactive::ReportView& view);
Json as_json(const interactive::Download& download);

}  // namespace metabenefit::web
