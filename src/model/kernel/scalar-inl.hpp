// The values of independent parameters, from their coordinates.
#if defined(METABENEFIT_SCALAR_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef METABENEFIT_SCALAR_INL
#undef METABENEFIT_SCALAR_INL
#else
#define METABENEFIT_SCALAR_INL
#endif

#include <array>
#include <span>

#include "model/kernel/terms-inl.hpp"
#include "numeric/ensure.hpp"

HWY_BEFORE_NAMESPACE();
namespace metabenefit::model::kernel::HWY_NAMESPACE {

using numeric::HWY_NAMESPACE::load;
using numeric::HWY_NAMESPACE::store;

/// Up to kMost parameters. Each pointer is to the first free one's place.
template <std::size_t kMost>
class ScalarLanes {
 public:
  using Values = std::array<Lanes, kMost>;

  /// Counts their priors.
  HWY_INLINE ScalarLanes(std::span<const ScalarParameter> parameters, const double* position,
                         Terms& terms)
      : parameters_(parameters) {
    METABENEFIT_ASSERT(parameters.size() <= kMost);
    for (std::size_t i = 0; i < size(); ++i) {
      values_[i] = parameters[i].a;
      if (!parameters[i].is_free()) continue;
      mapped_[i] = terms.onto_parameter(load(position), parameters[i]);
      values_[i] = mapped_[i].value;
      position += numeric::kBatch;
    }
  }

  [[nodiscard]] HWY_INLINE const Values& values() const { return values_; }

  HWY_INLINE void differentiate(const Values& by_values, double* gradient) const {
    for (std::size_t i = 0; i < size(); ++i) {
      if (!parameters_[i].is_free()) continue;
      store(mapped_[i].gradient(by_values[i]), gradient);
      gradient += numeric::kBatch;
    }
  }

  HWY_INLINE void store_parameters(double* out) const {
    for (std::size_t i = 0; i < size(); ++i) {
      if (!parameters_[i].is_free()) continue;
      store(values_[i], out);
      out += numeric::kBatch;
    }
  }

 private:
  [[nodiscard]] HWY_INLINE std::size_t size() const { return kMost == 0 ? 0 : parameters_.size(); }

  std::span<const ScalarParameter> parameters_;
  Values values_;
  std::array<Mapped, kMost> mapped_;
};

}  // namespace metabenefit::model::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
