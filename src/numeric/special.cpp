#include "numeric/special.hpp"

#include <boost/math/distributions/normal.hpp>

namespace metabenefit {
namespace {

// By default Boost computes in long double, which is slow and differs between platforms.
using Policy = boost::math::policies::policy<boost::math::policies::promote_double<false>>;

}  // namespace

double normal_quantile(double probability) {
  return quantile(boost::math::normal_distribution<double, Policy>(), probability);
}

}  // namespace metabenefit
