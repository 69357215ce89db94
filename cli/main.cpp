#include <filesystem>
#include <iostream>

#include "arguments.hpp"
#include "deliver.hpp"
#include "files/input_file.hpp"
#include "heap.hpp"
#include "metabenefit/command.hpp"
#include "metabenefit/error.hpp"
#include "metabenefit/front.hpp"
#include "output.hpp"
#include "terminal.hpp"

namespace metabenefit::cli {
namespace {

enum ExitStatus { kDone = 0, kFault = 1, kBadInput = 2, kNoFit = 3, kInterrupted = 130 };

void say(std::string_view kind, std::string_view message) {
  std::cerr << std::string(kind) + ": " + printable(message) + "\n";
}

void say_what_is_wanted(const Invocation& invocation, Request& request) {
  request.wanted.draws |= !invocation.draws.empty();
  request.wanted.studies = invocation.format != "text";
  if (!invocation.figures.empty() || invocation.format == "html" || invocation.format == "docx") {
    request.prepare_figures();
    request.wanted.costly_figures = true;
  }
}

Results analyse(const Invocation& invocation, Analysis& analysis) {
  const bool with_checksum = invocation.format != "text" && invocation.format != "csv";
  const auto read = [&](const std::string& path, bool is_prior) {
    const auto deliver = [&](const files::FileOptions& options, RowSink& sink) {
      return read_path(path, path == "-" ? "standard input" : path, options, with_checksum, sink);
    };
    analysis.read(
        std::filesystem::path(path).filename().string(), is_prior, [] {}, deliver);
  };
  if (const std::string& prior = analysis.request().prior_file; !prior.empty()) read(prior, true);
  for (const std::string& file : invocation.inputs) read(file, false);
  // Said before the analysis, since a row that was left out may be why it is refused.
  for (const std::string& note : analysis.evidence().notes) say("Note", note);
  const std::size_t said = analysis.evidence().notes.size();

  Results results = [&] {
    const Interruption interruption;
    ProgressBar progress;
    return analysis.run(progress.control());
  }();
  const std::vector<std::string> notes = results.notes();
  for (std::size_t i = said; i < notes.size(); ++i) say("Note", notes[i]);
  return results;
}

ExitStatus execute(const Invocation& invocation) {
  Analysis analysis(invocation.command, invocation.arguments);
  say_what_is_wanted(invocation, analysis.request());
  std::vector<std::string> inputs = invocation.inputs;
  if (const std::string& prior = analysis.request().prior_file; !prior.empty()) {
    if (!std::filesystem::exists(prior)) analysis.refuse_prior();
    inputs.push_back(prior);
  }
  OutputFiles files(inputs);
  check_outputs(invocation, analysis.save_priors(), files);

  const Results results = analyse(invocation, analysis);
  const std::vector<std::string> failures = results.failures();
  if (failures.empty()) {
    const Interruption interruption;
    stage_outputs(invocation, analysis.save_priors(), results, files);
    if (Interruption::requested()) throw Cancelled();
    files.commit();
  }
  if (invocation.output.empty()) write_results(results, invocation.format, std::cout);
  if (!std::cout.flush()) throw std::runtime_error("the results could not be written");
  for (const std::string& failure : failures) say("metabenefit", failure);
  return failures.empty() ? kDone : kNoFit;
}

}  // namespace
}  // namespace metabenefit::cli

int main(int argc, char** argv) {
  namespace cli = metabenefit::cli;
  std::ios::sync_with_stdio(false);
  cli::prepare_heap();
  try {
    const std::optional<cli::Invocation> invocation = cli::parse_arguments(argc, argv);
    return invocation ? cli::execute(*invocation) : cli::kDone;
  } catch (const metabenefit::InputError& error) {
    cli::say("metabenefit", error.what());
    return cli::kBadInput;
  } catch (const metabenefit::Cancelled&) {
    cli::say("metabenefit", "interrupted");
    return cli::kInterrupted;
  } catch (const std::exception& error) {
    cli::say("metabenefit", error.what());
    return cli::kFault;
  }
}
