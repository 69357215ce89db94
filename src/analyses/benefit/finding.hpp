#pragma once

#include <span>
#include <string>
#include <utility>
#include <vector>

#include "metabenefit/benefit.hpp"
#include "model/model.hpp"
#include "output/document/outline.hpp"
#include "output/finding.hpp"

namespace metabenefit::analyses::benefit {

inline constexpr output::document::Topic kBenefitTopic{"benefit", "Net benefit", 10};
inline constexpr output::document::Topic kWhereTopic{"where", "Where does it help?", 20,
                                                     output::document::Shown::everywhere, true};
inline constexpr output::document::Topic kPriorsTopic{"priors", "Does the prior matter?", 90,
                                                      output::document::Shown::in_reports, true};

/// The result of `localise` without its draws, which would bring figures of priors and traces.
BenefitResult localised(BenefitResult result, const LocalSetting& setting, std::size_t settings);

/// The decision curves of every test.
class BenefitFinding final : public output::FindingOf<BenefitResult> {
 public:
  /// It `answers` unless the question was about particular values of covariates.
  explicit BenefitFinding(BenefitResult found, bool answers = true)
      : FindingOf(std::move(found)), answers_(answers) {}

  void add_rows(const output::table::RowWriter& rows) const override;
  void describe(output::document::Outline& outline) const override;
  void describe_methods(output::document::Methods& methods) const override;
  void draw(output::figure::Gallery& gallery) const override;
  void record(output::table::Json& json) const override;
  [[nodiscard]] std::vector<output::SampledFit> sampled_fits() const override;
  [[nodiscard]] std::string prior_file() const override;
  [[nodiscard]] std::shared_ptr<const Finding> with_focus(double threshold) const override {
    BenefitResult moved = result();
    moved.options.focus = threshold;
    return std::make_shared<BenefitFinding>(std::move(moved), answers_);
  }
  [[nodiscard]] std::shared_ptr<const Finding> with_setting(const LocalSetting& setting,
                                                            std::size_t settings) const override {
    return std::make_shared<BenefitFinding>(localised(result(), setting, settings), answers_);
  }

 private:
  bool answers_;
};

/// An earlier finding's result, and the same under the other built-in prior.
struct PriorPair {
  const BenefitResult* used;
  BenefitResult other;
};

/// Whether the prior matters.
class OtherPriorFinding final : public output::FindingOf<std::vector<PriorPair>> {
 public:
  using FindingOf::FindingOf;

  void add_rows(const output::table::RowWriter& rows) const override;
  void describe(output::document::Outline& outline) const override;
};

/// Null if there is none for this result.
const BenefitResult* under_other_prior(const BenefitResult& used, const Results& results);

/// The failure of a fit whose local estimate is not given.
std::string out_of_reach(const output::SampledFit& fit);
output::SampledFit sampled(const BenefitFit& fit);
std::vector<output::SampledFit> sampled_fits_of(const BenefitResult& result);

output::table::Json distribution_json(const Distribution& prior);
/// `names` are those of the model's parameters. Any flags say which means' priors are on
/// intercepts.
output::table::Json prior_json(const model::PopulationModel& model,
                               const std::vector<std::string>& names,
                               std::span<const bool> on_intercept = {});

/// Adds each fit to the result JSON, with the prior that it really had.
void record_fits(const BenefitResult& result, output::table::Json& json);

}  // namespace metabenefit::analyses::benefit
