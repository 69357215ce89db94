#include "figures.hpp"

#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include "metabenefit/document.hpp"

namespace nb = nanobind;

namespace metabenefit {
namespace {

using Fields = std::initializer_list<std::pair<const char*, nb::object>>;

nb::dict dict_of(Fields fields) {
  nb::dict made;
  for (const auto& [name, value] : fields) made[name] = value;
  return made;
}

template <class Items, class Convert>
nb::list each(const Items& items, const Convert& convert) {
  nb::list made;
  for (const auto& item : items) made.append(convert(item));
  return made;
}

nb::object code_of(auto choice) { return nb::cast(static_cast<int>(choice)); }

nb::object ends_of(Interval range) { return nb::make_tuple(range.lower, range.upper); }

nb::dict plain_layer(const Layer& x) {
  return dict_of({{"mark", code_of(x.mark)},
                  {"stroke", code_of(x.style.stroke)},
                  {"shape", code_of(x.style.shape)},
                  {"colour", nb::cast(x.style.colour)},
                  {"size", nb::cast(x.style.size)},
                  {"opacity", nb::cast(x.style.opacity)},
                  {"name", nb::cast(x.name)},
                  {"x", as_bytes(x.x)},
                  {"y", as_bytes(x.y)},
                  {"x2", as_bytes(x.x2)},
                  {"y2", as_bytes(x.y2)},
                  {"labels", nb::cast(x.labels)},
                  {"sizes", as_bytes(x.sizes)}});
}

nb::dict plain_axis(const Axis& x) {
  return dict_of({{"title", nb::cast(x.title)},
                  {"range", ends_of(x.range)},
                  {"at", each(x.ticks, [](const Tick& tick) { return tick.at; })},
                  {"labels", each(x.ticks, [](const Tick& tick) { return tick.label; })}});
}

nb::dict plain_panel(const Panel& x) {
  return dict_of({{"title", nb::cast(x.title)},
                  {"width", nb::cast(x.width)},
                  {"height", nb::cast(x.height)},
                  {"x", plain_axis(x.x)},
                  {"y", plain_axis(x.y)},
                  {"top", plain_axis(x.top)},
                  {"layers", each(x.layers, plain_layer)}});
}

nb::tuple plain_marks(const Drawing::Marks& x) {
  return nb::make_tuple(
      plain_layer(x.layer),
      x.clip ? nb::object(nb::make_tuple(ends_of(x.clip->x), ends_of(x.clip->y))) : nb::none());
}

nb::dict plain_label(const Drawing::Label& x) {
  return dict_of({{"x", nb::cast(x.x)},
                  {"y", nb::cast(x.y)},
                  {"text", nb::cast(x.text)},
                  {"size", nb::cast(x.size)},
                  {"anchor", code_of(x.anchor)},
                  {"bold", nb::cast(x.bold)},
                  {"upright", nb::cast(x.upright)},
                  {"colour", nb::cast(x.colour)}});
}

nb::object plain_drawing(const Drawing& x) {
  return dict_of({{"width", nb::cast(x.width)},
                  {"height", nb::cast(x.height)},
                  {"scale", nb::cast(x.scale)},
                  {"marks", each(x.marks, plain_marks)},
                  {"labels", each(x.labels, plain_label)}});
}

}  // namespace

nb::bytes as_bytes(const std::vector<double>& numbers) {
  return nb::bytes(numbers.data(), numbers.size() * sizeof(double));
}

nb::list plain_figures(const Results& results) {
  const std::vector<Figure> all = figures(results);
  const std::string main = main_figure(all);
  return each(all, [&](const Figure& x) {
    const bool is_drawn = has_text_columns(x);
    return dict_of({{"name", nb::cast(x.name)},
                    {"title", nb::cast(x.title)},
                    {"caption", nb::cast(x.caption)},
                    {"is_main", nb::cast(x.name == main)},
                    {"columns", nb::cast(x.columns)},
                    {"millimetres", nb::cast(x.look.width)},
                    {"type_size", nb::cast(x.look.type_size)},
                    {"panels", is_drawn ? nb::list() : each(x.panels, plain_panel)},
                    {"drawing", is_drawn ? plain_drawing(drawing_of(x)) : nb::none()}});
  });
}

nb::list plain_word_parts(const Results& results) {
  return each(word_parts(results), [](const WordPart& x) {
    return dict_of({{"name", nb::cast(x.name)},
                    {"content", nb::cast(x.content)},
                    {"png_name", nb::cast(x.png_name)},
                    {"png_width", nb::cast(x.png_width)},
                    {"drawing", plain_drawing(x.drawing)}});
  });
}

}  // namespace metabenefit
