#pragma once

#include <span>
#include <string_view>

#include "interactive/features.hpp"
#include "interactive/question.hpp"

// The options that the page offers: where, when, and what it calls them.
namespace metabenefit::interactive {

/// How a control looks, and what its entries mean.
enum class Widget {
  box,    ///< For text.
  lines,  ///< A box for several values, with semicolons between them.
  list,   ///< Of choices, of which the first gives no option.
  flag,
  on,    ///< A switch for each choice. It has an entry if it is on.
  off,   ///< The same, with an entry if it is off.
  each,  ///< A box or list for each choice, which gives CHOICE=TEXT.
};

/// What a change in a control calls for.
enum class Effect {
  reading,
  fit,
  rivals,   ///< A new fit of the comparison.
  harms,    ///< A new fit, except of a network.
  local,    ///< Only a new local estimate.
  whole,    ///< All work anew, also for each later change.
  answer,   ///< No more than new words and figures.
  report,   ///< Nothing until the report is made.
  sharing,  ///< Nothing but in the files of counts.
  special,  ///< It is no option of its own, and `Plan` says what it does.
};

/// The files and what was asked of them.
struct Situation {
  const Features& files;
  const Question& asked;
};

/// An option that gets a control. An option may have several, of which at most one applies.
struct Offer {
  std::string_view key;
  std::string_view place;  ///< The part of the page.
  Effect effect;
  bool (*applies)(const Situation&);
  Widget widget = Widget::box;
  std::string_view placeholder;  ///< In an empty box, this says more than the program's.
};

/// The controls that pick one test, and that say whose positives were counted. No option has them.
inline constexpr std::string_view kPicked = "test";
inline constexpr std::string_view kAudited = "audited";

std::span<const Offer> offers();

/// Of an option's control, as messages name it. Empty if there is none.
std::string_view label_of(std::string_view key);

/// Whether the user has said something of the local positives, in any of their forms.
bool tells_positives(const Question& question);
bool states_reference(const Question& question);

}  // namespace metabenefit::interactive
