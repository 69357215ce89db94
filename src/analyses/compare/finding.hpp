#pragma once

#include <string>
#include <utility>
#include <vector>

#include "metabenefit/heterogeneity.hpp"
#include "output/document/outline.hpp"
#include "output/finding.hpp"

namespace metabenefit::analyses::compare {

inline constexpr output::document::Topic kCompareTopic{"compare", "Which is best?", 7};

/// Several tests' net benefits from one joint model.
class ComparisonFinding final : public output::FindingOf<Comparison> {
 public:
  /// `in_report`, it stands beside each test's own fit. It `answers` unless the question was about
  /// particular values of covariates.
  ComparisonFinding(Comparison found, bool in_report, bool answers)
      : FindingOf(std::move(found)), in_report_(in_report), answers_(answers) {}

  void add_rows(const output::table::RowWriter& rows) const override;
  void describe(output::document::Outline& outline) const override;
  void describe_methods(output::document::Methods& methods) const override;
  void draw(output::figure::Gallery& gallery) const override;
  void record(output::table::Json& json) const override;
  [[nodiscard]] std::vector<output::SampledFit> sampled_fits() const override;
  [[nodiscard]] std::shared_ptr<const Finding> with_focus(double threshold) const override {
    if (!result().head_to_head.empty()) return nullptr;
    Comparison moved = result();
    moved.options.focus = moved.each.options.focus = threshold;
    return std::make_shared<ComparisonFinding>(std::move(moved), in_report_, answers_);
  }

 private:
  bool in_report_;
  bool answers_;
};

/// The same at values of the covariates. It is the answer if the user gave those.
class ComparisonRegressionFinding final : public output::FindingOf<ComparisonRegression> {
 public:
  ComparisonRegressionFinding(ComparisonRegression found, bool in_report)
      : FindingOf(std::move(found)), in_report_(in_report) {}

  void add_rows(const output::table::RowWriter& rows) const override;
  void describe(output::document::Outline& outline) const override;
  void describe_methods(output::document::Methods& methods) const override;
  void draw(output::figure::Gallery& gallery) const override;
  void record(output::table::Json& json) const override;
  [[nodiscard]] std::vector<output::SampledFit> sampled_fits() const override;
  [[nodiscard]] std::shared_ptr<const Finding> with_focus(double threshold) const override {
    ComparisonRegression moved = result();
    for (Comparison& x : moved.predictions) x.options.focus = x.each.options.focus = threshold;
    return std::make_shared<ComparisonRegressionFinding>(std::move(moved), in_report_);
  }

 private:
  bool in_report_;
};

std::vector<output::SampledFit> sampled_fits_of(const Comparison& comparison);

}  // namespace metabenefit::analyses::compare
