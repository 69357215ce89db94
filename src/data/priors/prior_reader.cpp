#include <fmt/format.h>

#include <algorithm>

#include "data/cells/numbers.hpp"
#include "data/cells/place.hpp"
#include "data/cells/stored_row.hpp"
#include "data/priors/prior_entries.hpp"
#include "metabenefit/estimate.hpp"
#include "metabenefit/input.hpp"
#include "metabenefit/limits.hpp"

namespace metabenefit::data::priors {
namespace {

constexpr std::array<std::string_view, 4> kRequired{"parameter", "distribution", "a", "b"};

class EntryRow {
 public:
  EntryRow(const cells::StoredRow& row, const std::vector<std::string>& header,
           std::string_view source)
      : row_(&row), header_(&header), source_(source) {}

  [[nodiscard]] PriorEntry entry() const {
    if (row_->cells.size() > header_->size()) {
      throw at("").error("there are more cells than column names");
    }
    PriorEntry entry;
    try {
      entry.parameter = kPriorParameters[prior_parameter_index(cell("parameter"))];
    } catch (const InputError& cause) {
      throw at("parameter").error(cause.what());
    }
    const auto family =
        std::find(kFamilyNames.begin(), kFamilyNames.end(), text::name_key(cell("distribution")));
    if (family == kFamilyNames.end()) {
      throw at("distribution")
          .error(text::in_quotes(cell("distribution")) +
                 " is not one of normal, lognormal, halfnormal, fisher and uniform");
    }
    Distribution& distribution = entry.distribution;
    distribution.family = static_cast<Family>(family - kFamilyNames.begin());
    distribution.a = number("a").value_or(distribution.family == Family::halfnormal ? 0 : kMissing);
    distribution.b = number("b").value_or(kMissing);
    entry.threshold = number("threshold");
    if (const std::optional<EntryFault> fault = find_fault(entry)) {
      throw at(fault->column).error(fault->cause);
    }
    return entry;
  }

  [[nodiscard]] cells::Place at(std::string_view column) const {
    return {source_, row_->number, column};
  }

 private:
  [[nodiscard]] std::string_view cell(std::string_view column) const {
    const auto found = std::find(header_->begin(), header_->end(), column);
    return found == header_->end() ? "" : row_->at(found - header_->begin());
  }

  [[nodiscard]] std::optional<double> number(std::string_view column) const {
    if (text::is_missing(cell(column))) return {};
    if (const std::optional<double> value = cells::parse_share(cell(column))) return value;
    throw at(column).error(text::in_quotes(cell(column)) + " is not a number");
  }

  const cells::StoredRow* row_;
  const std::vector<std::string>* header_;
  std::string_view source_;
};

}  // namespace

}  // namespace metabenefit::data::priors

namespace metabenefit {

std::size_t PriorReader::header_score(Cells cells) const {
  return static_cast<std::size_t>(
      std::count_if(data::priors::kRequired.begin(), data::priors::kRequired.end(), [&](auto name) {
        return std::any_of(cells.begin(), cells.end(),
                           [&](auto cell) { return text::name_key(cell) == name; });
      }));
}

void PriorReader::begin(std::string_view source, DecimalMark /*decimal*/) {
  source_ = source;
  header_.clear();
}

void PriorReader::row(std::size_t number, Cells cells) {
  const data::cells::StoredRow row(number, cells);
  if (header_score(cells) == data::priors::kRequired.size()) {
    header_.clear();
    for (const std::string& name : row.cells) {
      header_.push_back(text::name_key(name) == "riskthreshold" ? "threshold"
                                                                : text::name_key(name));
    }
    return;
  }
  if (header_.empty() && number > limits::kRowsAboveHeader) end();
  if (header_.empty() || row.cells.empty() || text::starts_a_remark(row.first_text())) return;

  const data::priors::EntryRow reader(row, header_, source_);
  PriorEntry entry = reader.entry();
  for (const PriorEntry& earlier : prior_.entries) {
    if (earlier.threshold == entry.threshold && earlier.parameter == entry.parameter) {
      throw reader.at("parameter").error(entry.parameter + " has a prior in an earlier row");
    }
  }
  if (prior_.entries.size() == (limits::kThresholds + 1) * data::priors::kPriorParameters.size()) {
    throw reader.at("threshold")
        .error("there are more than the limit of " + text::with_commas(limits::kThresholds) +
               " thresholds");
  }
  prior_.entries.push_back(std::move(entry));
}

void PriorReader::end() {
  if (prior_.entries.empty()) {
    throw data::cells::Place{source_}.error(
        "a prior file needs the columns parameter, distribution, a and b, and at least one row");
  }
}

}  // namespace metabenefit
