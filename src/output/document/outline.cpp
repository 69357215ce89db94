#include "output/document/outline.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "output/finding.hpp"
#include "text/join.hpp"

namespace metabenefit::output::document {

Outline::Outline(const Results& results) : results_(&results) {
  open(kAnswer);
  for (const auto& finding : results.findings) finding->describe(*this);
}

Document& Outline::operator[](const Topic& topic) {
  const auto found = sections_.try_emplace(
      {topic.place, topic.name}, topic.shown,
      Section{std::string(topic.name), std::string(topic.title), {}, topic.is_supplement});
  return found.first->second.second.blocks;
}

std::vector<Section> Outline::sections(Shown medium) && {
  std::vector<Section> all;
  for (auto& [place, entry] : sections_) {
    auto& [shown, section] = entry;
    if (shown == Shown::everywhere || shown == medium) all.push_back(std::move(section));
  }
  return all;
}

void Methods::add(std::string sentences) {
  if (std::find(sentences_.begin(), sentences_.end(), sentences) == sentences_.end())
    sentences_.push_back(std::move(sentences));
}

void Methods::begin_with(std::string sentences) {
  sentences_.insert(sentences_.begin(), std::move(sentences));
}

namespace {

// With bytes that no UTF-8 text has.
std::string citation_mark(std::size_t place) { return "\xFE" + std::to_string(place) + "\xFF"; }

}  // namespace

std::string Methods::cite(std::string_view reference) {
  auto found = std::find(references_.begin(), references_.end(), reference);
  if (found == references_.end()) found = references_.insert(found, reference);
  return citation_mark(static_cast<std::size_t>(found - references_.begin()));
}

void Methods::write(Document& document) const {
  std::string text = fmt::format("{}", fmt::join(sentences_, " "));
  std::map<std::size_t, std::size_t> by_first_use;
  for (std::size_t i = 0; i < references_.size(); ++i)
    by_first_use[text.find(citation_mark(i))] = i;
  by_first_use.erase(std::string::npos);
  Document list;
  for (const auto& [position, i] : by_first_use) {
    const std::string mark = citation_mark(i);
    const std::string number = fmt::format("[{}]", list.size() + 1);
    for (std::size_t at = text.find(mark); at != std::string::npos; at = text.find(mark, at))
      text.replace(at, mark.size(), number);
    list.emplace_back(Paragraph{fmt::format("{} {}", number, references_[i])});
  }
  document.emplace_back(Paragraph{std::move(text)});
  if (!list.empty()) document.emplace_back(Heading{"References"});
  document.insert(document.end(), list.begin(), list.end());
}

}  // namespace metabenefit::output::document
