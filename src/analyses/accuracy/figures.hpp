#pragma once

#include "metabenefit/accuracy.hpp"
#include "output/figure/gallery.hpp"

namespace metabenefit::analyses::accuracy {

Figure funnel_plot(const PooledAccuracy& fit);

/// Each study's counts and rates, if the fit converged and a page can hold them.
void draw_forest(const PooledAccuracy& fit, const output::document::Topic& topic,
                 output::figure::Gallery& gallery);

}  // namespace metabenefit::analyses::accuracy
