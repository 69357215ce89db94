#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "interactive/controls.hpp"
#include "interactive/downloads.hpp"
#include "interactive/inspection.hpp"
#include "interactive/roles.hpp"
#include "interactive/views.hpp"

namespace metabenefit::interactive {

/// What the page offers for a question, before it is answered.
struct Form {
  std::vector<Control> controls;
  std::vector<RoleChoice> roles;
  std::vector<ViewOffer> views;
  std::vector<DownloadOffer> downloads;
  std::vector<Stop> stops;     ///< None unless the files take a threshold and local counts.
  std::string threshold;       ///< As typed, or the one to start at.
  std::optional<Stop> chosen;  ///< If that can be answered for.
  std::size_t place = 0;       ///< Of the nearest stop.
  std::string_view caveat;     ///< What to know of the quick answer before quoting it.
  std::string_view privacy;    ///< What to know before passing saved work on.
};

Form form_for(const Inspection& seen, const Question& question);

}  // namespace metabenefit::interactive
