#pragma once

#include <cmath>
#include <string>
#include <vector>

#include "metabenefit/figure.hpp"

// What the builders of figures share.
namespace metabenefit::output::figure {

/// Okabe and Ito's palette, which survives colour blindness. Strokes and shapes differ too, for
/// grey print.
namespace colour {
inline constexpr const char* kBlue = "#0072B2";
inline constexpr const char* kVermilion = "#D55E00";
inline constexpr const char* kGreen = "#009E73";
inline constexpr const char* kPurple = "#A8508A";
inline constexpr const char* kInk = "#222222";
inline constexpr const char* kGrey = "#767676";
}  // namespace colour

/// Round ticks within the range, about `wanted` of them. With `percent`, 0.25 reads "25%".
Axis axis_over(std::string title, Interval range, int wanted = 6, bool percent = false);

/// The range, widened to round numbers.
Interval rounded_out(Interval range, int wanted = 6);

/// The smallest range that holds every finite value added to it.
class Extent {
 public:
  void add(double value);
  void add(const Estimate& estimate);
  [[nodiscard]] Interval range() const;

 private:
  Interval range_{INFINITY, -INFINITY};
};

Layer horizontal_rule(const Panel& panel, double y, Style style, std::string name = {});
Layer vertical_rule(const Panel& panel, double x, Style style, std::string name = {});

/// A smooth density along the range, scaled by the share of the values that lie in it.
/// At an end that is also one of the `support`, the density is reflected and not lost.
Layer density_curve(const std::vector<double>& values, Interval range, Interval support,
                    double bandwidth);

/// Silverman's rule.
double rule_of_thumb_bandwidth(std::vector<double> values);

/// " of “CT” at threshold 0.1", as far as they apply.
std::string subject_of(const StudyTable& table);

}  // namespace metabenefit::output::figure
