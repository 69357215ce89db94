#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "data/place.hpp"
#include "metabenefit/input.hpp"

namespace metabenefit {

/// What a column can mean.
enum class Role {
  tp,
  fp,
  fn,
  tn,
  diseased,
  healthy,
  total,
  study,
  year,
  test,
  design,
  risk_threshold,
  cutoff,
};
inline constexpr std::size_t kRoles = static_cast<std::size_t>(Role::cutoff) + 1;
inline constexpr std::array kCellRoles{Role::tp, Role::fp, Role::fn, Role::tn};

std::string_view role_name(Role role);

/// A row read as column names, whatever their order, case and spacing.
class Header {
 public:
  /// Throws InputError only for a role in `options` that does not exist.
  Header(Cells cells, const ReadOptions& options);

  [[nodiscard]] std::size_t size() const { return names_.size(); }
  [[nodiscard]] const std::string& name(std::size_t column) const { return names_[column]; }
  [[nodiscard]] std::optional<std::size_t> operator[](Role role) const {
    return columns_[static_cast<std::size_t>(role)];
  }
  /// The column of this name, whatever its case and spacing.
  [[nodiscard]] std::optional<std::size_t> named(std::string_view name) const;
  /// The column of this name or, failing that, the one with the role that the name suggests.
  [[nodiscard]] std::optional<std::size_t> find(std::string_view name) const;
  /// The same, or an error that lists the columns.
  [[nodiscard]] std::size_t require(std::string_view name, const Place& place) const;
  [[nodiscard]] InputError absent(std::string_view name, const Place& place) const;
  [[nodiscard]] std::string listing() const;
  [[nodiscard]] InputError too_many_cells(std::size_t cells, const Place& place) const;
  /// How many columns have a meaning.
  [[nodiscard]] std::size_t score() const;
  /// Throws for a named column that is absent, and for a count that two columns claim.
  void check(const ReadOptions& options, const Place& place) const;

  /// The columns of a role for the n-th test of a wide table: tp1, tp2 and so on.
  [[nodiscard]] std::optional<std::size_t> numbered(Role role, std::size_t number) const;
  /// Whether the label is an author's name, to which the year belongs.
  [[nodiscard]] bool labelled_by_author() const;

 private:
  std::vector<std::string> names_;
  std::vector<std::string> keys_;
  std::array<std::optional<std::size_t>, kRoles> columns_;
};

}  // namespace metabenefit
