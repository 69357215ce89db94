#include "metabenefit/cutoffs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "numeric/special.hpp"
#include "support/support.hpp"

namespace metabenefit::testing {
namespace {

// The known truth: a score that is logistic with scale 2, around 0 without the condition and around
// 5 with it, at a prevalence of 20%.
constexpr double kScoreScale = 2;
constexpr double kScoreShift = 5;

double share_above(double cutoff, bool diseased) {
  return numeric::expit(((diseased ? kScoreShift : 0) - cutoff) / kScoreScale);
}

using ShareAbove = std::function<double(double cutoff, bool diseased)>;

// Studies whose counts are just those expected. Every third has one cut-off, and the rest have
// many.
std::string expected_counts(
    double patients, const ShareAbove& above = share_above,
    const std::function<double(double)>& shown = [](double x) { return x; }) {
  std::string text = "study,cutoff,tp,fp,fn,tn\n";
  for (int study = 0; study < 12; ++study) {
    for (int step = 0; step <= 12; ++step) {
      if (study % 3 == 0 ? step != 6 : (step + study) % 2 == 0) continue;
      const double cutoff = step - 3.5;
      const double tp = std::round(0.2 * patients * above(cutoff, true));
      const double fp = std::round(0.8 * patients * above(cutoff, false));
      text += fmt::format("S{},{},{},{},{},{}\n", study, shown(cutoff), tp, fp, 0.2 * patients - tp,
                          0.8 * patients - fp);
    }
  }
  return text;
}

CutoffOptions quick(std::vector<double> at, std::vector<double> thresholds = {0.2}) {
  return {.benefit = {.thresholds = std::move(thresholds), .ess = 200, .settings = 4000},
          .at = std::move(at)};
}

CutoffFit fit_of(const Evidence& evidence, const CutoffOptions& options, unsigned threads = 1) {
  CutoffFit fit = cutoffs(evidence, options, {threads}).fits.at(0);
  EXPECT_TRUE(fit.diagnostics.converged) << fit.diagnostics.problem;
  return fit;
}

TEST(Cutoffs, RecoverALogisticScoreInClosedForm) {
  const std::vector<double> thresholds{0.1, 0.2, 0.4};
  const CutoffFit fit = fit_of(read_evidence(expected_counts(20'000)), quick({-1, 4}, thresholds));
  for (const CutoffAccuracy& at : fit.accuracy) {
    EXPECT_NEAR(at.sensitivity.value, share_above(at.cutoff, true), 0.003);
    EXPECT_NEAR(at.specificity.value, 1 - share_above(at.cutoff, false), 0.003);
    EXPECT_NEAR(at.odds_ratio.value, std::exp(kScoreShift / kScoreScale), 0.3);
  }
  const double odds = std::exp(kScoreShift / kScoreScale);
  EXPECT_NEAR(fit.area.value, odds * (odds - 1 - std::log(odds)) / std::pow(odds - 1, 2), 0.002);
  EXPECT_NEAR(fit.youden.value, kScoreShift / 2, 0.101);
  EXPECT_EQ(fit.customary, 2.5);
  for (const BestCutoff& best : fit.outlooks.at(0).new_setting.best) {
    // At the best cut-off, the ratio of the two densities is that of the threshold's odds to the
    // prevalence's.
    const double root = std::sqrt(best.threshold / (1 - best.threshold) * 4 * odds);
    const double truth = kScoreScale * std::log((root - 1) * odds / (odds - root));
    const auto benefit_at = [&](double cutoff) {
      return 0.2 * share_above(cutoff, true) -
             0.8 * share_above(cutoff, false) * best.threshold / (1 - best.threshold);
    };
    EXPECT_NEAR(best.cutoff.value, truth, 0.11) << best.threshold;
    EXPECT_NEAR(best.net_benefit.value, benefit_at(truth), 0.002);
    EXPECT_NEAR(best.customary_loss, benefit_at(truth) - benefit_at(2.5), 0.001);
    for (const double end : {best.nearly_as_good.lower, best.nearly_as_good.upper}) {
      const double allowed = std::min(0.001, 0.02 * benefit_at(truth));
      EXPECT_LT(benefit_at(truth) - benefit_at(end), 1.3 * allowed);
      EXPECT_GT(benefit_at(truth) - benefit_at(end + (end > truth ? 0.2 : -0.2)), allowed);
    }
    EXPECT_LT(best.cutoff.lower, truth);
    EXPECT_GT(best.cutoff.upper, truth);
  }
  EXPECT_TRUE(std::none_of(fit.fitted_totals.begin(), fit.fitted_totals.end(),
                           std::mem_fn(&FittedRow::fails)));
}

TEST(Cutoffs, LowScoresMirrorHighOnesAndThreadsChangeNoDigit) {
  const CutoffFit high = fit_of(read_evidence(expected_counts(300)), quick({2}));
  const CutoffFit low =
      fit_of(read_evidence(expected_counts(300, share_above, std::negate())), quick({-2}), 2);
  EXPECT_TRUE(low.table.low_is_positive);
  const auto near = [](const Estimate& a, const Estimate& b) {
    return std::abs(a.value - b.value) < 4 * std::hypot(a.mcse, b.mcse);
  };
  EXPECT_TRUE(near(low.accuracy[0].sensitivity, high.accuracy[0].sensitivity));
  EXPECT_TRUE(near(low.accuracy[0].specificity, high.accuracy[0].specificity));
  const BestCutoff& from_low = low.outlooks[0].new_setting.best[0];
  const BestCutoff& from_high = high.outlooks[0].new_setting.best[0];
  EXPECT_NEAR(from_low.cutoff.value, -from_high.cutoff.value, 0.11);
  EXPECT_NEAR(from_low.cutoff.lower, -from_high.cutoff.upper, 0.31);
  EXPECT_NEAR(from_low.nearly_as_good.upper, -from_high.nearly_as_good.lower, 0.11);

  Evidence reversed = read_evidence(expected_counts(300));
  std::reverse(reversed.cutoff_tables[0].studies.begin(), reversed.cutoff_tables[0].studies.end());
  const CutoffFit again = fit_of(reversed, quick({2}), 2);
  EXPECT_EQ(again.accuracy[0].sensitivity.value, high.accuracy[0].sensitivity.value);
  EXPECT_EQ(again.fitted.front()[0].groups[0].fitted, high.fitted.back()[0].groups[0].fitted);
}

TEST(Cutoffs, NoCutoffOfTheGridBeatsTheBestInAnyKindOfSetting) {
  CutoffOptions options = quick({}, {0.05, 0.3});
  options.benefit.prevalences = {0.4};
  options.benefit.local = {Rate::counted(60, 200), Rate::exactly(0.4)};
  options.audit = 25;
  const CutoffFit fit = fit_of(example("simulated-cutoffs"), options);
  ASSERT_EQ(fit.outlooks.size(), 3U);
  ASSERT_GT(fit.grid.size(), 5U);
  for (std::size_t o = 0; o < fit.outlooks.size(); ++o) {
    for (std::size_t t = 0; t < 2; ++t) {
      const BestCutoff& best = fit.outlooks[o].new_setting.best[t];
      for (const BenefitFit& at : fit.grid) {
        const double loss = best.net_benefit.value - at.outlooks[o].new_setting.curve[t].test.value;
        EXPECT_GT(loss, -1e-12);
        if (at.cutoff == fit.customary) {
          EXPECT_NEAR(loss, best.customary_loss, 1e-12);
        }
      }
    }
  }
  // A commoner condition calls for a more lenient cut-off.
  EXPECT_LT(fit.outlooks[1].new_setting.best[1].cutoff.value,
            fit.outlooks[0].new_setting.best[1].cutoff.value);
}

TEST(Cutoffs, AHugeAuditFixesThePositiveRateAtItsOwnCutoffAlone) {
  CutoffOptions options = quick({20, 40});
  options.benefit.local.positive_rate = Rate::counted(150'000, 1'000'000);
  options.audit = 40;
  const std::vector<BenefitFit> fits = fit_of(example("simulated-cutoffs"), options).featured.fits;
  const Estimate& elsewhere = fits.at(0).outlooks.back().new_setting.positive_rate;
  const Estimate& audited = fits.at(1).outlooks.back().new_setting.positive_rate;
  EXPECT_NEAR(audited.value, 0.15, 1e-4);
  EXPECT_NEAR(audited.upper - audited.lower, 2 * 1.96 * std::sqrt(0.15 * 0.85 / 1e6), 2e-4);
  EXPECT_GT(elsewhere.lower, 0.16);
  EXPECT_GT(elsewhere.upper - elsewhere.lower, 0.05);
}

TEST(Cutoffs, ReconsideringEqualsANewFitOfTheSameDraws) {
  const Evidence evidence = read_evidence(expected_counts(300));
  CutoffOptions options = quick({});
  options.benefit.keep_draws = true;
  CutoffResult result = cutoffs(evidence, options);
  options.at = {3};
  options.benefit.thresholds = {0.3};
  options.benefit.local.positive_rate = Rate::counted(30, 100);
  reconsider(result, options);
  const CutoffFit fresh = fit_of(evidence, options);
  EXPECT_TRUE(result.fits[0].grid.empty());
  EXPECT_EQ(result.fits[0].outlooks.back().new_setting.best[0].net_benefit.value,
            fresh.outlooks.back().new_setting.best[0].net_benefit.value);
  EXPECT_EQ(result.fits[0].featured.fits[0].outlooks.back().summary.ppv.value,
            fresh.featured.fits[0].outlooks.back().summary.ppv.value);
}

TEST(Cutoffs, ReconsideringSeeksYoudensCutoffAgainAmongNewCandidates) {
  const Evidence evidence = read_evidence(expected_counts(300));
  CutoffOptions options = quick({});
  options.benefit.keep_draws = true;
  CutoffResult result = cutoffs(evidence, options);
  const double first = result.fits[0].youden.value;
  // On one side or the other, the new candidate is better.
  bool has_moved = false;
  for (const double step : {-1e-4, 1e-4}) {
    options.customary = first + step;
    reconsider(result, options);
    EXPECT_EQ(result.fits[0].youden.value, fit_of(evidence, options).youden.value);
    has_moved |= result.fits[0].youden.value != first;
  }
  EXPECT_TRUE(has_moved);
}

TEST(Cutoffs, WarnWhereTheShapeFailsAndQualifyTheVerdict) {
  // Half of those with the condition score as those without do, and the rest far higher.
  const auto two_kinds = [](double cutoff, bool diseased) {
    return diseased ? (numeric::expit(2 * (-2 - cutoff)) + numeric::expit(2 * (7 - cutoff))) / 2
                    : share_above(cutoff, false);
  };
  const std::vector<Argument> arguments{{"at", "cutoff=5"}, {"thresholds", "0.2"}, {"ess", "200"}};
  const Results wrong =
      run_command("benefit", read_evidence(expected_counts(1000, two_kinds)), arguments);
  EXPECT_CONTAINS(joined(wrong.notes()), "does not fit");
  EXPECT_CONTAINS(words_of(wrong), "does not fit some counts near there");
  const Results right = run_command("benefit", read_evidence(expected_counts(1000)), arguments);
  EXPECT_FALSE(contains(joined(right.notes()) + words_of(right), "does not fit"));
  const Key key{"observed_tp", "study", kMissing, "cutoff=2.5", "S0"};
  EXPECT_EQ(find_one(right, key).value, std::round(200 * share_above(2.5, true)));
  EXPECT_NEAR(find_one(right, {"fitted_tp", "study", kMissing, "cutoff=2.5", "S0"}).value,
              200 * share_above(2.5, true), 1.5);
  // No study saw the cut-off that was asked about.
  EXPECT_EQ(find_all(right, {"sensitivity", "study", kMissing, "", "S0"}).size(), 1U);
  EXPECT_TRUE(find_all(right, {"observed_sensitivity", "study", kMissing, "", "S0"}).empty());
}

TEST(Cutoffs, CaseControlStudiesDoNotFlatterCohorts) {
  Evidence evidence = read_evidence(expected_counts(5000));
  const Evidence flattering = read_evidence(expected_counts(5000, [](double cutoff, bool diseased) {
    return share_above(cutoff + (diseased ? -2 : 2), diseased);
  }));
  std::vector<CutoffStudy>& studies = evidence.cutoff_tables[0].studies;
  for (CutoffStudy study : flattering.cutoff_tables[0].studies) {
    study.label += " of cases";
    study.case_control = true;
    study.informs_prevalence = false;
    studies.push_back(std::move(study));
  }
  const CutoffFit mixed = fit_of(evidence, quick({3}));
  EXPECT_NEAR(mixed.accuracy[0].sensitivity.value, share_above(3, true), 0.005);
  EXPECT_EQ(mixed.parameters.back().name, "case_control_effect_specificity");
  EXPECT_NEAR(mixed.parameters.back().estimate.value, 1, 0.05);

  std::erase_if(studies, [](const CutoffStudy& study) { return !study.case_control; });
  EXPECT_CONTAINS(refusal([&] { cutoffs(evidence, quick({3})); }), "needs a prevalence");
  CutoffOptions options = quick({3});
  options.benefit.prevalences = {0.2};
  const CutoffFit alone = fit_of(evidence, options);
  ASSERT_EQ(alone.outlooks.size(), 1U);
  EXPECT_NEAR(alone.featured.fits[0].outlooks[0].summary.curve[0].test.value,
              0.2 * share_above(1, true) - 0.2 * share_above(5, false), 0.002);
  EXPECT_NEAR(alone.outlooks[0].new_setting.best[0].cutoff.value, 2.5, 0.11);
}

TEST(Cutoffs, TailoringSelectsAmongTheStudiesThatReportTheCutoff) {
  const std::string text = expected_counts(300);
  const std::vector<Argument> setting{{"positive-rate", "45/200"}, {"ess", "200"}};
  std::vector<Argument> named = setting;
  named.push_back({"at", "cutoff=3.5"});
  const Results all = run_command("tailor", read_evidence(text), named);
  const Results one =
      run_command("tailor", read_evidence(text, {.where = {{"cutoff", "3.5"}}}), setting);
  for (const char* quantity : {"studies", "sensitivity"})
    EXPECT_EQ(find_one(all, {.quantity = quantity, .test = "[at cutoff=3.5]"}).value,
              find_one(one, {quantity}).value);
  const Key score{"compatibility_p", "study", kMissing, "tailored", "S2"};
  EXPECT_EQ(find_one(all, score).value, find_one(one, score).value);
  EXPECT_CONTAINS(words_of(all), "Local (12 studies)");
  EXPECT_CONTAINS(joined(all.notes()), "among the 4 studies that report cut-off 3.5");
}

TEST(Cutoffs, TailoringCountsAMarkerAtTheUsersOwnCutoff) {
  std::string text = "centre,outcome,level\n";
  for (int i = 0; i < 900; ++i)
    text +=
        fmt::format("C{},{},{}\n", i % 3, i % 4 == 0 ? 1 : 0, 1 + i % 101 + (i % 4 == 0 ? 40 : 0));
  const Request request("tailor",
                        {{"marker", "level"}, {"at", "cutoff=77.5"}, {"positive-rate", "30/100"}});
  const Evidence evidence = read_evidence(text, request.reading);
  const std::vector<AtCutoff>& rows = evidence.cutoff_tables.at(0).studies.at(0).rows;
  EXPECT_EQ(std::count_if(rows.begin(), rows.end(),
                          [](const AtCutoff& row) { return row.cutoff == 77.5; }),
            1);
}

TEST(Cutoffs, RefuseWhatTheyCannotAnswerBeforeAnyFit) {
  const Evidence evidence = example("simulated-cutoffs");
  const std::vector<std::tuple<const char*, std::vector<Argument>, const char*>> cases{
      {"benefit", {{"positive-rate", "3/10"}}, "--audit-cutoff"},
      {"benefit", {{"positive-rate", "3/10"}, {"at", "cutoff=20,30"}}, "--audit-cutoff"},
      {"benefit", {{"audit-cutoff", "20"}}, "--positive-rate"},
      {"benefit", {{"at", "age=60"}}, "is neither"},
      {"benefit", {{"at", "cutoff=0"}}, "too far"},
      {"benefit", {{"at", "cutoff=high"}}, "--at: \"high\" is not a number"},
      {"benefit", {{"customary", "5000"}}, "outside the cut-offs"},
      {"benefit", {{"focus", "0.123"}}, "not one of the thresholds"},
      {"benefit", {{"form", "predictive"}}, "one cut-off or threshold at a time"},
      {"benefit", {{"curve", "joint"}}, "is for risk models"},
      {"report", {{"influence", "true"}}, "does not go with"},
      {"accuracy", {{"quadrature", "5"}}, "does not apply"},
      {"tailor", {{"positive-rate", "3/10"}}, "--at cutoff="},
      {"tailor", {{"positive-rate", "3/10"}, {"at", "cutoff=20.01"}}, "the nearest is 20"}};
  for (const auto& [command, arguments, cause] : cases)
    EXPECT_CONTAINS(refusal([&, &c = command, &a = arguments] { run_command(c, evidence, a); }),
                    cause);
  for (const Argument& argument :
       std::vector<Argument>{{"at", "cutoff=3"}, {"customary", "3"}, {"curve", "joint"}})
    EXPECT_CONTAINS(refusal([&] { run_command("benefit", example("fever"), {argument}); }),
                    "--" + argument.name);
}

// Centres whose counts are those expected of a calibrated model, with no risk below 0.02.
TEST(JointCurve, FollowsTheTruthAndKnowsWhereTheModelTreatsAll) {
  const auto above = [](double threshold, bool diseased) {
    return threshold < 0.02 ? 1 : share_above(3 * (numeric::logit(threshold) + 2.2), diseased);
  };
  std::string text = "centre,risk_threshold,tp,fp,fn,tn\n";
  for (int centre = 0; centre < 8; ++centre) {
    for (const double threshold : {0.0001, 0.05, 0.1, 0.2, 0.3, 0.5}) {
      const double tp = std::round(400 * above(threshold, true));
      const double fp = std::round(1600 * above(threshold, false));
      text += fmt::format("C{},{},{},{},{},{}\n", centre, threshold, tp, fp, 400 - tp, 1600 - fp);
    }
  }
  const Results results =
      run_command("benefit", read_evidence(text), {{"curve", "joint"}, {"ess", "200"}});
  for (const double threshold : {0.05, 0.2, 0.5}) {
    EXPECT_NEAR(find_one(results, {"sensitivity", "summary", threshold}).value,
                above(threshold, true), 0.005);
    EXPECT_NEAR(
        find_one(results, {"net_benefit", "summary", threshold}).value,
        0.2 * above(threshold, true) - 0.8 * above(threshold, false) * threshold / (1 - threshold),
        0.003);
  }
  EXPECT_EQ(find_one(results, {"p_useful", "new", 0.0001}).value, 0);
  EXPECT_EQ(results.find<CutoffResult>()->fits.size(), 1U);
  EXPECT_TRUE(find_all(results, {"best_cutoff", "new"}).empty());
}

TEST(JointCurve, GivesItsThresholdToTheRestOfAReport) {
  Request request(
      "report",
      {{"curve", "joint"}, {"risk", "risk_full"}, {"thresholds", "0.02,0.1,0.3"}, {"ess", "100"}});
  request.wanted = {.studies = false, .new_settings = 2000};
  const Results results =
      run(request, read_evidence(project_text("examples/simulated-centres.csv"), request.reading));
  EXPECT_EQ(results.find<AccuracyResult>()->fits.at(0).table.risk_threshold, 0.1);
  EXPECT_EQ(results.find<BenefitResult>(), nullptr);
}

}  // namespace
}  // namespace metabenefit::testing
