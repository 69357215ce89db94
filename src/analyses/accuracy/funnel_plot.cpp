#include <algorithm>

#include "analyses/accuracy/figures.hpp"
#include "output/figure/kit.hpp"
#include "text/format.hpp"

namespace metabenefit::analyses::accuracy {

Figure funnel_plot(const PooledAccuracy& fit) {
  const Funnel& funnel = fit.funnel.value();
  Layer points{Mark::point, "", {output::figure::colour::kGrey, 4, 0.4}};
  output::figure::Extent ratios;
  double smallest = 0;
  for (const Funnel::Point& point : funnel.points) {
    points.x.push_back(point.log_odds_ratio);
    points.y.push_back(-point.inverse_root_size);
    points.labels.push_back(point.label);
    ratios.add(point.log_odds_ratio);
    smallest = std::max(smallest, point.inverse_root_size);
  }
  const Interval down = output::figure::rounded_out({-1.05 * smallest, 0}, 5);
  Panel panel{"", 440, 300,
              output::figure::axis_over("Log diagnostic odds ratio",
                                        output::figure::rounded_out(ratios.range())),
              output::figure::axis_over("1 / √(effective sample size)", down, 5)};
  for (Tick& tick : panel.y.ticks) tick.label.erase(0, tick.label.find_first_of("0123456789"));
  panel.layers = {{Mark::line,
                   "Regression line, p " + text::p_phrase(funnel.p),
                   {output::figure::colour::kBlue, 1.8},
                   {funnel.intercept, funnel.intercept - funnel.slope.value * down.lower},
                   {0, down.lower}},
                  points};
  return {.title = "Deeks' funnel plot" + output::figure::subject_of(fit.table),
          .caption =
              "Large studies are at the top. A slanting line means that small studies report "
              "another accuracy, from publication bias or other causes.",
          .panels = {panel}};
}

}  // namespace metabenefit::analyses::accuracy
