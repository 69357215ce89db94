#pragma once

#include <string>
#include <utility>
#include <vector>

#include "metabenefit/document.hpp"
#include "metabenefit/heterogeneity.hpp"
#include "output/finding.hpp"

namespace metabenefit::analyses::covariates {

/// The bivariate model with covariates on both logits.
class AccuracyRegressionFinding final : public output::FindingOf<AccuracyRegressions> {
 public:
  AccuracyRegressionFinding(AccuracyRegressions found, bool has_twin)
      : FindingOf(std::move(found)), has_twin_(has_twin) {}

  void add_rows(const output::table::RowWriter& rows) const override;
  void describe(output::document::Outline& outline) const override;
  void describe_methods(output::document::Methods& methods) const override;
  [[nodiscard]] std::vector<std::string> failures() const override;

 private:
  bool has_twin_;
};

/// Net benefit at values of the covariates. It is the answer if the user gave those.
class BenefitRegressionFinding final : public output::FindingOf<BenefitRegression> {
 public:
  using FindingOf::FindingOf;

  void add_rows(const output::table::RowWriter& rows) const override;
  void describe(output::document::Outline& outline) const override;
  void describe_methods(output::document::Methods& methods) const override;
  void draw(output::figure::Gallery& gallery) const override;
  void record(output::table::Json& json) const override;
  [[nodiscard]] std::vector<std::string> notes() const override;
  [[nodiscard]] std::vector<output::SampledFit> sampled_fits() const override;
  [[nodiscard]] std::shared_ptr<const Finding> with_focus(double threshold) const override {
    BenefitRegression moved = result();
    moved.predictions.options.focus = threshold;
    return std::make_shared<BenefitRegressionFinding>(std::move(moved));
  }
  [[nodiscard]] std::shared_ptr<const Finding> with_setting(const LocalSetting& setting,
                                                            std::size_t settings) const override;
};

// Comparisons of tests have regressions too, and show them by these.
void add_effect_rows(const CovariateEffects& covariates, const output::table::RowWriter& rows);
void describe_effects(const CovariateEffects& covariates, Document& document);
void add_test_rows(const LikelihoodRatioTest& test, const output::table::RowWriter& rows);
/// Adds nothing if there is no test.
void describe_test(const LikelihoodRatioTest& test, std::string_view against, Document& document);

}  // namespace metabenefit::analyses::covariates
