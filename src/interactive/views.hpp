#pragma once

#include <string>
#include <vector>

#include "interactive/cards.hpp"
#include "interactive/offers.hpp"
#include "metabenefit/document.hpp"

// What the page shows. Each `html` has the user's text escaped; all else is plain text.
namespace metabenefit::interactive {

/// The quick answer, which follows the controls.
struct AnswerView {
  std::vector<VerdictCard> verdicts;  ///< None for a test whose fit failed.
  std::string html;
  std::vector<std::string> notes;
  std::vector<std::string> failures;
  std::string command;  ///< This and the R code give the whole report.
  std::string r_code;
};

/// A part of the whole report.
struct ReportView {
  std::string html;
  std::vector<std::string> failures;
};

/// A view beside the quick answer.
struct ViewOffer {
  std::string_view name;
  std::string_view label;
  std::string_view topics;  ///< Of the report's sections, with spaces between them.
  bool (*applies)(const Situation&);
};

/// Those that have something to show. The last takes every section that no other does.
std::vector<ViewOffer> view_offers(const Situation& situation);

/// Leaves the code empty. The results have net benefit, cut-offs or a comparison, with a focus.
AnswerView answer_view(const Results& results);
/// The same for the results of `validate`, which have no verdict.
AnswerView validation_view(const Results& results);
ReportView report_view(const Results& results, const std::vector<ViewOffer>& views,
                       std::string_view name);

}  // namespace metabenefit::interactive
