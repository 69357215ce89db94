#pragma once

#include <span>
#include <string>
#include <vector>

#include "metabenefit/evidence.hpp"

// Which studies ran which tests. Studies are matched by label.
namespace metabenefit::data {

/// How the studies join some tests, which are known by their places.
struct Links {
  /// [test][test]: the studies that ran both. The diagonal has each test's own.
  std::vector<std::vector<std::size_t>> together;
  /// For each test, the first one that a chain of studies joins it to, or itself.
  std::vector<std::size_t> group;
  std::size_t studies = 0;
  std::size_t with_several = 0;  ///< That ran two or more of the tests.
};

Links link_tests(const Evidence& evidence, std::span<const std::string> tests);

/// Names the tests that no chain of studies joins to the others, or is empty.
std::string unlinked_note(const Links& links, std::span<const std::string> tests);

/// Takes out of these tests' tables the studies that ran just one of them, with a note. A test with
/// no study left goes from the list and the evidence. Throws InputError if no study is left.
void keep_head_to_head(std::vector<std::string>& tests, Evidence& evidence);

}  // namespace metabenefit::data
