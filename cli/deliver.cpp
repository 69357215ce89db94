#include "deliver.hpp"

#include <algorithm>

#include "metabenefit/document.hpp"
#include "metabenefit/error.hpp"
#include "metabenefit/figure.hpp"
#include "terminal.hpp"
#include "writers/office_files.hpp"
#include "writers/render.hpp"

namespace metabenefit::cli {
namespace {

void stage_figures(const Invocation& invocation, const Results& results, OutputFiles& files) {
  files.make_folder(invocation.figures);
  for (const Figure& figure : figures(results)) {
    const std::string svg = to_svg(figure);
    for (const std::string& format : invocation.figure_formats) {
      if (Interruption::requested()) throw Cancelled();
      files.stage(std::filesystem::path(invocation.figures) / (figure.name + "." + format),
                  [&](std::ostream& out) {
                    if (format == "svg") out << svg;
                    if (format == "pdf") write_pdf(svg, out);
                    if (format == "png") write_png(svg, out);
                  });
    }
  }
}

}  // namespace

void check_outputs(const Invocation& invocation, const std::string& priors_path,
                   const OutputFiles& files) {
  for (const std::string& path : {invocation.output, invocation.draws, priors_path}) {
    if (!path.empty()) files.check(path);
  }
  if (invocation.format == "docx") require_renderer();
  if (invocation.figures.empty()) return;
  if (std::filesystem::exists(invocation.figures) &&
      !std::filesystem::is_directory(invocation.figures)) {
    throw InputError("--figures: " + invocation.figures + " is a file, not a folder");
  }
  if (invocation.figure_formats != std::set<std::string>{"svg"}) require_renderer();
}

void stage_outputs(const Invocation& invocation, const std::string& priors_path,
                   const Results& results, OutputFiles& files) {
  if (!invocation.draws.empty() && draw_sets(results).empty())
    throw InputError(
        "--draws needs the net benefit of a test in several studies or centres, which this run "
        "does not give");
  if (invocation.format == "xlsx") {
    files.stage_by_path(invocation.output, [&](const std::filesystem::path& path) {
      write_excel_file(results, path);
    });
  } else if (invocation.format == "docx") {
    files.stage_by_path(invocation.output, [&](const std::filesystem::path& path) {
      write_word_file(results, path, Interruption::requested);
    });
  } else if (!invocation.output.empty()) {
    files.stage(invocation.output,
                [&](std::ostream& out) { write_results(results, invocation.format, out); });
  }
  if (!invocation.draws.empty())
    files.stage(invocation.draws, [&](std::ostream& out) { write_draws(results, out); });
  if (!priors_path.empty())
    files.stage(priors_path, [&](std::ostream& out) { out << prior_file_of(results); });
  if (!invocation.figures.empty()) stage_figures(invocation, results, files);
}

void write_results(const Results& results, const std::string& format, std::ostream& out) {
  if (format == "text") write_text(results, out);
  if (format == "csv") write_csv(results, out);
  if (format == "json") write_json(results, out);
  if (format == "html") write_html(results, out);
}

}  // namespace metabenefit::cli
