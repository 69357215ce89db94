#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "metabenefit/input.hpp"
#include "metabenefit/results.hpp"

// The commands with their options as text: the one entry that every front translates to.
namespace metabenefit {

struct OptionSpec {
  std::string_view name;
  std::string_view placeholder;  ///< Empty for a switch, which takes no value.
  std::string_view help;
  bool repeats = false;
};

struct CommandSpec {
  std::string_view name;
  std::string_view question;
  std::vector<OptionSpec> options;
};

const std::vector<CommandSpec>& commands();

/// A command with its options parsed and checked.
struct Request {
  /// Throws InputError for an option that is malformed or does not apply to the command.
  Request(std::string name, std::vector<Argument> given);

  /// Makes the run keep what the figures need.
  void prepare_figures();
  /// Takes the prior that `prior_file` holds. From here on it goes by the source's name.
  void use_prior(Prior prior, Source& source);

  std::string command;
  std::vector<Argument> arguments;
  ReadOptions reading;
  BenefitOptions benefit;
  AccuracyOptions accuracy;
  TailorOptions tailor;
  std::vector<Rate> prevalences;  ///< As given; each analysis above has them in its own way.
  ValidateOptions validation;
  std::optional<TestPair> compare;
  std::vector<Assignment> at;  ///< Covariate values to predict for.
  bool influence = false;
  bool backtest = false;
  /// Set when `prior` names no built-in prior. The front reads that table for `use_prior`.
  std::string prior_file;
};

Results run(const Request& request, Evidence evidence, const RunControl& control = {});

}  // namespace metabenefit
