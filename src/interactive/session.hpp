#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "interactive/follower.hpp"
#include "interactive/form.hpp"

namespace metabenefit::interactive {

/// Answers one question after another about the same files. All that it gives follows from the
/// question alone; what it keeps only saves time. It stays usable after an InputError.
class Session {
 public:
  explicit Session(HeldFiles held, RunControl control = {})
      : held_(std::move(held)), control_(std::move(control)) {}
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;

  /// Valid until the next call of any method.
  const Inspection& inspection(const Question& question);
  AnswerView answer(const Question& question);
  /// A part of the whole report, from `view_offers`.
  ReportView view(const Question& question, std::string_view name);
  /// One of `download_offers`.
  Download download(const Question& question, std::string_view name);

 private:
  Results net_benefit(Plan& plan);
  [[nodiscard]] Results run_all(const Request& request) const;
  const Results& report(const Question& question);
  Results counts(const Question& question, bool as_risk_groups);

  HeldFiles held_;
  RunControl control_;
  Kept<Inspection> inspection_;
  Follower along_curve_{held_, control_};
  Follower at_own_threshold_{held_, control_};
  Kept<Results> report_;
};

}  // namespace metabenefit::interactive
