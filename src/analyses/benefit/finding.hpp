#pragma once

#include <string>
#include <utility>
#include <vector>

#include "metabenefit/benefit.hpp"
#include "output/document/outline.hpp"
#include "output/finding.hpp"

namespace metabenefit {

inline constexpr Topic kBenefitTopic{"benefit", "Net benefit", 10};
inline constexpr Topic kWhereTopic{"where", "Where does it help?", 20};
inline constexpr Topic kPriorsTopic{"priors", "Does the prior matter?", 90, Shown::in_reports};

/// The decision curves of every test.
class BenefitFinding final : public FindingOf<BenefitResult> {
 public:
  /// It `answers` unless the question was about particular values of covariates.
  explicit BenefitFinding(BenefitResult found, bool answers = true)
      : FindingOf(std::move(found)), answers_(answers) {}

  void add_rows(const RowWriter& rows) const override;
  void describe(Outline& outline) const override;
  void describe_methods(Methods& methods) const override;
  void draw(Gallery& gallery) const override;
  void record(Json& json) const override;
  [[nodiscard]] std::vector<SampledFit> sampled_fits() const override;
  [[nodiscard]] std::string prior_file() const override;

 private:
  bool answers_;
};

/// The same under the other built-in prior, in words only. It follows a `BenefitFinding`.
class OtherPriorFinding final : public Finding {
 public:
  explicit OtherPriorFinding(BenefitResult other) : other_(std::move(other)) {}

  void describe(Outline& outline) const override;

 private:
  BenefitResult other_;
};

SampledFit sampled(const BenefitFit& fit);
std::vector<SampledFit> sampled_fits_of(const BenefitResult& result);

/// Adds each fit to the result JSON, with the prior that it really had.
void record_fits(const BenefitResult& result, Json& json);

}  // namespace metabenefit
