#pragma once

#include <string>
#include <vector>

#include "analyses/compare/contest/lineup.hpp"
#include "data/design.hpp"
#include "model/network/network.hpp"

namespace metabenefit::analyses::compare::network {

/// The tables as one model. Its tests and settings are sorted by their counts, so that no name or
/// order changes a result.
struct BuiltNetwork {
  /// Where one study's logits are among the model's effects.
  struct Place {
    std::size_t prevalence = 0;
    std::size_t accuracy = 0;
  };

  model::network::NetworkModel model;
  std::vector<std::size_t> test_places;          ///< Each table's among the model's tests.
  std::vector<std::vector<Place>> study_places;  ///< [table][study]
  std::vector<std::string> notes;
};

/// The values of some covariates, for every row of the tables in turn.
struct RowDesign {
  /// Leaves out, with a note, the rows that lack a value. Throws InputError as data::Design does,
  /// and if a test has no row left.
  RowDesign(const contest::Tables& all, const std::vector<std::string>& covariates,
            const std::vector<Assignment>& at, std::vector<std::string>& notes);

  std::vector<StudyTable> tables;
  data::Design design;
};

/// Throws InputError past the limit on coefficients.
BuiltNetwork build_network(const contest::Tables& tables, const model::ModelPrior& prior,
                           const BenefitOptions& options, const data::Design* design = nullptr);

}  // namespace metabenefit::analyses::compare::network
