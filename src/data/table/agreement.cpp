#include "data/table/agreement.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <optional>

#include "metabenefit/error.hpp"
#include "metabenefit/limits.hpp"
#include "text/cells.hpp"
#include "text/option.hpp"
#include "text/text.hpp"

namespace metabenefit::data::table {
namespace {

bool take_mark(std::string_view& rest, char mark) {
  if (!rest.starts_with(mark)) return false;
  rest.remove_prefix(1);
  while (rest.starts_with(' ')) rest.remove_prefix(1);
  return true;
}

bool take_counts(std::string_view& rest, Counts& n) {
  for (std::int64_t* count : {&n.tp, &n.fp, &n.fn, &n.tn}) {
    const auto [end, fault] = std::from_chars(rest.data(), rest.data() + rest.size(), *count);
    if (fault != std::errc() || *count < 0 || *count > limits::kCount) return false;
    rest.remove_prefix(static_cast<std::size_t>(end - rest.data()));
    take_mark(rest, ' ');
  }
  return true;
}

// Where the other model is negative, positive and missing. Moves `text` on only if they are there.
std::optional<std::array<Counts, 3>> take_groups(std::string_view& text) {
  std::string_view rest = text;
  std::array<Counts, 3> groups;
  if (!take_mark(rest, '(') || !take_counts(rest, groups[1]) || !take_mark(rest, '/') ||
      !take_counts(rest, groups[0]) || (take_mark(rest, '/') && !take_counts(rest, groups[2])) ||
      !take_mark(rest, ')'))
    return {};
  text = rest;
  return groups;
}

InputError bad_pairing(const std::string& cause) {
  return InputError(fmt::format("{}; make the counts again, or do without pairing by {}", cause,
                                text::option("ignore", kPairingColumn)));
}

NamedAgreement take_agreement(std::string_view& rest, const Counts& row) {
  constexpr std::string_view kLead = "vs ";
  const bool leads = rest.starts_with(kLead) || text::same_text(rest.substr(0, kLead.size()), "vs");
  // A model's name may have brackets too.
  for (std::size_t open = rest.find('('); leads && open != std::string::npos;
       open = rest.find('(', open + 1)) {
    std::string_view after = rest.substr(open);
    const std::optional<std::array<Counts, 3>> groups = take_groups(after);
    if (!groups || open <= kLead.size()) continue;
    const std::string_view partner = text::trim(rest.substr(kLead.size(), open - kLead.size()));
    Counts sum;
    for (const Counts& group : *groups) sum += group;
    if (sum != row) {
      throw bad_pairing(
          fmt::format("the counts vs {} add up to {} {} {} {}, but the row has {} {} {} {}",
                      text::in_quotes(partner), sum.tp, sum.fp, sum.fn, sum.tn, row.tp, row.fp,
                      row.fn, row.tn));
    }
    rest = after;
    return {std::string(partner), {(*groups)[0], (*groups)[1]}};
  }
  throw bad_pairing(text::in_quotes(rest) +
                    " is not of the form \"vs NAME (tp fp fn tn / tp fp fn tn)\"");
}

}  // namespace

Agreement::Agreement(std::size_t partner, const CrossCounts& given)
    : partner_(static_cast<std::uint32_t>(partner)) {
  const auto packed = [](std::int64_t count) { return static_cast<std::uint32_t>(count); };
  for (std::size_t result = 0; result < 2; ++result) {
    const Counts& n = given[result];
    cells_[result] = {packed(n.tp), packed(n.fp), packed(n.fn), packed(n.tn)};
  }
}

CrossCounts Agreement::given() const {
  const auto unpacked = [](const auto& n) { return Counts{n[0], n[1], n[2], n[3]}; };
  return {unpacked(cells_[0]), unpacked(cells_[1])};
}

CrossCounts mirrored(const CrossCounts& given) {
  const auto& [no, yes] = given;
  return {Counts{yes.fn, yes.tn, no.fn, no.tn}, Counts{yes.tp, yes.fp, no.tp, no.fp}};
}

void append_agreement(std::string& cell, std::string_view partner, const CrossCounts& given,
                      const Counts& row) {
  const auto append = [&](std::string_view lead, const Counts& n) {
    for (const std::int64_t count : {n.tp, n.fp, n.fn, n.tn}) {
      const fmt::format_int digits(count);
      cell.append(lead).append(digits.data(), digits.size());
      lead = " ";
    }
  };
  const auto& [no, yes] = given;
  cell.append(cell.empty() ? "vs " : " vs ").append(partner);
  append(" (", yes);
  append(" / ", no);
  const Counts rest{row.tp - yes.tp - no.tp, row.fp - yes.fp - no.fp, row.fn - yes.fn - no.fn,
                    row.tn - yes.tn - no.tn};
  if (rest != Counts()) append(" / ", rest);
  cell += ')';
}

std::vector<NamedAgreement> parse_agreements(std::string_view cell, const Counts& row) {
  std::vector<NamedAgreement> all;
  if (text::is_missing(cell)) return all;
  const std::string clean = text::clean_label(cell);
  for (std::string_view rest = clean; !rest.empty();) {
    if (all.size() + 1 == limits::kPairedModels) {
      throw bad_pairing(
          fmt::format("there are more than the limit of {} paired models", limits::kPairedModels));
    }
    all.push_back(take_agreement(rest, row));
  }
  return all;
}

}  // namespace metabenefit::data::table
