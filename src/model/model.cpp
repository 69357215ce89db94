#include "model/model.hpp"

#include "model/density.hpp"
#include "numeric/ensure.hpp"

namespace metabenefit {

ModelStructure PopulationModel::structure(std::size_t settings) const {
  ensure(names.size() == logits && prior.means.size() >= logits,
         "each logit has a name and a prior");
  ModelStructure result{{}, {{{}, settings}}, covariates, heavy_tails};
  for (std::size_t k = 0; k < logits; ++k) {
    result.effects.push_back({std::string(names[k]), prior.means[k], prior.is_on_intercept(k)});
    result.groups[0].effects.push_back(k);
  }
  return result;
}

Unstructured PopulationModel::covariance() const {
  return {{names.begin(), names.end()}, static_cast<const CovariancePrior&>(prior)};
}

std::vector<std::string> Model::parameter_names() const {
  return metabenefit::parameter_names(structure(settings()), Binomials(counts), covariance());
}

PosteriorOf<Binomials, Unstructured> Model::posterior() const {
  return {structure(settings()), Binomials(counts), covariance(), binomial_kernel(logits)};
}

}  // namespace metabenefit
