#pragma once

#include <optional>
#include <vector>

#include "analyses/reference/finding.hpp"
#include "interactive/kept.hpp"
#include "interactive/plan.hpp"
#include "metabenefit/compare.hpp"
#include "metabenefit/tailor.hpp"

namespace metabenefit::interactive {

/// Gives the net benefit of one plan after another, and repeats only the work that a change calls
/// for: reading, fitting, or the local estimate. The best cut-off is sought afresh each time, in
/// the kept draws, and so is the best test. It stays usable after an InputError.
class Follower {
 public:
  /// Both must outlive it, and the files must not change.
  Follower(const HeldFiles& held, const RunControl& control) : held_(&held), control_(&control) {}

  /// Takes the sampling out of a plan that is left with a single setting.
  Results net_benefit(Plan& plan);

 private:
  /// What the user's own numbers add to the fit.
  struct Located {
    std::optional<BenefitResult> benefit;  ///< Of the tests that have fits of their own.
    std::optional<analyses::reference::Comparators> beside;
    std::optional<TailorResult> tailored;
    std::vector<std::string> remarks;
  };

  void refresh_evidence(const Plan& plan);
  Results from_parts(const Plan& plan, const Request& whole);
  Results from_whole_run(const Plan& plan, const Request& whole);
  /// Nothing if the user's numbers take a run of their own.
  std::optional<Results> from_unlocated_run(Plan plan, const Request& whole);
  /// Each adds its findings to results that hold the evidence.
  void add_comparison(const Plan& plan, const Request& whole, const Rivals& rivals, Results& shown);
  void add_each_test(const Plan& plan, const Request& whole, Results& shown);
  [[nodiscard]] std::vector<Argument> arguments_of_fit(const Plan& plan) const;
  [[nodiscard]] Results fit(const std::vector<Argument>& arguments, const Evidence& evidence) const;
  [[nodiscard]] Located locate(const Request& whole) const;

  const HeldFiles* held_;
  const RunControl* control_;
  Kept<Evidence> evidence_;
  Kept<Results> fitted_;
  Kept<Located> located_;
  Kept<Comparison> compared_;
  Kept<Comparison> reconsidered_;  ///< With the harms and the user's own numbers.
  Kept<Results> whole_run_;
  Kept<Results> unlocated_;  ///< The same without the user's numbers, and with its draws.
};

}  // namespace metabenefit::interactive
