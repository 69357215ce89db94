#include "output/figure/canvas.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "output/figure/lettering.hpp"

namespace metabenefit::output::figure {
namespace {

std::string stroke_of(const Style& style) {
  std::string paint =
      fmt::format(R"(fill="none" stroke="{}" stroke-width="{}")", style.colour, style.size);
  if (style.stroke == Stroke::dashed) paint += R"( stroke-dasharray="6 4")";
  if (style.stroke == Stroke::dotted)
    paint += fmt::format(R"( stroke-dasharray="{0} {0}")", std::max(style.size, 2.0));
  return style.opacity < 1 ? paint + fmt::format(R"( stroke-opacity="{}")", style.opacity) : paint;
}

std::string fill_of(const Style& style) {
  return fmt::format(R"(fill="{}" fill-opacity="{}")", style.colour, style.opacity);
}

class Path {
 public:
  void to(double x, double y) {
    const bool drawn = !std::isnan(x) && !std::isnan(y);
    if (drawn) data_ += fmt::format("{}{:.2f} {:.2f}", open_ ? 'L' : 'M', x, y);
    open_ = drawn;
  }
  void lift() { open_ = false; }
  [[nodiscard]] std::string element(const std::string& paint) const {
    return data_.empty() ? "" : fmt::format("<path d=\"{}\" {}/>\n", data_, paint);
  }

 private:
  std::string data_;
  bool open_ = false;
};

}  // namespace

double project(double value, Interval range, double from, double to) {
  // Renderers fail on huge coordinates, which would be far outside the panel anyway.
  const double share = std::clamp((value - range.lower) / (range.upper - range.lower), -50.0, 50.0);
  return from + share * (to - from);
}

void Canvas::text(double x, double y, std::string_view text, const Lettering& lettering) {
  if (text.empty()) return;
  const double drop = 0.35 * lettering.size;
  const std::string place =
      lettering.upright
          ? fmt::format(R"svg(transform="translate({:.1f} {:.1f}) rotate(-90)")svg", x + drop, y)
          : fmt::format(R"(x="{:.1f}" y="{:.1f}")", x, y + drop);
  svg += fmt::format("<text {} font-size=\"{}\" text-anchor=\"{}\" fill=\"{}\"{}>{}</text>\n",
                     place, lettering.size, lettering.anchor, lettering.colour,
                     lettering.bold ? R"( font-weight="bold")" : "", escaped(text));
}

void Canvas::line(double x1, double y1, double x2, double y2, const Style& style) {
  Path path;
  path.to(x1, y1);
  path.to(x2, y2);
  svg += path.element(stroke_of(style));
}

void Canvas::point(double x, double y, double radius, Shape shape, std::string_view label) {
  if (std::isnan(x) || std::isnan(y)) return;
  const std::string title = label.empty() ? "" : "<title>" + escaped(label) + "</title>";
  if (shape == Shape::circle || shape == Shape::ring) {
    svg += fmt::format(R"(<circle cx="{:.2f}" cy="{:.2f}" r="{:.1f}">{}</circle>)", x, y, radius,
                       title);
    return;
  }
  std::string outline =
      fmt::format("m{0:.1f} {0:.1f}h{1:.1f}v{1:.1f}h{2:.1f}", -radius, 2 * radius, -2 * radius);
  if (shape == Shape::diamond)
    outline =
        fmt::format("m0 {1:.1f}l{0:.1f} {0:.1f} {1:.1f} {0:.1f} {1:.1f} {1:.1f}", radius, -radius);
  if (shape == Shape::triangle) {
    outline = fmt::format("m0 {:.1f}l{:.1f} {:.1f}h{:.1f}", -1.3 * radius, 1.15 * radius,
                          2 * radius, -2.3 * radius);
  }
  svg += fmt::format(R"(<path d="M{:.2f} {:.2f}{}z">{}</path>)", x, y, outline, title);
}

void Canvas::layer(const Layer& layer, const Box& box, Interval x, Interval y) {
  const auto across = [&](double value) { return project(value, x, box.left, box.right()); };
  const auto up = [&](double value) { return project(value, y, box.bottom(), box.top); };
  const Style& style = layer.style;
  if (layer.mark == Mark::point) {
    const std::string edge = fmt::format(R"( stroke="{}" stroke-width="1")",
                                         style.shape == Shape::diamond ? "#FFFFFF" : style.colour);
    svg += fmt::format("<g {}{}>",
                       style.shape == Shape::ring ? fill_of({"#FFFFFF", 0, 0.6}) : fill_of(style),
                       edge);
  }
  Path path;
  for (std::size_t i = 0; i < layer.x.size(); ++i) {
    const double left = across(layer.x[i]);
    const double top = up(layer.y[i]);
    const std::string_view label = layer.labels.empty() ? std::string_view() : layer.labels[i];
    if (layer.mark == Mark::point) {
      point(left, top, layer.sizes.empty() ? style.size : layer.sizes[i], style.shape, label);
    } else if (layer.mark == Mark::text) {
      text(left, top, label, {.colour = style.colour});
    } else {
      path.to(left, top);
    }
    if (layer.mark == Mark::tile) path.to(across(layer.x2[i]), top);
    if (layer.mark == Mark::tile || layer.mark == Mark::segment)
      path.to(across(layer.x2[i]), up(layer.y2[i]));
    if (layer.mark == Mark::tile) path.to(left, up(layer.y2[i]));
    if (layer.mark == Mark::tile || layer.mark == Mark::segment) path.lift();
  }
  if (layer.mark == Mark::band) {
    for (std::size_t i = layer.x.size(); i-- > 0;) path.to(across(layer.x[i]), up(layer.y2[i]));
  }
  if (layer.mark == Mark::point) svg += "</g>\n";
  const bool stroked = layer.mark == Mark::line || layer.mark == Mark::segment;
  svg += path.element(
      stroked
          ? stroke_of(style)
          : fill_of(style) + (layer.mark == Mark::tile ? R"( shape-rendering="crispEdges")" : ""));
}

}  // namespace metabenefit::output::figure
