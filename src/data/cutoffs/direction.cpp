#include "data/cutoffs/direction.hpp"

#include <fmt/format.h>

#include "text/option.hpp"
#include "text/text.hpp"

namespace metabenefit::data::cutoffs {
namespace {

std::string word_for(Direction direction) { return direction == Direction::low ? "low" : "high"; }

/// The rows that speak for each direction.
struct Votes {
  std::vector<const CutoffRow*> high;
  std::vector<const CutoffRow*> low;

  void add(Direction direction, const CutoffRow& row) {
    if (direction != Direction::unknown) (direction == Direction::low ? low : high).push_back(&row);
  }
  [[nodiscard]] Direction winner() const {
    if (high.empty() && low.empty()) return Direction::unknown;
    return low.size() > high.size() ? Direction::low : Direction::high;
  }
  [[nodiscard]] const std::vector<const CutoffRow*>& in_favour(Direction direction) const {
    return direction == Direction::low ? low : high;
  }
  [[nodiscard]] const std::vector<const CutoffRow*>& against(Direction direction) const {
    return direction == Direction::low ? high : low;
  }
};

Direction opposite(Direction direction) {
  return direction == Direction::low ? Direction::high : Direction::low;
}

Direction trend_of(const CutoffRows& rows) {
  const auto positives = [](const CutoffRow& x) { return x.counts.tp + x.counts.fp; };
  if (positives(rows.front()) == positives(rows.back())) return Direction::unknown;
  return positives(rows.front()) > positives(rows.back()) ? Direction::high : Direction::low;
}

void check_steps(const CutoffRows& rows, Direction direction) {
  const bool low = direction == Direction::low;
  for (std::size_t i = 1; i < rows.size(); ++i) {
    const CutoffRow& before = rows[i - 1];
    const CutoffRow& here = rows[i];
    for (const auto& [cell, name] : {std::pair(&Counts::tp, "true"), {&Counts::fp, "false"}}) {
      const std::int64_t change = here.counts.*cell - before.counts.*cell;
      if (low ? change >= 0 : change <= 0) continue;
      throw here.entry.place().error(fmt::format(
          "{} has {} {} positives at cut-off {}, but {} at {} in {}. Where {} results are "
          "positive, a higher cut-off cannot give {}; mend the counts or the cut-offs",
          text::in_quotes(here.entry.label()), here.counts.*cell, name, here.quoted(),
          before.counts.*cell, before.quoted(), before.seen_from(here), word_for(direction),
          low ? "fewer" : "more"));
    }
  }
}

InputError disagreeing_studies(const std::vector<StudyRows>& studies, const Votes& trends,
                               Direction direction) {
  std::vector<std::string> labels;
  std::vector<const CutoffRow*> rows;
  for (const StudyRows& study : studies) {
    if (trend_of(study.rows) != opposite(direction)) continue;
    labels.push_back(text::in_quotes(study.rows[0].entry.label()));
    for (const CutoffRow& row : study.rows) rows.push_back(&row);
  }
  const std::vector<const CutoffRow*>& others = trends.in_favour(direction);
  return rows[0]->entry.place().error(fmt::format(
      "positives {} with the cut-off in {} ({}), but {} in {}, such as {} in {}; check the "
      "cut-offs, and that positives and negatives are not swapped",
      direction == Direction::low ? "fall" : "rise", text::listed(labels),
      listed_rows(rows, *rows[0]), direction == Direction::low ? "rise" : "fall",
      text::counted(others.size(), "other study", "other studies"),
      text::in_quotes(others[0]->entry.label()), others[0]->seen_from(*rows[0])));
}

}  // namespace

Direction direction_of(const std::vector<StudyRows>& studies, Direction stated) {
  Votes trends;
  Votes signs;
  for (const StudyRows& study : studies) {
    trends.add(trend_of(study.rows), study.rows.back());
    for (const CutoffRow& row : study.rows) signs.add(row.cutoff.direction(), row);
  }
  const Direction claimed = stated == Direction::unknown ? signs.winner() : stated;
  const bool tied = trends.high.size() == trends.low.size() && claimed != Direction::unknown;
  const Direction direction = tied ? claimed : trends.winner();
  if (!trends.against(direction).empty()) throw disagreeing_studies(studies, trends, direction);
  for (const StudyRows& study : studies) check_steps(study.rows, direction);
  if (direction == Direction::unknown) {
    throw cells::Place{studies[0].rows[0].entry.source->source}.error(fmt::format(
        "no study has counts at two cut-offs that show which results are positive, and no cut-off "
        "has a sign such as >=; add {} or {}",
        text::option("direction", "high"), text::option("direction", "low")));
  }
  const auto reason = [&](const CutoffRow& here) {
    if (!trends.in_favour(direction).empty()) {
      const CutoffRow& row = *trends.in_favour(direction)[0];
      return fmt::format("the counts of {} in {} and at its lower cut-offs show",
                         text::in_quotes(row.entry.label()), row.seen_from(here));
    }
    if (stated != Direction::unknown) return text::option("direction", word_for(stated)) + " says";
    const CutoffRow& row = *signs.in_favour(direction)[0];
    return fmt::format("{} in {} says", row.quoted(), row.seen_from(here));
  };
  if (stated == opposite(direction)) {
    const CutoffRow& row = *trends.in_favour(direction)[0];
    throw row.entry.place().error(fmt::format("{} does not fit: {} that {} results are positive",
                                              text::option("direction", word_for(stated)),
                                              reason(row), word_for(direction)));
  }
  if (const std::vector<const CutoffRow*>& wrong = signs.against(direction); !wrong.empty()) {
    throw wrong[0]->error(fmt::format(
        "{} says that {} results are positive, but {} that {} ones are; mend the sign in {}",
        wrong[0]->quoted(), word_for(opposite(direction)), reason(*wrong[0]), word_for(direction),
        listed_rows(wrong, *wrong[0])));
  }
  return direction;
}

}  // namespace metabenefit::data::cutoffs
