#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "data/table/header.hpp"
#include "metabenefit/reading.hpp"

namespace metabenefit::data::table {

/// What happened to the rows and columns of one file: for its notes, and for `check`.
class RowLog {
 public:
  /// `reason` follows "Left out", as "as a total" does.
  void leave_out(std::string_view reason, std::size_t row, std::string_view label);
  /// The same for rows that may be many, and that another note counts.
  void count_out(std::string_view reason, std::size_t row);
  void remark(const std::string& what, std::size_t row, std::string_view label,
              const std::string& detail = "");
  void note(std::string sentence);

  /// Lists a header's columns, with the roles that the options give them.
  void add_columns(const Header& header, const ReadOptions& options);
  void set_role(const std::string& column, std::string_view role);

  /// Adds the notes, and leaves the rest in `reading`.
  void finish(std::vector<std::string>& notes);

  Reading reading;
  std::set<std::string> ignored_columns;   ///< The names given to `--ignore` that the file has.
  std::set<std::string> declared_designs;  ///< The same for the values given to `--design`.

 private:
  std::map<std::string, std::vector<std::string>> remarks_;
  std::vector<std::string> sentences_;
  std::map<std::string, std::size_t> columns_;  ///< Their places in `reading`.
};

}  // namespace metabenefit::data::table
