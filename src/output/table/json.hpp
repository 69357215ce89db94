#pragma once

#include <concepts>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

namespace metabenefit::output::table {

/// What an analysis records in the result JSON, with an object's keys in the order of their first
/// use. The JSON library only writes it: R has none, and it is slow to compile.
class Json {
 public:
  using Array = std::vector<Json>;
  using Object = std::vector<std::pair<std::string, Json>>;
  using Content =
      std::variant<std::monostate, bool, std::uint64_t, double, std::string, Array, Object>;

  Json();
  ~Json();
  Json(const Json& other);
  Json(Json&& other) noexcept;
  Json& operator=(const Json& other);
  Json& operator=(Json&& other) noexcept;

  // NOLINTBEGIN(google-explicit-constructor): values are written as literals.
  Json(bool value);
  /// A missing value is null. JSON has no infinity, so that is the text "Inf" or "-Inf".
  Json(double value);
  Json(std::string_view text);
  Json(const std::string& text) : Json(std::string_view(text)) {}
  Json(const char* text) : Json(std::string_view(text)) {}
  Json(Array items);
  Json(Object members);
  /// A count, which is never negative.
  template <std::integral Count>
  Json(Count count) : Json(whole(static_cast<std::uint64_t>(count))) {}
  template <class T>
  Json(const std::optional<T>& value) : Json(value ? Json(*value) : Json()) {}
  template <class T>
  Json(const std::vector<T>& items) : Json(Array(items.begin(), items.end())) {}
  // NOLINTEND(google-explicit-constructor)

  /// Null becomes an object, and a new key gets null.
  Json& operator[](std::string_view key);
  /// Replaces or adds these members.
  void update(const Object& members);
  /// Null becomes an array.
  Json& push_back(Json item);

  [[nodiscard]] const Content& content() const { return content_; }

 private:
  static Json whole(std::uint64_t count);

  Content content_;
};

/// Null for an empty text.
Json or_null(std::string_view text);

}  // namespace metabenefit::output::table
