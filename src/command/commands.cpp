#include "metabenefit/command.hpp"

namespace metabenefit {
namespace {

using Options = std::vector<OptionSpec>;

Options joined(std::initializer_list<Options> groups) {
  Options all;
  for (const Options& group : groups) all.insert(all.end(), group.begin(), group.end());
  return all;
}

std::vector<CommandSpec> make_commands() {
  const Options reading{
      {"centre", "COLUMN", "Patient rows: the column of the centre"},
      {"outcome", "COLUMN", "Patient rows: the column of the outcome"},
      {"risk", "COLUMN", "Patient rows: a column of predicted risks or binary results; may repeat",
       true},
      {"event", "VALUE", "Patient rows: the outcome that is the event, if not 1, yes or true"},
      {"risk-unit", "UNIT", "Patient rows: percent or probability, for risks with no % sign"},
      {"centre-name", "NAME", "Patient rows: the centre of a file that has no column for it"},
      {"where", "COLUMN=VALUE", "Keep only rows with this value; may repeat", true},
      {"column", "ROLE=NAME", "Say which column has a role, as in tp=hits; may repeat", true},
      {"decimal", "MARK", "point or comma: the decimal mark, if 1.234 or 1,234 is ambiguous"}};
  const Options sampling{
      {"thresholds", "LIST",
       "Risk thresholds, as 0.2,0.5 or 0.05:0.5:0.01 (default: the whole curve)"},
      {"focus", "T",
       "The threshold that figures and words dwell on (default: near the prevalence)"},
      {"prior", "PRIOR", "weak (the default), wishart, or a prior file"},
      {"ess", "N", "Sample until every parameter has this effective sample size"},
      {"seed", "N", "Seed of the random numbers (default 1)"}};
  const Options pooling{
      {"thresholds", "LIST", "For a risk model: the risks from which a patient counts as positive"},
      {"quadrature", "N", "Gauss-Hermite points (default 1, the Laplace approximation)"}};
  const Options tailoring{
      {"interval", "METHOD", "For rates given as counts: wilson (the default) or clopper-pearson"},
      {"level", "LEVEL", "Of those intervals (default 99%)"},
      {"bonferroni", "", "Make the two intervals hold together at that level"},
      {"exclusion", "P", "Exclude a study whose compatibility is below this (default 0.025)"}};
  const Options setting{
      {"positive-rate", "RATE", "The share of your tests that are positive: 7/83, 0.03:0.2 or 8%"},
      {"prevalence", "RATE",
       "The prevalence in your setting: 5/45, 1%:10%, or known values as 0.15,0.35"}};
  return {
      {"benefit", "Is the test or model useful: on average, and in a new setting?",
       joined(
           {{{"prevalence", "LIST", "Known prevalences, as 0.15 or 15%,35%"}}, sampling, reading})},
      {"accuracy", "How accurate is the test over all studies?",
       joined({{{"prevalence", "LIST",
                 "Give predictive values at these prevalences, as 0.15, 15% or 28/124"}},
               pooling,
               reading})},
      {"tailor", "Which studies could apply to my setting, and what do they say?",
       joined({{{"positive-rate", "RATE",
                 "The share of your tests that are positive: 7/83 or 0.03:0.2"},
                {"prevalence", "RATE", "The prevalence in your setting: 5/45 or 1%:10%"}},
               tailoring,
               pooling,
               reading})},
      {"report", "Everything that the file and options allow, as one page",
       joined({setting, sampling, tailoring, {pooling.back()}, reading})},
      {"counts", "Turn patient rows into counts per centre, which can be shared",
       joined({{{"thresholds", "LIST", "Risk thresholds (default 0.01:0.50:0.01)"}}, reading})},
  };
}

}  // namespace

const std::vector<CommandSpec>& commands() {
  static const std::vector<CommandSpec> kCommands = make_commands();
  return kCommands;
}

}  // namespace metabenefit
