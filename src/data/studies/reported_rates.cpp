#include "data/studies/reported_rates.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "metabenefit/error.hpp"
#include "text/cells.hpp"
#include "text/names.hpp"
#include "text/text.hpp"

namespace metabenefit::data::studies {

using text::trim;

namespace {

struct PrintedRate {
  std::string_view numerator;
  std::string_view denominator;
  std::optional<double> value;  ///< As printed, so 73.9 for 73.9%.
  double half_step = 0;         ///< Of its last digit.
  bool has_sign = false;
};

double half_step_of(std::string_view digits, double value) {
  // More digits than a paper prints come from a computer's fractions, as in 0.73899996.
  constexpr std::size_t kLongest = 8;
  const std::string text =
      digits.size() > kLongest || digits.find_first_of("eE") != std::string::npos
          ? fmt::format("{:.6g}", value)
          : std::string(digits);
  if (text.find_first_of("eE") != std::string::npos) return 5e-7;
  const std::size_t mark = text.find_first_of(".,");
  return 0.5 * std::pow(0.1, mark == std::string::npos ? 0 : text.size() - mark - 1);
}

PrintedRate printed_rate(std::string_view cell) {
  PrintedRate rate;
  for (std::size_t index = 0; !cell.empty(); ++index) {
    const std::size_t end = std::min(cell.find_first_of("()[];="), cell.size());
    std::string_view piece = text::without_footnote_marks(trim(cell.substr(0, end)));
    cell.remove_prefix(std::min(end + 1, cell.size()));
    const std::size_t slash = piece.find('/');
    const std::size_t bar = std::min(slash, piece.find(" of "));
    if (bar != std::string::npos && rate.numerator.empty() && cells::looks_numeric(piece)) {
      rate.numerator = trim(piece.substr(0, bar));
      rate.denominator = trim(piece.substr(bar + (bar == slash ? 1 : 4)));
    } else if (!rate.value && (index == 0 || (index == 1 && !rate.numerator.empty()))) {
      rate.has_sign = piece.ends_with('%');
      if (rate.has_sign) piece = trim(piece.substr(0, piece.size() - 1));
      rate.value = cells::parse_number(piece);
      if (rate.value) rate.half_step = half_step_of(piece, *rate.value);
    }
  }
  return rate;
}

// A spreadsheet drops the zero of 0.50, so no rate is taken as coarser than a whole percent.
RebuiltCount counts_that_round_to(const PrintedRate& rate, bool percent, std::int64_t size) {
  const double unit = percent ? 100 : 1;
  const double share = rate.value.value_or(0) / unit;
  const double slack = std::min(rate.half_step / unit, 0.005) + 1e-12;
  const auto n = static_cast<double>(size);
  const auto whole = [&](double x) {
    return static_cast<std::int64_t>(std::clamp(x, -1.0, n + 1));
  };
  return {whole(std::round(share * n)), size,
          std::max<std::int64_t>(whole(std::ceil((share - slack) * n)), 0),
          std::min(whole(std::floor((share + slack) * n)), size)};
}

void refuse_date(std::string_view cell) {
  text::refuse_error_value(cell);
  if (!text::looks_like_date(cell)) return;
  throw InputError(text::in_quotes(cell) +
                   " is a date, which a spreadsheet may have made of a fraction; format the cell "
                   "as text and type it again");
}

}  // namespace

RateColumn::RateColumn(const std::vector<std::string_view>& cells, std::string_view name,
                       bool may_be_tiny)
    : may_be_tiny_(may_be_tiny) {
  const bool named =
      name.find('%') != std::string::npos || text::NameWords(name).any_of("percent pct");
  in_percent_ = (may_be_tiny && named) || std::any_of(cells.begin(), cells.end(), [](auto cell) {
                  const PrintedRate rate = printed_rate(cell);
                  return rate.value && (rate.has_sign || *rate.value > 1);
                });
}

std::optional<std::int64_t> RateColumn::size_in(std::string_view cell,
                                                const cells::CountParser& parse) {
  refuse_date(cell);
  const PrintedRate rate = printed_rate(cell);
  return rate.numerator.empty() ? std::nullopt : std::optional(parse(rate.denominator));
}

RebuiltCount RateColumn::rebuild(std::string_view cell, std::int64_t size,
                                 const cells::CountParser& parse) const {
  const PrintedRate rate = printed_rate(cell);
  const auto refusal = [&](const std::string& cause) {
    return InputError(text::in_quotes(cell) + " " + cause);
  };
  if (!rate.numerator.empty()) {
    const std::int64_t count = parse(rate.numerator);
    if (count > size) throw refusal("is more than 1");
    const auto agrees = [&](bool percent) {
      const RebuiltCount fit = counts_that_round_to(rate, percent, size);
      return fit.least <= count && count <= fit.most;
    };
    if (rate.value && !agrees(true) && !agrees(false))
      throw refusal("gives a fraction and a rate that disagree; mend one of them");
    return {count, size, count, count};
  }
  if (!rate.value) throw refusal("is not a rate such as 73.9%, 0.739 or 150/203");
  const bool percent = rate.has_sign || in_percent_;
  if (*rate.value < 0 || *rate.value > 100) throw refusal("is not a rate from 0% to 100%");
  if (percent && !rate.has_sign && !may_be_tiny_ && *rate.value > 0 && *rate.value <= 1)
    throw refusal(
        "may be a proportion, but others in its column are percentages; give it a % sign");
  const RebuiltCount fit = counts_that_round_to(rate, percent, size);
  if (fit.least <= fit.most) return fit;
  const auto gives = [&](std::int64_t count) {
    return fmt::format("{} gives {:.2f}%", count,
                       100 * static_cast<double>(count) / static_cast<double>(size));
  };
  throw refusal(fmt::format(
      "fits no count out of {}: {} and {}; check the rate and the group's size, or give the counts",
      size, gives(fit.most), gives(fit.least)));
}

}  // namespace metabenefit::data::studies
