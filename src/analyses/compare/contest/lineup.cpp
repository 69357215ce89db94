#include "analyses/compare/contest/lineup.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <set>

#include "analyses/benefit/plan.hpp"
#include "analyses/benefit/trivariate.hpp"
#include "data/cautions.hpp"
#include "data/links.hpp"
#include "data/usable.hpp"
#include "metabenefit/error.hpp"
#include "text/option.hpp"
#include "text/text.hpp"

namespace metabenefit::analyses::compare::contest {

using text::in_quotes;
using text::option;

namespace {

template <class T>
void append(std::vector<T>& more, std::vector<T>& to) {
  std::move(more.begin(), more.end(), std::back_inserter(to));
}

}  // namespace

StudyTable settings_of(const Tables& tables) {
  std::map<std::string_view, Study> by_label;
  StudyTable settings;
  const auto size = [](const Study& x) {
    return std::tuple(x.informs_prevalence, x.counts.patients(), x.counts.diseased(), x.counts);
  };
  for (const StudyTable* table : tables) {
    settings.risk_threshold = std::max(settings.risk_threshold, table->risk_threshold);
    for (const Study& study : table->studies) {
      Study& kept = by_label.try_emplace(study.label, study).first->second;
      const bool at_risk = data::is_at_high_risk_of_bias(study);
      const std::string quality = at_risk || kept.quality.empty() ? study.quality : kept.quality;
      if (size(study) > size(kept)) kept = study;
      kept.quality = quality;
    }
  }
  for (auto& [label, study] : by_label) settings.studies.push_back(std::move(study));
  return settings;
}

Lineup::Lineup(const Evidence& all, const Rivals& rivals, const BenefitOptions& options)
    : blank{.tests = data::find_rivals(all, rivals.tests),
            .options = options,
            .direct = rivals.direct},
      check_pairs(rivals.check_pairs),
      all_(&all) {
  options.validate();
  if (options.form != Form::accuracy) {
    throw InputError(fmt::format(
        "{} does not go with {}: the tests share one prevalence, and not one positive rate",
        option("form", "predictive"), option("compare")));
  }
  benefit::check_harms(all, options);
  benefit::require_known_designs(all);
  data::require_counts_at(all, options.thresholds);
  if (rivals.direct) {
    head_to_head_ = all;
    head_to_head_.notes.clear();
    data::keep_head_to_head(blank.tests, head_to_head_);
    blank.notes = head_to_head_.notes;
  }
  std::set<double> seen;
  std::erase_if(blank.options.prevalences, [&](double x) { return !seen.insert(x).second; });
  choose_thresholds();
  describe_links();
  choose_audited(rivals.audited);
  if (benefit::gives_prevalence(blank.settings)) blank.curves.emplace_back();
  for (const double known : blank.options.prevalences) blank.curves.push_back({{known}});
  if (!options.local.empty()) blank.curves.push_back({{.local = true}});
  blank.each.options = blank.options;
}

// A risk model has a table at each threshold, and any other test one for all of them.
void Lineup::choose_thresholds() {
  std::vector<std::map<std::optional<double>, const StudyTable*>> own(blank.tests.size());
  Tables first;
  for (std::size_t test = 0; test < own.size(); ++test) {
    for (const StudyTable& table : evidence().tables) {
      if (table.test != blank.tests[test]) continue;
      table.validate();
      if (const std::string cause = data::pooling_obstacle(table); !cause.empty())
        throw InputError(
            fmt::format("{}: {}: {}", option("compare"), in_quotes(table.test), cause));
      own[test][table.risk_threshold] = &table;
    }
    first.push_back(own[test].begin()->second);
  }
  blank.settings = settings_of(first);
  if (const std::string cause = benefit::benefit_obstacle(blank.settings, blank.options);
      !cause.empty())
    throw InputError(option("compare") + ": " + cause);
  blank.prevalence = benefit::lowest_prevalence(blank.settings, {});

  std::set<double> candidates = benefit::thresholds_of(blank.settings, blank.options);
  for (const auto& by_threshold : own) {
    for (const auto& [threshold, table] : by_threshold) {
      if (threshold) candidates.merge(benefit::thresholds_of(*table, blank.options));
    }
  }
  for (const double threshold : candidates) {
    Tables at;
    for (const auto& by_threshold : own) {
      const auto found =
          by_threshold.begin()->first ? by_threshold.find(threshold) : by_threshold.begin();
      if (found != by_threshold.end()) at.push_back(found->second);
    }
    if (at.size() == own.size()) tables[threshold] = std::move(at);
  }
  if (tables.empty())
    throw InputError(option("compare") + ": the tests have no threshold in common");
  blank.options.thresholds.clear();
  for (const auto& [threshold, at] : tables) blank.options.thresholds.push_back(threshold);
  const std::set served(blank.options.thresholds.begin(), blank.options.thresholds.end());
  benefit::require_focus_among(served, blank.options);
  benefit::note_unlisted_thresholds(served, blank.options.prior, blank.notes);
}

void Lineup::describe_links() {
  const data::Links links = data::link_tests(evidence(), blank.tests);
  blank.studies = links.studies;
  blank.studies_with_both = links.with_several;
  for (std::size_t a = 0; a < blank.tests.size(); ++a) {
    for (std::size_t b = a + 1; b < blank.tests.size(); ++b)
      blank.pairs.push_back({{a, b}, links.together[a][b], links.group[a] == links.group[b]});
  }
  for (const StudyTable* table : tables.begin()->second) {
    if (!table->risk_threshold)
      data::note_separation("test " + in_quotes(table->test), table->total(), blank.notes);
  }
  // A risk model's middle threshold shows its coding better than its lowest does.
  for (const StudyTable* table : std::next(tables.begin(), std::ssize(tables) / 2)->second) {
    if (data::is_below_chance(*table))
      blank.doubts.push_back(in_quotes(table->test) +
                             " does worse than guessing, so its coding may be reversed");
  }
  if (std::string note = data::unlinked_note(links, blank.tests); !note.empty()) {
    blank.notes.push_back(std::move(note));
    blank.doubts.emplace_back(links.with_several == 0
                                  ? "the comparison is indirect"
                                  : "no chain of studies links some of the tests to the others");
  }
}

void Lineup::choose_audited(const std::string& name) {
  const LocalSetting& local = blank.options.local;
  if (!local.has_positives()) return;
  if (name.empty()) benefit::require_one_test(evidence(), local);
  const std::string_view key = local.table ? "table" : "positive-rate";
  const std::string test = data::find_test(*all_, name, key);
  audited = static_cast<std::size_t>(std::find(blank.tests.begin(), blank.tests.end(), test) -
                                     blank.tests.begin());
  if (audited == blank.tests.size())
    throw InputError(fmt::format("{}: {} is not among the tests that are compared", option(key),
                                 in_quotes(test)));
  blank.audited = test;
  for (const auto& [threshold, at] : tables) {
    if (at[audited]->studies != tables.begin()->second[audited]->studies)
      benefit::require_no_positives(local);
  }
}

void add_part(Comparison part, Comparison& whole) {
  append(part.fits, whole.fits);
  append(part.best_choices, whole.best_choices);
  append(part.each.fits, whole.each.fits);
  for (std::size_t c = 0; c < whole.curves.size(); ++c) {
    std::vector<ComparisonPoint>& points = whole.curves[c].points;
    append(part.curves[c].points, points);
    std::sort(points.begin(), points.end(),
              [](auto& a, auto& b) { return a.threshold < b.threshold; });
    append(part.curves[c].accuracy, whole.curves[c].accuracy);
  }
  std::sort(whole.best_choices.begin(), whole.best_choices.end(), [](auto& a, auto& b) {
    return std::tie(a.threshold, a.prevalence) < std::tie(b.threshold, b.prevalence);
  });
  const auto place = [&](const BenefitFit& fit) {
    std::size_t test = 0;
    while (whole.name_of(test) != fit.table.test) ++test;
    return test;
  };
  std::stable_sort(whole.each.fits.begin(), whole.each.fits.end(),
                   [&](auto& a, auto& b) { return place(a) < place(b); });
  whole.regions = whole.fits.size() == 1 ? std::move(part.regions) : std::vector<RocRegions>();
}

}  // namespace metabenefit::analyses::compare::contest
