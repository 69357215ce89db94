#include <algorithm>
#include <cmath>

#include "analyses/benefit/fit.hpp"
#include "analyses/benefit/outlooks.hpp"
#include "analyses/benefit/trivariate.hpp"
#include "support/support.hpp"

namespace metabenefit::testing {

using analyses::benefit::SettingDraws;

namespace {

// Many new settings from the same posterior, to weight by hand.
SettingDraws plain_settings(const Results& results) {
  const BenefitOptions& options = results.find<BenefitResult>()->options;
  const BenefitFit& fit = results.find<BenefitResult>()->fits[0];
  std::vector<mcmc::Series> parameters;
  for (const Parameter& x : fit.parameters) parameters.emplace_back(x.draws.begin(), x.draws.end());
  SettingDraws drawn(analyses::benefit::logits_in(analyses::benefit::Scope::new_setting,
                                                  analyses::benefit::model_of(fit, options),
                                                  parameters, {}, 600'000, 99),
                     SameAs::neither, {});
  if (options.form == Form::predictive) drawn.transpose();
  return drawn;
}

Results run_keeping_draws(const std::string& name, std::vector<Argument> arguments) {
  arguments.insert(arguments.end(), {{"thresholds", "0.2"}, {"ess", "10000"}});
  Request request("benefit", arguments);
  request.wanted.draws = true;
  return run(request, example(name));
}

using Weight = double (*)(double tp, double fp, double fn, double tn);

void expect_plain_weighting(const std::vector<Argument>& arguments, Weight weight) {
  SCOPED_TRACE(arguments[0].value + " " + arguments.back().value);
  const Results results = run_keeping_draws("centor", arguments);
  const SettingDraws x = plain_settings(results);
  std::vector<double> weights;
  double total = 0;
  for (std::size_t i = 0; i < x.tp.size(); ++i)
    total += weights.emplace_back(weight(x.tp[i], x.fp[i], x.fn[i], x.tn[i]));
  for (const auto& [name, series] : {std::pair("prevalence", &x.prevalence),
                                     {"sensitivity", &x.sensitivity},
                                     {"specificity", &x.specificity}}) {
    double mean = 0;
    double variance = 0;
    for (std::size_t i = 0; i < weights.size(); ++i) mean += weights[i] / total * (*series)[i];
    for (std::size_t i = 0; i < weights.size(); ++i)
      variance += std::pow(weights[i] / total * ((*series)[i] - mean), 2);
    const Estimate ours = find_one(results, {name, "new", kMissing, "local"});
    EXPECT_NEAR(ours.value, mean, 4 * std::sqrt(variance + ours.mcse * ours.mcse)) << name;
  }
}

double audit(double tp, double fp, double fn, double tn) {
  return std::pow(tp + fp, 7) * std::pow(fn + tn, 76) * std::pow(tp + fn, 5) *
         std::pow(fp + tn, 40);
}

TEST(Local, EqualsPlainWeightingOfNewSettings) {
  const std::vector<Argument> counts{{"positive-rate", "7/83"}, {"prevalence", "5/45"}};
  expect_plain_weighting(counts, audit);
  expect_plain_weighting({counts[0], counts[1], {"form", "predictive"}}, audit);
  expect_plain_weighting({counts[0], counts[1], {"tails", "heavy"}}, audit);
  expect_plain_weighting({{"positive-rate", "0/20"}}, [](double, double, double fn, double tn) {
    return std::pow(fn + tn, 20);
  });
  expect_plain_weighting({{"positive-rate", "0.3:0.5"}, {"prevalence", "0:0.15"}},
                         [](double tp, double fp, double fn, double) {
                           return tp + fp > 0.3 && tp + fp < 0.5 && tp + fn < 0.15 ? 1.0 : 0.0;
                         });
  expect_plain_weighting({{"table", "6,3,2,19"}}, [](double tp, double fp, double fn, double tn) {
    return std::pow(tp, 6) * std::pow(fp, 3) * std::pow(fn, 2) * std::pow(tn, 19);
  });
  for (const char* narrow : {"0.25", "430000/1720000"}) {
    expect_plain_weighting({{"positive-rate", narrow}}, [](double tp, double fp, double, double) {
      return std::abs(tp + fp - 0.25) < 0.004 ? 1.0 : 0.0;
    });
  }
}

TEST(Local, KeepsItsPrecisionAndTheRateAtOnePointSevenMillion) {
  const Results results =
      run_command("benefit", example("mammography"),
                  {{"thresholds", "0.1"}, {"positive-rate", "67,415/1,722,677"}});
  EXPECT_LE(find_one(results, {"p_useful", "new", 0.1, "local"}).mcse, 0.003);
  const Estimate rate = find_one(results, {"positive_rate", "new", kMissing, "local"});
  const double observed = 67'415 / 1'722'677.0;
  EXPECT_NEAR(rate.value, observed, 1e-5);
  EXPECT_NEAR(
      (rate.upper - rate.lower) / (2 * 1.96 * std::sqrt(observed * (1 - observed) / 1'722'677)), 1,
      0.03);
  EXPECT_TRUE(results.notes().empty());
}

TEST(Local, ConflictIsTheTailOfWhatTheStudiesPredict) {
  const Results results = run_keeping_draws("centor", {{"positive-rate", "0.97"}});
  const SettingDraws x = plain_settings(results);
  double above = 0;
  for (std::size_t i = 0; i < x.tp.size(); ++i)
    above += x.tp[i] + x.fp[i] > 0.97 ? 1 / static_cast<double>(x.tp.size()) : 0;
  EXPECT_NEAR(
      std::log(find_one(results, {"conflict_p", "new", kMissing, "local"}).value / (2 * above)), 0,
      0.7);
  EXPECT_CONTAINS(joined(results.notes()), "conflict with the studies");
  EXPECT_CONTAINS(words_of(results), "it is an extrapolation");
}

TEST(Local, GivesNoVerdictFarBeyondTheStudies) {
  const Results results = run_keeping_draws("mammography", {{"prevalence", "900/1000"}});
  EXPECT_TRUE(find_all(results, {"p_useful", "new", kMissing, "local"}).empty());
  EXPECT_CONTAINS(joined(results.failures()), "No local estimate");
}

TEST(Local, CanBeRedoneWithNoNewFit) {
  const Results direct = run_keeping_draws("centor", {{"positive-rate", "7/83"}});
  BenefitResult redone =
      *run_keeping_draws("centor", {{"prevalence", "30/50"}}).find<BenefitResult>();
  localise(redone, direct.find<BenefitResult>()->options.local, 48'000);
  EXPECT_EQ(csv_of(results_of(redone)), csv_of(direct));
}

TEST(Local, KeptDrawsGiveTheSameOutlooksAgainBesideCaseControlStudies) {
  const Evidence evidence = read_evidence(
      "study,tp,fp,fn,tn,design\nA,30,12,8,150,cohort\nB,22,20,9,120,cohort\nC,41,9,6,200,cohort\n"
      "D,18,15,7,90,cohort\nE,55,4,5,56,case-control\nF,70,3,10,77,case-control\n");
  const BenefitOptions options{.thresholds = {0.1, 0.3},
                               .ess = 500,
                               .local = {.positive_rate = Rate::counted(30, 120)},
                               .per_study = false,
                               .keep_draws = true};
  const BenefitResult direct = benefit(evidence, options);
  BenefitResult redone = direct;
  numeric::Runner runner({});
  redone.fits[0].outlooks =
      analyses::benefit::forecast_again(direct.fits[0], options, runner).outlooks;
  EXPECT_EQ(redone.fits[0].outlooks.size(), 2U);
  EXPECT_EQ(csv_of(results_of(redone)), csv_of(results_of(direct)));
}

TEST(Local, APositiveRateBelongsToOneThresholdOfARiskModel) {
  const Evidence evidence = read_evidence(project_text("examples/simulated-centres.csv"),
                                          {.patients = {.risks = {"risk_full"}}});
  EXPECT_CONTAINS(refusal([&] {
                    run_command("benefit", evidence, {{"positive-rate", "30/100"}});
                  }),
                  "one threshold");
}

TEST(Local, TailorShowsItWhenNoStudyRemains) {
  const std::string text = words_of(run_command(
      "tailor", example("phq9"), {{"positive-rate", "0.6:0.7"}, {"prevalence", "0.05:0.1"}}));
  EXPECT_CONTAINS(text, "Local (10 studies)");
  EXPECT_CONTAINS(text, "it is an extrapolation");
  EXPECT_EQ(text.find("Use the local estimate"), std::string::npos);
  EXPECT_CONTAINS(
      words_of(run_command("tailor", example("phq9"),
                           {{"positive-rate", "0.33:0.35"}, {"prevalence", "0.05:0.1"}})),
      "Use the local estimate");
}

TEST(Information, MatchesItsDefinitionAndIsOrdered) {
  const Results results = run_keeping_draws("centor", {{"voi", "true"}});
  const SettingDraws x = plain_settings(results);
  const auto count = static_cast<double>(x.tp.size());
  std::array<double, 3> means{};
  for (std::size_t i = 0; i < x.tp.size(); ++i) {
    const double test = x.tp[i] - x.fp[i] / 4;
    const double all = x.prevalence[i] - (1 - x.prevalence[i]) / 4;
    means = {means[0] + test / count, means[1] + all / count,
             means[2] + std::max({0.0, test, all}) / count};
  }
  const auto& [truth, prevalence, studies] = results.find<BenefitResult>()->fits[0].information[0];
  EXPECT_NEAR(truth.value, 1000 * (means[2] - std::max({0.0, means[0], means[1]})),
              4.5 * truth.mcse);
  EXPECT_GT(truth.value, prevalence.value);
  EXPECT_GT(prevalence.value, studies.value);
  EXPECT_GT(studies.value, 0);
}

// The best policy then follows from the prevalence alone.
TEST(Information, ForAUselessTestPrevalenceIsTheWholeTruth) {
  Evidence evidence = example("fever");
  for (Study& study : evidence.tables[0].studies)
    study.counts = {study.counts.diseased(), study.counts.healthy(), 0, 0};
  const InformationValue worth =
      benefit(evidence, {.thresholds = {0.45}, .value_of_information = true})
          .fits[0]
          .information[0];
  EXPECT_NEAR(worth.prevalence.value / worth.truth.value, 1, 0.01);
}

TEST(WhereUseful, AgreesWithAKnownPrevalence) {
  const Results results =
      run_command("benefit", example("fever"),
                  {{"thresholds", "0.2,0.5"}, {"prevalence", "0.5"}, {"by-prevalence", "true"}});
  const Estimate mapped =
      find_one(results, {"p_useful_by_prevalence", "new", 0.2, "prevalence=0.5"});
  EXPECT_NEAR(mapped.value, find_one(results, {"p_useful", "new", 0.2, "prevalence=0.5"}).value,
              4 * mapped.mcse);
  EXPECT_CONTAINS(words_of(results), "between 26% and");
}

TEST(Harm, ComesOffTheTestAndNothingElse) {
  const std::vector<Argument> common{{"thresholds", "0.5"}, {"ess", "2000"}};
  const Results free = run_command("benefit", example("fever"), common);
  const Results costly =
      run_command("benefit", example("fever"), {common[0], common[1], {"harm", "0.1"}});
  const auto change = [&](const Key& key) {
    return find_one(costly, key).value - find_one(free, key).value;
  };
  EXPECT_NEAR(change({"net_benefit"}), -0.1, 1e-12);
  EXPECT_NEAR(change({"net_benefit_difference", "new"}), -0.1, 1e-12);
  EXPECT_NEAR(change({.quantity = "observed_net_benefit", .scope = "study", .study = "Davis"}),
              -0.1, 1e-12);
  EXPECT_EQ(change({"net_benefit_treat_all"}), 0);
  EXPECT_LT(change({"p_useful", "new"}), -0.1);
  EXPECT_CONTAINS(refusal([] {
                    run_command("benefit", example("fever"), {{"harm", "CT=0.1"}});
                  }),
                  "no test \"CT\"");
}

TEST(Backtest, LocalCountsImproveThePredictionOfSpecificity) {
  const Backtest result = backtest(example("mammography"), {}, {.threads = 2})[0];
  EXPECT_EQ(result.studies, 10U);
  EXPECT_LT(result.methods[2].error[1], 0.6 * result.methods[0].error[1]);
  EXPECT_GT(result.methods[2].log_score, result.methods[0].log_score);
  EXPECT_GT(result.methods[2].coverage[1], 0.85);
}

}  // namespace
}  // namespace metabenefit::testing
