#include "output/document/outline.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "output/finding.hpp"

namespace metabenefit::output::document {

Outline::Outline(const Results& results) : results_(&results) {
  open(kAnswer);
  for (const auto& finding : results.findings) finding->describe(*this);
}

Document& Outline::operator[](const Topic& topic) {
  const auto found =
      sections_.try_emplace({topic.place, topic.name}, topic.shown,
                            Section{std::string(topic.name), std::string(topic.title)});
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

std::string Methods::cite(std::string_view reference) {
  auto found = std::find(references_.begin(), references_.end(), reference);
  if (found == references_.end()) found = references_.insert(found, reference);
  return fmt::format("[{}]", found - references_.begin() + 1);
}

void Methods::write(Document& document) const {
  document.emplace_back(Paragraph{fmt::format("{}", fmt::join(sentences_, " "))});
  for (std::size_t i = 0; i < references_.size(); ++i)
    document.emplace_back(Paragraph{fmt::format("[{}] {}", i + 1, references_[i])});
}

}  // namespace metabenefit::output::document
