#pragma once

#include <nlohmann/json.hpp>

#include "interactive/inspection.hpp"
#include "interactive/views.hpp"

// The core's values as JSON; web/src/protocol.ts has the shapes.
namespace metabenefit::web {

using Json = nlohmann::json;

interactive::Question question_from(const Json& json);

/// The slider starts nearest to the question's threshold.
Json as_json(const interactive::Inspection& seen, const interactive::Question& question);
Json as_json(const interactive::AnswerView& view);
Json as_json(const interactive::ReportView& view);

}  // namespace metabenefit::web
