#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "metabenefit/drawing.hpp"
#include "output/figure/layout.hpp"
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

void add_text(std::string& svg, const Drawing::Label& label) {
  if (label.text.empty()) return;
  constexpr std::array kAnchors{"start", "middle", "end"};
  const double drop = 0.35 * label.size;
  const std::string place =
      label.upright ? fmt::format(R"svg(transform="translate({:.1f} {:.1f}) rotate(-90)")svg",
                                  label.x + drop, label.y)
                    : fmt::format(R"(x="{:.1f}" y="{:.1f}")", label.x, label.y + drop);
  svg += fmt::format("<text {} font-size=\"{}\" text-anchor=\"{}\" fill=\"{}\"{}>{}</text>\n",
                     place, label.size, kAnchors[static_cast<std::size_t>(label.anchor)],
                     label.colour, label.bold ? R"( font-weight="bold")" : "", escaped(label.text));
}

void add_point(std::string& svg, double x, double y, double radius, Shape shape,
               std::string_view label) {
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

void add_points(std::string& svg, const Layer& layer) {
  const Style& style = layer.style;
  svg += fmt::format(R"(<g {} stroke="{}" stroke-width="1">)",
                     style.shape == Shape::ring ? fill_of({"#FFFFFF", 0, 0.6}) : fill_of(style),
                     style.shape == Shape::diamond ? "#FFFFFF" : style.colour);
  for (std::size_t i = 0; i < layer.x.size(); ++i) {
    add_point(svg, layer.x[i], layer.y[i], layer.sizes.empty() ? style.size : layer.sizes[i],
              style.shape, layer.labels.empty() ? std::string_view() : layer.labels[i]);
  }
  svg += "</g>\n";
}

Path outline_of(const Layer& layer) {
  Path path;
  for (std::size_t i = 0; i < layer.x.size(); ++i) {
    path.to(layer.x[i], layer.y[i]);
    if (layer.mark != Mark::tile && layer.mark != Mark::segment) continue;
    if (layer.mark == Mark::tile) path.to(layer.x2[i], layer.y[i]);
    path.to(layer.x2[i], layer.y2[i]);
    if (layer.mark == Mark::tile) path.to(layer.x[i], layer.y2[i]);
    path.lift();
  }
  if (layer.mark == Mark::band) {
    for (std::size_t i = layer.x.size(); i-- > 0;) path.to(layer.x[i], layer.y2[i]);
  }
  return path;
}

void add_layer(std::string& svg, const Layer& layer) {
  if (layer.mark == Mark::point) return add_points(svg, layer);
  if (layer.mark == Mark::text) {
    for (std::size_t i = 0; i < layer.labels.size(); ++i) {
      add_text(svg, {.x = layer.x[i],
                     .y = layer.y[i],
                     .text = layer.labels[i],
                     .size = font::kSmall,
                     .colour = layer.style.colour});
    }
    return;
  }
  const bool stroked = layer.mark == Mark::line || layer.mark == Mark::segment;
  svg += outline_of(layer).element(
      stroked ? stroke_of(layer.style)
              : fill_of(layer.style) +
                    (layer.mark == Mark::tile ? R"( shape-rendering="crispEdges")" : ""));
}

// `id` sets its clips apart from those of other figures in the same page.
void add_marks(std::string& svg, const Drawing& drawing, const std::string& id) {
  std::map<std::string, std::size_t> clips;
  for (const auto& [layer, clip] : drawing.marks) {
    if (clip) {
      const auto [found, is_new] = clips.try_emplace(
          fmt::format(R"(x="{:.2f}" y="{:.2f}" width="{:.2f}" height="{:.2f}")", clip->x.lower,
                      clip->y.lower, clip->x.upper - clip->x.lower, clip->y.upper - clip->y.lower),
          clips.size());
      if (is_new)
        svg += fmt::format("<clipPath id=\"{}-{}\"><rect {}/></clipPath>\n", id, found->second,
                           found->first);
      svg += fmt::format("<g clip-path=\"url(#{}-{})\">\n", id, found->second);
    }
    add_layer(svg, layer);
    if (clip) svg += "</g>\n";
  }
}

}  // namespace
}  // namespace metabenefit::output::figure

namespace metabenefit {

std::string to_svg(const Figure& figure, double width) {
  using output::figure::escaped;
  const Drawing drawing = drawing_of(figure, width);
  std::string svg = fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="{4:g}" height="{5:g}" )"
      R"(viewBox="0 0 {0} {1}" font-family="Arial, 'Liberation Sans', Helvetica, sans-serif" )"
      R"(stroke-linejoin="round" role="img" aria-label="{2}">)"
      "\n<desc>{3}</desc>\n<rect width=\"{0}\" height=\"{1}\" fill=\"#FFFFFF\"/>\n",
      drawing.width, drawing.height, escaped(figure.title), escaped(figure.caption),
      drawing.scale * drawing.width, drawing.scale * drawing.height);
  output::figure::add_marks(svg, drawing, escaped(fmt::format("{}-{:.0f}", figure.name, width)));
  for (const Drawing::Label& label : drawing.labels) output::figure::add_text(svg, label);
  return svg + "</svg>\n";
}

}  // namespace metabenefit
