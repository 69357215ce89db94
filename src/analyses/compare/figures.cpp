#include "analyses/compare/figures.hpp"

#include <algorithm>

#include "analyses/benefit/curve.hpp"
#include "analyses/common/phrases.hpp"
#include "analyses/compare/finding.hpp"
#include "analyses/compare/league.hpp"
#include "output/figure/gallery.hpp"

namespace metabenefit::analyses::compare {
namespace {

// Above that of any one test's figure.
constexpr int kAnswerProminence = 6;

Figure& draw_contest(const Comparison& comparison, const ComparisonCurve& curve,
                     const output::document::Topic& topic, output::figure::Gallery& gallery) {
  return gallery.add(
      curve.points.size() > 1 ? rival_curves(comparison, curve) : ranking_figure(comparison, curve),
      topic,
      "comparison-" + benefit::condition_of(curve) +
          (comparison.at.empty() ? "" : "-at-" + comparison.at),
      {});
}

// Risk models of the same patients make a network that shows nothing.
bool has_network_to_show(const Comparison& comparison) {
  return !comparison.settings.risk_threshold ||
         std::any_of(comparison.pairs.begin(), comparison.pairs.end(),
                     [&](const RivalPair& x) { return x.studies < comparison.studies; });
}

}  // namespace

void ComparisonFinding::draw(output::figure::Gallery& gallery) const {
  const Comparison& comparison = result();
  const std::vector<const ComparisonCurve*> asked = asked_curves(comparison);
  for (const ComparisonCurve& curve : comparison.curves) {
    if (curve.points.empty()) continue;
    if (answers_ && std::count(asked.begin(), asked.end(), &curve) > 0) {
      draw_contest(comparison, curve, output::document::kAnswer, gallery).prominence =
          kAnswerProminence;
    } else {
      draw_contest(comparison, curve, kCompareTopic, gallery);
    }
  }
  if (!comparison.best_choices.empty())
    gallery.add(choice_map(comparison), kCompareTopic, "best-choice", {});
  if (!comparison.curves.empty() && !comparison.curves[0].points.empty())
    gallery.add(joint_roc(comparison), kCompareTopic, "joint-roc", {});
  if (has_network_to_show(comparison))
    gallery.add(network_figure(comparison), kCompareTopic, "network", {});
}

void ComparisonRegressionFinding::draw(output::figure::Gallery& gallery) const {
  const bool answers = result().values_were_given;
  for (const Comparison& prediction : result().predictions) {
    for (const ComparisonCurve* curve : asked_curves(prediction)) {
      draw_contest(prediction, *curve, answers ? output::document::kAnswer : common::kHeterogeneity,
                   gallery)
          .prominence = answers ? kAnswerProminence : 0;
    }
  }
}

}  // namespace metabenefit::analyses::compare
