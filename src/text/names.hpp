#pragma once

#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

// Comparing what people call things: studies, tests, centres and columns.
namespace metabenefit::text {

/// The same for all spellings of a label that differ in case, spacing, Unicode form, the
/// punctuation after a word, or a footnote mark. Accents, signs and numbers stay distinct.
std::string label_key(std::string_view label);

/// The same for a column's name or a keyword, in which no punctuation matters.
std::string heading_key(std::string_view name);

/// Whether a label cites a paper, as "Kim 1990" and "Kim et al." do.
bool looks_like_citation(std::string_view label);

/// A citation up to its year, so "Kim 1990" for "Kim 1990b (CT)"; or nothing.
std::string_view cited_paper(std::string_view label);

/// The words of a name, as parts of it: "fu_days", "fuDays" and "tp1" have two each.
std::vector<std::string_view> name_words(std::string_view name);

/// A name's words in lower case, to be asked about with lists separated by blanks.
class NameWords {
 public:
  /// Numbers are left out.
  explicit NameWords(std::string_view name);

  [[nodiscard]] std::vector<std::string>::const_iterator begin() const { return words_.begin(); }
  [[nodiscard]] std::vector<std::string>::const_iterator end() const { return words_.end(); }
  [[nodiscard]] bool any_of(std::string_view list) const;
  /// Whether no word is outside the two lists.
  [[nodiscard]] bool only(std::string_view list, std::string_view more = {}) const;

 private:
  std::vector<std::string> words_;
};

/// Gives all spellings of a label the one that came first.
class Spellings {
 public:
  const std::string& operator()(const std::string& label);
  /// Says which spellings were changed. `kind` is "Test", "Centre" or the like.
  void report(std::string_view kind, std::vector<std::string>& notes) const;

 private:
  std::unordered_map<std::string, std::string> by_key_;
  std::unordered_map<std::string, const std::string*> by_spelling_;
  std::vector<std::string> changes_;
};

}  // namespace metabenefit::text
