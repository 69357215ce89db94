#include "output/table/json.hpp"

#include <cmath>

namespace metabenefit::output::table {

Json::Json() = default;
Json::~Json() = default;
Json::Json(const Json& other) = default;
Json::Json(Json&& other) noexcept = default;
Json& Json::operator=(const Json& other) = default;
Json& Json::operator=(Json&& other) noexcept = default;

Json::Json(bool value) : content_(value) {}
Json::Json(std::string_view text) : content_(std::string(text)) {}
Json::Json(Array items) : content_(std::move(items)) {}
Json::Json(Object members) : content_(std::move(members)) {}

Json::Json(double value) {
  if (std::isinf(value)) content_ = std::string(value > 0 ? "Inf" : "-Inf");
  if (std::isfinite(value)) content_ = value;
}

Json Json::whole(std::uint64_t count) {
  Json json;
  json.content_ = count;
  return json;
}

Json& Json::operator[](std::string_view key) {
  if (std::holds_alternative<std::monostate>(content_)) content_.emplace<Object>();
  auto& members = std::get<Object>(content_);
  for (auto& [name, value] : members) {
    if (name == key) return value;
  }
  return members.emplace_back(key, Json()).second;
}

void Json::update(const Object& members) {
  for (const auto& [name, value] : members) (*this)[name] = value;
}

Json& Json::push_back(Json item) {
  if (std::holds_alternative<std::monostate>(content_)) content_.emplace<Array>();
  return std::get<Array>(content_).emplace_back(std::move(item));
}

Json or_null(std::string_view text) { return text.empty() ? Json() : Json(text); }

}  // namespace metabenefit::output::table
