#include "output/figure/kit.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numbers>
#include <numeric>

#include "numeric/quantiles.hpp"
#include "numeric/selection.hpp"
#include "text/format.hpp"
#include "text/text.hpp"

namespace metabenefit::output::figure {
namespace {

double round_step(Interval range, int wanted) {
  const double rough = (range.upper - range.lower) / wanted;
  const double power = std::pow(10, std::floor(std::log10(rough)));
  for (const double step : {1.0, 2.0, 5.0}) {
    if (rough <= step * power * 1.26) return step * power;
  }
  return 10 * power;
}

}  // namespace

Axis axis_over(std::string title, Interval range, int wanted, bool percent) {
  Axis axis{std::move(title), range};
  const double step = round_step(range, wanted);
  const double scale = percent ? 100 : 1;
  const int decimals = std::max(0, static_cast<int>(std::ceil(-std::log10(step * scale) - 1e-9)));
  const double first = std::ceil(range.lower / step - 1e-9);
  for (int i = 0; i < 50 && (first + i) * step <= range.upper + 1e-9 * step; ++i) {
    const double at = (first + i) * step;
    std::string label = text::fixed(at * scale, at == 0 ? 0 : decimals) + (percent ? "%" : "");
    if (label.starts_with('-')) label.replace(0, 1, "−");
    axis.ticks.push_back({at, std::move(label)});
  }
  return axis;
}

Interval rounded_out(Interval range, int wanted) {
  const double step = round_step(range, wanted);
  return {std::floor(range.lower / step + 1e-9) * step,
          std::ceil(range.upper / step - 1e-9) * step};
}

void Extent::add(double value) {
  if (std::isfinite(value)) range_ = {std::min(range_.lower, value), std::max(range_.upper, value)};
}

void Extent::add(const Estimate& estimate) {
  for (const double value : {estimate.value, estimate.lower, estimate.upper}) add(value);
}

Interval Extent::range() const {
  if (range_.lower > range_.upper) return {};
  const double least_width = 1e-6 * std::max(1.0, std::abs(range_.lower));
  return range_.upper - range_.lower > least_width
             ? range_
             : Interval{range_.lower - 0.05, range_.upper + 0.05};
}

Layer horizontal_rule(const Panel& panel, double y, Style style, std::string name) {
  return {Mark::line, std::move(name), style, {panel.x.range.lower, panel.x.range.upper}, {y, y}};
}

Layer vertical_rule(const Panel& panel, double x, Style style, std::string name) {
  return {Mark::line, std::move(name), style, {x, x}, {panel.y.range.lower, panel.y.range.upper}};
}

Layer density_curve(const std::vector<double>& values, Interval range, Interval support,
                    double bandwidth) {
  constexpr int kSteps = 120;
  const double step = (range.upper - range.lower) / kSteps;
  bandwidth = std::clamp(bandwidth, step, kSteps * step / 4);
  const int reach = static_cast<int>(4 * bandwidth / step) + 1;
  std::vector<double> bins(kSteps + 1 + 2 * reach);
  const double per_step = 1 / step;
  for (const double value : values) {
    for (const double image : {value, 2 * support.lower - value, 2 * support.upper - value}) {
      const double place = (image - range.lower) * per_step + (reach + 0.5);
      if (place >= 0 && place < static_cast<double>(bins.size()))
        ++bins[static_cast<std::size_t>(place)];
    }
  }
  Layer curve;
  const double scale =
      1 / (static_cast<double>(values.size()) * bandwidth * std::sqrt(2 * std::numbers::pi));
  std::vector<double> weights;
  for (int k = -reach; k <= reach; ++k)
    weights.push_back(std::exp(-std::pow(k * step / bandwidth, 2) / 2));
  for (int i = 0; i <= kSteps; ++i) {
    const double height = std::inner_product(weights.begin(), weights.end(), bins.begin() + i, 0.0);
    curve.x.push_back(range.lower + i * step);
    curve.y.push_back(scale * height);
  }
  return curve;
}

double rule_of_thumb_bandwidth(std::vector<double> values) {
  const double quarter = static_cast<double>(values.size() - 1) / 4;
  const double spread = values.size() < 2 ? 0
                                          : (numeric::select_at(values, quarter, std::greater()) -
                                             numeric::select_at(values, quarter, std::less())) /
                                                1.34;
  return 0.9 * spread * std::pow(static_cast<double>(values.size()), -0.2);
}

std::string subject_of(const StudyTable& table) {
  const auto [name, rest] = text::SpokenName(table.test);
  return (name.empty() ? "" : " of “" + name + "”") + rest +
         (table.risk_threshold ? fmt::format(" at threshold {}", *table.risk_threshold) : "");
}

}  // namespace metabenefit::output::figure
