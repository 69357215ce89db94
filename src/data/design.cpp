#include "data/design.hpp"

#include <fmt/format.h>

#include <Eigen/LU>
#include <algorithm>
#include <cmath>
#include <map>

#include "data/cautions.hpp"
#include "data/cells/numbers.hpp"
#include "metabenefit/limits.hpp"
#include "numeric/quantiles.hpp"
#include "text/option.hpp"
#include "text/text.hpp"

namespace metabenefit::data {

using cells::parse_share;
using text::in_quotes;
using text::name_key;
using text::option;

namespace {

class Covariate {
 public:
  Covariate(std::string name, const std::vector<std::string_view>& cells) : name_(std::move(name)) {
    std::map<std::pair<double, std::string>, std::string> distinct;
    for (const std::string_view cell : cells) {
      const std::optional<double> number = parse_share(cell);
      if (number) numbers_.push_back(*number);
      distinct.try_emplace({number.value_or(INFINITY), number ? "" : text::lower_case(cell)}, cell);
    }
    if (distinct.size() < 2) throw error("has the same value in every study");
    const bool mixed = !numbers_.empty() && numbers_.size() < cells.size();
    if (mixed && distinct.size() > 5 && !name_.ends_with(".cat")) {
      throw error("mixes numbers with text such as " + in_quotes(distinct.rbegin()->second) +
                  "; mend that cell, or leave it empty");
    }
    std::sort(numbers_.begin(), numbers_.end());
    if (numbers_.size() < cells.size() || distinct.size() == 2 || name_.ends_with(".cat")) {
      for (const auto& [key, level] : distinct) levels_.push_back(level);
    }
    if (levels_.size() > limits::kDesignColumns + 1)
      throw error(fmt::format("has {} levels, more than can be estimated", levels_.size()));
    centres_.resize(levels_.empty() ? 1 : levels_.size() - 1);
    std::vector<double> sums(centres_.size());
    for (const std::string_view cell : cells) {
      const std::vector<double> values = code(cell);
      for (std::size_t i = 0; i < sums.size(); ++i)
        sums[i] += values[i] / static_cast<double>(cells.size());
    }
    centres_ = sums;
    if (!levels_.empty()) return;
    double variance = 0;
    for (const double x : numbers_)
      variance += std::pow(x - centres_[0], 2) / static_cast<double>(cells.size() - 1);
    scale_ = std::sqrt(variance);
  }

  [[nodiscard]] const std::string& name() const { return name_; }

  [[nodiscard]] std::vector<Term> terms() const {
    if (levels_.empty()) return {{name_, scale_}};
    std::vector<Term> all;
    for (std::size_t i = 1; i < levels_.size(); ++i) all.push_back({name_ + "=" + levels_[i]});
    return all;
  }

  [[nodiscard]] std::vector<double> code(std::string_view cell) const {
    if (levels_.empty()) {
      const std::optional<double> number = parse_share(cell);
      if (!number) throw error("is a number, not " + in_quotes(cell));
      return {(*number - centres_[0]) / scale_};
    }
    const auto level = std::find_if(levels_.begin(), levels_.end(),
                                    [&](auto& x) { return cells::same_value(x, cell); });
    if (level == levels_.end())
      throw error(
          fmt::format("has no level {}; it has {}", in_quotes(cell), text::listed(levels_, 20)));
    std::vector<double> values;
    for (std::size_t i = 0; i < centres_.size(); ++i)
      values.push_back((level == levels_.begin() + 1 + i ? 1 : 0) - centres_[i]);
    return values;
  }

  [[nodiscard]] std::vector<std::string> usual_values() const {
    if (!levels_.empty()) return levels_;
    std::vector<std::string> values;
    for (const double share : {0.25, 0.5, 0.75})
      values.push_back(fmt::format("{:.4g}", numeric::sorted_quantile(numbers_, share)));
    values.erase(std::unique(values.begin(), values.end()), values.end());
    return values;
  }

  void note_separated_levels(const StudyTable& table, const std::vector<std::string_view>& cells,
                             std::vector<std::string>& notes) const {
    for (const std::string& level : levels_) {
      Counts total;
      for (std::size_t j = 0; j < cells.size(); ++j) {
        if (cells::same_value(cells[j], level)) total += table.studies[j].counts;
      }
      note_separation(name_ + "=" + level, total, notes);
    }
  }

  [[nodiscard]] bool is_beyond(std::string_view cell) const {
    return levels_.empty() &&
           (parse_share(cell) < numbers_.front() || parse_share(cell) > numbers_.back());
  }

 private:
  [[nodiscard]] InputError error(const std::string& cause) const {
    return InputError{"covariate " + in_quotes(name_) + " " + cause};
  }

  std::string name_;
  std::vector<std::string> levels_;  ///< None if it is continuous.
  std::vector<double> numbers_;
  std::vector<double> centres_;
  double scale_ = 1;
};

// Covariates that the setting does not name stay at their means.
DesignPoint point_at(const std::vector<Covariate>& covariates,
                     const std::vector<Assignment>& setting) {
  DesignPoint point;
  std::size_t used = 0;
  for (const Covariate& covariate : covariates) {
    const auto given = std::find_if(setting.begin(), setting.end(), [&](auto& x) {
      return name_key(x.name) == name_key(covariate.name());
    });
    const std::vector<double> values = given == setting.end()
                                           ? std::vector<double>(covariate.terms().size())
                                           : covariate.code(given->value);
    point.values.insert(point.values.end(), values.begin(), values.end());
    if (given != setting.end())
      point.name += fmt::format("{}{}={}", used++ > 0 ? ", " : "", covariate.name(), given->value);
  }
  if (used < setting.size())
    throw InputError(fmt::format("{}: give one value each, and only for columns named with {}",
                                 option("at"), option("covariate")));
  return point;
}

// With a column of ones, and the one of any more values.
std::size_t rank_of(const std::vector<std::vector<double>>& rows, const std::vector<double>& more) {
  const auto terms = static_cast<Eigen::Index>(rows[0].size());
  Eigen::MatrixXd matrix = Eigen::MatrixXd::Ones(std::ssize(rows), terms + 2);
  for (Eigen::Index j = 0; j < matrix.rows(); ++j) {
    matrix.row(j).head(terms) = Eigen::RowVectorXd::Map(rows[j].data(), terms);
    if (!more.empty()) matrix(j, terms) = more[j];
  }
  return Eigen::FullPivLU<Eigen::MatrixXd>(matrix).setThreshold(1e-8).rank();
}

}  // namespace

bool Design::spans(const std::vector<double>& values) const {
  return rank_of(rows, values) <= terms.size() + 1;
}

Design::Design(const StudyTable& all, const std::vector<std::string>& covariates,
               const std::vector<Assignment>& at, std::vector<std::string>& notes)
    : table(all) {
  std::vector<std::string> incomplete;
  std::erase_if(table.studies, [&](const Study& study) {
    const bool lacking =
        study.covariates.size() != covariates.size() ||
        std::any_of(study.covariates.begin(), study.covariates.end(), text::is_missing);
    if (lacking) incomplete.push_back(in_quotes(study.label));
    return lacking;
  });
  if (!incomplete.empty())
    notes.push_back("Left out of the regression, with a covariate missing: " +
                    text::listed(incomplete, incomplete.size()) + ".");

  std::vector<Covariate> coded;
  rows.resize(table.studies.size());
  for (std::size_t c = 0; c < covariates.size(); ++c) {
    std::vector<std::string_view> cells;
    for (const Study& study : table.studies) cells.emplace_back(study.covariates[c]);
    const Covariate& covariate = coded.emplace_back(covariates[c], cells);
    if (!table.risk_threshold) covariate.note_separated_levels(table, cells, notes);
    for (Term& term : covariate.terms()) terms.push_back(std::move(term));
    for (std::size_t j = 0; j < rows.size(); ++j) {
      for (const double value : covariate.code(cells[j])) rows[j].push_back(value);
    }
  }
  if (terms.empty() || terms.size() > limits::kDesignColumns || rows.size() < terms.size() + 3) {
    throw InputError(
        fmt::format("{}: {} cannot carry {}; there may be {} at most, and 3 studies more than "
                    "effects are needed",
                    option("covariate"), text::counted(rows.size(), "study", "studies"),
                    text::counted(terms.size(), "effect", "effects"), limits::kDesignColumns));
  }
  if (rank_of(rows, {}) <= terms.size()) {
    throw InputError(
        option("covariate") +
        ": one covariate follows from the others, so their effects cannot be told apart");
  }

  if (!at.empty()) points.push_back(point_at(coded, at));
  for (const Covariate& covariate : coded) {
    for (const std::string& value :
         at.empty() ? covariate.usual_values() : std::vector<std::string>()) {
      points.push_back(point_at(coded, {{covariate.name(), value}}));
    }
    for (const auto& [name, value] : at) {
      if (name_key(name) != name_key(covariate.name()) || !covariate.is_beyond(value)) continue;
      points[0].is_beyond = true;
      notes.push_back(fmt::format(
          "{}={} is outside the range of the studies, so that prediction is an extrapolation.",
          name, value));
    }
  }
}

}  // namespace metabenefit::data
