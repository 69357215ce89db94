#include "data/cutoffs/markers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "data/cutoffs/grid.hpp"
#include "text/names.hpp"
#include "text/option.hpp"
#include "text/text.hpp"

namespace metabenefit::data::cutoffs {
namespace {

/// One of the markers, in all files.
class MarkerCounter {
 public:
  MarkerCounter(std::vector<table::SourceRecords>& sources, std::size_t index,
                const ReadOptions& options, std::vector<std::string>& notes)
      : sources_(&sources),
        index_(index),
        name_(sources[0].markers[index].name),
        options_(&options),
        notes_(&notes) {
    std::set<std::string> without;
    for (const std::string& label : options.without) without.insert(text::label_key(label));
    for (table::SourceRecords& source : sources) {
      for (table::MarkerColumn::Centre& centre : source.markers[index].centres) {
        if (!without.contains(text::label_key(centre.study.label)))
          centres_.push_back({&centre, source.source});
      }
    }
  }

  void add_records(std::vector<table::SourceRecords>& counted) {
    if (centres_.empty()) throw InputError("no patient has a value of " + text::in_quotes(name_));
    const std::set<double> asked(options_->patients.cutoffs.begin(),
                                 options_->patients.cutoffs.end());
    cutoffs_ = asked.empty() ? own_cutoffs() : std::vector(asked.begin(), asked.end());
    for (table::SourceRecords& source : *sources_) {
      for (auto& centre : source.markers[index_].centres) centre.tally.count_at(cutoffs_);
    }
    const std::string reason = settle_direction();
    if (!asked.empty()) refuse_open_cutoffs();
    const std::vector<std::size_t> kept = useful_cutoffs(!asked.empty());
    notes_->push_back(fmt::format(
        "A value of {} is positive at or {} the cut-off, {}. Patients are counted at {}{}.",
        text::in_quotes(name_), direction_ == Direction::low ? "below" : "above", reason,
        kept.size() == 1 ? fmt::format("the cut-off {}", cutoffs_[kept[0]])
                         : fmt::format("{} cut-offs from {} to {}", kept.size(), cutoffs_[kept[0]],
                                       cutoffs_[kept.back()]),
        asked.empty() ? "; " + text::option("cutoffs") + " chooses others" : ""));
    note_centres_apart();
    for (const table::SourceRecords& source : *sources_)
      counted.push_back(records_of(source, kept));
  }

 private:
  struct Centre {
    const table::MarkerColumn::Centre* data = nullptr;
    std::string_view source;
  };

  // The first centre with a detection limit that leaves the cut-off open.
  [[nodiscard]] std::optional<InputError> doubt_at(double cutoff) const {
    for (const auto& [centre, source] : centres_) {
      for (const auto& limit : {centre->tally.floor, centre->tally.ceiling}) {
        if (!limit || !limit->leaves_open(cutoff, direction_)) continue;
        return cells::Place{source, limit->row, name_}.error(fmt::format(
            "a value beyond the detection limit of {} could be positive or negative at cut-off {}",
            limit->value, cutoff));
      }
    }
    return {};
  }

  void refuse_open_cutoffs() const {
    for (const double cutoff : cutoffs_) {
      if (const std::optional<InputError> doubt = doubt_at(cutoff)) {
        throw InputError(
            fmt::format("{}; choose {} within the limits", doubt->what(), text::option("cutoffs")),
            doubt->row, doubt->column);
      }
    }
  }

  [[nodiscard]] std::vector<double> own_cutoffs() const {
    std::array<std::vector<double>, 2> values;
    for (std::size_t event = 0; event < 2; ++event) {
      for (const Centre& centre : centres_) {
        const std::vector<double>& own = centre.data->tally.values[event];
        values[event].insert(values[event].end(), own.begin(), own.end());
      }
      std::sort(values[event].begin(), values[event].end());
    }
    std::vector<double> grid = grid_for(values);
    if (const std::optional<double> needed = options_->patients.needed_cutoff) {
      const auto place = std::lower_bound(grid.begin(), grid.end(), *needed);
      if (place == grid.end() || *place != *needed) grid.insert(place, *needed);
    }
    std::vector<InputError> doubts;
    std::erase_if(grid, [&](double cutoff) {
      const std::optional<InputError> doubt = doubt_at(cutoff);
      if (doubt) doubts.push_back(*doubt);
      return doubt.has_value();
    });
    if (grid.empty()) throw InputError(doubts.at(0));
    // The values beyond each of the two limits stand for one cut-off that is of no use anyway.
    if (doubts.size() > 2) {
      notes_->push_back(fmt::format("{}, so only cut-offs within such limits are used.",
                                    doubts[doubts.size() / 2].what()));
    }
    return grid;
  }

  // The chance that of two patients of one centre, the one with the event has the higher value.
  [[nodiscard]] double concordance() const {
    double higher = 0;
    double pairs = 0;
    for (const Centre& centre : centres_) {
      double lower = 0;
      double events = 0;
      for (const auto& [without, with] : centre.data->tally.bins) {
        higher += static_cast<double>(with) * (lower + static_cast<double>(without) / 2);
        lower += static_cast<double>(without);
        events += static_cast<double>(with);
      }
      pairs += lower * events;
    }
    return pairs > 0 ? higher / pairs : 0.5;
  }

  std::string settle_direction() {
    direction_ = options_->direction;
    if (direction_ != Direction::unknown) return "as " + text::option("direction") + " says";
    const double share = concordance();
    if (share == 0.5) {
      throw InputError(fmt::format(
          "the data do not show whether high or low values of {} go with the outcome; add {} or {}",
          text::in_quotes(name_), text::option("direction", "high"),
          text::option("direction", "low")));
    }
    direction_ = share > 0.5 ? Direction::high : Direction::low;
    return fmt::format("as {} values go with the outcome (concordance {:.2f} within centres)",
                       share > 0.5 ? "higher" : "lower", std::max(share, 1 - share));
  }

  // The places of those at which some patients are positive and some are not.
  [[nodiscard]] std::vector<std::size_t> useful_cutoffs(bool keeps_all) const {
    std::vector<Counts> sums(cutoffs_.size());
    for (const Centre& centre : centres_) {
      const std::vector<Counts> own = centre.data->tally.counts(direction_);
      for (std::size_t i = 0; i < own.size(); ++i) sums[i] += own[i];
    }
    std::vector<std::size_t> places;
    for (std::size_t i = 0; i < sums.size(); ++i) {
      if (keeps_all || (sums[i].tp + sums[i].fp > 0 && sums[i].fn + sums[i].tn > 0))
        places.push_back(i);
    }
    if (places.empty()) {
      throw InputError(fmt::format("nearly all values of {} are the same; choose {}",
                                   text::in_quotes(name_), text::option("cutoffs")));
    }
    return places;
  }

  void note_centres_apart() const {
    constexpr std::size_t kBeyondChance = 10;
    std::vector<const table::MarkerColumn::Centre*> rising;
    for (const Centre& centre : centres_) {
      if (centre.data->tally.patients >= kBeyondChance) rising.push_back(centre.data);
    }
    std::stable_sort(rising.begin(), rising.end(),
                     [](auto* a, auto* b) { return a->tally.least < b->tally.least; });
    double most = -HUGE_VAL;
    for (std::size_t i = 1; i < rising.size(); ++i) {
      most = std::max(most, rising[i - 1]->tally.most);
      if (rising[i]->tally.least <= most) continue;
      const bool few_above = 2 * i >= rising.size();
      std::vector<std::string> labels;
      for (std::size_t j = few_above ? i : 0; j < (few_above ? rising.size() : i); ++j)
        labels.push_back(text::in_quotes(rising[j]->study.label));
      return notes_->push_back(fmt::format(
          "Every value of {} in {} is {} those of the other centres. Check that all use one unit.",
          text::in_quotes(name_), text::listed(labels), few_above ? "above" : "below"));
    }
  }

  [[nodiscard]] table::SourceRecords records_of(const table::SourceRecords& source,
                                                const std::vector<std::size_t>& kept) const {
    const table::MarkerColumn& marker = source.markers[index_];
    table::SourceRecords counted{
        .source = source.source, .cutoff_column = name_, .is_from_marker = true};
    for (const table::MarkerColumn::Centre& centre : marker.centres) {
      const std::vector<Counts> counts = centre.tally.counts(direction_);
      for (const std::size_t i : kept) {
        table::StudyRecord& record = counted.records.emplace_back(table::StudyRecord{
            .study = centre.study,
            .test = centre.group.empty() ? name_ : text::with_group(name_, centre.group),
            .cutoff = fmt::format("{}{}", direction_ == Direction::low ? "<=" : ">=", cutoffs_[i]),
            .unit = marker.unit,
            .decimal = DecimalMark::point,
            .identity = centre.study.label,
            .labelled = true,
            .row = centre.row});
        record.study.counts = counts[i];
      }
    }
    return counted;
  }

  std::vector<table::SourceRecords>* sources_;
  std::size_t index_;
  std::string name_;
  const ReadOptions* options_;
  std::vector<std::string>* notes_;
  std::vector<Centre> centres_;  ///< Those that count.
  std::vector<double> cutoffs_;
  Direction direction_ = Direction::unknown;
};

}  // namespace

void count_markers(std::vector<table::SourceRecords>& sources, const ReadOptions& options,
                   std::vector<std::string>& notes) {
  if (sources.empty() || sources[0].markers.empty()) return;
  std::vector<table::SourceRecords> counted;
  for (std::size_t index = 0; index < sources[0].markers.size(); ++index)
    MarkerCounter(sources, index, options, notes).add_records(counted);
  sources = std::move(counted);
}

}  // namespace metabenefit::data::cutoffs
