#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "metabenefit/figure.hpp"

namespace metabenefit {

/// A figure laid out, with its axes, legend and columns of text, for a front that only paints.
/// Everything is in pixels from the top left corner.
struct Drawing {
  /// Where marks are cut off.
  struct Clip {
    Interval x, y;
  };
  struct Marks {
    Layer layer;
    std::optional<Clip> clip;
  };
  struct Label {
    /// Which part of the text stands at x.
    enum class Anchor { start, middle, end };

    double x = 0;
    double y = 0;  ///< The middle of the letters' height.
    std::string text;
    double size = 0;
    Anchor anchor = Anchor::middle;
    bool bold = false;
    bool upright = false;     ///< Turned to read upwards.
    std::string_view colour;  ///< A literal.
  };

  double width = 0;
  double height = 0;
  double scale = 1;          ///< By how much it is enlarged in print.
  std::vector<Marks> marks;  ///< Later ones lie over earlier ones, and labels over all.
  std::vector<Label> labels;
};

/// With `width` as in `to_svg`.
Drawing drawing_of(const Figure& figure, double width = 0);

/// Whether it has columns of text beside its panels, which only its drawing can place.
bool has_text_columns(const Figure& figure);

}  // namespace metabenefit
