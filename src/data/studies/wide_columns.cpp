#include "data/studies/wide_columns.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "data/cells/cutoff.hpp"
#include "text/names.hpp"

namespace metabenefit::data::studies {

using table::Header;
using table::role_of;
using text::all_digits;
using text::heading_key;

namespace {

struct NameParts {
  std::string_view stem;
  std::string_view qualifier;
};

std::string_view bare_part(std::string_view part) {
  constexpr std::string_view kJoints = " _-.:,";
  while (!part.empty() && kJoints.find(part.front()) != std::string::npos) {
    const bool blank = part.front() == ' ' || part.front() == '_';
    part.remove_prefix(1);
    // The mark in "tp_-1" or "TP .5" is the number's own.
    if (blank && !cells::number_in_cutoff(part).empty()) break;
  }
  while (!part.empty() && kJoints.find(part.back()) != std::string::npos) part.remove_suffix(1);
  const bool enclosed = part.size() > 2 && (part.front() == '(' || part.front() == '[') &&
                        part.find_first_of(")]") == part.size() - 1;
  if (!enclosed) return part;
  // BUGS heads the columns of a matrix "tp[,1]".
  const std::size_t start = part.starts_with("[,") ? 2 : 1;
  return text::trim(part.substr(start, part.size() - start - 1));
}

// Every way to cut a name in two between words, with either part as the stem.
std::vector<NameParts> ways_to_cut(std::string_view name) {
  constexpr std::size_t kMostWords = 12;
  const std::vector<std::string_view> words = text::name_words(name);
  std::vector<NameParts> ways;
  const std::size_t sign = cells::first_sign_in(name);
  if (sign != std::string::npos && name.find_first_of("([") > sign)
    ways.push_back({bare_part(name.substr(0, sign)), name.substr(sign)});
  for (std::size_t i = 1; i < words.size() && words.size() <= kMostWords; ++i) {
    const auto from = static_cast<std::size_t>(words[i - 1].data() - name.data());
    const auto next = static_cast<std::size_t>(words[i].data() - name.data());
    const std::size_t cut = std::min(name.find_first_of(" _-.:([", from), next);
    if (cut > sign && name.find_first_of("0123456789", sign) >= next) continue;
    const std::string_view head = bare_part(name.substr(0, cut));
    const std::string_view tail = bare_part(name.substr(cut));
    ways.insert(ways.end(), {{head, tail}, {tail, head}});
  }
  return ways;
}

struct CountName {
  table::Role role;
  NameParts parts;
};

std::optional<CountName> count_name(std::string_view name) {
  // "TP %" is a rate, and "TP at 6.5%" is not.
  const std::size_t percent = name.rfind('%');
  const std::string_view before = text::trim(name.substr(0, percent));
  const bool is_rate =
      percent != std::string::npos && (before.empty() || !text::is_digit(before.back()));
  const auto count_role = [&](std::string_view stem) -> std::optional<table::Role> {
    const std::optional<table::Role> role = role_of(heading_key(stem));
    if (role == table::Role::sensitivity || role == table::Role::specificity) return role;
    return role && *role <= table::Role::tn && !is_rate ? role : std::nullopt;
  };
  if (const std::optional<table::Role> role = count_role(name)) return CountName{*role, {name, ""}};
  std::optional<CountName> best;
  for (const NameParts& parts : ways_to_cut(name)) {
    const std::optional<table::Role> role = count_role(parts.stem);
    if (role && (!best || parts.stem.size() > best->parts.stem.size())) best = {*role, parts};
  }
  if (!best) return {};
  const text::NameWords words(best->parts.qualifier);
  const bool derived =
      best->role <= table::Role::tn
          ? words.any_of("rate ratio percent pct proportion prop")
          : words.any_of("lower upper ci lo hi lb ub ll ul lcl ucl lci uci se sd var logit weight");
  return derived ? std::nullopt : best;
}

struct CountSet {
  std::string name;
  std::set<table::Role> roles;
  std::vector<std::pair<std::size_t, std::string_view>> stems;

  [[nodiscard]] std::size_t cells() const {
    return static_cast<std::size_t>(
        std::distance(roles.begin(), roles.upper_bound(table::Role::tn)));
  }
};

bool is_filler(std::string_view qualifier) {
  return !all_digits(qualifier) &&
         std::none_of(qualifier.begin(), qualifier.end(), text::is_digit) &&
         text::NameWords(qualifier).only("n no num number of count counts total cases patients");
}

// The sets that can stand for a test, in the order of their numbers or else their columns.
std::vector<CountSet> count_sets(const Header& header) {
  std::vector<CountSet> sets;
  std::map<std::string, std::size_t> places;
  for (std::size_t column = 0; column < header.size(); ++column) {
    const std::optional<CountName> name = count_name(header.meaning(column));
    if (!name) continue;
    const std::string_view test = is_filler(name->parts.qualifier) ? "" : name->parts.qualifier;
    const auto [place, is_new] = places.emplace(text::label_key(test), sets.size());
    if (is_new) sets.push_back({std::string(test)});
    sets[place->second].roles.insert(name->role);
    sets[place->second].stems.emplace_back(column, name->parts.stem);
  }
  const bool counted = std::any_of(sets.begin(), sets.end(), [](auto& x) { return x.cells() > 1; });
  std::erase_if(sets, [&](const CountSet& x) {
    return (counted ? x.cells() : x.roles.size() - x.cells()) < 2;
  });
  // Beside plain counts, "tp.1" is how R and pandas name a second test's; "tp_adj" is not.
  if (std::any_of(sets.begin(), sets.end(), [](auto& x) { return x.name.empty(); }))
    std::erase_if(sets, [](auto& x) { return !x.name.empty() && !all_digits(x.name); });
  if (std::all_of(sets.begin(), sets.end(),
                  [](auto& x) { return x.name.empty() || all_digits(x.name); })) {
    std::sort(sets.begin(), sets.end(), [](auto& a, auto& b) {
      return std::pair(a.name.size(), a.name) < std::pair(b.name.size(), b.name);
    });
  }
  return sets;
}

// "cutoff2" and "CT cut-off" are about one test, and so are "index test" and "comparator".
void add_other_columns(const Header& header, WideColumns& wide) {
  std::map<std::string, std::size_t> tests;
  for (const std::string& test : wide.tests) tests.emplace(text::label_key(test), tests.size());
  const bool two_numbered = wide.tests == std::vector<std::string>{"1", "2"};
  for (std::size_t column = 0; column < header.size(); ++column) {
    std::optional<WideColumns::Owned>& owned = wide.columns[column];
    const std::string_view name = header.meaning(column);
    if (owned) continue;
    for (const auto& [stem, qualifier] : ways_to_cut(name)) {
      const auto test = tests.find(text::label_key(qualifier));
      if (test == tests.end() || (owned && owned->stem.size() < stem.size())) continue;
      // n1 may be the first test's patients, or the diseased.
      const bool doubtful = all_digits(qualifier) && role_of(stem) == table::Role::total;
      owned = {test->second, doubtful ? "" : std::string(stem)};
    }
    const text::NameWords words(name);
    if (!owned && two_numbered && words.any_of("index comparator") &&
        words.only("index comparator test name"))
      owned = {words.any_of("index") ? 0U : 1U, "test"};
  }
}

std::string title_over(const Header& header, std::span<const cells::StoredRow> above,
                       std::size_t from, std::size_t to, std::size_t depth) {
  const cells::StoredRow& row = above[above.size() - 1 - depth];
  for (std::size_t column = from; column < to; ++column) {
    const std::string_view cell = row.at(column);
    if (!cell.empty() && cell != header.name(column) && !table::is_about_counts(role_of(cell)))
      return std::string(cell);
  }
  return {};
}

// Where each of the repeated runs of columns starts, and then where the last one ends.
std::vector<std::size_t> run_starts(const Header& header, WideColumns& wide) {
  std::map<std::string, std::vector<std::size_t>> uses;
  for (std::size_t column = 0; column < header.size(); ++column) {
    if (!header.meaning(column).empty())
      uses[heading_key(header.meaning(column))].push_back(column);
  }
  const auto repeated = [&](table::Role role) {
    const std::optional<std::size_t> column = header[role];
    return column ? uses[heading_key(header.meaning(*column))].size() : 0;
  };
  const bool counts =
      header[table::Role::tp] && (header[table::Role::fp] || header[table::Role::tn]);
  const std::size_t runs =
      counts ? std::min(repeated(table::Role::tp),
                        std::max(repeated(table::Role::fp), repeated(table::Role::tn)))
             : std::min(repeated(table::Role::sensitivity), repeated(table::Role::specificity));
  if (runs < 2) return {};
  std::vector<std::size_t> starts;
  for (const auto& [key, columns] : uses) {
    if (columns.size() == runs && (starts.empty() || columns[0] < starts[0])) starts = columns;
  }
  wide.side_by_side = repeated(table::Role::study) == runs;
  // After an empty column comes a table of its own, even if its labels have another heading.
  for (std::size_t run = 1; run < starts.size(); ++run) {
    std::size_t start = starts[run];
    while (start > starts[run - 1] && !header.name(start - 1).empty()) --start;
    if (start == starts[run - 1] || start == starts[run]) continue;
    starts[run] = start;
    wide.side_by_side = true;
  }
  if (wide.side_by_side) starts[0] = 0;
  starts.push_back(header.size());
  for (std::size_t run = 0; run < runs; ++run) {
    for (std::size_t column = starts[run]; column < starts[run + 1]; ++column) {
      const bool own = wide.side_by_side || uses[heading_key(header.meaning(column))].size() > 1;
      if (own) wide.columns[column] = {run, std::string(header.meaning(column))};
    }
  }
  return starts;
}

}  // namespace

bool names_counts(std::string_view name) {
  return table::is_about_counts(role_of(name)) || count_name(name).has_value();
}

WideColumns wide_by_names(const Header& header) {
  if (std::any_of(table::kCellRoles.begin(), table::kCellRoles.end(),
                  [&](table::Role role) { return header.is_chosen(role); }))
    return {};
  const std::vector<CountSet> sets = count_sets(header);
  const auto has_role = [&](const auto& stem) { return header.role(stem.first).has_value(); };
  if (sets.empty() ||
      (sets.size() == 1 && std::all_of(sets[0].stems.begin(), sets[0].stems.end(), has_role)))
    return {};
  WideColumns wide;
  wide.columns.resize(header.size());
  for (const CountSet& set : sets) {
    for (const auto& [column, stem] : set.stems)
      wide.columns[column] = {wide.tests.size(), std::string(stem)};
    wide.tests.push_back(set.name);
  }
  if (sets.size() == 1 && sets[0].name.empty()) return wide;
  add_other_columns(header, wide);
  if (sets[0].name.empty()) {
    for (std::size_t test = 0; test < sets.size(); ++test)
      wide.tests[test] = std::to_string(test + 1);
  }
  return wide;
}

WideColumns wide_by_repetition(const Header& header, std::span<const cells::StoredRow> above) {
  WideColumns wide;
  wide.columns.resize(header.size());
  if (header.is_chosen(table::Role::tp)) return {};
  const std::vector<std::size_t> starts = run_starts(header, wide);
  if (starts.empty()) return {};
  wide.tests.resize(starts.size() - 1);
  for (std::size_t depth = 0; depth < above.size(); ++depth) {
    std::vector<std::string> titles;
    for (std::size_t run = 0; run + 1 < starts.size(); ++run)
      titles.push_back(title_over(header, above, starts[run], starts[run + 1], depth));
    const std::set<std::string> distinct(titles.begin(), titles.end());
    if (distinct.size() < titles.size() || distinct.contains("")) continue;
    wide.tests = std::move(titles);
    break;
  }
  return wide;
}

}  // namespace metabenefit::data::studies
