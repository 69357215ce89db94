#pragma once

#include <gtest/gtest.h>

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "metabenefit/backtest.hpp"
#include "metabenefit/command.hpp"
#include "metabenefit/error.hpp"
#include "metabenefit/heterogeneity.hpp"
#include "metabenefit/tailor.hpp"
#include "metabenefit/validate.hpp"

namespace metabenefit::testing {

/// A file of the project, by its path from the root.
std::string project_text(const std::string& path);
Evidence example(const std::string& name);
Prior prior_from(std::string_view text);

using Record = std::map<std::string, std::string>;
std::vector<Record> parse_csv(std::string_view text);
std::vector<Record> fixture(const std::string& name);

Results run_command(const std::string& command, const Evidence& evidence,
                    std::vector<Argument> arguments = {}, unsigned threads = 1);
Results results_of(BenefitResult found);
std::string csv_of(const Results& results);
/// With its lines joined, so that wrapping does not matter.
std::string words_of(const Results& results);
std::string joined(const std::vector<std::string>& lines);

/// Keys that are left out match any row, but `given` and `study`, which must then be empty.
struct Key {
  std::string quantity;
  std::string scope = "summary";
  double threshold = kMissing;
  std::string given;
  std::string study;
  std::string test;
};
std::vector<Estimate> find_all(const Results& results, const Key& key);
/// Throws unless exactly one row matches.
Estimate find_one(const Results& results, const Key& key);

/// Compares results with a fixture's rows for one `case`. Where the fixture has an `mcse`, the
/// tolerance is in Monte Carlo errors of the difference.
void expect_fixture(const std::string& file, const std::string& name, const Results& results,
                    double tolerance);

/// The message of the InputError that the action throws.
std::string refusal(const std::function<void()>& action);
::testing::AssertionResult contains(const std::string& text, const std::string& part);

}  // namespace metabenefit::testing

#define EXPECT_CONTAINS(text, part) EXPECT_TRUE(::metabenefit::testing::contains(text, part))
