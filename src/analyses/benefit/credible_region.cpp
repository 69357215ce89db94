#include "analyses/benefit/credible_region.hpp"

#include <Eigen/LU>
#include <algorithm>
#include <cmath>

namespace metabenefit::analyses::benefit {
namespace {

// Andrew's monotone chain.
std::vector<RocPoint> convex_hull(std::vector<RocPoint> points) {
  std::sort(points.begin(), points.end(), [](RocPoint a, RocPoint b) {
    return std::pair(a.specificity, a.sensitivity) < std::pair(b.specificity, b.sensitivity);
  });
  std::vector<RocPoint> hull;
  const auto turns_left = [&](RocPoint next) {
    const RocPoint a = hull[hull.size() - 2];
    const RocPoint b = hull.back();
    return (b.specificity - a.specificity) * (next.sensitivity - a.sensitivity) >
           (b.sensitivity - a.sensitivity) * (next.specificity - a.specificity);
  };
  for (int side = 0; side < 2; ++side) {
    const std::size_t first = hull.size();
    for (const RocPoint point : points) {
      while (hull.size() >= first + 2 && !turns_left(point)) hull.pop_back();
      hull.push_back(point);
    }
    std::reverse(points.begin(), points.end());
  }
  return hull;
}

}  // namespace

std::vector<RocPoint> credible_region(const SettingDraws& setting) {
  constexpr std::size_t kPoints = 12'000;
  const std::size_t count = std::min(kPoints, setting.tp.size());
  std::vector<RocPoint> points(count);
  Eigen::Matrix2Xd logits(2, count);
  for (std::size_t i = 0; i < count; ++i) {
    const std::size_t at = i * setting.tp.size() / count;
    points[i] = {setting.sensitivity[at], setting.specificity[at]};
    logits.col(static_cast<Eigen::Index>(i)) << std::log(setting.tp[at] / setting.fn[at]),
        std::log(setting.tn[at] / setting.fp[at]);
  }
  logits.colwise() -= Eigen::Vector2d(logits.rowwise().mean());
  const Eigen::Matrix2d precision = Eigen::Matrix2d(logits * logits.transpose()).inverse();
  const Eigen::VectorXd distances = logits.cwiseProduct(precision * logits).colwise().sum();
  if (!distances.allFinite()) return {};

  std::vector<double> sorted(distances.data(), distances.data() + count);
  const auto limit = sorted.begin() + static_cast<std::ptrdiff_t>(count * 95 / 100);
  std::nth_element(sorted.begin(), limit, sorted.end());
  std::vector<RocPoint> inner;
  for (std::size_t i = 0; i < count; ++i) {
    if (distances[static_cast<Eigen::Index>(i)] <= *limit) inner.push_back(points[i]);
  }
  return convex_hull(std::move(inner));
}

}  // namespace metabenefit::analyses::benefit
