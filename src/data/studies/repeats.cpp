#include "data/studies/repeats.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <optional>
#include <tuple>

#include "data/cells/cutoff.hpp"
#include "data/cells/numbers.hpp"
#include "data/studies/column_words.hpp"
#include "data/studies/plain_table.hpp"
#include "text/names.hpp"
#include "text/option.hpp"

namespace metabenefit::data::studies {

using table::Entries;
using table::Entry;
using text::in_quotes;
using text::option;

namespace {

using EntryPair = std::pair<Entry, Entry>;

std::string if_different_patients() {
  return "If the rows are of different patients, add " + option("repeats", "separate");
}

// In the order of their first rows.
template <class Key>
std::vector<Entries> grouped(const Entries& entries, const Key& key) {
  std::map<decltype(key(entries[0])), std::size_t> places;
  std::vector<Entries> groups;
  for (const Entry& entry : entries) {
    const auto [place, is_new] = places.emplace(key(entry), groups.size());
    if (is_new) groups.emplace_back();
    groups[place->second].push_back(entry);
  }
  return groups;
}

// With no labels, only their group sizes can show that rows are of one study.
std::string identity_of(const Entry& entry) {
  const Counts& n = entry.counts();
  if (entry.source->names_studies && !entry.record->identity.empty()) return entry.record->identity;
  return entry.source->names_studies ? fmt::format("\nrow {}", entry.record->row)
                                     : fmt::format("\n{} {}", n.diseased(), n.healthy());
}

std::vector<std::string> covariate_keys(const Entry& entry) {
  std::vector<std::string> keys;
  for (const std::string& value : entry.record->study.covariates)
    keys.push_back(text::label_key(value));
  return keys;
}

std::string_view trait_of(const Entry& entry, std::size_t trait) {
  const std::vector<std::string>& traits = entry.record->traits;
  return trait < traits.size() && !text::is_missing(traits[trait]) ? std::string_view(traits[trait])
                                                                   : "";
}

std::vector<std::string_view> trait_values(const Entries& entries, std::size_t trait) {
  std::vector<std::string_view> values;
  for (const Entry& entry : entries) {
    if (!trait_of(entry, trait).empty()) values.push_back(trait_of(entry, trait));
  }
  return values;
}

std::optional<EntryPair> told_apart(const Entries& rows, std::size_t trait) {
  const auto has_value = [&](const Entry& x) { return !trait_of(x, trait).empty(); };
  const auto first = std::find_if(rows.begin(), rows.end(), has_value);
  const auto other = std::find_if(first, rows.end(), [&](const Entry& x) {
    return has_value(x) && !cells::same_value(trait_of(*first, trait), trait_of(x, trait));
  });
  return other == rows.end() ? std::nullopt : std::optional(EntryPair(*first, *other));
}

// Labels may differ only to keep rows apart: "Kim 1990a" and "Kim 1990b", or running numbers beside
// a column of authors. Such rows are one study's if their group sizes are the same too.
std::string paper_and_sizes(const Entry& entry) {
  std::string_view paper = text::cited_paper(entry.record->identity);
  const std::vector<table::Trait>& traits = entry.source->traits;
  for (std::size_t i = 0; text::all_digits(entry.label()) && paper.empty() && i < traits.size();
       ++i) {
    const std::string_view value = trait_of(entry, i);
    if (!cells::looks_numeric(value) &&
        (text::looks_like_citation(value) || table::role_of(traits[i].name) == table::Role::study))
      paper = value;
  }
  if (paper.empty()) return identity_of(entry);
  return fmt::format("{}\n{} {}", text::label_key(paper), entry.counts().diseased(),
                     entry.counts().healthy());
}

/// The rule for the rows of one test in one file.
class RepeatRule {
 public:
  RepeatRule(const Entries& entries, std::vector<Entries> studies, std::size_t labels)
      : source_(entries[0].source), labels_(labels), repeated_(std::move(studies)) {
    std::erase_if(repeated_, [](const Entries& rows) { return rows.size() < 2; });
    for (std::size_t trait = 0; !repeated_.empty() && trait < source_->traits.size(); ++trait) {
      const auto& [name, kind] = source_->traits[trait];
      if (kind == table::Trait::Kind::unnamed) continue;
      Candidate column{trait};
      for (const Entries& rows : repeated_) column.studies += separates(rows, trait) ? 1 : 0;
      if (column.studies == 0) continue;
      const std::vector<std::string_view> values = trait_values(entries, trait);
      constexpr std::size_t kFew = 12;
      column.values = count_distinct(values);
      column.few = (column.values <= kFew && 2 * column.values <= values.size()) ||
                   hints_at_cutoff(name) || hints_at_test(name);
      candidates_.push_back(column);
    }
    std::stable_sort(candidates_.begin(), candidates_.end(), [](auto& a, auto& b) {
      return std::tuple(b.few, b.studies, a.values) < std::tuple(a.few, a.studies, b.values);
    });
  }

  [[nodiscard]] std::optional<InputError> objection() const {
    if (repeated_.empty()) return {};
    if (!source_->names_studies) return objection_without_labels();
    for (const Entries& rows : repeated_) {
      for (const Entry& entry : rows) {
        if (!table::same_cutoff(*rows[0].record, *entry.record))
          return several_cutoffs({rows[0], entry});
      }
    }
    if (std::optional<InputError> error = separating_column()) return error;
    for (const Entries& rows : repeated_) {
      for (const Entries& alike :
           grouped(rows, [](auto& x) { return table::group_sizes(x.counts()); })) {
        if (alike.size() > 1) return refusal({alike[0], alike[1]}, "with the same group sizes");
      }
      if (const std::optional<EntryPair> pair = whole_and_part(rows))
        return refusal(*pair, "and one of its rows is the sum of the others");
    }
    return {};
  }

  /// For rows whose labels are alike and not the same, of which a few prove nothing.
  [[nodiscard]] std::optional<InputError> objection_to_many() const {
    if (!are_many(repeated_.size(), 5)) return {};
    const EntryPair pair(repeated_[0][0], repeated_[0][1]);
    return refusal(pair,
                   fmt::format("as {} with the same group sizes", in_quotes(pair.first.label())));
  }

 private:
  struct Candidate {
    std::size_t trait = 0;
    std::size_t studies = 0;
    std::size_t values = 0;
    bool few = false;
  };

  // Studies can be of one size by design, so there every row must have a value of its own.
  [[nodiscard]] bool separates(const Entries& rows, std::size_t trait) const {
    return source_->names_studies ? told_apart(rows, trait).has_value()
                                  : count_distinct(trait_values(rows, trait)) == rows.size();
  }

  [[nodiscard]] bool are_many(std::size_t studies, std::size_t one_in) const {
    return studies >= 3 && one_in * studies >= labels_;
  }

  static std::optional<EntryPair> whole_and_part(const Entries& rows) {
    Counts sum;
    for (const Entry& entry : rows) sum += entry.counts();
    for (const Entry& entry : rows) {
      Counts twice = entry.counts();
      if ((twice += entry.counts()) == sum) return EntryPair(rows[0], rows[1]);
    }
    return {};
  }

  [[nodiscard]] std::optional<InputError> separating_column() const {
    if (candidates_.empty() || !candidates_[0].few || !are_many(candidates_[0].studies, 5))
      return {};
    const std::string cause =
        fmt::format("and {} of the {} studies have several rows", candidates_[0].studies, labels_);
    for (const Entries& rows : repeated_) {
      if (const std::optional<EntryPair> pair = told_apart(rows, candidates_[0].trait))
        return refusal(*pair, cause);
    }
    return {};
  }

  [[nodiscard]] std::optional<InputError> objection_without_labels() const {
    if (std::optional<InputError> error = separating_column()) return error;
    for (const Entries& rows : repeated_) {
      const Counts& n = rows[0].counts();
      const bool by_design = rows.size() == 2 && n.diseased() == n.healthy();
      if (!by_design &&
          grouped(rows, [](auto& x) { return x.record->cutoff; }).size() == rows.size())
        return refusal({rows[0], rows[1]}, "at another cut-off");
    }
    if (!are_many(repeated_.size(), 2)) return {};
    return refusal({repeated_[0][0], repeated_[0][1]}, "and so do many other rows");
  }

  [[nodiscard]] InputError several_cutoffs(const EntryPair& pair) const {
    const auto& [first, again] = pair;
    const std::string& column = source_->cutoff_column;
    return again.place(column).error(fmt::format(
        "{} is listed at several cut-offs ({} in row {}, {} here), which would count its patients "
        "more than once; choose one cut-off, as in {}, or analyse each with {}. {}",
        in_quotes(again.record->identity), first.record->cutoff, first.record->row,
        again.record->cutoff, option("where", column + "=" + again.record->cutoff),
        option("by", column), if_different_patients()));
  }

  [[nodiscard]] std::string roles_for(const std::string& column, std::string_view value) const {
    std::string ways;
    if (source_->cutoff_column.empty() && cells::cutoff_in(value, DecimalMark::point))
      ways += fmt::format("if it holds cut-offs, add {}; ", option("column", "cutoff=" + column));
    if (!source_->names_tests)
      ways += fmt::format("if it names tests, add {}; ", option("column", "test=" + column));
    return ways;
  }

  [[nodiscard]] InputError refusal(const EntryPair& pair, std::string_view cause) const {
    const auto& [first, again] = pair;
    const std::string finding =
        source_->names_studies
            ? fmt::format("{} is also in row {}, {}, so the same patients would count twice",
                          in_quotes(again.record->identity), first.record->row, cause)
            : fmt::format(
                  "this row has the group sizes of row {}, {}, so the same patients may count "
                  "twice. No column names the studies; {} says which does",
                  first.record->row, cause, option("column", "study=NAME"));
    for (const Candidate& column : candidates_) {
      if (!told_apart({first, again}, column.trait)) continue;
      const std::string& name = source_->traits[column.trait].name;
      const std::string value(trait_of(again, column.trait));
      return again.place(name).error(fmt::format(
          "{}. Column {} tells the rows apart ({} and {}): {}analyse each value with {}, or keep "
          "one with {}. {}",
          finding, in_quotes(name), in_quotes(trait_of(first, column.trait)), in_quotes(value),
          roles_for(name, value), option("by", name), option("where", name + "=" + value),
          if_different_patients()));
    }
    return again.place().error(fmt::format(
        "{}. No column tells the rows apart: remove one, or add a column \"test\" that does. {}",
        finding, if_different_patients()));
  }

  const table::SourceRecords* source_;
  std::size_t labels_;
  std::vector<Entries> repeated_;
  std::vector<Candidate> candidates_;
};

void refuse_second_file(const Entries& entries) {
  std::map<std::string_view, Entry> first_use;
  for (const Entry& entry : entries) {
    if (!entry.record->labelled || !entry.source->names_studies) continue;
    const Entry& first = first_use.emplace(entry.record->identity, entry).first->second;
    if (first.source == entry.source) continue;
    throw entry.place().error(fmt::format(
        "{} is also in {}; the same study must not count twice. {}",
        in_quotes(entry.record->identity), first.source->source, if_different_patients()));
  }
}

void share_labels(const std::vector<Entries>& studies) {
  for (const Entries& rows : studies) {
    if (grouped(rows, covariate_keys).size() < 2 || !rows[0].record->study.shared_label.empty())
      continue;
    for (const Entry& entry : rows) entry.record->study.shared_label = rows[0].label();
  }
}

}  // namespace

void count_listings_once(Entries& entries, std::set<std::string>& removed) {
  std::map<std::tuple<const table::SourceRecords*, std::string_view, std::string_view, Counts>,
           std::set<std::size_t>>
      seen;
  std::erase_if(entries, [&](const Entry& entry) {
    if (entry.record->listing == 0 || !entry.record->labelled) return false;
    std::set<std::size_t>& listings =
        seen[{entry.source, entry.label(), entry.record->cutoff, entry.counts()}];
    const bool again = listings.insert(entry.record->listing).second && listings.size() > 1;
    if (again) removed.insert(entry.label());
    return again;
  });
}

void check_repeats(const Entries& entries, Repeats policy, const std::set<std::string>& without) {
  if (policy == Repeats::separate) return;
  Entries counted = entries;
  std::erase_if(counted,
                [&](const Entry& x) { return without.contains(text::label_key(x.label())); });
  refuse_second_file(counted);
  for (const Entries& own : grouped(counted, [](const Entry& x) { return x.source; })) {
    for (const bool alike : {false, true}) {
      if (alike && !own[0].source->names_studies) break;
      const auto study_of = alike ? paper_and_sizes : identity_of;
      const std::size_t labels = grouped(own, study_of).size();
      const auto objection_by = [&](const auto& key) {
        const RepeatRule rule(own, grouped(own, key), labels);
        return alike ? rule.objection_to_many() : rule.objection();
      };
      std::optional<InputError> objection = objection_by(study_of);
      if (objection && policy == Repeats::by_covariate) {
        objection =
            objection_by([&](auto& x) { return std::pair(study_of(x), covariate_keys(x)); });
        share_labels(grouped(entries, study_of));
      }
      if (objection) throw InputError(*objection);
    }
  }
}

}  // namespace metabenefit::data::studies
