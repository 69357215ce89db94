#include "text/option.hpp"

#include "text/spelling.hpp"

// R, Python and the page each compile a core of their own, and name their spelling when they do.
#ifndef METABENEFIT_SPELLING
#define METABENEFIT_SPELLING program_spelling
#endif

namespace metabenefit::text {

std::string option(std::string_view key, std::string_view value) {
  return METABENEFIT_SPELLING(key, value);
}

}  // namespace metabenefit::text
