// The best cut-off in words.
#include <fmt/format.h>

#include <algorithm>

#include "analyses/benefit/words.hpp"
#include "analyses/common/phrases.hpp"
#include "analyses/cutoffs/choices.hpp"
#include "analyses/cutoffs/words.hpp"
#include "text/text.hpp"

namespace metabenefit::analyses::cutoffs {
namespace {

std::string per_thousand(double benefit, const CutoffChoice& choice) {
  return text::fixed(1000 * benefit, std::max(text::benefit_decimals(choice.prevalence) - 2, 1));
}

std::string span_of(Interval range) {
  return range.lower == range.upper ? fmt::to_string(range.lower)
                                    : fmt::format("{} to {}", range.lower, range.upper);
}

// "lowest", "highest" or nothing.
std::string_view end_of_range(double cutoff, const CutoffFit& fit) {
  if (cutoff == fit.candidates.front()) return "lowest";
  return cutoff == fit.candidates.back() ? "highest" : "";
}

std::string setting_phrase(const CutoffOutlook& outlook) {
  const std::string where = benefit::where_phrase(outlook);
  return outlook.local ? where : " in a new setting" + where;
}

std::string best_sentences(const CutoffFit& fit, const CutoffOutlook& outlook,
                           const BestCutoff& best) {
  const std::string opening = fmt::format(
      "{} a risk threshold of {}",
      fit.featured.focus_is_example() ? "As an example only, at" : "At", best.threshold);
  if (best.gain <= 0) {
    return fmt::format(
        "{}, no cut-off is expected to do better{} than treating {} without testing.", opening,
        setting_phrase(outlook), best.better_default == SameAs::treat_all ? "everyone" : "no one");
  }
  std::string text = fmt::format("{}, the best cut-off{} is {}, with {} results positive.", opening,
                                 setting_phrase(outlook), with_unit(best.cutoff.value, fit.table),
                                 fit.table.low_is_positive ? "low" : "high");
  if (const std::string_view end = end_of_range(best.cutoff.value, fit); !end.empty())
    text += fmt::format(" That is the {} with any evidence, and one beyond it may be better still.",
                        end);
  if (best.nearly_as_good.lower < best.nearly_as_good.upper)
    text += fmt::format(" Anything from {} is nearly as good.", span_of(best.nearly_as_good));
  return text + fmt::format(" {}: with 95% probability, it would be {}{}.",
                            outlook.local ? "Knowing your setting exactly could change the choice"
                                          : "Each setting has a best cut-off of its own",
                            best.cutoff.lower < best.cutoff.upper ? "from " : "",
                            span_of({best.cutoff.lower, best.cutoff.upper}));
}

std::string cost_sentence(const CutoffFit& fit, const CutoffOptions& options,
                          const CutoffOutlook& outlook, const BestCutoff& best) {
  const CutoffChoice& choice = outlook.new_setting;
  std::string text =
      fmt::format("{} it gains {} net true positives per 1,000 patients over treating {}. Using ",
                  outlook.local ? "On average" : "Averaged over such settings,",
                  per_thousand(best.gain, choice),
                  best.better_default == SameAs::treat_all ? "everyone" : "no one");
  const std::string youden = with_unit(fit.youden.value, fit.table);
  if (!fit.customary)
    return text + fmt::format("Youden's cut-off, {}, would cost {}.", youden,
                              per_thousand(best.youden_loss, choice));
  return text +
         fmt::format("the customary cut-off, {}{}, would cost {}, and Youden's, {}, would cost {}.",
                     with_unit(*fit.customary, fit.table),
                     options.customary ? "" : " (the most reported)",
                     per_thousand(best.customary_loss, choice), youden,
                     per_thousand(best.youden_loss, choice));
}

// Of the first few that the user named.
std::string named_cost_sentence(const CutoffFit& fit, const std::vector<double>& named,
                                std::size_t outlook) {
  constexpr std::size_t kMostNamed = 5;
  const CutoffChoice& choice = fit.outlooks[outlook].new_setting;
  const std::size_t focus = focus_place(fit);
  std::vector<std::string> costs;
  for (const BenefitFit& at : fit.featured.fits) {
    const double loss = choice.best[focus].net_benefit.value -
                        at.outlooks[outlook].new_setting.curve[focus].test.value;
    const bool is_named = std::find(named.begin(), named.end(), *at.cutoff) != named.end();
    if (is_named && at.cutoff != fit.customary && loss >= 0 && costs.size() < kMostNamed)
      costs.push_back(fmt::format("{} would cost {}", with_unit(*at.cutoff, fit.table),
                                  per_thousand(loss, choice)));
  }
  return costs.empty() ? "" : fmt::format(" As for your own choice, {}.", text::listed(costs));
}

// How the choice moves with the threshold, which is the user's to make.
std::string course_sentence(const CutoffFit& fit, const CutoffChoice& choice) {
  std::vector<const BestCutoff*> helping;
  std::set<double> thresholds;
  for (const BestCutoff& best : choice.best) {
    if (best.gain <= 0) continue;
    helping.push_back(&best);
    thresholds.insert(best.threshold);
  }
  if (helping.empty())
    return "No cut-off is expected to beat both treating everyone and treating no one at any of "
           "the thresholds.";
  std::string text = fmt::format(
      "Some cut-off is expected to beat both treating everyone and treating no one at {} {}.",
      helping.size() > 1 ? "thresholds" : "threshold",
      text::listed_runs(thresholds, {fit.thresholds.begin(), fit.thresholds.end()}));
  if (helping.front()->cutoff.value == helping.back()->cutoff.value) return text;
  return text + fmt::format(" Over those, the best one moves from {} to {}.",
                            helping.front()->cutoff.value,
                            with_unit(helping.back()->cutoff.value, fit.table));
}

Table choice_table(const CutoffFit& fit, const CutoffOutlook& outlook) {
  const CutoffChoice& choice = outlook.new_setting;
  Table table{
      fmt::format(
          "The best cut-off{}. Per 1,000 patients, in net true positives: its gain over treating "
          "all or none, and what {}Youden's ({}) would cost.",
          setting_phrase(outlook),
          fit.customary ? fmt::format("the customary cut-off ({}) and ", *fit.customary) : "",
          fit.youden.value),
      {"Threshold", "Best", "Nearly as good", "P(useful)", "Gain", "Customary", "Youden's"}};
  std::vector<std::size_t> places =
      benefit::landmark_places(fit.thresholds, choice.prevalence < data::patients::kRareCondition);
  if (const std::size_t focus = focus_place(fit);
      !std::binary_search(places.begin(), places.end(), focus))
    places.insert(std::lower_bound(places.begin(), places.end(), focus), focus);
  for (const std::size_t i : places) {
    const BestCutoff& best = choice.best[i];
    std::vector<std::string>& row = table.rows.emplace_back(table.header.size(), "-");
    row[0] = fmt::to_string(best.threshold);
    row[1] = best.better_default == SameAs::treat_all ? "treat all" : "treat none";
    if (best.gain <= 0) continue;
    const std::string_view end = end_of_range(best.cutoff.value, fit);
    row = {row[0],
           end.empty() ? fmt::to_string(best.cutoff.value)
                       : fmt::format("{} ({})", best.cutoff.value, end),
           span_of(best.nearly_as_good),
           benefit::chance(best.p_useful.value),
           per_thousand(best.gain, choice),
           per_thousand(best.customary_loss, choice),
           per_thousand(best.youden_loss, choice)};
  }
  if (fit.customary) return table;
  table.header.erase(table.header.end() - 2);
  for (std::vector<std::string>& row : table.rows) row.erase(row.end() - 2);
  return table;
}

}  // namespace

void describe_best(const CutoffFit& fit, const CutoffOptions& options, Document& document) {
  for (const CutoffOutlook& outlook : asked_outlooks(fit)) {
    const CutoffChoice& choice = outlook.new_setting;
    const BestCutoff& best = choice.best[focus_place(fit)];
    document.emplace_back(
        Heading{fmt::format("The best cut-off{}{}: {}", common::of_test(fit.table.test),
                            benefit::where_phrase(outlook), evidence_phrase(fit))});
    document.emplace_back(Paragraph{best_sentences(fit, outlook, best)});
    if (best.gain > 0)
      document.emplace_back(
          Paragraph{cost_sentence(fit, options, outlook, best) +
                    named_cost_sentence(fit, options.at,
                                        static_cast<std::size_t>(&outlook - fit.outlooks.data()))});
    if (fit.thresholds.size() > 1) document.emplace_back(Paragraph{course_sentence(fit, choice)});
  }
}

void describe_choices(const CutoffFit& fit, Document& document) {
  for (const CutoffOutlook& outlook : fit.outlooks)
    document.emplace_back(choice_table(fit, outlook));
}

}  // namespace metabenefit::analyses::cutoffs
