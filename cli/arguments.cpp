#include "arguments.hpp"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <filesystem>
#include <map>
#include <thread>

#include "metabenefit/command.hpp"
#include "metabenefit/error.hpp"

namespace metabenefit::cli {
namespace {

std::string example_line(const CommandSpec& command, std::string_view example) {
  return "\n  metabenefit " + std::string(command.name) + " " + std::string(example);
}

constexpr std::string_view kExitStatus =
    "\n\nExit status: 0 done; 2 bad input or usage; 3 no trustworthy fit.";

void settle_format(Invocation& invocation) {
  const std::string ending =
      CLI::detail::to_lower(std::filesystem::path(invocation.output).extension().string());
  const std::map<std::string, std::string> formats{{".txt", "text"},  {".csv", "csv"},
                                                   {".json", "json"}, {".html", "html"},
                                                   {".htm", "html"},  {".xlsx", "xlsx"}};
  const auto named = formats.find(ending);
  if (named != formats.end()) {
    if (!invocation.format.empty() && invocation.format != named->second) {
      throw InputError("-o: " + invocation.output + " is no name for --format " +
                       invocation.format);
    }
    invocation.format = named->second;
  } else if (invocation.format.empty()) {
    if (!ending.empty())
      throw InputError("-o: " + invocation.output +
                       " does not end in .html, .xlsx, .csv, .json or .txt");
    if (invocation.command == "report" && invocation.output.empty())
      throw InputError("report needs a file to write, as in -o report.html");
    invocation.format = invocation.command == "report" ? "html" : "text";
  }
  if (invocation.format == "html" && invocation.command == "counts")
    throw InputError("counts writes CSV, JSON or .xlsx, not a page");
  // Its text shows a few patient rows, which belong in no file.
  if (invocation.command == "check" && invocation.format != "csv" && invocation.format != "json" &&
      (invocation.format != "text" || !invocation.output.empty()))
    throw InputError("check prints text, or writes CSV or JSON");
}

void add_core_option(CLI::App& app, const OptionSpec& spec, bool applies, Invocation& invocation) {
  const std::string name(spec.name);
  if (app.get_option_no_throw("--" + name) != nullptr) return;
  CLI::Option* option = nullptr;
  if (spec.placeholder.empty()) {
    option = app.add_flag_callback("--" + name, [&invocation, name] {
      invocation.arguments.push_back({name, "true"});
    });
  } else {
    option = app.add_option_function<std::vector<std::string>>(
        "--" + name, [&invocation, name](const std::vector<std::string>& values) {
          for (const std::string& value : values) invocation.arguments.push_back({name, value});
        });
    option->allow_extra_args(false)->option_text(std::string(spec.placeholder));
  }
  option->description(std::string(spec.help))->group(applies ? "Options" : "");
}

void add_command(CLI::App& app, const CommandSpec& spec, Invocation& invocation) {
  const std::string name(spec.name);
  CLI::App& command = *app.add_subcommand(name, std::string(spec.question));
  std::string examples = "Examples:";
  for (const std::string_view example : spec.examples) examples += example_line(spec, example);
  command.footer(examples + std::string(kExitStatus));
  command.callback([&invocation, name] { invocation.command = name; });
  command.add_option("FILE", invocation.inputs, "The data; - reads standard input")
      ->required()
      ->option_text("...");
  for (const OptionSpec& option : spec.options) add_core_option(command, option, true, invocation);
  // The other commands' options are taken too, so that the core can say that they do not apply.
  for (const CommandSpec& other : commands()) {
    for (const OptionSpec& option : other.options)
      add_core_option(command, option, false, invocation);
  }

  command.add_option("--format", invocation.format, "text (the default), csv, json or html")
      ->check(CLI::IsMember({"text", "csv", "json", "html"}))
      ->option_text("FORMAT");
  command
      .add_option("-o,--output", invocation.output,
                  "Write to a file: .html, .xlsx, .csv, .json or .txt")
      ->option_text("FILE");
  CLI::Option* folder =
      command.add_option("--figures", invocation.figures, "Save each figure in this folder")
          ->option_text("DIR");
  command
      .add_option("--figure-format", invocation.figure_formats, "Any of svg,pdf,png (default: all)")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->check(CLI::IsMember({"svg", "pdf", "png"}))
      ->needs(folder)
      ->option_text("LIST");
  if (name == "benefit" || name == "report") {
    command.add_option("--draws", invocation.draws, "Save the posterior draws as CSV")
        ->option_text("FILE");
    command
        .add_option("--save-priors", invocation.priors,
                    "Save the posterior as a prior file for a later study")
        ->option_text("FILE");
  }
  command
      .add_option("--threads", invocation.threads,
                  "Default: every core. Results do not depend on it")
      ->check(CLI::Range(1U, 1024U))
      ->option_text("N");
}

}  // namespace

std::optional<Invocation> parse_arguments(int argc, const char* const* argv) {
  Invocation invocation;
  invocation.threads = std::max(std::thread::hardware_concurrency(), 1U);
  CLI::App app("Will this diagnostic test or risk model help patients in my setting?",
               "metabenefit");
  app.set_version_flag("--version", "metabenefit " + version() + " (" + vector_target() + ")");
  app.require_subcommand(0, 1);
  std::string examples = "Examples:";
  for (const CommandSpec& spec : commands()) {
    add_command(app, spec, invocation);
    examples += example_line(spec, spec.examples.at(0));
  }
  app.footer(examples + "\n  metabenefit benefit --help" + std::string(kExitStatus));
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    app.exit(request);
    return std::nullopt;
  } catch (const CLI::ParseError& error) {
    throw InputError(std::string(error.what()) + "; see metabenefit --help");
  }
  if (invocation.command.empty()) {
    throw InputError(
        "give a command, as in: metabenefit benefit studies.csv; see metabenefit --help");
  }
  settle_format(invocation);
  return invocation;
}

}  // namespace metabenefit::cli
