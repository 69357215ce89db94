#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "metabenefit/rows.hpp"

namespace metabenefit::files {

/// A Cochrane review's QUADAS ratings, as further columns of its table of counts. The judgements of
/// QUADAS-2 get MetaDTA's columns. The items of the first QUADAS keep their own names, since to
/// make judgements of them would put words into the reviewers' mouths.
class Ratings {
 public:
  /// RevMan 5 codes a judgement as YES, NO or UNKNOWN; the data package spells it out.
  enum class Judgements { coded, in_words };

  explicit Ratings(Judgements judgements) : judgements_(judgements) {}

  /// `group` is the group of tests that was rated, if any.
  void add(std::string_view question, std::string_view group, std::string_view study,
           std::string_view answer);

  /// Settles the columns, once every rating is added.
  const std::vector<std::string>& columns();
  void append(std::string_view study, std::string_view test, std::vector<std::string_view>& cells);
  /// Says whatever was not found, not understood or not used.
  void leave_notes(const std::string& source, RowSink& sink) const;

 private:
  using ByGroup = std::map<std::string, std::string>;
  using ByStudy = std::map<std::string, ByGroup, std::less<>>;

  [[nodiscard]] std::string level_of(std::string_view answer, bool is_judgement) const;
  [[nodiscard]] std::vector<std::string> notes_on_judgements() const;

  Judgements judgements_;
  std::map<std::string, ByStudy> answers_;        ///< By column.
  std::map<std::string, std::string> questions_;  ///< By judgement's column.
  std::vector<std::string> columns_;
  std::set<std::string> contested_;  ///< Columns that several questions would fill.
  std::set<std::string> strange_answers_;
  std::set<std::string> undecided_;
  std::set<std::string> unrated_;
  std::string coded_example_;
  std::size_t count_ = 0;
  bool settled_ = false;
  bool came_late_ = false;
};

/// Gives a test whose name another test has taken a number after it.
class TestNames {
 public:
  const std::string& operator()(std::string_view id, std::string_view name);

 private:
  std::map<std::string, std::string, std::less<>> by_id_;
  std::map<std::string, int> uses_;
};

}  // namespace metabenefit::files
