#include <filesystem>
#include <iostream>

#include "arguments.hpp"
#include "files/input_file.hpp"
#include "metabenefit/command.hpp"
#include "metabenefit/error.hpp"
#include "output.hpp"
#include "terminal.hpp"

namespace metabenefit::cli {
namespace {

enum ExitStatus { kDone = 0, kFault = 1, kBadInput = 2, kNoFit = 3, kInterrupted = 130 };

void say(std::string_view kind, std::string_view message) {
  std::cerr << std::string(kind) + ": " + printable(message) + "\n";
}

Request make_request(const Invocation& invocation) {
  Request request(invocation.command, invocation.arguments);
  request.benefit.keep_draws = !invocation.draws.empty();
  request.benefit.fit_priors = !invocation.priors.empty();
  request.benefit.per_study = invocation.format != "text";
  if (!request.prior_file.empty()) {
    if (!std::filesystem::exists(request.prior_file)) {
      throw InputError("--prior: \"" + request.prior_file +
                       "\" is not weak, wishart or the name of a file");
    }
    PriorReader reader;
    read_file(request.prior_file, {}, reader);
    request.benefit.prior = reader.prior();
  }
  return request;
}

Results analyse(const Invocation& invocation, const Request& request) {
  EvidenceReader reader(request.reading);
  for (const std::string& file : invocation.files) read_file(file, invocation.reading, reader);
  Evidence evidence = reader.finish();
  // Said before the analysis, since a row that was left out may be why it is refused.
  for (const std::string& note : evidence.notes) say("Note", note);

  const Interruption interruption;
  ProgressBar progress;
  return run(request, std::move(evidence), progress.control(invocation.threads));
}

void write_results(const Results& results, const std::string& format, std::ostream& out) {
  if (format == "text") write_text(results, out);
  if (format == "csv") write_csv(results, out);
  if (format == "json") write_json(results, out);
}

using Writer = std::function<void(const Results&, std::ostream&)>;

std::vector<std::pair<std::string, Writer>> requested_files(const Invocation& invocation) {
  std::vector<std::pair<std::string, Writer>> files{
      {invocation.output,
       [&](const Results& x, std::ostream& out) { write_results(x, invocation.format, out); }},
      {invocation.draws, [](const Results& x, std::ostream& out) { write_draws(*x.benefit, out); }},
      {invocation.priors,
       [](const Results& x, std::ostream& out) { write_priors(*x.benefit, out); }}};
  std::erase_if(files, [](const auto& file) { return file.first.empty(); });
  return files;
}

ExitStatus execute(const Invocation& invocation) {
  const Request request = make_request(invocation);
  std::vector<std::string> inputs = invocation.files;
  inputs.push_back(request.prior_file);
  OutputFiles files(inputs);
  const auto requested = requested_files(invocation);
  for (const auto& [path, writer] : requested) files.check(path);

  const Results results = analyse(invocation, request);
  const std::vector<std::string> notes = results.notes();
  for (std::size_t i = results.evidence.notes.size(); i < notes.size(); ++i) say("Note", notes[i]);
  const std::vector<std::string> failures = results.failures();
  if (failures.empty()) {
    const Interruption interruption;
    for (const auto& file : requested) {
      files.stage(file.first, [&](std::ostream& out) { file.second(results, out); });
    }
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
