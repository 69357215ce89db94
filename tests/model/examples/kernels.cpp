#include "model/examples/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "model/examples/kernels.cpp"
#include <hwy/foreach_target.h>

#include "model/examples/graded-inl.hpp"
#include "model/examples/linked-inl.hpp"
#include "model/kernel/density-inl.hpp"
#include "model/observation/binomial-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace metabenefit::HWY_NAMESPACE {

using model::kernel::HWY_NAMESPACE::kernel_of;
using model::observation::HWY_NAMESPACE::BinomialLanes;

testing::ExampleKernels example_lanes() {
  return {kernel_of<GradedLanes, UnstructuredLanes<Exactly<2>>>(),
          kernel_of<BinomialLanes, LinkedLanes>(), kernel_of<GradedLanes, LinkedLanes>()};
}

}  // namespace metabenefit::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace metabenefit {

HWY_EXPORT(example_lanes);

testing::ExampleKernels testing::example_kernels() { return HWY_DYNAMIC_DISPATCH(example_lanes)(); }

model::PopulationModel testing::graded_population() {
  model::PopulationModel model{.logits = 2, .names = {"location", "slope"}};
  model.prior.means = {{Family::normal, 0, 3}, {Family::normal, 0, 1.5}};
  model.prior.product_normal = false;
  model.prior.variances = {{Family::halfnormal, 0, 2}, {Family::halfnormal, 0, 0.5}};
  model.prior.on_sd = {false, true};
  model.prior.correlations = {{Family::uniform, -1, 1}};
  return model;
}

model::kernel::ModelStructure testing::linked_structure(
    std::size_t tests, const std::vector<std::vector<std::size_t>>& tests_by_setting) {
  model::kernel::ModelStructure structure;
  for (std::size_t test = 1; test <= tests; ++test) {
    for (const std::string kind : {"first", "second"})
      structure.effects.push_back({kind + std::to_string(test), {Family::normal, 0, 2.5}});
  }
  for (const std::vector<std::size_t>& own : tests_by_setting) {
    std::vector<std::size_t> effects;
    for (const std::size_t test : own) effects.insert(effects.end(), {2 * test, 2 * test + 1});
    if (structure.groups.empty() || structure.groups.back().effects != effects)
      structure.groups.push_back({effects});
    ++structure.groups.back().settings;
  }
  return structure;
}

}  // namespace metabenefit
#endif
