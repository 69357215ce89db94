#pragma once

#include <string>
#include <vector>

#include "files/number_styles.hpp"
#include "files/package.hpp"

namespace metabenefit::files {

/// A worksheet, with its path in the package.
struct Sheet {
  std::string name;
  std::string part;
  bool hidden = false;
};

/// A worksheet's row as text, numbered from 1.
struct SheetRow {
  std::size_t number = 0;
  bool hidden = false;
  std::vector<std::string> cells;  ///< Up to the last that holds something.
};

/// The cells of an .xlsx file as text. A sheet's declared dimension is never trusted.
class Workbook {
 public:
  Workbook(const Package& package, std::string name);

  /// Chart sheets are not among them.
  [[nodiscard]] const std::vector<Sheet>& sheets() const { return sheets_; }
  void read(const Sheet& sheet, const std::function<void(SheetRow&)>& on_row) const;
  /// Whether there is a shared string of this number, and it is more than blanks.
  [[nodiscard]] bool has_text(std::size_t index) const;

 private:
  struct StoredCell;

  void read_strings(const std::string& part);
  [[nodiscard]] std::string_view shared_string(std::size_t index) const;
  [[nodiscard]] bool lacks_result(const StoredCell& cell) const;
  [[nodiscard]] std::string text_of(const StoredCell& cell) const;
  void put(std::string text, std::size_t column, SheetRow& row) const;

  const Package* package_;
  std::string name_;
  std::vector<Sheet> sheets_;
  NumberStyles styles_;
  bool awaits_calculation_ = false;
  std::string strings_;  ///< The shared strings, end to end.
  std::vector<std::size_t> string_starts_{0};
};

}  // namespace metabenefit::files
