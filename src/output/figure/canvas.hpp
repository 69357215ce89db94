#pragma once

#include <string>
#include <string_view>

#include "output/figure/layout.hpp"

namespace metabenefit::output::figure {

/// How a piece of text is set; the size is in pixels.
struct Lettering {
  double size = font::kSmall;
  std::string_view anchor = "middle";
  bool bold = false;
  bool upright = false;  ///< Turned to read upwards.
  std::string_view colour = "#222222";
};

/// SVG elements, in pixels.
class Canvas {
 public:
  /// `y` is the middle of the letters' height.
  void text(double x, double y, std::string_view text, const Lettering& lettering);
  void line(double x1, double y1, double x2, double y2, const Style& style);
  /// A layer, with `box` standing for the two ranges.
  void layer(const Layer& layer, const Box& box, Interval x, Interval y);

  std::string svg;

 private:
  void point(double x, double y, double radius, Shape shape, std::string_view label);
};

/// Where a value lies between two pixel positions.
double project(double value, Interval range, double from, double to);

}  // namespace metabenefit::output::figure
