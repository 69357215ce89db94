#pragma once

#include <map>
#include <string>
#include <vector>

#include "data/studies/study_row.hpp"
#include "data/table/design_words.hpp"
#include "data/table/row_log.hpp"

namespace metabenefit::data::studies {

/// The columns that say how a study's patients were sampled, found by name or by what they hold.
class DesignColumns {
 public:
  DesignColumns(const PlainTable& table, const std::vector<StudyRow>& rows,
                const ReadOptions& options, table::RowLog& log);

  [[nodiscard]] bool has(std::size_t column) const;
  /// Sets `case_control` or `design_doubt`.
  void read(const cells::StoredRow& row, Study& study) const;

 private:
  struct Column {
    std::size_t index = 0;
    std::map<std::string_view, table::Sampling> meanings;
    bool only_marks = true;  ///< It marks the case-control studies, and is empty for the others.
    bool remarks = false;    ///< It is free text, which now and then mentions a design.
  };

  [[nodiscard]] std::string doubt(const cells::StoredRow& row, const Column& column) const;

  const PlainTable* table_;
  std::vector<Column> columns_;
};

}  // namespace metabenefit::data::studies
