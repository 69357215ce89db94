#include "metabenefit/run.hpp"

namespace metabenefit {

std::string version() { return METABENEFIT_VERSION; }

}  // namespace metabenefit
