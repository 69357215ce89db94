#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "numeric/random.hpp"
#include "numeric/special.hpp"
#include "support/support.hpp"

namespace metabenefit::testing {
namespace {

// Seeded studies with expected counts, in which test k has the logits 2 - k/2 and 1 + k/2. Those of
// `care` "b" raise the first test's sensitivity and lower the others'.
struct NetworkReview {
  NetworkReview& with(std::size_t studies, std::string_view tests, double first_bonus = 0,
                      double interaction = 0) {
    numeric::ScalarRandom random(stream);
    for (std::size_t j = 0; j < studies; ++j, ++count) {
      const auto diseased = std::lround(600 * numeric::expit(-1 + 0.5 * random.normal()));
      const std::array shared{0.4 * random.normal(), 0.4 * random.normal()};
      for (const char test : tests) {
        const double k = test - 'A';
        const double bonus = (test == tests[0] ? first_bonus : 0) +
                             (j % 2 == 1 ? (k == 0 ? 1 : -1) * interaction : 0);
        const auto tp =
            std::lround(static_cast<double>(diseased) *
                        numeric::expit(2 - k / 2 + bonus + shared[0] + 0.15 * random.normal()));
        const auto tn = std::lround(static_cast<double>(600 - diseased) *
                                    numeric::expit(1 + k / 2 + shared[1] + 0.15 * random.normal()));
        text += fmt::format("S{},{},{},{},{},{},{}\n", count, test, tp, 600 - diseased - tn,
                            diseased - tp, tn, j % 2 == 1 ? "b" : "a");
      }
    }
    return *this;
  }

  [[nodiscard]] Results run_with(std::vector<Argument> arguments,
                                 const std::string& command = "benefit") const {
    arguments.insert(arguments.end(), {{"thresholds", "0.2"}, {"ess", "500"}});
    Request request(command, arguments);
    request.wanted.new_settings = 8000;
    request.wanted.costly_figures = false;
    return run(request, read_evidence(text, request.reading), {.threads = 2});
  }

  std::string text = "study,test,tp,fp,fn,tn,care\n";
  std::size_t count = 0;
  numeric::RandomStream stream{7, numeric::Purpose::simulation};
};

NetworkReview chain_review() { return NetworkReview().with(6, "AB").with(6, "BC").with(3, "A"); }

Estimate of_test(const Results& results, const std::string& quantity, const std::string& test,
                 const std::string& scope = "summary", const std::string& given = "") {
  return find_one(results, {.quantity = quantity, .scope = scope, .given = given, .test = test});
}

const Argument kAllTests{"compare", "all"};

TEST(Network, RecoversADifferenceThatNoStudySaw) {
  const Results results = chain_review().run_with({kAllTests});
  const Estimate difference = of_test(results, "sensitivity_difference", "A vs C");
  const double truth = numeric::expit(2) - numeric::expit(1);
  EXPECT_TRUE(difference.lower < truth && truth < difference.upper && difference.lower > 0);
  EXPECT_EQ(of_test(results, "head_to_head_studies", "A vs C").value, 0);
  EXPECT_EQ(of_test(results, "linked", "A vs C").value, 1);
  EXPECT_NEAR(of_test(results, "net_benefit_difference", "A vs C", "new").value,
              of_test(results, "net_benefit", "A", "new").value -
                  of_test(results, "net_benefit", "C", "new").value,
              1e-12);
  double total = 0;
  for (const char* quantity : {"p_best", "p_best_treat_all", "p_best_treat_none"}) {
    for (const Estimate& chance : find_all(results, {quantity, "new"})) total += chance.value;
  }
  EXPECT_NEAR(total, 1, 1e-12);
  EXPECT_LE(of_test(results, "p_best", "B", "new").value,
            of_test(results, "p_better", "B vs A", "new").value);
  EXPECT_LE(of_test(results, "p_better", "B vs A", "new").value,
            of_test(results, "p_useful", "B", "new").value);
}

TEST(Network, NamesAndOrderChangeNothing) {
  const NetworkReview review = chain_review();
  NetworkReview renamed;
  for (Record& row : parse_csv(review.text)) {
    renamed.text.insert(renamed.text.find('\n') + 1,
                        fmt::format("x{},{},{},{},{},{},a\n", row["study"],
                                    row["test"] == "A" ? "\"Z, new\"" : row["test"], row["tp"],
                                    row["fp"], row["fn"], row["tn"]));
  }
  const Results before = review.run_with({kAllTests, {"harm", "A=0.01"}});
  const Results after = renamed.run_with({{"compare", "c, Z, new,B"}, {"harm", "Z, new=0.01"}});
  EXPECT_EQ(of_test(before, "p_best", "A", "new").value,
            of_test(after, "p_best", "Z, new", "new").value);
  EXPECT_EQ(of_test(before, "net_benefit_difference", "A vs C").lower,
            -of_test(after, "net_benefit_difference", "C vs Z, new").upper);
}

TEST(Network, TakesEachTestsHarmOffItsOwnBenefit) {
  const Results free = chain_review().run_with({kAllTests, {"prevalence", "0.3"}});
  const Results costly =
      chain_review().run_with({kAllTests, {"prevalence", "0.3"}, {"harm", "B=0.2"}});
  EXPECT_NEAR(
      of_test(costly, "net_benefit_difference", "A vs B", "new", "prevalence=0.3").value,
      of_test(free, "net_benefit_difference", "A vs B", "new", "prevalence=0.3").value + 0.2,
      1e-12);
  EXPECT_LT(of_test(costly, "p_best", "B", "new").value, 0.01);
}

TEST(Network, DirectIsTheFileWithoutItsOtherStudies) {
  const Results direct = chain_review().with(2, "D").run_with({kAllTests, {"direct", "true"}});
  const Results without = NetworkReview().with(6, "AB").with(6, "BC").run_with({kAllTests});
  EXPECT_EQ(csv_of(direct), csv_of(without));
  EXPECT_CONTAINS(joined(direct.notes()),
                  "5 of 17 studies ran just one of the tests, which leaves none for \"D\"");
  EXPECT_CONTAINS(
      refusal([] {
        (void)NetworkReview().with(3, "A").with(3, "B").run_with({kAllTests, {"direct", "true"}});
      }),
      "no study ran two");
}

TEST(Network, NamesWhatNoChainOfStudiesLinks) {
  const Results results = chain_review().with(3, "DE").run_with({kAllTests});
  EXPECT_CONTAINS(joined(results.notes()), "links the group of \"D\" and \"E\" to the other tests");
  EXPECT_EQ(of_test(results, "linked", "C vs D").value, 0);
  EXPECT_CONTAINS(words_of(results), "no chain of studies links some of the tests");
}

TEST(Network, SaysWhereHeadToHeadStudiesDisagree) {
  const auto checked = [](double flattery) {
    Rivals rivals{"A", "B", "C"};
    rivals.check_pairs = true;
    const Evidence evidence =
        read_evidence(NetworkReview().with(8, "AB").with(8, "BC").with(8, "AC", flattery).text, {});
    return compare(evidence, rivals,
                   {.thresholds = {0.2}, .ess = 500, .settings = 1000, .per_study = false});
  };
  EXPECT_TRUE(checked(0).doubts.empty());
  EXPECT_CONTAINS(joined(checked(1.5).doubts), "\"A vs C\"");
}

TEST(Network, LocalCountsOfOneTestMoveTheOthersToo) {
  const Results results = chain_review().run_with({kAllTests, {"table", "b=1300,1200,700,5400"}});
  const auto local = [&](const char* test) {
    return of_test(results, "sensitivity", test, "new", "local");
  };
  EXPECT_NEAR(local("B").value, 0.65, 0.02);
  EXPECT_LT(local("A").value, of_test(results, "sensitivity", "A", "new").value - 0.05);
  EXPECT_GT(local("C").upper - local("C").lower, 2 * (local("B").upper - local("B").lower));
  EXPECT_CONTAINS(words_of(results), "given your results with \"B\"");
}

TEST(Network, ACovariateCanChangeTheRanking) {
  const NetworkReview review = NetworkReview().with(16, "AB", -1, 1);
  const Results results = review.run_with({kAllTests, {"covariate", "care"}});
  EXPECT_LT(of_test(results, "sensitivity_difference", "A vs B [at care=a]").upper, 0);
  EXPECT_GT(of_test(results, "sensitivity_difference", "A vs B [at care=b]").lower, 0);
  EXPECT_NEAR(of_test(results, "effect_sensitivity", "B", "summary", "care=b").value, -1, 0.5);
}

TEST(Network, TakesAPriorFile) {
  const Prior prior = prior_from(
      "parameter,distribution,a,b\neta1,normal,1,0.01\ntau2_specificity,uniform,2,3\nlambda20,"
      "uniform,0,0.5\n");
  const Comparison result =
      compare(read_evidence(chain_review().text, {}), {"A", "B", "C"},
              {.thresholds = {0.2}, .prior = prior, .ess = 300, .settings = 1000});
  ASSERT_TRUE(result.converged());
  EXPECT_NEAR(result.each.fits[0].outlooks[0].summary.prevalence.value, numeric::expit(1), 0.005);
  EXPECT_GT(result.each.fits[1].parameters[5].estimate.lower, 2);
  EXPECT_CONTAINS(joined(result.notes), "hold for every test alike");
}

TEST(Network, ATestThatIsAlwaysPositiveIsTreatingAll) {
  NetworkReview review = chain_review();
  review.text += "S0,All,50,150,0,0,a\nS1,All,60,140,0,0,b\n";
  const Results results = review.run_with({kAllTests});
  EXPECT_EQ(of_test(results, "p_best", "All", "new").value, 0);
  EXPECT_NEAR(of_test(results, "net_benefit", "All").value,
              of_test(results, "net_benefit_treat_all", "A").value, 1e-12);
  EXPECT_CONTAINS(joined(results.notes()), "same as treating all");
}

TEST(Network, AReportComparesUnaskedAndTakesANamedAudit) {
  const Results results = NetworkReview().with(3, "AB").with(2, "BC").run_with(
      {{"positive-rate", "B=120/400"}}, "report");
  EXPECT_EQ(find_all(results, {.quantity = "p_best", .scope = "new", .given = "local"}).size(), 3U);
  EXPECT_EQ(find_all(results, {"direct_sensitivity_difference"}).size(), 2U);
  EXPECT_EQ(results.find<TailorResult>()->tables.size(), 1U);
  EXPECT_CONTAINS(words_of(results), "No study ran both tests of 1 pair");
}

TEST(Network, LeavesOutATestWithManyCutoffs) {
  NetworkReview review = chain_review();
  review.text.replace(review.text.find("care"), 4, "cutoff");
  std::replace_if(
      review.text.begin() + 30, review.text.end(), [](char c) { return c == 'a' || c == 'b'; },
      '1');
  review.text +=
      "S0,M,45,60,5,90,10\nS0,M,35,20,15,130,20\nS1,M,52,70,8,70,10\nS1,M,40,25,20,115,20\n";
  const Results results = review.run_with({kAllTests});
  EXPECT_EQ(results.find<Comparison>()->tests.size(), 3U);
  EXPECT_CONTAINS(joined(results.notes()), "leaves out test \"M\": it has many cut-offs");
  EXPECT_CONTAINS(refusal([&] {
                    (void)review.run_with({{"compare", "A,M"}});
                  }),
                  "\"M\" has many cut-offs");
}

TEST(Network, RefusesWhatItCannotAnswer) {
  const auto refused = [](const NetworkReview& review, const std::vector<Argument>& arguments) {
    return refusal([&] { (void)review.run_with(arguments); });
  };
  NetworkReview many;
  for (int test = 0; test < 31; ++test) many.text += fmt::format("S{0},T{0},9,3,2,20,a\n", test);
  EXPECT_CONTAINS(refused(many, {kAllTests}), "at most 30 tests, and there are 31");
  const NetworkReview review = chain_review();
  EXPECT_CONTAINS(refused(review, {{"compare", "A,B,a"}}), "\"A\" comes twice");
  EXPECT_CONTAINS(refused(review, {kAllTests, {"positive-rate", "7/83"}}), "NAME=7/83");
  EXPECT_CONTAINS(refused(review, {{"compare", "A,B"}, {"positive-rate", "C=7/83"}}),
                  "not among the tests");
  EXPECT_CONTAINS(refused(review, {{"positive-rate", "C=7/83"}}), "which is for a comparison");
  EXPECT_CONTAINS(refused(review, {{"direct", "true"}}), "needs --compare");
  EXPECT_CONTAINS(refused(NetworkReview().with(4, "A"), {kAllTests}), "only one");
}

}  // namespace
}  // namespace metabenefit::testing
