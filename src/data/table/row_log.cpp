#include "data/table/row_log.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "text/text.hpp"

namespace metabenefit::data::table {

void RowLog::leave_out(std::string_view reason, std::size_t row, std::string_view label) {
  remark("Left out " + std::string(reason), row, label);
  count_out(reason, row);
}

void RowLog::count_out(std::string_view reason, std::size_t row) {
  std::vector<Reading::LeftOut>& all = reading.left_out;
  auto found = std::find_if(all.begin(), all.end(), [&](auto& x) { return x.reason == reason; });
  if (found == all.end()) found = all.insert(found, {std::string(reason)});
  if (++found->count <= Reading::kShownRows) found->rows.push_back(row);
}

void RowLog::remark(const std::string& what, std::size_t row, std::string_view label,
                    const std::string& detail) {
  std::string entry = fmt::format("row {}", row);
  if (!label.empty()) entry += " (" + text::in_quotes(label) + ")";
  if (!detail.empty()) entry += " with " + detail;
  std::vector<std::string>& rows = remarks_[what];
  if (rows.empty() || rows.back() != entry) rows.push_back(std::move(entry));
}

void RowLog::note(std::string sentence) {
  if (std::find(sentences_.begin(), sentences_.end(), sentence) == sentences_.end())
    sentences_.push_back(std::move(sentence));
}

void RowLog::add_columns(const Header& header, const ReadOptions& options) {
  for (const ColumnName& column : header.names()) {
    if (!column.shown.empty() && columns_.emplace(column.shown, reading.columns.size()).second)
      reading.columns.push_back({column.shown});
  }
  const auto add = [&](std::string_view name, std::string_view role) {
    if (const std::optional<std::size_t> column = header.find(name))
      set_role(header.name(*column), role);
  };
  for (const std::string& name : options.covariates) add(name, "covariate");
  for (const auto& [name, column] : header.ignored()) {
    ignored_columns.insert(name);
    set_role(header.name(column), "ignored");
  }
  for (const Condition& condition : options.where) add(condition.name, "condition");
  add(options.by, "subgroup");
}

void RowLog::set_role(const std::string& column, std::string_view role) {
  const auto [found, is_new] = columns_.emplace(column, reading.columns.size());
  if (is_new) reading.columns.push_back({column});
  std::string& roles = reading.columns[found->second].role;
  const std::vector<std::string_view> known = text::split(roles, ',');
  if (std::find(known.begin(), known.end(), role) == known.end())
    roles.insert(0, std::string(role) + (roles.empty() ? "" : ", "));
}

void RowLog::finish(std::vector<std::string>& notes) {
  const cells::Place whole{reading.source};
  for (const std::string& sentence : sentences_) notes.push_back(whole.says(sentence));
  for (const auto& [what, rows] : remarks_)
    notes.push_back(whole.says(fmt::format("{}: {}.", what, text::listed(rows, rows.size()))));
}

}  // namespace metabenefit::data::table
