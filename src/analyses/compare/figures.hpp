#pragma once

#include "metabenefit/compare.hpp"
#include "metabenefit/figure.hpp"

// A comparison's figures. Each curve that they are given has points.
namespace metabenefit::analyses::compare {

/// Which studies ran which tests.
Figure network_figure(const Comparison& comparison);
/// Every test's decision curve, for two or more thresholds.
Figure rival_curves(const Comparison& comparison, const ComparisonCurve& curve);
/// What takes its place at a single threshold.
Figure ranking_figure(const Comparison& comparison, const ComparisonCurve& curve);
/// For the comparison's first curve.
Figure joint_roc(const Comparison& comparison);
/// Needs `Comparison::best_choices`.
Figure choice_map(const Comparison& comparison);

}  // namespace metabenefit::analyses::compare
