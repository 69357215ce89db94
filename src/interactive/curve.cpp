#include "interactive/curve.hpp"

#include <algorithm>

#include "analyses/benefit/finding.hpp"
#include "analyses/compare/contest/lineup.hpp"
#include "analyses/compare/finding.hpp"

namespace metabenefit::interactive {
namespace {

template <class Item>
void add_missing(const std::vector<Item>& more, std::vector<Item>& all) {
  for (const Item& item : more) {
    if (std::ranges::count(all, item) == 0) all.push_back(item);
  }
}

void add_thresholds(const BenefitOptions& curve, BenefitOptions& options) {
  add_missing(curve.thresholds, options.thresholds);
  std::ranges::sort(options.thresholds);
}

BenefitResult with_curve(BenefitResult own, const BenefitResult& curve) {
  own.fits.insert(own.fits.end(), curve.fits.begin(), curve.fits.end());
  std::vector<std::string> tests;
  for (const BenefitFit& fit : own.fits) add_missing({fit.table.test}, tests);
  std::ranges::stable_sort(own.fits, {}, [&](const BenefitFit& fit) {
    return std::pair(std::ranges::find(tests, fit.table.test) - tests.begin(), fit.thresholds[0]);
  });
  add_thresholds(curve.options, own.options);
  add_missing(curve.notes, own.notes);
  return own;
}

Comparison with_curve(Comparison own, const Comparison& curve) {
  if (own.curves.size() != curve.curves.size()) return own;
  analyses::compare::contest::add_part(curve, own);
  add_thresholds(curve.options, own.options);
  add_thresholds(curve.each.options, own.each.options);
  add_missing(curve.notes, own.notes);
  return own;
}

template <class Result>
const Result* result_of(const output::Finding& finding) {
  return static_cast<const Result*>(finding.result_as(typeid(Result)));
}

}  // namespace

void add_curve(const Results& curve, Results& results) {
  const auto* benefit = curve.find<BenefitResult>();
  const auto* comparison = curve.find<Comparison>();
  for (std::shared_ptr<const output::Finding>& finding : results.findings) {
    if (const auto* own = result_of<BenefitResult>(*finding);
        own != nullptr && benefit != nullptr) {
      finding = std::make_shared<analyses::benefit::BenefitFinding>(with_curve(*own, *benefit));
    } else if (const auto* rivals = result_of<Comparison>(*finding);
               rivals != nullptr && comparison != nullptr) {
      finding = std::make_shared<analyses::compare::ComparisonFinding>(
          with_curve(*rivals, *comparison), false, true);
    }
  }
}

}  // namespace metabenefit::interactive
