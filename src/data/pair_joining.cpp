#include "data/pair_joining.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "metabenefit/limits.hpp"
#include "text/names.hpp"
#include "text/option.hpp"
#include "text/text.hpp"

namespace metabenefit::data {
namespace {

// Positives only leave as the threshold rises, under each model and so under both.
bool can_follow(const CrossCounts& lower, const CrossCounts& higher) {
  const auto ordered = [](const CrossCounts& from, const CrossCounts& to) {
    const Counts before = Counts(from[0]) += from[1];
    const Counts after = Counts(to[0]) += to[1];
    return table::group_sizes(before) == table::group_sizes(after) && after.tp <= before.tp &&
           after.fp <= before.fp;
  };
  return ordered(lower, higher) && ordered(table::mirrored(lower), table::mirrored(higher)) &&
         higher[1].tp <= lower[1].tp && higher[1].fp <= lower[1].fp &&
         higher[0].fn >= lower[0].fn && higher[0].tn >= lower[0].tn;
}

class PairJoiner {
 public:
  explicit PairJoiner(const ByTest& tests) : tests_(&tests), rows_(tests.size()) {
    for (const auto& [name, tables] : tests) places_.emplace(text::label_key(name), places_.size());
    for (std::size_t test = 0; test < tests.size(); ++test) {
      for (const auto& [threshold, entries] : tests[test].second) {
        if (!threshold) continue;
        for (const table::Entry& entry : entries) take(test, entry);
      }
    }
  }

  [[nodiscard]] std::vector<Pairing> pairings() const {
    std::vector<Pairing> all;
    for (const auto& [first, second] : pairs_) {
      Pairing pairing = pairing_of(first, second);
      if (!pairing.centres.empty()) all.push_back(std::move(pairing));
    }
    return all;
  }

 private:
  static constexpr std::size_t kAbsent = std::string::npos;

  void take(std::size_t test, const table::Entry& entry) {
    rows_[test][entry.label()].push_back(entry);
    if (entry.record->agreements.empty()) return;
    std::vector<std::size_t>& partners = partners_[entry.source];
    for (std::size_t i = partners.size(); i < entry.source->partners.size(); ++i) {
      const auto found = places_.find(text::label_key(entry.source->partners[i]));
      partners.push_back(found == places_.end() ? kAbsent : found->second);
    }
    std::vector<std::size_t> named{test};
    for (const table::Agreement& agreement : entry.record->agreements) {
      const std::size_t partner = partners[agreement.partner()];
      if (partner == kAbsent) continue;
      if (std::find(named.begin(), named.end(), partner) != named.end()) {
        throw entry.place(table::kPairingColumn)
            .error(fmt::format("{} is {}; rename a model in this column too", quoted(partner),
                               partner == test ? "the row's own model" : "named twice"));
      }
      named.push_back(partner);
      if (test < partner) pairs_.emplace(test, partner);
    }
  }

  [[nodiscard]] std::string quoted(std::size_t test) const {
    return text::in_quotes((*tests_)[test].first);
  }

  [[nodiscard]] std::optional<CrossCounts> stated(const table::Entry& entry,
                                                  std::size_t partner) const {
    if (entry.record->agreements.empty()) return {};
    const std::vector<std::size_t>& partners = partners_.at(entry.source);
    for (const table::Agreement& agreement : entry.record->agreements) {
      if (partners[agreement.partner()] == partner) return agreement.given();
    }
    return {};
  }

  [[nodiscard]] InputError contradiction(const table::Entry& entry, std::size_t partner,
                                         const table::Entry& other, std::string_view how) const {
    return entry.place(table::kPairingColumn)
        .error(fmt::format(
            "the counts vs {} cannot be of the same patients as those in row {}{}, {}; make the "
            "counts again, or do without pairing by {}",
            quoted(partner), other.record->row,
            other.source == entry.source ? "" : " of " + other.source->source, how,
            text::option("ignore", table::kPairingColumn)));
  }

  void add_centre(const std::array<std::size_t, 2>& pair, const table::Entries& of_first,
                  const table::Entries& of_second, Pairing& pairing) const {
    Pairing::Centre centre{of_first[0].label()};
    centre.given.reserve(pairing.thresholds.size());
    auto a = of_first.begin();
    auto b = of_second.begin();
    for (const double threshold : pairing.thresholds) {
      const table::Entry& before = *a;
      while (a->record->risk_threshold != threshold) ++a;
      while (b->record->risk_threshold != threshold) ++b;
      const std::optional<CrossCounts> given = stated(*a, pair[1]);
      const std::optional<CrossCounts> reverse = stated(*b, pair[0]);
      if (!given || !reverse)
        return pairing.gaps.push_back({centre.label, (given ? b : a)->source->source});
      if (table::mirrored(*given) != *reverse)
        throw contradiction(*b, pair[0], *a, "which is that model's own");
      if (!centre.given.empty() && !can_follow(centre.given.back(), *given))
        throw contradiction(*a, pair[1], before, "which has a lower threshold");
      centre.given.push_back(*given);
    }
    pairing.centres.push_back(std::move(centre));
  }

  [[nodiscard]] Pairing pairing_of(std::size_t first, std::size_t second) const {
    Pairing pairing{{(*tests_)[first].first, (*tests_)[second].first}};
    for (const auto& [threshold, entries] : (*tests_)[first].second) {
      if (threshold && (*tests_)[second].second.contains(threshold))
        pairing.thresholds.push_back(*threshold);
    }
    if (pairing.thresholds.empty()) return pairing;
    for (const auto& [label, rows] : rows_[first]) {
      const auto other = rows_[second].find(label);
      if (other != rows_[second].end()) add_centre({first, second}, rows, other->second, pairing);
    }
    return pairing;
  }

  const ByTest* tests_;
  std::map<std::string, std::size_t> places_;
  /// By test and centre, along the thresholds.
  std::vector<std::map<std::string_view, table::Entries>> rows_;
  /// The places among the tests of each source's partners.
  std::map<const table::SourceRecords*, std::vector<std::size_t>> partners_;
  std::set<std::pair<std::size_t, std::size_t>> pairs_;
};

}  // namespace

std::vector<Pairing> join_pairings(const ByTest& tests) {
  return tests.size() < 2 ? std::vector<Pairing>() : PairJoiner(tests).pairings();
}

void note_unpaired(Evidence& evidence) {
  std::map<std::string_view, std::set<std::string_view>> by_source;
  for (const Pairing& pairing : evidence.pairings) {
    for (const Pairing::Gap& gap : pairing.gaps) by_source[gap.source].insert(gap.label);
  }
  for (const auto& [source, labels] : by_source) {
    std::vector<std::string> shown;
    for (const std::string_view label : labels) shown.push_back(text::in_quotes(label));
    evidence.notes.push_back(cells::Place{source}.says(fmt::format(
        "The pairing of models is lacking for {}, so a comparison of those models cannot use that "
        "of the other centres. Make the counts again from the patient rows, with up to {} models "
        "and the same names, or use {}.",
        text::listed(shown), limits::kPairedModels, text::option("without"))));
  }
}

}  // namespace metabenefit::data
