#pragma once

#include "model/examples/graded.hpp"
#include "model/examples/linked.hpp"
#include "model/model.hpp"

namespace metabenefit::testing {

/// The examples, with each other and with the core's own parts.
struct ExampleKernels {
  model::kernel::ModelKernel<Grades, model::covariance::Unstructured> graded;
  model::kernel::ModelKernel<model::observation::Binomials, Linked> linked;
  model::kernel::ModelKernel<Grades, Linked> both;
};
ExampleKernels example_kernels();

/// Of the two effects of Grades.
model::PopulationModel graded_population();

/// Of so many tests. Settings that follow each other with the same tests form a group.
model::kernel::ModelStructure linked_structure(
    std::size_t tests, const std::vector<std::vector<std::size_t>>& tests_by_setting);

}  // namespace metabenefit::testing
