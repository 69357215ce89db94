#include "interactive/downloads.hpp"

#include <cmath>
#include <sstream>

#include "metabenefit/error.hpp"

namespace metabenefit::interactive {
namespace {

std::vector<WordPart> figure_files(const Results& results) {
  constexpr double kDotsPerPixel = 300.0 / 96;
  std::vector<WordPart> members;
  for (const Figure& figure : figures(results)) {
    const Drawing drawing = drawing_of(figure);
    members.push_back({figure.name + ".svg", to_svg(figure), figure.name + ".png",
                       static_cast<int>(std::ceil(kDotsPerPixel * drawing.scale * drawing.width))});
  }
  return members;
}

std::vector<WordPart> workbook_files(const Results& results) {
  std::vector<WordPart> members;
  write_workbook(results, [&](const std::string& name, std::string_view piece) {
    if (members.empty() || members.back().name != name) members.push_back({name});
    members.back().content += piece;
  });
  return members;
}

std::string text_of(const Results& results, std::string_view name) {
  const bool has_posterior = !draw_sets(results).empty();
  if ((name == "draws.csv" && !has_posterior) ||
      (name == kPriorsFile && prior_file_of(results).empty()))
    throw InputError("That file needs the net benefit of a test in several studies or centres.");
  if (name == kPriorsFile) return prior_file_of(results);
  std::ostringstream out;
  if (name == "report.html") {
    write_html(results, out);
  } else if (name == "results.json") {
    write_json(results, out);
  } else if (name == "draws.csv") {
    write_draws(results, out);
  } else {
    // Without the mark, Excel reads the file in a local code page.
    if (results.product != Product::data) out << "\uFEFF";
    write_csv(results, out);
  }
  return std::move(out).str();
}

}  // namespace

std::vector<DownloadOffer> download_offers(const Features& features) {
  if (features.unread) return {};
  std::vector<DownloadOffer> all{{"report.html", "Report", "main"},
                                 {"report.docx", "Report for Word", "main"},
                                 {"results.xlsx", "Results for Excel", "main"},
                                 {"results.csv", "Results as CSV", "more"},
                                 {"results.json", "Results as JSON", "more"},
                                 {"figures.zip", "Figures as SVG and PNG", "more"}};
  if (features.scale.scope == Scope::settings) {
    all.push_back({"draws.csv", "Posterior draws", "more"});
    if (!features.scale.has_cutoffs && !features.scale.has_rivals)
      all.push_back({kPriorsFile, "Posterior as a prior file", "more"});
  }
  if (features.patients) all.push_back({kCountsFile, "Counts", "sharing"});
  if (features.patients && !features.marker)
    all.push_back({kRiskGroupsFile, "Risk groups", "sharing"});
  return all;
}

Download download_of(const Results& results, std::string_view name) {
  if (const std::vector<std::string> failures = results.failures(); !failures.empty())
    throw InputError(failures[0]);
  if (name == "report.docx") return {.members = word_parts(results)};
  if (name == "results.xlsx") return {.members = workbook_files(results)};
  if (name == "figures.zip") return {.members = figure_files(results)};
  return {.content = text_of(results, name),
          .notes = results.product == Product::data ? results.notes() : std::vector<std::string>()};
}

}  // namespace metabenefit::interactive
