#pragma once

#include <array>
#include <optional>
#include <vector>

#include "analyses/benefit/setting.hpp"
#include "model/model.hpp"

namespace metabenefit::analyses::compare {

/// Two tests, A and B, as one model with one prevalence per setting.
struct JointModel {
  enum class Kind {
    same,      ///< The tests never differ: prevalence, sensitivity and specificity.
    unpaired,  ///< Prevalence, then each test's sensitivity and specificity.
    /// Prevalence, then among the diseased and among the others: the tests disagree; both are
    /// positive if they agree; A is the positive one if not.
    paired,
  };

  Kind kind = Kind::same;
  model::Model model;
  std::array<SameAs, 2> same_as{};

  [[nodiscard]] std::array<benefit::SettingDraws, 2> settings(std::vector<mcmc::Series> logits,
                                                              std::optional<double> known) const;
};

/// Studies are matched by label.
JointModel joint_model(const StudyTable& a, const StudyTable& b, const BenefitOptions& options);

/// From the patients who have a risk under both models.
JointModel joint_model(const Patients& patients, std::array<std::size_t, 2> models,
                       double threshold, const BenefitOptions& options);

}  // namespace metabenefit::analyses::compare
