#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "interactive/features.hpp"
#include "metabenefit/document.hpp"

// The files that the page can save.
namespace metabenefit::interactive {

struct DownloadOffer {
  std::string_view name;  ///< Of the file.
  std::string_view label;
  std::string_view place;  ///< "main", "more" or "sharing".
};

inline constexpr std::string_view kCountsFile = "counts.csv";
inline constexpr std::string_view kRiskGroupsFile = "risk-groups.csv";
inline constexpr std::string_view kPriorsFile = "priors.csv";

std::vector<DownloadOffer> download_offers(const Features& features);

/// A file's content or, for the front to draw and pack, an archive's members.
struct Download {
  std::string content;
  std::vector<WordPart> members;
  std::vector<std::string> notes;  ///< That the page has not shown yet.
};

/// As the program, it throws InputError if a fit is not to be trusted.
Download download_of(const Results& results, std::string_view name);

}  // namespace metabenefit::interactive
