#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "metabenefit/command.hpp"
#include "output/finding.hpp"

namespace metabenefit::analyses::common {

/// One command on one body of evidence, as its analyses share it.
class Run {
 public:
  Run(const Request& request, Results& results) : request_(&request), results_(&results) {}

  [[nodiscard]] const Request& request() const { return *request_; }
  [[nodiscard]] bool is_report() const { return request_->product == Product::report; }
  [[nodiscard]] const Evidence& evidence() const { return results_->evidence; }
  /// Whether every test has many cut-offs, which leaves the analyses of plain tables nothing.
  [[nodiscard]] bool has_only_cutoffs() const {
    return evidence().tables.empty() && !evidence().cutoff_tables.empty();
  }
  /// With the findings of the analyses before this one.
  [[nodiscard]] Results& results() const { return *results_; }

  template <class Kind, class... Parts>
  void add(Parts&&... parts) {
    results_->findings.push_back(std::make_shared<Kind>(std::forward<Parts>(parts)...));
  }
  /// Says why an analysis is left out, or passes on a doubt.
  void remark(std::string sentence) { results_->omissions.push_back(std::move(sentence)); }

  /// Gives the next analysis its stretch of the whole run's progress.
  void start(const RunControl& whole, Interval stretch);
  /// For a piece of work that takes this share of what remains of the stretch.
  RunControl control(double share_of_rest = 1);

  /// The tables for an analysis that treats each threshold as a test of its own. A report takes
  /// each test at its focus, and rivals at the same one.
  const Evidence& binary_tests();
  /// Each test at the one threshold that the words dwell on.
  [[nodiscard]] Evidence at_focus(const std::vector<std::string>& same_for = {}) const;

  std::vector<std::string> rivals;  ///< The tests to compare, if any. Set while screening.
  bool has_joint_model = false;     ///< Whether their net benefit is compared. Set while screening.
  /// Whether a later analysis gives the answer, in place of net benefit. Set while screening.
  bool is_answered_elsewhere = false;
  /// Whether one fit of all thresholds takes the place of a fit at each. Set while screening.
  bool has_joint_curve = false;
  std::map<std::string, double> focus;  ///< By test. Set by the fit of net benefit.

 private:
  [[nodiscard]] Evidence at_given_thresholds() const;

  const Request* request_;
  Results* results_;
  RunControl whole_;
  Interval rest_;
  std::optional<Evidence> binary_tests_;
};

/// Whether the evidence is of risk models, and so has counts by threshold.
bool has_thresholds(const Evidence& evidence);

}  // namespace metabenefit::analyses::common
