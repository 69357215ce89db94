#include "interactive/controls.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "interactive/roles.hpp"
#include "metabenefit/command.hpp"
#include "text/text.hpp"

namespace metabenefit::interactive {
namespace {

using Choices = std::vector<Control::Choice>;

// Any name can be given to the program; these are the ones that old files usually need.
constexpr std::array<std::string_view, 8> kUsualEncodings{
    "UTF-8",        "UTF-16LE",  "Windows-1250", "Windows-1251",
    "Windows-1252", "Shift_JIS", "GB18030",      "EUC-KR"};

Choices choices_of(const auto& words) {
  Choices choices;
  for (const auto& word : words) choices.push_back({std::string(word), std::string(word)});
  return choices;
}

Choices choices_of(std::string_view unset, const auto& words) {
  Choices choices = choices_of(words);
  choices.insert(choices.begin(), {"", std::string(unset)});
  return choices;
}

Choices settings_to_ask_about(const Situation& x) {
  Choices choices;
  if (x.files.cutoffs) choices.push_back({"cutoff", "cut-offs"});
  for (const Entry& entry : x.asked.entries) {
    if (entry.key == "covariate" && std::ranges::count(x.files.traits, entry.of) > 0)
      choices.push_back({entry.of, entry.of});
  }
  return choices;
}

// A meaning that the user gave stays in view, even if no row has that value now.
Choices designs_of(const Situation& x) {
  std::vector<std::string> designs = x.files.designs;
  for (const Entry& entry : x.asked.entries) {
    if (entry.key == "design" && std::ranges::count(designs, entry.of) == 0)
      designs.push_back(entry.of);
  }
  return choices_of(designs);
}

Choices choices_for(const Offer& offer, const Situation& x) {
  const std::string_view key = offer.key;
  const Features& files = x.files;
  if (offer.widget == Widget::box || offer.widget == Widget::lines || offer.widget == Widget::flag)
    return {};
  if (key == "sheet") return choices_of("the one with a table", files.sheets);
  if (key == kPicked) return choices_of("all of them", files.tests);
  if (key == kAudited) return choices_of("choose one", files.rivals);
  if (key == "encoding") return choices_of("as detected", kUsualEncodings);
  if (key == "local-reference")
    return choices_of("choose one, if you give counts", files.reference_kinds);
  if (key == "by") return choices_of("none", files.traits);
  if (key == "covariate") return choices_of(files.traits);
  if (key == "without") return choices_of(files.labels);
  if (key == "compare" || key == "harm") return choices_of(files.rivals);
  if (key.starts_with("reference-")) return choices_of(files.reference_kinds);
  if (key == "at") return settings_to_ask_about(x);
  if (key == "design") return designs_of(x);
  // An option of reading has no default: without it, the file decides.
  const std::span<const std::string_view> words = option_named(key)->choices;
  if (offer.effect == Effect::reading) return choices_of("as read", words);
  Choices choices = choices_of(words[0], words.subspan(1));
  if (key == "prior" && !files.prior_file.empty())
    choices.push_back({files.prior_file, files.prior_file});
  return choices;
}

// Where the program's help speaks of how it is typed there.
std::string_view help_for(std::string_view key) {
  static const std::map<std::string_view, std::string_view> kOwnHelp{
      {kPicked, "Answer for one test alone"},
      {kAudited, "Its positives tell how the other tests would do in your setting too"},
      {"compare", "The tests or models that are ranked in one joint model"},
      {"harm", "0.01 means that finding one case is worth 100 tests, and no more"},
      {"at", "Several cut-offs have commas between them"},
      {"audit-cutoff", "The cut-off at which your positives were counted"},
      {"positive-rate", "In place of counts"},
      {"prevalence", "Known values or a range, in place of counts"},
      {"table", "Your setting's own two-by-two table"},
      {"without", "Switch one off to leave it out"},
      {"design", "What each value of the design column means"},
      {"reference-sensitivity", "Against the truth: a value, a range or counts"},
      {"reference-specificity", "Against the truth: a value, a range or counts"}};
  if (const auto found = kOwnHelp.find(key); found != kOwnHelp.end()) return found->second;
  const std::string_view help = option_named(key)->help;
  return help.substr(0, help.find("; may repeat"));
}

Control control_for(const Offer& offer, const Situation& situation) {
  Control control{offer, std::string(label_of(offer.key)), help_for(offer.key),
                  choices_for(offer, situation)};
  // Their counts have boxes of their own, under the plain label.
  if (offer.place == "setting" && text::is_one_of(offer.key, "positive-rate prevalence"))
    control.label += ", as a share";
  if (offer.key == "design")
    control.values = choices_of("as read", option_named("design")->choices);
  return control;
}

std::vector<Argument> arguments_of(const Offer& offer, const Entry& entry) {
  const std::string value(text::trim(entry.value));
  if (entry.key != offer.key || value.empty()) return {};
  if (offer.widget == Widget::each) return {{entry.key, entry.of + "=" + value}};
  if (offer.widget == Widget::on || offer.widget == Widget::off) return {{entry.key, entry.of}};
  if (offer.widget != Widget::lines)
    return {{entry.key, offer.widget == Widget::list ? entry.value : value}};
  std::vector<Argument> arguments;
  for (const std::string_view part : text::split(value, ';')) {
    if (!text::trim(part).empty()) arguments.push_back({entry.key, std::string(text::trim(part))});
  }
  return arguments;
}

}  // namespace

std::vector<Argument> Control::arguments(const Question& question) const {
  std::vector<Argument> all;
  for (const Entry& entry : question.entries) {
    const std::string& chosen = widget == Widget::list ? entry.value : entry.of;
    const bool is_offered = choices.empty()
                                ? entry.of.empty()
                                : std::ranges::count(choices, chosen, &Choice::value) > 0;
    if (is_offered) std::ranges::move(arguments_of(*this, entry), std::back_inserter(all));
  }
  return all;
}

std::vector<Control> page_controls(const Situation& situation) {
  std::vector<Control> all;
  for (const Offer& offer : offers()) {
    const bool is_of_reading = offer.effect == Effect::reading;
    const bool applies = (is_of_reading || offer.key == kPicked || !situation.files.unread) &&
                         offer.applies(situation);
    if (!applies && !is_of_reading) continue;
    all.push_back(control_for(offer, situation));
    // All that is said of reading is used, so none of it may be out of sight.
    all.back().is_shown = applies || !situation.asked.value_of(offer.key).empty();
  }
  return all;
}

std::vector<Argument> reading_arguments(const Question& question) {
  std::vector<Argument> arguments;
  std::ranges::transform(question.roles, std::back_inserter(arguments), role_argument);
  for (const Offer& offer : offers()) {
    if (offer.effect != Effect::reading) continue;
    for (const Entry& entry : question.entries)
      std::ranges::move(arguments_of(offer, entry), std::back_inserter(arguments));
  }
  return arguments;
}

}  // namespace metabenefit::interactive
