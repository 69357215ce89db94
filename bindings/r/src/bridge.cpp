#include <R_ext/Rdynload.h>
#include <R_ext/Visibility.h>

#include <chrono>
#include <cmath>
#include <cpp11.hpp>
#include <cpp11/declarations.hpp>
#include <sstream>

#include "metabenefit/document.hpp"
#include "metabenefit/error.hpp"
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

List to_axis(const Axis& axis, const std::vector<Tick>& ticks) {
  return List({"title"_nm = axis.title, "range"_nm = numbers({axis.range.lower, axis.range.upper}),
               "ticks"_nm = to_ticks(ticks)});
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
  return List({"title"_nm = x.title, "x"_nm = to_axis(x.x, x.x.ticks),
               "y"_nm = to_axis(x.y, x.left.empty() ? x.y.ticks : x.left[0].cells),
               "layers"_nm = each(x.layers, to_layer)});
}

List to_figure(const Figure& x) {
  return List({"title"_nm = x.title, "columns"_nm = static_cast<int>(x.columns),
               "panels"_nm = each(x.panels, to_panel)});
}

List to_draws(const DrawSet& x) {
  return List({"test"_nm = x.test, "thresholds"_nm = x.thresholds,
               "chains"_nm = static_cast<int>(x.chains),
               "parameters"_nm =
                   each_named(*x.parameters, [](const Parameter& p) { return numbers(p.draws); })});
}

// Plain R values throughout, so that a result can be saved and read back.
List to_result(const Results& results) {
  const List table = each_named(to_columns(results), [](const Column& x) {
    return x.is_text ? cpp11::sexp(cpp11::as_sexp(x.text)) : cpp11::sexp(numbers(x.numbers));
  });
  std::vector<Figure> drawn;
  std::ostringstream text;
  std::ostringstream html;
  if (results.command != "counts") write_text(results, text);
  if (results.command != "counts" && results.command != "check") {
    drawn = figures(results);
    write_html(results, html);
  }
  Strings failures = results.failures();
  for (std::string& failure : failures) failure = printable(failure);
  return List({"table"_nm = table, "text"_nm = text.str(), "html"_nm = html.str(),
               "priors"_nm = prior_file_of(results), "notes"_nm = printable_notes(results),
               "failures"_nm = failures, "figures"_nm = each_named(drawn, to_figure),
               "main_figure"_nm = main_figure(drawn),
               "draws"_nm = each(draw_sets(results), to_draws)});
}

// An interrupt or error in R must wait until the other threads have stopped.
Results run_analysis(Analysis& analysis, unsigned threads, const cpp11::function& show_progress) {
  using Clock = std::chrono::steady_clock;
  Clock::time_point looked = Clock::now();
  double done = 0;
  std::exception_ptr pending;
  const auto cancelled = [&] {
    if (pending || Clock::now() - looked < std::chrono::milliseconds(100)) return bool(pending);
    looked = Clock::now();
    try {
      cpp11::check_user_interrupt();
      show_progress(done);
    } catch (...) {
      pending = std::current_exception();
    }
    return bool(pending);
  };
  try {
    Results results = analysis.run({threads, [&](double x) { done = x; }, cancelled});
    if (pending) throw Cancelled();
    return results;
  } catch (...) {
    if (pending) std::rethrow_exception(pending);
    throw;
  }
}

List analyse(const cpp11::list& call) try {
  std::vector<Argument> arguments;
  const auto values = as_cpp<Strings>(call["values"]);
  for (const std::string& name : as_cpp<Strings>(call["names"]))
    arguments.push_back({name, values[arguments.size()]});
  for (const char* name : {"sheet", "encoding"}) {
    if (auto value = as_cpp<std::string>(call[name]); !value.empty())
      arguments.push_back({name, value});
  }
  Analysis analysis(as_cpp<std::string>(call["command"]), std::move(arguments));
  analysis.request().wanted.prior_file = as_cpp<bool>(call["with_priors"]);
  for (SEXP table : cpp11::list(call["tables"])) read_table(analysis, table, call["services"]);
  return to_result(run_analysis(analysis, as_cpp<unsigned>(call["threads"]), call["progress"]));
} catch (const InputError& error) {
  return List({"error"_nm = printable(error.what())});
}

SEXP call_analyse(SEXP call) {
  BEGIN_CPP11
  return analyse(call);
  END_CPP11
}

SEXP call_options(SEXP /*nothing*/) {
  BEGIN_CPP11
  return each_named(commands(), [](const CommandSpec& command) {
    return each_named(command.options, [](const OptionSpec& x) {
      return List({"is_switch"_nm = x.placeholder.empty(), "repeats"_nm = x.repeats});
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
      {nullptr, nullptr, 0}};
  R_registerRoutines(library, nullptr, kRoutines, nullptr, nullptr);
  R_useDynamicSymbols(library, FALSE);
}
