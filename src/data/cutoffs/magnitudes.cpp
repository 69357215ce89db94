#include "data/cutoffs/magnitudes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <optional>
#include <span>

namespace metabenefit::data::cutoffs {
namespace {

// Minus the mean logit of the two groups' positive rates, so that it rises with the cut-off.
double level_of(const Counts& n, Direction direction) {
  const auto logit = [](std::int64_t some, std::int64_t others) {
    return std::log((static_cast<double>(some) + 0.5) / (static_cast<double>(others) + 0.5));
  };
  const double level = (logit(n.fn, n.tp) + logit(n.tn, n.fp)) / 2;
  return direction == Direction::low ? -level : level;
}

/// The rows above zero of one or more studies. Cut-offs are logarithms.
struct Stretch {
  double least = HUGE_VAL;
  double most = -HUGE_VAL;
  double studies = 0;
  double cutoffs = 0;  ///< The sum of the studies' means, as is `levels`.
  double levels = 0;
  bool lacks_unit = false;

  [[nodiscard]] Stretch with(const Stretch& other) const {
    return {std::min(least, other.least), std::max(most, other.most),
            studies + other.studies,      cutoffs + other.cutoffs,
            levels + other.levels,        lacks_unit || other.lacks_unit};
  }
};

/// How fast the level rises with the cut-off's logarithm within studies, by least squares.
struct Slope {
  double products = 0;
  double squares = 0;

  [[nodiscard]] double value() const { return squares > 0 ? products / squares : 0; }
};

Stretch stretch_of(std::span<const CutoffRow> rows, Direction direction, Slope& slope) {
  Stretch own{std::log(rows.front().cutoff.value), std::log(rows.back().cutoff.value), 1};
  for (const CutoffRow& row : rows) {
    own.cutoffs += std::log(row.cutoff.value) / static_cast<double>(rows.size());
    own.levels += level_of(row.counts, direction) / static_cast<double>(rows.size());
    own.lacks_unit |= row.cutoff.unit.empty();
  }
  for (const CutoffRow& row : rows) {
    const double offset = std::log(row.cutoff.value) - own.cutoffs;
    slope.products += offset * (level_of(row.counts, direction) - own.levels);
    slope.squares += offset * offset;
  }
  return own;
}

enum class Suspicion { none, some, strong };

// Studies differ by about one logit at the same cut-off, so a rise of a few says nothing against
// two units, and one that the slope foretells must be well beyond that to speak for them.
Suspicion suspicion_of(const Stretch& below, const Stretch& above, double slope) {
  const double gap = above.least - below.most;
  if (gap < std::log(2) || !(below.lacks_unit || above.lacks_unit)) return Suspicion::none;
  const double rise = above.levels / above.studies - below.levels / below.studies;
  const double foretold = slope * (above.cutoffs / above.studies - below.cutoffs / below.studies);
  if (slope * gap > 4 && rise < std::min(4.0, foretold / 3)) return Suspicion::strong;
  if (gap > std::log(30) && rise < 1.5) return Suspicion::strong;
  const double widest = std::max(below.most - below.least, above.most - above.least);
  if (gap < std::log(4) || gap < widest || rise > 3 || (slope > 0 && rise > foretold / 3))
    return Suspicion::none;
  const bool two_clusters =
      below.most > below.least && above.most > above.least && gap > 4 * widest;
  return two_clusters && rise < 1.5 ? Suspicion::strong : Suspicion::some;
}

// The first row of the side with fewer studies, and what is odd about that side.
std::pair<const CutoffRow*, std::string> describe_gap(const std::vector<StudyRows>& studies,
                                                      const Stretch& below, const Stretch& above) {
  const double border = std::exp((below.most + above.least) / 2);
  std::vector<const CutoffRow*> few;
  std::vector<const CutoffRow*> many;
  for (const StudyRows& study : studies) {
    const bool is_few =
        (study.rows.back().cutoff.value > border) == (above.studies <= below.studies);
    for (const CutoffRow& row : study.rows) (is_few ? few : many).push_back(&row);
  }
  const auto range = [](const std::vector<const CutoffRow*>& rows) {
    const auto [least, most] = std::minmax_element(rows.begin(), rows.end(), [](auto* a, auto* b) {
      return a->cutoff.value < b->cutoff.value;
    });
    const double from = (*least)->cutoff.value;
    const double to = (*most)->cutoff.value;
    return from == to ? fmt::to_string(from) : fmt::format("{} to {}", from, to);
  };
  return {few[0], fmt::format("cut-offs of {} in {} are far from the others ({}), yet about as "
                              "many patients are positive",
                              range(few), listed_rows(few, *few[0]), range(many))};
}

}  // namespace

void check_magnitudes(const std::vector<StudyRows>& studies, Direction direction,
                      const std::string& about, std::vector<std::string>& notes) {
  Slope slope;
  std::vector<Stretch> stretches;
  for (const StudyRows& study : studies) {
    const auto first = std::find_if(study.rows.begin(), study.rows.end(),
                                    [](const CutoffRow& x) { return x.cutoff.value > 0; });
    if (first != study.rows.end())
      stretches.push_back(stretch_of({first, study.rows.end()}, direction, slope));
  }
  std::stable_sort(stretches.begin(), stretches.end(),
                   [](auto& a, auto& b) { return a.least < b.least; });
  std::vector<Stretch> from(stretches.size() + 1);
  for (std::size_t i = stretches.size(); i-- > 0;) from[i] = from[i + 1].with(stretches[i]);
  Stretch below;
  for (std::size_t i = 1; i < stretches.size(); ++i) {
    below = below.with(stretches[i - 1]);
    const Suspicion suspicion = suspicion_of(below, from[i], slope.value());
    if (suspicion == Suspicion::none) continue;
    const auto [row, finding] = describe_gap(studies, below, from[i]);
    if (suspicion == Suspicion::strong) {
      throw row->error(fmt::format(
          "the {}, so they seem to be in another unit. Convert them; or, if the unit is the same, "
          "write it in every cell, as in \"10 ng/ml\"",
          finding));
    }
    notes.push_back(fmt::format("{}The {}. Check that all are in one unit.", about, finding));
  }
}

}  // namespace metabenefit::data::cutoffs
