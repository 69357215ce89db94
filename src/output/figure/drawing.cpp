#include "metabenefit/drawing.hpp"

#include <algorithm>
#include <cmath>

#include "metabenefit/error.hpp"
#include "output/figure/lettering.hpp"
#include "output/figure/print.hpp"

namespace metabenefit::output::figure {
namespace {

using Anchor = Drawing::Label::Anchor;

const Style kGrid{"#E6E6E6", 1};
const Style kFrame{"#9A9A9A", 1};
constexpr std::string_view kTickColour = "#4D4D4D";

struct Lettering {
  double size = font::kSmall;
  Anchor anchor = Anchor::middle;
  bool bold = false;
  bool upright = false;
  std::string_view colour = "#222222";
};

void add_label(Drawing& drawing, double x, double y, std::string_view text, const Lettering& how) {
  if (text.empty()) return;
  drawing.labels.push_back(
      {x, y, printable(text), how.size, how.anchor, how.bold, how.upright, how.colour});
}

// Where a value lies between two pixel positions.
double project(double value, Interval range, double from, double to) {
  // Renderers fail on huge coordinates, which would be far outside the panel anyway.
  const double share = std::clamp((value - range.lower) / (range.upper - range.lower), -50.0, 50.0);
  return from + share * (to - from);
}

// With `box` standing for the two ranges.
Layer in_pixels(Layer layer, const Box& box, Interval x, Interval y) {
  for (std::vector<double>* values : {&layer.x, &layer.x2}) {
    for (double& value : *values) value = project(value, x, box.left, box.right());
  }
  for (std::vector<double>* values : {&layer.y, &layer.y2}) {
    for (double& value : *values) value = project(value, y, box.bottom(), box.top);
  }
  layer.name.clear();
  return layer;
}

void add_rule(Layer& rules, double x, double y, double x2, double y2) {
  rules.x.push_back(x);
  rules.y.push_back(y);
  rules.x2.push_back(x2);
  rules.y2.push_back(y2);
}

// Every tick, or every second or third one where their labels would touch.
std::vector<Tick> spaced(const Axis& axis, double length) {
  if (axis.ticks.size() < 2) return axis.ticks;
  double gap = INFINITY;
  for (std::size_t i = 1; i < axis.ticks.size(); ++i) {
    gap = std::min(gap, project(axis.ticks[i].at, axis.range, 0, length) -
                            project(axis.ticks[i - 1].at, axis.range, 0, length));
  }
  const auto stride =
      static_cast<std::size_t>(std::ceil((widest_tick(axis) + 5) / std::max(gap, 1.0)));
  std::vector<Tick> kept;
  for (std::size_t i = 0; i < axis.ticks.size(); i += stride) kept.push_back(axis.ticks[i]);
  return kept;
}

class PanelPainter {
 public:
  PanelPainter(const Panel& panel, const Box& box, Drawing& drawing)
      : panel_(&panel), box_(box), drawing_(&drawing) {}

  void paint() {
    axes();
    for (const Layer& layer : panel_->layers) {
      // A point on the edge shows whole; all else is cut there.
      const double spare = layer.mark == Mark::point ? 11 : 0;
      drawing_->marks.push_back({in_pixels(layer, box_, panel_->x.range, panel_->y.range),
                                 Drawing::Clip{{box_.left - spare, box_.right() + spare},
                                               {box_.top - spare, box_.bottom() + spare}}});
    }
    titles();
    double left = box_.left;
    for (const TextColumn& column : panel_->left) left -= column_width(column) + kColumnGap;
    text_columns(panel_->left, left);
    text_columns(panel_->right, box_.right() + kColumnGap);
  }

 private:
  [[nodiscard]] double across(double x) const {
    return project(x, panel_->x.range, box_.left, box_.right());
  }
  [[nodiscard]] double up(double y) const {
    return project(y, panel_->y.range, box_.bottom(), box_.top);
  }
  void write(double x, double y, std::string_view text, const Lettering& how) {
    add_label(*drawing_, x, y, text, how);
  }

  void axes() {
    if (panel_->x.ticks.empty()) return;
    Layer grid{Mark::segment, "", kGrid};
    Layer frame{Mark::segment, "", kFrame};
    for (const Tick& tick : panel_->x.ticks)
      add_rule(grid, across(tick.at), box_.top, across(tick.at), box_.bottom());
    for (const Tick& tick : spaced(panel_->x, box_.width)) {
      add_rule(frame, across(tick.at), box_.bottom(), across(tick.at), box_.bottom() + 3);
      write(across(tick.at), box_.bottom() + 12, tick.label, {.colour = kTickColour});
    }
    for (const Tick& tick : spaced(panel_->top, box_.width)) {
      add_rule(frame, across(tick.at), box_.top, across(tick.at), box_.top - 3);
      write(across(tick.at), box_.top - 11, tick.label, {.colour = kTickColour});
    }
    for (const Tick& tick : panel_->y.ticks) {
      add_rule(grid, box_.left, up(tick.at), box_.right(), up(tick.at));
      add_rule(frame, box_.left - 3, up(tick.at), box_.left, up(tick.at));
      write(box_.left - 7, up(tick.at), elided(tick.label, font::kSmall, kLongestCell),
            {.anchor = Anchor::end, .colour = kTickColour});
    }
    for (const double x : {box_.left, box_.right()}) add_rule(frame, x, box_.top, x, box_.bottom());
    for (const double y : {box_.top, box_.bottom()}) add_rule(frame, box_.left, y, box_.right(), y);
    drawing_->marks.push_back({std::move(grid)});
    drawing_->marks.push_back({std::move(frame)});
  }

  void titles() {
    const double middle = box_.left + box_.width / 2;
    double y = box_.bottom() + (panel_->x.ticks.empty() ? 0 : 20) + 10;
    for (const std::string& line : wrapped(panel_->x.title, font::kLabel, box_.width + 40)) {
      write(middle, y, line, {font::kLabel});
      y += font::kLeading;
    }
    write(middle, box_.top - 28, panel_->top.title, {.colour = kTickColour});
    write(box_.left - widest_tick(panel_->y) - 21, box_.top + box_.height / 2, panel_->y.title,
          {.size = font::kLabel, .upright = true});
    const std::vector<std::string> lines = panel_title(*panel_, box_.width);
    y = box_.top - height_below_title(*panel_) - 15 * static_cast<double>(lines.size()) + 6;
    for (const std::string& line : lines) {
      write(box_.left, y, line, {.anchor = Anchor::start, .bold = true});
      y += 15;
    }
  }

  void text_columns(const std::vector<TextColumn>& columns, double left) {
    for (const TextColumn& column : columns) {
      const double width = column_width(column);
      const double x = column.numeric ? left + width : left;
      const Anchor anchor = column.numeric ? Anchor::end : Anchor::start;
      write(x, box_.top - 10, column.heading, {.anchor = anchor, .bold = true});
      for (const Tick& cell : column.cells) {
        const std::vector<std::string> lines = cell_lines(cell.label);
        double y = up(cell.at) - font::kCellLeading * (static_cast<double>(lines.size()) - 1) / 2;
        for (const std::string& line : lines) {
          write(x, y, line, {.anchor = anchor, .bold = cell.is_heading});
          y += font::kCellLeading;
        }
      }
      left += width + kColumnGap;
    }
  }

  const Panel* panel_;
  Box box_;
  Drawing* drawing_;
};

void paint_legend(const LegendEntry& entry, Drawing& drawing) {
  for (const Layer* layer : entry.layers) {
    Layer swatch{Mark::tile, "", layer->style, {0}, {0}, {1}, {1}};
    if (layer->mark == Mark::line || layer->mark == Mark::segment)
      swatch = {Mark::line, "", layer->style, {0, 1}, {0.5, 0.5}};
    if (layer->mark == Mark::point) swatch = {Mark::point, "", layer->style, {0.5}, {0.5}};
    drawing.marks.push_back(
        {in_pixels(std::move(swatch), {entry.left, entry.middle - 6, kSwatch - 6, 12}, {}, {})});
  }
  add_label(drawing, entry.left + kSwatch, entry.middle, entry.text, {.anchor = Anchor::start});
}

Drawing painted(const Figure& figure, const Print& print) {
  const Layout& layout = print.layout;
  Drawing drawing{std::ceil(layout.width), std::ceil(layout.height), print.scale};
  double y = kMargin + 8;
  for (const std::string& line : layout.title) {
    add_label(drawing, kMargin, y, line, {font::kTitle, Anchor::start, true});
    y += 20;
  }
  for (const LegendEntry& entry : layout.legend) paint_legend(entry, drawing);
  for (std::size_t i = 0; i < figure.panels.size(); ++i)
    PanelPainter(figure.panels[i], layout.panels[i], drawing).paint();
  return drawing;
}

}  // namespace
}  // namespace metabenefit::output::figure

namespace metabenefit {

Drawing drawing_of(const Figure& figure, double width) {
  return output::figure::painted(figure, output::figure::print_of(figure, width));
}

bool has_text_columns(const Figure& figure) {
  return std::any_of(figure.panels.begin(), figure.panels.end(),
                     [](const Panel& x) { return !x.left.empty() || !x.right.empty(); });
}

}  // namespace metabenefit
