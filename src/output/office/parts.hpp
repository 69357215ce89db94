#pragma once

#include <string>
#include <string_view>

// What the archives of Word and Excel have in common.
namespace metabenefit::output::office {

inline constexpr std::string_view kSchemas = "http://schemas.openxmlformats.org";
inline constexpr std::string_view kContentTypesPart = "[Content_Types].xml";

/// With the declaration that each part starts with.
std::string xml(std::string_view root);

std::string relationship(std::string_view id, std::string_view type, std::string_view target);
/// The part that lists them.
std::string relationships(std::string_view all);

/// `type` is as "spreadsheetml.styles".
std::string content_type(std::string_view part, std::string_view type);
/// The part that lists them.
std::string content_types(std::string_view all);

}  // namespace metabenefit::output::office
