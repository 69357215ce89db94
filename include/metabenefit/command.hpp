#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "metabenefit/files.hpp"
#include "metabenefit/input.hpp"
#include "metabenefit/results.hpp"
#include "metabenefit/run.hpp"

// The commands with their options as text: the one entry that every front translates to.
namespace metabenefit {

/// What sort of value an option takes, for a front that converts its own values to text.
enum class OptionKind {
  text,
  flag,    ///< "true" or "false"; the program takes its name alone for "true".
  choice,  ///< One of `choices`.
  number,
  list,        ///< Values with commas between them.
  assignment,  ///< Usually NAME=VALUE, where any `choices` are the values.
  of_test,     ///< A value or a list, which may follow the name of its test: TEST=VALUES.
  table,       ///< One of `choices`, or else the name of a file.
};

/// All that a front needs to offer an option and to check its value.
struct OptionSpec {
  std::string_view name;
  std::string_view placeholder;  ///< Empty for a flag.
  std::string_view help;
  bool repeats = false;
  std::string_view label;  ///< Of its control in a form.
  OptionKind kind = OptionKind::text;
  std::span<const std::string_view> choices;  ///< The default first, if there is one.
  /// Throws InputError with the cause if the value cannot be this option's.
  void (*check)(const OptionSpec& option, std::string_view value) = nullptr;
};

/// A command, with every option that applies to it.
struct CommandSpec {
  std::string_view name;
  std::string_view question;
  std::vector<OptionSpec> options;
  Product product = Product::estimates;
  bool has_posterior = false;              ///< Its draws can be saved, or made into a prior file.
  std::vector<std::string_view> examples;  ///< What follows the command's name in the program.
};

const std::vector<CommandSpec>& commands();
/// Throws InputError if there is none.
const CommandSpec& command_named(std::string_view name);
/// As the first command that takes it has it; null if none does.
const OptionSpec* option_named(std::string_view name);

/// Throws InputError for an argument that is none of the options, is repeated, or breaks its rule.
void check_arguments(std::string_view command, std::span<const OptionSpec> options,
                     const std::vector<Argument>& arguments);

/// What the front will take from the results. None of it changes an estimate's meaning, and what is
/// not wanted is not computed or kept.
struct Wanted {
  bool studies = true;  ///< Results for each study.
  bool draws = false;
  bool draws_at_covariates = false;  ///< Those of each prediction, for later local estimates.
  bool prior_file = false;
  bool costly_figures = false;  ///< Those that need results beyond what the options ask for.
  std::optional<std::size_t> new_settings;  ///< To simulate; fewer are quicker and rougher.
};

/// A command with its options checked. Each analysis takes its own from here.
struct Request {
  /// Throws InputError for an option that is malformed or does not apply to the command.
  Request(std::string name, std::vector<Argument> given);

  [[nodiscard]] bool has(std::string_view option) const;
  /// Makes the run keep what the figures need.
  void prepare_figures();
  /// Takes the prior that `prior_file` holds. From here on it goes by the source's name.
  void use_prior(Prior read, Source& source);

  std::string command;
  Product product = Product::estimates;
  std::vector<Argument> arguments;
  files::FileOptions file;
  ReadOptions reading;
  Wanted wanted;
  Prior prior;
  /// Set when the option `prior` names no built-in prior. The front reads it for `use_prior`.
  std::string prior_file;
};

Results run(const Request& request, Evidence evidence, const RunControl& control = {});

}  // namespace metabenefit
