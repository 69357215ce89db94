#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "data/studies/design_columns.hpp"
#include "data/table/records.hpp"

namespace metabenefit::data::studies {

/// The columns of one file that may tell its rows apart, over all the tables that it holds.
class TraitColumns {
 public:
  explicit TraitColumns(const ReadOptions& options) : options_(&options) {}

  /// Finds those of the table whose rows come next.
  void bind(const PlainTable& table, const std::vector<StudyRow>& rows,
            const DesignColumns& designs);
  /// Takes every row, kept or not, since a merged cell has its value only in the first.
  void pass(const cells::StoredRow& row);
  /// Sets `traits` and `listing`.
  void read(const cells::StoredRow& row, table::StudyRecord& record);
  [[nodiscard]] const std::vector<table::Trait>& all() const { return all_; }

 private:
  struct Column {
    std::size_t index = 0;
    std::size_t place = 0;  ///< Among all traits.
    bool merged = false;
    std::string_view head;  ///< The last value above, for which a merged cell stands.
  };

  [[nodiscard]] table::Trait trait_at(const PlainTable& table, std::size_t column,
                                      const DesignColumns& designs) const;

  const ReadOptions* options_;
  std::vector<Column> columns_;
  std::vector<table::Trait> all_;
  std::map<std::string, std::size_t> places_;
  std::optional<std::size_t> analysis_;
  std::map<std::string, std::size_t, std::less<>> analyses_;
};

}  // namespace metabenefit::data::studies
