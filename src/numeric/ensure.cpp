#include "numeric/ensure.hpp"

#include <stdexcept>
#include <string>

namespace metabenefit::numeric {

void throw_broken_assumption(const char* assumption) {
  throw std::logic_error(std::string("a fault in metabenefit broke this assumption: ") +
                         assumption);
}

}  // namespace metabenefit::numeric
