#include "cutoff_reviews.hpp"

#include <cmath>
#include <set>

namespace metabenefit::validation {

CutoffTable empty_review(const ReviewPlan& plan, Dice& dice) {
  CutoffTable table{.low_is_positive = plan.low_is_positive, .column = "cutoff"};
  for (std::set<double> seen; seen.size() < 2;) {
    seen.clear();
    table.studies.assign(plan.studies, {});
    for (CutoffStudy& study : table.studies) {
      const bool is_single = dice.between(1, 100) <= plan.single_percent;
      for (const double cutoff : plan.cutoffs) {
        if (plan.reports_all || (!is_single && dice.scalar.uniform() < 0.5))
          study.rows.push_back({cutoff});
      }
      if (study.rows.empty())
        study.rows = {{plan.cutoffs[dice.between(0, std::ssize(plan.cutoffs) - 1)]}};
      for (const AtCutoff& row : study.rows) seen.insert(row.cutoff);
    }
  }
  return table;
}

void fill_study(const ReviewPlan& plan, std::size_t place, double prevalence,
                const Positive& positive, Dice& dice, CutoffTable& table) {
  CutoffStudy& study = table.studies[place];
  study.label = std::to_string(place + 1);
  study.case_control = place < plan.case_control;
  study.informs_prevalence = !study.case_control;
  const std::int64_t patients = place == 0 && plan.giant > 0
                                    ? plan.giant
                                    : dice.between(plan.fewest_patients, plan.most_patients);
  const std::int64_t diseased =
      study.case_control ? patients / 2 : dice.binomial(patients, prevalence);
  const std::array sizes{diseased, patients - diseased};
  std::array left = sizes;
  std::array shares{1.0, 1.0};
  // From lenient to strict, each count is drawn from those who were positive before.
  for (std::size_t r = 0; r < study.rows.size(); ++r) {
    AtCutoff& row = study.rows[plan.low_is_positive ? study.rows.size() - 1 - r : r];
    for (std::size_t g = 0; g < 2; ++g) {
      const double share = positive(g, row.cutoff);
      left[g] = dice.binomial(left[g], share / shares[g]);
      shares[g] = share;
    }
    row.counts = {left[0], left[1], sizes[0] - left[0], sizes[1] - left[1]};
  }
  study.counts = study.rows[study.rows.size() / 2].counts;
}

double positive_logit(const Effects& effects, std::size_t group, double w, double lambda) {
  const double fall = std::exp(effects[3 + group]) * std::expm1(lambda * w) / lambda;
  return (group == 0 ? effects[1] : -effects[2]) - fall;
}

}  // namespace metabenefit::validation
