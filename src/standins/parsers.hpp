#pragma once

#include <string>
#include <string_view>

#include "metabenefit/file_access.hpp"

// They give what ReadStat and Expat give, and the tests hold them to that.
namespace metabenefit::standins {

/// Formats 110 to 119, which are Stata 7 and later. An empty `take` skips the values.
files::Dictionary parse_stata(std::string_view bytes, const files::OnDatum& take);

using Inflate = std::function<std::string(std::string_view packed, std::size_t size)>;
files::Dictionary parse_spss(std::string_view bytes, const Inflate& inflate,
                             const files::OnDatum& take);

void parse_whole_xml(std::string xml, files::File& file, files::XmlEvents& events);

}  // namespace metabenefit::standins
