#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "metabenefit/benefit.hpp"
#include "metabenefit/tailor.hpp"
#include "output/document/outline.hpp"
#include "output/finding.hpp"

namespace metabenefit::analyses::tailor {

inline constexpr output::document::Topic kTailorTopic{"tailor", "Tailored to your setting", 30};

/// Each test's studies against the applicable region, and what the compatible ones say.
class TailorFinding final : public output::FindingOf<TailorResult> {
 public:
  /// `in_report`, the conventional fits are the accuracy analysis's to show.
  TailorFinding(TailorResult found, bool in_report)
      : FindingOf(std::move(found)), in_report_(in_report) {}

  void add_rows(const output::table::RowWriter& rows) const override;
  void describe(output::document::Outline& outline) const override;
  void describe_methods(output::document::Methods& methods) const override;
  void draw(output::figure::Gallery& gallery) const override;
  void record(output::table::Json& json) const override;
  [[nodiscard]] std::vector<std::string> failures() const override;

 private:
  /// The fits that are this finding's to show, each with what the results table has as its `given`.
  [[nodiscard]] std::vector<std::pair<const PooledAccuracy*, std::string_view>> own_fits() const;
  void record_selection(output::table::Json& json) const;

  bool in_report_;
};

/// A fit of net benefit that was made for the rates in the user's setting alone.
struct LocalEstimate : BenefitResult {};

/// The rates in the user's setting, beside the tailored ones.
class LocalFinding final : public output::FindingOf<LocalEstimate> {
 public:
  using FindingOf::FindingOf;

  void add_rows(const output::table::RowWriter& rows) const override;
  void describe_methods(output::document::Methods& methods) const override;
  void record(output::table::Json& json) const override;
};

/// The fit whose last outlook is the local estimate for the same test and studies, if any finding
/// has one.
const BenefitFit* local_for(const Results& results, const StudyTable& table);

}  // namespace metabenefit::analyses::tailor
