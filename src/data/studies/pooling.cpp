#include "data/studies/pooling.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "data/cells/numbers.hpp"
#include "data/studies/column_words.hpp"
#include "text/names.hpp"
#include "text/option.hpp"
#include "text/text.hpp"

namespace metabenefit::data::studies {

using table::Entry;
using table::Trait;
using text::in_quotes;
using text::option;

namespace {

constexpr std::size_t kFewGroups = 8;
/// So many values show what a column holds.
constexpr std::size_t kMostLevels = 40;

/// One column among the rows of a test, which may come from several files.
struct Spread {
  const Trait* column = nullptr;
  std::size_t filled = 0;
  std::vector<std::string_view> levels;
  std::set<std::string> keys;
  table::Entries firsts;  ///< The first row of each level.

  void add(const Entry& entry, std::string_view value) {
    if (text::is_missing(value)) return;
    ++filled;
    if (levels.size() == kMostLevels ||
        std::find(levels.begin(), levels.end(), value) != levels.end())
      return;
    const std::optional<double> number =
        cells::looks_numeric(value) ? cells::parse_share(value) : std::nullopt;
    if (!keys.insert(number ? fmt::to_string(*number) : text::label_key(value)).second) return;
    levels.push_back(value);
    firsts.push_back(entry);
  }

  [[nodiscard]] bool may_matter() const {
    if (column->kind == Trait::Kind::cutoff) return true;
    if (hints_at_cutoff(column->name) || hints_at_test(column->name)) return !are_answers(levels);
    const bool few = levels.size() <= kFewGroups && 3 * levels.size() <= 2 * filled;
    return (few || names_tests(column->name, levels)) && !describes_setting(column->name);
  }
};

std::vector<Spread> spreads_of(const table::Entries& test) {
  std::vector<Spread> spreads;
  std::map<std::string, std::size_t> by_name;
  const table::SourceRecords* source = nullptr;
  std::vector<std::size_t> places;
  for (const Entry& entry : test) {
    if (entry.source != source) {
      source = entry.source;
      places.clear();
      for (const Trait& trait : source->traits) {
        const std::string key =
            trait.kind == Trait::Kind::cutoff ? "\n" : text::label_key(trait.name);
        places.push_back(by_name.emplace(key, spreads.size()).first->second);
        if (places.back() == spreads.size()) spreads.push_back({&trait});
      }
    }
    for (std::size_t i = 0; i < entry.record->traits.size(); ++i) {
      if (source->traits[i].kind != Trait::Kind::explained)
        spreads[places[i]].add(entry, entry.record->traits[i]);
    }
  }
  return spreads;
}

InputError several_tests(const Spread& spread) {
  const Entry& first = spread.firsts[0];
  const Entry& other = spread.firsts[1];
  const std::string& name = spread.column->name;
  const std::string finding =
      fmt::format("{} here and {} in {} look like different tests, which are not pooled unasked",
                  in_quotes(spread.levels[1]), in_quotes(spread.levels[0]),
                  first.source == other.source ? fmt::format("row {}", first.record->row)
                                               : first.source->source);
  if (spread.column->kind == Trait::Kind::unnamed) {
    return other.place().error(
        fmt::format("{}. Their {} has no name: call it \"test\", or remove it", finding, name));
  }
  return other.place(name).error(fmt::format(
      "{}. Analyse each on its own with {}, keep one with {}, compare them with {}, or pool them "
      "with {}",
      finding, option("column", "test=" + name),
      option("where", fmt::format("{}={}", name, spread.levels[1])), option("covariate", name),
      option("ignore", name)));
}

}  // namespace

void PoolingRule::check(const table::Entries& test, bool models_cutoffs) {
  for (const Spread& spread : spreads_of(test)) {
    if (spread.levels.size() < 2) continue;
    const Trait& column = *spread.column;
    if (models_cutoffs && column.kind == Trait::Kind::cutoff) continue;
    // Beside a column of tests, one of assays or methods divides a test that the user has named.
    const bool named = spread.firsts[1].source->names_tests;
    has_tests_ |= named;
    const bool open = column.kind == Trait::Kind::unused || column.kind == Trait::Kind::unnamed;
    if (open && !named && names_tests(column.name, spread.levels)) throw several_tests(spread);
    if (spread.may_matter()) remember(column, spread.levels);
  }
}

void PoolingRule::remember(const Trait& column, const std::vector<std::string_view>& levels) {
  auto known = std::find_if(pooled_.begin(), pooled_.end(),
                            [&](const Pooled& x) { return x.column.name == column.name; });
  if (known == pooled_.end()) known = pooled_.insert(known, {column});
  std::vector<std::string>& values = known->values;
  for (const std::string_view level : levels) {
    std::string shown = in_quotes(level);
    if (values.size() < kMostLevels &&
        std::find(values.begin(), values.end(), shown) == values.end())
      values.push_back(std::move(shown));
  }
}

void PoolingRule::report(std::vector<std::string>& notes) const {
  std::vector<std::string> others;
  std::string example;
  for (const auto& [column, values] : pooled_) {
    const bool unnamed = column.kind == Trait::Kind::unnamed;
    const std::string shown = fmt::format(
        "{} ({})", unnamed ? column.name : "column " + in_quotes(column.name),
        values.size() < kMostLevels ? text::listed(values, kFewGroups)
                                    : fmt::format("{}, {} and many more", values[0], values[1]));
    if (column.kind == Trait::Kind::cutoff) {
      notes.push_back(fmt::format(
          "Each study has one cut-off, and the studies are pooled over the cut-offs in {}, so the "
          "results hold for no single one. {} models them, and {} analyses each apart.",
          shown, option("at", "cutoff=VALUE"), option("by", column.name)));
      continue;
    }
    others.push_back(shown);
    if (example.empty() && !unnamed) example = column.name;
  }
  if (others.empty()) return;
  if (example.empty()) example = "NAME";
  notes.push_back(fmt::format(
      "The studies are pooled over the values of {}. If these are different tests, cut-offs or "
      "designs, add {}{}.{}",
      text::listed(others, others.size()),
      has_tests_ ? "" : option("column", "test=" + example) + " or ", option("by", example),
      has_tests_ ? " A comparison takes " + option("covariate", example) + "." : ""));
}

}  // namespace metabenefit::data::studies
