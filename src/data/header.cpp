#include "data/header.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "data/text.hpp"

namespace metabenefit {
namespace {

struct RoleNames {
  std::string_view name;
  std::string_view synonyms;  ///< As name keys, the most telling first.
};

constexpr std::array<RoleNames, kRoles> kNames{{
    {"tp", "tp truepositives truepositive truepos tpos ntp r11"},
    {"fp", "fp falsepositives falsepositive falsepos fpos nfp r01"},
    {"fn", "fn falsenegatives falsenegative falseneg fneg nfn r10"},
    {"tn", "tn truenegatives truenegative trueneg tneg ntn r00"},
    {"diseased", "diseased ndiseased n1 nevent nevents cases ncases events dis"},
    {"healthy",
     "healthy nhealthy nondiseased n0 n2 nnonevent nnonevents controls ncontrols nonevents nondis"},
    {"total", "total n ntotal samplesize patients"},
    {"study",
     "study studyname studynames studylabel label authoryear author authors firstauthor studyid "
     "studies centre center centrename centername hospital site trial publication citation "
     "references name id studynr studyno setting reference"},
    {"year", "year publicationyear pubyear"},
    {"test", "test testname indextest testnr"},
    {"design", "design studydesign"},
    {"risk_threshold", "riskthreshold"},
    {"cutoff", "cutoff cutpoint threshold cutoffvalue cutoffpoint thresholdcat"},
}};

struct Match {
  Role role;
  std::size_t rank;
};

std::optional<Match> match_key(std::string_view key) {
  static const std::map<std::string_view, Match> kSynonyms = [] {
    std::map<std::string_view, Match> all;
    for (std::size_t role = 0; role < kRoles; ++role) {
      for (const std::string_view synonym : split(kNames[role].synonyms, ' ')) {
        all.emplace(synonym, Match{static_cast<Role>(role), all.size()});
      }
    }
    return all;
  }();
  const auto found = kSynonyms.find(key);
  return found == kSynonyms.end() ? std::nullopt : std::optional(found->second);
}

// "True positives (n)" and "Hits (TP)" are known by one of their parts. A rate is no count.
std::optional<Match> match_name(std::string_view name) {
  if (name.find('%') != std::string::npos) return {};
  if (const std::optional<Match> whole = match_key(name_key(name))) return whole;
  const std::size_t bracket = name.find_first_of("([");
  if (bracket == std::string::npos) return {};
  const std::string inside = name_key(name.substr(bracket));
  if (inside == "rate" || inside == "percent" || inside == "proportion") return {};
  if (const std::optional<Match> outside = match_key(name_key(name.substr(0, bracket)))) {
    return outside;
  }
  const std::optional<Match> within = match_key(inside);
  return within && within->role <= Role::tn ? within : std::nullopt;
}

std::size_t role_index(std::string_view name) {
  if (const std::optional<Match> match = match_key(name_key(name))) {
    return static_cast<std::size_t>(match->role);
  }
  std::vector<std::string> roles;
  for (const RoleNames& role : kNames) roles.emplace_back(role.name);
  throw InputError(fmt::format("--column: {} is not a role; the roles are {}", in_quotes(name),
                               listed(roles, kRoles)));
}

}  // namespace

std::string_view role_name(Role role) { return kNames[static_cast<std::size_t>(role)].name; }

Header::Header(Cells cells, const ReadOptions& options) {
  for (const std::string_view cell : cells) {
    names_.emplace_back(trim(cell));
    keys_.push_back(name_key(cell));
  }
  std::vector<bool> mapped(size());
  std::array<std::size_t, kRoles> ranks{};
  for (const Assignment& mapping : options.columns) {
    const std::size_t role = role_index(mapping.name);
    if (const std::optional<std::size_t> column = find(mapping.value)) {
      columns_[role] = column;
      mapped[*column] = true;
    }
  }
  for (std::size_t column = 0; column < size(); ++column) {
    const std::optional<Match> match = match_name(names_[column]);
    if (!match || mapped[column]) continue;
    const auto role = static_cast<std::size_t>(match->role);
    if (!columns_[role] || match->rank < ranks[role]) {
      columns_[role] = column;
      ranks[role] = match->rank;
    }
  }
  // R writes row names under an empty heading.
  auto& label = columns_[static_cast<std::size_t>(Role::study)];
  if (!label && size() > 1 && names_[0].empty() && !names_[1].empty() && score() > 0) label = 0;
}

std::optional<std::size_t> Header::named(std::string_view name) const {
  if (name.empty()) return {};
  const auto exact = std::find(names_.begin(), names_.end(), trim(name));
  if (exact != names_.end()) return exact - names_.begin();
  const auto similar = std::find(keys_.begin(), keys_.end(), name_key(name));
  if (similar != keys_.end() && !similar->empty()) return similar - keys_.begin();
  return {};
}

std::optional<std::size_t> Header::find(std::string_view name) const {
  if (const std::optional<std::size_t> column = named(name)) return column;
  const std::optional<Match> match = match_name(name);
  return match ? (*this)[match->role] : std::nullopt;
}

std::size_t Header::require(std::string_view name, const Place& place) const {
  if (const std::optional<std::size_t> column = find(name)) return *column;
  throw absent(name, place);
}

InputError Header::absent(std::string_view name, const Place& place) const {
  return place.error(fmt::format("there is no column {}; {}", in_quotes(name), listing()));
}

std::string Header::listing() const {
  std::vector<std::string> shown;
  for (const std::string& name : names_) {
    if (!name.empty()) shown.push_back(in_quotes(name));
  }
  return (shown.size() == 1 ? "the only column is " : "the columns are ") + listed(shown, 20);
}

InputError Header::too_many_cells(std::size_t cells, const Place& place) const {
  return place.error(
      fmt::format("there are {} cells but only {} column names; put quotation marks around a cell "
                  "that holds the separator",
                  cells, size()));
}

std::size_t Header::score() const {
  auto score = static_cast<std::size_t>(std::count_if(
      columns_.begin(), columns_.end(), [](const auto& column) { return column.has_value(); }));
  for (const Role role : kCellRoles) score += numbered(role, 1) ? 1 : 0;
  return score;
}

void Header::check(const ReadOptions& options, const Place& place) const {
  for (const Assignment& mapping : options.columns) (void)require(mapping.value, place);
  for (std::size_t column = 0; column < size(); ++column) {
    const std::optional<Match> match = match_name(names_[column]);
    const bool used = std::find(columns_.begin(), columns_.end(), column) != columns_.end();
    if (!match || match->role > Role::tn || used) continue;
    const auto names_role = [&](const Assignment& mapping) {
      return role_index(mapping.name) == static_cast<std::size_t>(match->role);
    };
    if (std::any_of(options.columns.begin(), options.columns.end(), names_role)) continue;
    throw place.error(fmt::format(
        "columns {} and {} could both be {}; remove one, or choose with --column {}=NAME",
        in_quotes(names_[(*this)[match->role].value_or(column)]), in_quotes(names_[column]),
        role_name(match->role), role_name(match->role)));
  }
}

std::optional<std::size_t> Header::numbered(Role role, std::size_t number) const {
  const std::string key = fmt::format("{}{}", role_name(role), number);
  const auto found = std::find(keys_.begin(), keys_.end(), key);
  if (found == keys_.end()) return {};
  return found - keys_.begin();
}

bool Header::labelled_by_author() const {
  const std::optional<std::size_t> label = (*this)[Role::study];
  return label && keys_[*label].find("author") != std::string::npos;
}

}  // namespace metabenefit
