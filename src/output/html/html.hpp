#pragma once

#include <string>
#include <vector>

#include "metabenefit/document.hpp"
#include "metabenefit/figure.hpp"

namespace metabenefit::output::html {

/// A section's blocks and figures, or nothing if it has neither. Its title is not included.
std::string section_html(const Section& section, const std::vector<Figure>& figures);

/// The rules for that markup, which the browser app shares.
std::string_view section_style();

}  // namespace metabenefit::output::html
