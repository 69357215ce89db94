#include "text/names.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "text/cells.hpp"
#include "text/text.hpp"
#include "text/unicode.hpp"

namespace metabenefit::text {
namespace {

bool is_capital(char c) { return c >= 'A' && c <= 'Z'; }

bool is_year_at(std::string_view text, std::size_t at) {
  const std::string_view year = text.substr(at, 4);
  return year.size() == 4 && (year.starts_with("19") || year.starts_with("20")) &&
         all_digits(year) && (at == 0 || !is_digit(text[at - 1])) &&
         (at + 4 == text.size() || !is_digit(text[at + 4]));
}

// T2* is not T2, nor is 10³ the same as 10⁵.
std::string_view without_label_marks(std::string_view label) {
  const std::string_view bare = without_footnote_marks(label);
  if (bare.empty()) return label;
  const bool after_year = bare.size() > 4 && is_year_at(bare, bare.size() - 4);
  return is_digit(bare.back()) && !after_year ? label : bare;
}

}  // namespace

std::string label_key(std::string_view label) {
  const std::string text = folded(without_label_marks(trim(label)));
  std::string key;
  bool gap = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    const bool after_word = !key.empty() && is_letter(key.back()) && text[i - 1] != ' ';
    const bool hyphen = c == '-' && i + 1 < text.size() &&
                        (is_letter(text[i + 1]) || (after_word && is_digit(text[i + 1])));
    if (c == ' ' || c == '_' || c == '(' || c == ')' || (hyphen && i > 0) ||
        (after_word && (c == '.' || c == ','))) {
      gap = true;
      continue;
    }
    if (gap && is_digit(c) && !key.empty() && is_digit(key.back())) key += ' ';
    gap = false;
    key += c;
  }
  return key;
}

std::string heading_key(std::string_view name) {
  return name_key(folded(without_label_marks(trim(name))));
}

std::string_view cited_paper(std::string_view label) {
  for (std::size_t at = 1; at < label.size() && !is_digit(label.front()); ++at) {
    if (is_year_at(label, at)) return label.substr(0, at + 4);
  }
  return {};
}

bool looks_like_citation(std::string_view label) {
  if (!cited_paper(label).empty()) return true;
  const NameWords words(label);
  return words.any_of("et") && words.any_of("al");
}

std::vector<std::string_view> name_words(std::string_view name) {
  std::vector<std::string_view> words;
  std::size_t start = 0;
  for (std::size_t at = 0; at <= name.size(); ++at) {
    const bool within = at < name.size() && (is_letter(name[at]) || is_digit(name[at]));
    const bool turn = within && at > start &&
                      (is_digit(name[at]) != is_digit(name[at - 1]) ||
                       (is_capital(name[at]) && name[at - 1] >= 'a' && name[at - 1] <= 'z'));
    if (within && !turn) continue;
    if (at > start) words.push_back(name.substr(start, at - start));
    start = turn ? at : at + 1;
  }
  return words;
}

NameWords::NameWords(std::string_view name) {
  for (const std::string_view word : name_words(name)) {
    const std::string plain = folded(word);
    for (const std::string_view part : name_words(plain)) {
      if (!is_digit(part.front())) words_.emplace_back(part);
    }
  }
}

bool NameWords::any_of(std::string_view list) const {
  return std::any_of(words_.begin(), words_.end(),
                     [&](const std::string& word) { return is_one_of(word, list); });
}

bool NameWords::only(std::string_view list, std::string_view more) const {
  return std::all_of(words_.begin(), words_.end(), [&](const std::string& word) {
    return is_one_of(word, list) || is_one_of(word, more);
  });
}

const std::string& Spellings::operator()(const std::string& label) {
  const auto [known, is_new] = by_spelling_.try_emplace(label);
  if (!is_new) return *known->second;
  const std::string& first = by_key_.try_emplace(label_key(label), label).first->second;
  if (first != label) changes_.push_back(in_quotes(label) + " is read as " + in_quotes(first));
  known->second = &first;
  return first;
}

void Spellings::report(std::string_view kind, std::vector<std::string>& notes) const {
  if (!changes_.empty()) notes.push_back(fmt::format("{} {}.", kind, listed(changes_)));
}

}  // namespace metabenefit::text
