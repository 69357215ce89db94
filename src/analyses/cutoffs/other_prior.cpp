#include "analyses/cutoffs/other_prior.hpp"

#include <algorithm>

#include "analyses/benefit/finding.hpp"
#include "analyses/benefit/options.hpp"
#include "analyses/benefit/words.hpp"

namespace metabenefit::analyses::cutoffs {
namespace {

/// The featured results under the other built-in prior, in words only. It follows a
/// `CutoffFinding`, and has one for each of its fits that has any.
class OtherPriorFinding final : public output::Finding {
 public:
  explicit OtherPriorFinding(std::vector<BenefitResult> others) : others_(std::move(others)) {}

  void describe(output::document::Outline& outline) const override;

 private:
  std::vector<BenefitResult> others_;
};

void OtherPriorFinding::describe(output::document::Outline& outline) const {
  auto other = others_.begin();
  for (const CutoffFit& fit : outline.results().find<CutoffResult>()->fits) {
    if (!fit.featured.fits.empty())
      benefit::describe_other_prior(fit.featured, *other++, outline[benefit::kPriorsTopic]);
  }
}

}  // namespace

// At the same cut-offs, and only as precisely as the words need.
void add_other_prior(const CutoffResult& used, common::Run& run) {
  constexpr double kEnoughForWords = 1500;
  std::vector<BenefitResult> others;
  for (const CutoffFit& fit : used.fits) {
    if (fit.featured.fits.empty()) continue;
    CutoffOptions other = used.options;
    other.benefit = benefit::bare(other.benefit);
    other.benefit.ess = other.benefit.ess.value_or(kEnoughForWords);
    other.benefit.prior = {.wishart = !other.benefit.prior.wishart};
    if (other.benefit.local.has_positives()) other.audit = used.options.audit_cutoff();
    other.question = fit.is_joint_curve ? CutoffQuestion::best : CutoffQuestion::named;
    other.at.clear();
    Evidence own;
    if (fit.is_joint_curve) {
      std::copy_if(run.evidence().tables.begin(), run.evidence().tables.end(),
                   std::back_inserter(own.tables),
                   [&](const StudyTable& table) { return table.test == fit.table.test; });
    } else {
      own.cutoff_tables = {fit.table};
      for (const BenefitFit& at : fit.featured.fits) other.at.push_back(*at.cutoff);
    }
    other.benefit.harms = {{"", used.options.benefit.harm_of(fit.table.test)}};
    const RunControl control =
        run.control(1 / static_cast<double>(used.fits.size() - others.size()));
    others.push_back(
        std::move((fit.is_joint_curve ? joint_curve : metabenefit::cutoffs)(own, other, control)
                      .fits[0]
                      .featured));
  }
  run.add<OtherPriorFinding>(std::move(others));
}

}  // namespace metabenefit::analyses::cutoffs
