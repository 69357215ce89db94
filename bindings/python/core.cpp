#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include <algorithm>
#include <array>
#include <sstream>

#include "figures.hpp"
#include "files/input_file.hpp"
#include "metabenefit/document.hpp"
#include "metabenefit/front.hpp"

namespace nb = nanobind;

namespace metabenefit {
namespace {

using Pairs = std::vector<std::pair<std::string, std::string>>;

std::vector<std::string_view> command_names() {
  std::vector<std::string_view> names;
  for (const CommandSpec& command : commands()) names.push_back(command.name);
  return names;
}

nb::tuple describe(std::string_view name) {
  const CommandSpec& command = command_named(name);
  nb::list options;
  constexpr std::array kKinds{"text", "flag",       "choice",  "number",
                              "list", "assignment", "of_test", "table"};
  for (const OptionSpec& option : front_options(command)) {
    options.append(nb::make_tuple(
        keyword_of(option), kKinds[static_cast<std::size_t>(option.kind)], option.repeats,
        std::vector(option.choices.begin(), option.choices.end()), option.help));
  }
  return nb::make_tuple(command.question, options);
}

void start_analysis(Analysis* place, const std::string& command,
                    const std::vector<std::pair<std::string, Pairs>>& given) {
  std::vector<Keyword> keywords;
  for (const auto& [keyword, items] : given) {
    keywords.push_back({keyword});
    for (const auto& [name, value] : items) keywords.back().items.push_back({name, value});
  }
  new (place) Analysis(Analysis::of_keywords(command, keywords));
}

using Numbers = nb::ndarray<const double, nb::ndim<1>, nb::c_contig>;

void check_signals() {
  const nb::gil_scoped_acquire held;
  if (PyErr_CheckSignals() != 0) throw nb::python_error();
}

void read_path(Analysis& analysis, const nb::bytes& encoded_path, const std::string& name,
               bool is_prior) {
  const std::string path(encoded_path.c_str(), encoded_path.size());
  const nb::gil_scoped_release released;
  analysis.read(name, is_prior, check_signals, [&](const auto& options, RowSink& sink) {
    return cli::read_path(path, name, options, true, sink);
  });
}

// Each column is an array of numbers, or a list whose items `as_text` turns into strings.
void read_frame(Analysis& analysis, const std::vector<std::pair<std::string, nb::object>>& given,
                std::size_t rows, const nb::callable& as_text, const std::string& name,
                bool is_prior, bool has_row_names) {
  std::vector<files::FrameColumn> columns;
  for (const auto& [column_name, values] : given) {
    if (nb::len(values) != rows) throw InputError(name + " has columns of unequal length");
    files::FrameColumn& column = columns.emplace_back(files::FrameColumn{column_name});
    column.is_row_names = has_row_names && columns.size() == 1;
    if (!nb::isinstance<nb::list>(values)) {
      column.numbers = {nb::cast<Numbers>(values, false).data(), rows};
      continue;
    }
    column.text = [&, items = values.ptr(), converted = nb::object()](std::size_t row) mutable {
      nb::handle item = PyList_GET_ITEM(items, row);
      if (!PyUnicode_Check(item.ptr())) item = converted = as_text(item);
      Py_ssize_t size = 0;
      const char* text = PyUnicode_AsUTF8AndSize(item.ptr(), &size);
      if (text == nullptr) throw nb::python_error();
      return std::string_view(text, static_cast<std::size_t>(size));
    };
  }
  analysis.read(name, is_prior, check_signals, [&](const auto& /*options*/, RowSink& sink) {
    files::read_frame(columns, rows, name, sink);
    return std::string();
  });
}

// Python runs signal handlers only with the GIL, so the run takes it back now and then.
Results run_analysis(Analysis& analysis, const nb::callable& show_progress) {
  const nb::gil_scoped_release released;
  return analysis.run_polling([&](double done) {
    check_signals();
    const nb::gil_scoped_acquire held;
    show_progress(done);
  });
}

nb::dict table(const Results& results) {
  nb::dict columns;
  for (const Column& column : to_columns(results)) {
    columns[column.name.c_str()] =
        column.is_text ? nb::cast(column.text) : as_bytes(column.numbers);
  }
  return columns;
}

nb::list draws(const Results& results) {
  nb::list sets;
  for (const DrawSet& set : draw_sets(results)) {
    nb::dict parameters;
    for (const Parameter& x : *set.parameters) parameters[x.name.c_str()] = as_bytes(x.draws);
    sets.append(nb::make_tuple(set.test, set.thresholds, set.chains, parameters));
  }
  return sets;
}

std::string main_svg(const Results& results) {
  const std::vector<Figure> all = figures(results);
  const auto found = std::ranges::find(all, main_figure(all), &Figure::name);
  return found == all.end() ? "" : to_svg(*found);
}

std::string written(const Results& results, std::string_view format) {
  std::ostringstream out;
  if (format == "text") write_text(results, out);
  if (format == "html") write_html(results, out);
  if (format == "json") write_json(results, out);
  if (format == "figure") out << main_svg(results);
  if (format == "priors") out << prior_file_of(results);
  return std::move(out).str();
}

void bind(nb::module_& module) {
  nb::register_exception_translator([](const std::exception_ptr& error, void* /*payload*/) {
    try {
      std::rethrow_exception(error);
    } catch (const InputError& cause) {
      PyErr_SetString(PyExc_ValueError, printable(cause.what()).c_str());
    }
  });
  module.def("version", &version).def("command_names", &command_names).def("describe", &describe);
  module.def("progress_line", &progress_line);
  nb::class_<Results>(module, "Results")
      .def("table", &table)
      .def("draws", &draws)
      .def("word_parts", &plain_word_parts)
      .def("written", &written, nb::call_guard<nb::gil_scoped_release>())
      .def("figures", &plain_figures)
      .def("notes", [](const Results& x) { return printable_lines(x.notes()); })
      .def("failures", [](const Results& x) { return printable_lines(x.failures()); });
  nb::class_<Analysis>(module, "Analysis")
      .def("__init__", &start_analysis)
      .def("needs_prior", [](Analysis& x) { return !x.request().prior_file.empty(); })
      .def("refuse_prior", &Analysis::refuse_prior)
      .def("read_path", &read_path)
      .def("read_frame", &read_frame)
      .def("run", &run_analysis);
}

}  // namespace
}  // namespace metabenefit

NB_MODULE(_core, module) {
  metabenefit::bind(module);
}  // NOLINT(performance-unnecessary-value-param)
