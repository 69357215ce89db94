#include <R_ext/Rdynload.h>
#include <R_ext/Visibility.h>

#include <chrono>
#include <cmath>
#include <cpp11.hpp>
#include <cpp11/declarations.hpp>
#include <functional>
#include <memory>
#include <sstream>

#include "held.hpp"
#include "metabenefit/document.hpp"
#include "metabenefit/front.hpp"
#include "tables.hpp"

namespace metabenefit {
namespace {

using cpp11::as_cpp;
using namespace cpp11::literals;
using List = cpp11::writable::list;
using Strings = std::vector<std::string>;

cpp11::writable::doubles numbers(const std::vector<double>& values) {
  cpp11::writable::doubles result(static_cast<R_xlen_t>(values.size()));
  std::transform(values.begin(), values.end(), REAL(result),
                 [](double x) { return std::isnan(x) ? NA_REAL : x; });
  return result;
}

template <typename Items, typename Convert>
List each(const Items& items, Convert convert) {
  List result(static_cast<R_xlen_t>(items.size()));
  for (R_xlen_t i = 0; const auto& item : items) result[i++] = convert(item);
  return result;
}

template <typename Items, typename Convert>
List each_named(const Items& items, Convert convert) {
  Strings names;
  for (const auto& item : items) names.emplace_back(item.name);
  List result = each(items, convert);
  result.names() = cpp11::as_sexp(names);
  return result;
}

List to_ticks(const std::vector<Tick>& ticks) {
  std::vector<double> at;
  Strings labels;
  for (const Tick& tick : ticks) {
    at.push_back(tick.at);
    labels.push_back(tick.label);
  }
  return List({"at"_nm = at, "labels"_nm = labels});
}

cpp11::writable::doubles to_ends(Interval range) { return numbers({range.lower, range.upper}); }

List to_axis(const Axis& axis) {
  return List({"title"_nm = axis.title, "range"_nm = to_ends(axis.range),
               "ticks"_nm = to_ticks(axis.ticks)});
}

List to_layer(const Layer& x) {
  return List({"mark"_nm = static_cast<int>(x.mark) + 1, "name"_nm = x.name,
               "colour"_nm = std::string(x.style.colour), "size"_nm = x.style.size,
               "opacity"_nm = x.style.opacity, "stroke"_nm = static_cast<int>(x.style.stroke) + 1,
               "shape"_nm = static_cast<int>(x.style.shape) + 1, "x"_nm = numbers(x.x),
               "y"_nm = numbers(x.y), "x2"_nm = numbers(x.x2), "y2"_nm = numbers(x.y2),
               "labels"_nm = x.labels, "sizes"_nm = numbers(x.sizes)});
}

List to_panel(const Panel& x) {
  return List({"title"_nm = x.title, "x"_nm = to_axis(x.x), "y"_nm = to_axis(x.y),
               "top"_nm = to_axis(x.top), "height"_nm = x.height,
               "layers"_nm = each(x.layers, to_layer)});
}

// As a panel of one layer, whose ranges cut it off.
List to_marks(const Drawing::Marks& x, const Drawing& whole) {
  const Drawing::Clip clip = x.clip.value_or(Drawing::Clip{{0, whole.width}, {0, whole.height}});
  return List({"x"_nm = List({"range"_nm = to_ends(clip.x)}),
               "y"_nm = List({"range"_nm = to_ends(clip.y)}), "layer"_nm = to_layer(x.layer)});
}

List to_labels(const std::vector<Drawing::Label>& labels) {
  const auto column = [&](auto field) {
    std::vector<std::decay_t<std::invoke_result_t<decltype(field), const Drawing::Label&>>> values;
    for (const Drawing::Label& label : labels) values.push_back(std::invoke(field, label));
    return cpp11::sexp(cpp11::as_sexp(values));
  };
  using Label = Drawing::Label;
  return List({"x"_nm = column(&Label::x), "y"_nm = column(&Label::y),
               "text"_nm = column(&Label::text), "size"_nm = column(&Label::size),
               "hjust"_nm = column([](const Label& x) { return static_cast<int>(x.anchor) / 2.0; }),
               "face"_nm = column([](const Label& x) { return x.bold ? 2 : 1; }),
               "angle"_nm = column([](const Label& x) { return x.upright ? 90 : 0; }),
               "colour"_nm = column([](const Label& x) { return std::string(x.colour); })});
}

// The title is left to ggplot2, so that the user can change it.
List to_drawing(Figure figure) {
  figure.title.clear();
  const Drawing x = drawing_of(figure);
  return List({"width"_nm = x.width, "height"_nm = x.height, "scale"_nm = x.scale,
               "labels"_nm = to_labels(x.labels),
               "marks"_nm =
                   each(x.marks, [&](const Drawing::Marks& marks) { return to_marks(marks, x); })});
}

List to_figure(const Figure& x) {
  return List({"title"_nm = x.title, "caption"_nm = x.caption,
               "columns"_nm = static_cast<int>(x.columns), "type_size"_nm = x.look.type_size,
               has_text_columns(x) ? ("drawing"_nm = to_drawing(x))
                                   : ("panels"_nm = each(x.panels, to_panel))});
}

List to_draws(const DrawSet& x) {
  return List({"test"_nm = x.test, "thresholds"_nm = x.thresholds,
               "chains"_nm = static_cast<int>(x.chains),
               "parameters"_nm =
                   each_named(*x.parameters, [](const Parameter& p) { return numbers(p.draws); })});
}

List to_word_part(const WordPart& x) {
  return List({"name"_nm = x.name, "content"_nm = x.content, "png_name"_nm = x.png_name,
               "png_width"_nm = x.png_width});
}

List to_table(const std::vector<Column>& columns) {
  return each_named(columns, [](const Column& x) {
    return x.is_text ? cpp11::sexp(cpp11::as_sexp(x.text)) : cpp11::sexp(numbers(x.numbers));
  });
}

// Making these takes as long as a small fit, and most results are never drawn or reported.
PartMakers later_parts(const std::shared_ptr<const Results>& results) {
  if (results->product == Product::data || results->product == Product::inspection) return {};
  const auto page = [results] {
    std::ostringstream html;
    write_html(*results, html);
    return cpp11::as_sexp(html.str());
  };
  const auto drawings = [results] {
    const std::vector<Figure> drawn = figures(*results);
    return SEXP(
        List({"figures"_nm = each_named(drawn, to_figure), "main_figure"_nm = main_figure(drawn)}));
  };
  return {{"html", page},
          {"word", [results] { return SEXP(each(word_parts(*results), to_word_part)); }},
          {"drawings", drawings}};
}

// Plain R values throughout, so that a result can be saved and read back.
List to_result(Results found) {
  const auto kept = std::make_shared<const Results>(std::move(found));
  const Results& results = *kept;
  const List table = to_table(to_columns(results));
  cpp11::check_user_interrupt();
  std::ostringstream text;
  if (results.product != Product::data) write_text(results, text);
  return List(
      {"table"_nm = table, "overview"_nm = to_table(overview_of(results)), "text"_nm = text.str(),
       "priors"_nm = prior_file_of(results), "notes"_nm = printable_lines(results.notes()),
       "failures"_nm = printable_lines(results.failures()),
       "draws"_nm = each(draw_sets(results), to_draws), "held"_nm = hold(later_parts(kept))});
}

Keyword to_keyword(const cpp11::list& given) {
  Keyword keyword{as_cpp<std::string>(given["keyword"])};
  const auto values = as_cpp<Strings>(given["values"]);
  for (const std::string& name : as_cpp<Strings>(given["names"]))
    keyword.items.push_back({name, values[keyword.items.size()]});
  return keyword;
}

List analyse(const cpp11::list& call) try {
  std::vector<Keyword> keywords;
  for (SEXP given : cpp11::list(call["keywords"])) keywords.push_back(to_keyword(given));
  Analysis analysis = Analysis::of_keywords(as_cpp<std::string>(call["command"]), keywords);
  for (SEXP table : cpp11::list(call["tables"])) read_table(analysis, table, call["services"]);
  const cpp11::function show_progress(call["progress"]);
  const auto started = std::chrono::steady_clock::now();
  return to_result(analysis.run_polling([&](double done) {
    cpp11::check_user_interrupt();
    const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - started;
    if (spent.count() >= 1) show_progress(progress_line(done, spent.count()));
  }));
} catch (const InputError& error) {
  return List({"error"_nm = printable(error.what())});
}

SEXP call_analyse(SEXP call) {
  BEGIN_CPP11
  return analyse(call);
  END_CPP11
}

SEXP call_part(SEXP held, SEXP name) {
  BEGIN_CPP11
  return held_part(held, as_cpp<std::string>(name));
  END_CPP11
}

SEXP call_options(SEXP /*nothing*/) {
  BEGIN_CPP11
  return each_named(commands(), [](const CommandSpec& command) {
    return each(front_options(command), [](const OptionSpec& x) {
      return List({"keyword"_nm = keyword_of(x),
                   "choices"_nm = Strings(x.choices.begin(), x.choices.end())});
    });
  });
  END_CPP11
}

}  // namespace
}  // namespace metabenefit

extern "C" attribute_visible void R_init_metabenefit(DllInfo* library) {
  static const R_CallMethodDef kRoutines[] = {
      {"analyse", reinterpret_cast<DL_FUNC>(&metabenefit::call_analyse), 1},
      {"options", reinterpret_cast<DL_FUNC>(&metabenefit::call_options), 1},
      {"part", reinterpret_cast<DL_FUNC>(&metabenefit::call_part), 2},
      {nullptr, nullptr, 0}};
  metabenefit::register_holder(library);
  R_registerRoutines(library, nullptr, kRoutines, nullptr, nullptr);
  R_useDynamicSymbols(library, FALSE);
}
