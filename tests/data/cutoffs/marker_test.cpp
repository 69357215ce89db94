#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <random>
#include <sstream>

#include "data/cutoffs/shown.hpp"

namespace metabenefit::testing {
namespace {

const Argument kX{"marker", "x"};

std::string one_centre(const std::vector<std::string>& without,
                       const std::vector<std::string>& with) {
  std::string text = "centre;outcome;x\n";
  for (const std::string& value : without) text += "A;0;" + value + "\n";
  for (const std::string& value : with) text += "A;1;" + value + "\n";
  return text;
}

struct MeasuredPatient {
  char centre;
  bool event;
  double value;
};

// Log-normal values to two decimals, lower with the event.
std::vector<MeasuredPatient> measured_patients() {
  std::mt19937 random(7);
  std::normal_distribution<double> normal;
  std::vector<MeasuredPatient> patients;
  for (int i = 0; i < 900; ++i) {
    const bool event = i % 5 == 0;
    const double value = std::exp(4 + normal(random) - (event ? 1.5 : 0));
    patients.push_back({"ABC"[i % 3], event, std::round(100 * value) / 100});
  }
  return patients;
}

std::string text_of(std::span<const MeasuredPatient> patients) {
  std::string text = "centre,outcome,x\n";
  for (const auto& [centre, event, value] : patients)
    text += fmt::format("{},{:d},{}\n", centre, event, value);
  return text;
}

TEST(Marker, AShortScaleIsCutAtEachValueWhichIsPositive) {
  const std::vector<std::string> lower{"-1", "0", "0", "1", "NA"};
  const std::vector<std::string> higher{"0", "2", "2"};
  EXPECT_EQ(cutoffs_in(one_centre(lower, higher), {kX}), "x high: A 3/4 @0 3 3 @1 2 1 @2 2 0");
  EXPECT_EQ(cutoffs_in(one_centre(higher, lower), {kX}), "x low: A 4/3 @-1 1 0 @0 3 1 @1 4 1");
  EXPECT_EQ(cutoffs_in(one_centre(lower, higher), {kX, {"direction", "low"}}),
            "x low: A 3/4 @-1 0 1 @0 1 3 @1 1 4");
  EXPECT_CONTAINS(notes_on(one_centre(lower, higher), {kX}), "concordance 0.83");
  EXPECT_EQ(understood(one_centre({"0", "0", "1"}, {"1"}), {kX}), "x: A 1 1 0 2");
}

TEST(Marker, TheDirectionIsThatWithinCentres) {
  std::string text = "centre,outcome,x\nA,1,2\nB,0,5\n";
  for (int i = 0; i < 5; ++i) text += "A,0,3\nB,1,4\n";
  EXPECT_TRUE(read_files({text}, {kX}).cutoff_tables.at(0).low_is_positive);
  EXPECT_CONTAINS(cutoffs_in(one_centre({"1", "3"}, {"2"}), {kX}), "add --direction");
}

TEST(Marker, CountsAreThoseOfThePatientsAtRoundCutoffs) {
  std::vector<MeasuredPatient> patients = measured_patients();
  const Evidence evidence = read_files({text_of(patients)}, {kX});
  const CutoffTable& table = evidence.cutoff_tables.at(0);
  EXPECT_TRUE(table.is_from_marker);
  EXPECT_EQ(table.column, "x");
  for (const CutoffStudy& study : table.studies) {
    EXPECT_GE(study.rows.size(), 30U);
    EXPECT_LE(study.rows.size(), 40U);
    for (const AtCutoff& row : study.rows) {
      Counts n;
      for (const auto& [centre, event, value] : patients) {
        if (centre != study.label[0]) continue;
        ++(value <= row.cutoff ? (event ? n.tp : n.fp) : (event ? n.fn : n.tn));
      }
      EXPECT_EQ(row.counts, n);
      EXPECT_LE(fmt::to_string(row.cutoff).size(), 4U) << row.cutoff;
    }
  }
  std::stable_sort(patients.begin(), patients.end(),
                   [](auto& a, auto& b) { return a.centre > b.centre; });
  const std::span all(patients);
  EXPECT_EQ(shown(read_files({text_of(all.first(300)), text_of(all.subspan(300))}, {kX})),
            shown(evidence));
}

TEST(Marker, ItsCountsReadBack) {
  for (const std::string& text :
       {text_of(measured_patients()), one_centre({"5%", "6%"}, {"6,5%", "7%"})}) {
    const Evidence evidence = read_files({text}, {kX}, "counts");
    std::ostringstream counts;
    write_counts(evidence, counts);
    EXPECT_TRUE(counts.str().starts_with("centre,test,cutoff,tp,fp,fn,tn"));
    EXPECT_EQ(cutoffs_in(counts.str()), shown(evidence));
    EXPECT_EQ(notes_on(counts.str()), "");
  }
}

TEST(Marker, CutoffsMayBeChosen) {
  const std::string text = one_centre({"0,1", "0,3"}, {"0,3", "0,9"});
  EXPECT_EQ(cutoffs_in(text, {kX, {"cutoffs", "1,0.1:0.3:0.2"}}),
            "x high: A 2/2 @0.1 2 2 @0.3 2 1 @1 0 0");
  EXPECT_CONTAINS(cutoffs_in(text, {{"risk", "x"}, {"cutoffs", "1,2"}}), "is for a --marker");
  EXPECT_CONTAINS(refusal([&] { read_files({text, text}, {kX}); }), "is also in file1.csv");
}

TEST(Marker, ValuesBeyondADetectionLimitNeedCutoffsThatDecideThem) {
  const std::string text = one_centre({"<5", "3", "6"}, {"5", "8", ">8"});
  EXPECT_EQ(cutoffs_in(text, {kX, {"cutoffs", "5,8"}}), "x high: A 3/3 @5 3 1 @8 2 0");
  EXPECT_CONTAINS(cutoffs_in(text, {kX, {"cutoffs", "4,8"}}), "row 2, column \"x\"");
  EXPECT_CONTAINS(cutoffs_in(text, {kX, {"cutoffs", "5,9"}}), "row 7, column \"x\"");
  const std::vector<AtCutoff> rows = read_files({text}, {kX}).cutoff_tables.at(0).studies[0].rows;
  EXPECT_EQ(rows.front().cutoff, 5);
  EXPECT_EQ(rows.back().cutoff, 8);
  const std::string at_most = one_centre({"≤5", "6"}, {"7"});
  EXPECT_CONTAINS(cutoffs_in(at_most, {kX, {"cutoffs", "5,7"}}), "positive or negative");
  EXPECT_EQ(cutoffs_in(at_most, {kX, {"cutoffs", "5,7"}, {"direction", "low"}}),
            "x low: A 1/2 @5 0 1 @7 1 2");
}

TEST(Marker, DoubtfulValuesAreRefusedOrNoted) {
  EXPECT_CONTAINS(cutoffs_in(one_centre({"1 mg/l"}, {"2 mg/dl"}), {kX}), "row 3, column \"x\"");
  EXPECT_CONTAINS(cutoffs_in(one_centre({"1"}, {"high"}), {kX}), "is not a number");
  const std::string thousands = one_centre({"900"}, {"1.200"});
  EXPECT_CONTAINS(cutoffs_in(thousands, {kX}), "--decimal");
  EXPECT_EQ(cutoffs_in(thousands, {kX, {"decimal", "comma"}, {"cutoffs", "1,1000"}}),
            "x high: A 1/1 @1 1 1 @1000 1 0");
  EXPECT_EQ(cutoffs_in(one_centre({"1.200"}, {"2.5"}), {kX, {"cutoffs", "1:2"}}),
            "x high: A 1/1 @1 1 1 @2 1 0");
  EXPECT_CONTAINS(notes_on(one_centre({"1", "2", "999"}, {"3", "4"}), {kX}),
                  "999 counts as a value");
  std::vector<MeasuredPatient> patients = measured_patients();
  for (MeasuredPatient& patient : patients) patient.value *= patient.centre == 'B' ? 1e5 : 1;
  EXPECT_CONTAINS(notes_on(text_of(patients), {kX}),
                  "in \"B\" is above those of the other centres");
}

TEST(Marker, ANumberThatIsNoRiskPointsToIt) {
  EXPECT_CONTAINS(understood("centre,outcome,result\nA,1,250\n"), "--marker");
  EXPECT_CONTAINS(understood("centre,outcome,crp\nA,1,250\n"), "--marker");
}

}  // namespace
}  // namespace metabenefit::testing
