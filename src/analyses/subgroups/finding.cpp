#include "analyses/subgroups/finding.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "analyses/benefit/curve.hpp"
#include "analyses/benefit/formulas.hpp"
#include "analyses/common/phrases.hpp"
#include "output/table/rows.hpp"
#include "text/join.hpp"
#include "text/text.hpp"

namespace metabenefit::analyses::subgroups {
namespace {

constexpr output::document::Topic kSubgroupsTopic{"subgroups", "Do the subgroups differ?", 79};

constexpr std::string_view kBell =
    "Bell RM, McCaffrey DF. Bias reduction in standard errors for linear regression with "
    "multi-stage samples. Surv Methodol 2002;28:169-181.";

struct QuantityNames {
  const char* in_rows;
  const char* in_words;
};

QuantityNames names_of(SubgroupQuantity quantity) {
  constexpr std::array<QuantityNames, 4> kNames{{{"prevalence", "prevalence"},
                                                 {"sensitivity", "sensitivity"},
                                                 {"specificity", "specificity"},
                                                 {"net_benefit", "net benefit"}}};
  return kNames[static_cast<std::size_t>(quantity)];
}

bool is_benefit(const SubgroupTest& test) { return test.quantity == SubgroupQuantity::net_benefit; }

// Of a family with no focus, every test.
std::vector<const SubgroupTest*> in_focus(const Family& family) {
  std::vector<const SubgroupTest*> tests;
  for (const SubgroupTest& test : family.tests) {
    if (std::isnan(family.focus) || std::isnan(test.threshold) || test.threshold == family.focus)
      tests.push_back(&test);
  }
  return tests;
}

std::string subject_of(const SubgroupTest& test) {
  const bool varies = !std::isnan(test.threshold) && test.quantity != SubgroupQuantity::prevalence;
  return names_of(test.quantity).in_words + (varies ? fmt::format(" at {}", test.threshold) : "");
}

std::string basis_of(const SubgroupPair& pair) {
  if (pair.basis == SubgroupBasis::separate_settings)
    return fmt::format("{} and {}", pair.settings[0], pair.settings[1]);
  return fmt::format("{} with both", pair.settings[0]);
}

// With enough decimals to show the interval's width.
std::string shown(const SubgroupTest& test, const Estimate& x) {
  const int decimals =
      std::clamp(1 - static_cast<int>(std::floor(std::log10(x.upper - x.lower))), 3, 7);
  return is_benefit(test) ? text::with_interval(x, decimals)
                          : text::with_interval(benefit::rescaled(x, 100), decimals - 2);
}

void describe_pairs(const Family& family, Document& document) {
  for (std::size_t a = 0; a < family.groups.size(); ++a) {
    for (std::size_t b = a + 1; b < family.groups.size(); ++b) {
      const std::string title = family.groups[a] + " minus " + family.groups[b];
      Table table{title + ", with rates in percentage points:",
                  {"", "Difference (95% CI)", "p", "Settings"}};
      for (const SubgroupTest* test : in_focus(family)) {
        for (const SubgroupPair& pair : test->pairs) {
          if (pair.groups != std::array{a, b}) continue;
          std::string subject = subject_of(*test);
          subject[0] = static_cast<char>(subject[0] - 'a' + 'A');
          table.rows.push_back(
              {subject, shown(*test, pair.difference), text::p_value(pair.p), basis_of(pair)});
        }
      }
      if (table.rows.empty()) {
        document.emplace_back(
            Paragraph{title + ": too few settings for a test, or a fit did not converge."});
      } else {
        document.emplace_back(std::move(table));
      }
    }
  }
}

void describe_curve(const Family& family, Document& document) {
  std::vector<const SubgroupTest*> curve;
  std::vector<double> thresholds;
  for (const SubgroupTest& test : family.tests) {
    if (!is_benefit(test)) continue;
    curve.push_back(&test);
    thresholds.push_back(test.threshold);
  }
  if (curve.size() < 2 || std::isnan(family.focus)) return;
  const bool is_one_pair = family.groups.size() == 2;
  Table table{"Net benefit at other thresholds:", {"Threshold", "Difference (95% CI)", "p"}};
  for (const std::size_t i : benefit::landmark_places(thresholds, thresholds[0] < 0.01)) {
    table.rows.push_back({fmt::to_string(thresholds[i]),
                          shown(*curve[i], curve[i]->pairs[0].difference),
                          text::p_value(curve[i]->p)});
  }
  if (!is_one_pair) table.drop_column(1);
  document.emplace_back(std::move(table));
}

Paragraph conclusion_of(const Family& family) {
  constexpr double kLevel = 0.05;
  std::vector<std::string> differing;
  std::vector<std::string> others;
  bool is_one_setting = true;
  for (const SubgroupTest* test : in_focus(family)) {
    (test->p < kLevel ? differing : others)
        .push_back(fmt::format("{} (p {})", subject_of(*test), text::p_phrase(test->p)));
    for (const SubgroupPair& pair : test->pairs)
      is_one_setting &= pair.basis == SubgroupBasis::one_setting;
  }
  std::vector<std::string> sentences;
  if (!differing.empty()) {
    sentences.push_back(
        fmt::format("The subgroups{} differ by more than chance readily explains in {}; whatever "
                    "else sets them "
                    "apart may be the cause.",
                    common::of_test(family.test), text::listed(differing)));
  }
  if (!others.empty()) {
    sentences.push_back(fmt::format(
        "Chance could explain {} in {}, which does not show that they are alike.",
        differing.empty() ? "how the subgroups" + common::of_test(family.test) + " differ"
                          : "how they differ",
        text::listed(others)));
  }
  if (sentences.empty()) return {"There is no test at the threshold in focus."};
  if (is_one_setting)
    sentences.emplace_back("This is of one setting, and tells nothing of others.");
  sentences.emplace_back("No p allows for looking at several quantities or thresholds.");
  return {fmt::format("{}", fmt::join(sentences, " "))};
}

}  // namespace

void SubgroupFinding::add_rows(const output::table::RowWriter& rows) const {
  for (const Family& family : result()) {
    for (const SubgroupTest& test : family.tests) {
      const std::string quantity = names_of(test.quantity).in_rows;
      const output::table::RowWriter at = rows.at(test.threshold);
      at.of_test(family.test).given(quantity).add("subgroup_difference_p", test.p);
      for (const SubgroupPair& pair : test.pairs) {
        const std::string name =
            family.names[pair.groups[0]] + " vs " + family.names[pair.groups[1]];
        at.of_test(name).add(quantity + "_difference", pair.difference);
      }
    }
  }
}

void SubgroupFinding::describe(output::document::Outline& outline) const {
  const bool is_report = outline.results().product == Product::report;
  for (const Family& family : result()) {
    const Heading heading{"Differences between subgroups" + common::of_test(family.test)};
    if (is_report) {
      Document& answer = outline[output::document::kAnswer];
      answer.insert(answer.end(), {heading, conclusion_of(family)});
    }
    Document& document = outline[kSubgroupsTopic];
    document.emplace_back(heading);
    document.emplace_back(Paragraph{
        "These compare means over settings, each at its own prevalence, so they need not equal the "
        "gaps between the subgroups' summaries, which are of a typical setting."});
    describe_pairs(family, document);
    describe_curve(family, document);
    document.emplace_back(conclusion_of(family));
  }
}

void SubgroupFinding::describe_methods(output::document::Methods& methods) const {
  methods.add(fmt::format(
      "Subgroups were compared by random-effects means of the settings' observed values, or of "
      "the differences within settings where most had both subgroups, with robust variances and "
      "small-sample degrees of freedom {}. The overall p was the least of the pairs', with "
      "Bonferroni's correction.",
      methods.cite(kBell)));
}

}  // namespace metabenefit::analyses::subgroups
