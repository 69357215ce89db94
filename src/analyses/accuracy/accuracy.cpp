#include "metabenefit/accuracy.hpp"

#include <fmt/format.h>

#include "analyses/accuracy/pooling.hpp"
#include "data/cells/grammar.hpp"
#include "data/usable.hpp"
#include "metabenefit/error.hpp"
#include "metabenefit/limits.hpp"
#include "text/option.hpp"

namespace metabenefit {

void AccuracyOptions::validate() const {
  data::cells::check_shares("prevalence", prevalences, limits::kPrevalences);
  if (quadrature < 1 || quadrature > limits::kQuadraturePoints) {
    throw InputError(fmt::format("{}: {} is not from 1 to {}", text::option("quadrature"),
                                 quadrature, limits::kQuadraturePoints));
  }
}

AccuracyResult accuracy(const Evidence& evidence, const AccuracyOptions& options,
                        const RunControl& control) {
  options.validate();
  AccuracyResult result{options};
  const std::vector<const StudyTable*> tables =
      data::usable_tables(evidence, data::pooling_obstacle, result.notes);
  result.fits.resize(tables.size());
  numeric::Runner runner(control);
  runner.for_each(tables.size(), [&](std::size_t i, std::size_t /*worker*/) {
    result.fits[i] = analyses::accuracy::pool(*tables[i], options, runner);
    runner.advance(1 / static_cast<double>(tables.size()));
  });
  return result;
}

}  // namespace metabenefit
