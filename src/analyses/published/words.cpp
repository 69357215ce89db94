#include "analyses/benefit/words.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "analyses/common/phrases.hpp"
#include "analyses/published/finding.hpp"
#include "analyses/published/pool.hpp"
#include "analyses/published/scale.hpp"
#include "analyses/validate/finding.hpp"
#include "text/join.hpp"
#include "text/text.hpp"

namespace metabenefit::analyses::published {
namespace {

std::string amount_text(double x) {
  if (std::isnan(x)) return "-";
  return x < 100 && x != std::round(x) ? text::fixed(x, 1) : text::with_commas(std::llround(x));
}

// The sign after an estimate whose variance is derived.
std::string_view mark_of(VarianceSource source) {
  constexpr std::array<std::string_view, 5> kMarks{"", "", "*", "†", "‡"};
  return kMarks[static_cast<std::size_t>(source)];
}

std::string marks_sentence(const std::vector<VarianceSource>& sources) {
  std::vector<std::string> parts;
  for (const auto& [source, origin] :
       {std::pair(VarianceSource::interval, "its interval"),
        std::pair(VarianceSource::counts, "the counts"),
        std::pair(VarianceSource::corrected_counts, "the counts, with a continuity correction")}) {
    if (std::find(sources.begin(), sources.end(), source) != sources.end())
      parts.push_back(fmt::format("{} from {}", mark_of(source), origin));
  }
  return parts.empty() ? "" : fmt::format(" The variance is derived: {}.", fmt::join(parts, "; "));
}

Table pooled_table(const ModelValidation& model, const ReviewResult& result) {
  Table table{
      "",
      {"", "Studies", result.pooling == Pooling::reml ? "Summary (95% CI)" : "Summary (95% CrI)",
       "New setting (95% PI)", "Level", "Chance to meet it"}};
  if (model.centres.size() == 1) table.header[2] = "Estimate (95% CI)";
  for (std::size_t m = 0; m < kMeasures; ++m) {
    const PooledMeasure& x = model.measures[m];
    if (std::isnan(x.summary.value)) continue;
    const std::vector<std::string> cells = prediction_cells(x);
    table.rows.push_back({std::string(kMeasureTitles[m]), std::to_string(informing(x).size()),
                          cells[0], cells[1], level_phrase(result.pooled.options.levels[m], m),
                          cells[2]});
  }
  return table;
}

Table studies_table(const ModelValidation& model, const std::vector<ReviewedStudy>& studies) {
  Table table{"",
              {"Study", "Patients", "Events", "Expected", "C-statistic", "O:E ratio", "Intercept",
               "Slope"}};
  table.title = "Characteristics of included studies";
  std::vector<VarianceSource> sources;
  for (std::size_t i = 0; i < studies.size(); ++i) {
    const PublishedValidation& x = studies[i].reported;
    table.rows.push_back(
        {x.label, amount_text(x.patients), amount_text(x.events), amount_text(x.expected)});
    for (std::size_t m = 0; m < kMeasures; ++m) {
      const VarianceSource source = sources.emplace_back(studies[i].sources[m]);
      const Estimate& own = model.measures[m].centres[i];
      const bool is_unused = source == VarianceSource::none && !std::isnan(own.value);
      table.rows.back().push_back(
          text::with_interval(own, 2).append(is_unused ? " (not pooled)" : mark_of(source)));
    }
  }
  for (auto column = std::ssize(table.header) - 1; column > 0; --column) {
    if (std::all_of(table.rows.begin(), table.rows.end(),
                    [&](auto& x) { return x[column] == "-"; }))
      table.drop_column(column);
  }
  table.caption = "The studies, with 95% confidence intervals." + marks_sentence(sources);
  return table;
}

std::string answer_on(const ModelValidation& model, const ValidateOptions& options) {
  std::vector<std::string> sentences;
  for (std::size_t m = 0; m < kMeasures; ++m) {
    const PooledMeasure& x = model.measures[m];
    if (std::isnan(x.summary.value)) continue;
    const std::vector<std::string> cells = prediction_cells(x);
    sentences.push_back(fmt::format(
        "In {}, the {}{} is {}{}.", text::counted(informing(x).size(), "study", "studies"),
        kValidationNames[m], sentences.empty() ? common::of_test(model.model) : "", cells[0],
        std::isnan(x.p_meets)
            ? ", with no prediction for a new setting"
            : fmt::format("; a new setting can expect {}, and its chance of {} is {}", cells[1],
                          level_phrase(options.levels[m], m), cells[2])));
  }
  return fmt::format("{}", fmt::join(sentences, " "));
}

}  // namespace

std::vector<std::string> prediction_cells(const PooledMeasure& pooled) {
  const Estimate& next = pooled.new_centre;
  if (std::isnan(pooled.p_meets)) return {text::with_interval(pooled.summary, 2), "-", "-"};
  return {text::with_interval(pooled.summary, 2),
          fmt::format("{} to {}", text::fixed(next.lower, 2), text::fixed(next.upper, 2)),
          benefit::chance(pooled.p_meets)};
}

std::string level_phrase(Interval level, std::size_t measure) {
  if (std::isinf(to_pooled_scale(measure, level.upper)))
    return fmt::format("{} or more", level.lower);
  return fmt::format("{} to {}", level.lower, level.upper);
}

void ReviewFinding::describe(output::document::Outline& outline) const {
  const ValidateResult& pooled = result().pooled;
  for (std::size_t place = 0; place < pooled.models.size(); ++place) {
    const ModelValidation& model = pooled.models[place];
    Document& document = outline[validate::kValidateTopic];
    document.emplace_back(
        Heading{fmt::format("Published validations{}: {}", common::of_test(model.model),
                            text::counted(model.centres.size(), "study", "studies"))});
    if (Table table = pooled_table(model, result()); !table.rows.empty()) {
      document.emplace_back(std::move(table));
      outline[output::document::kAnswer].emplace_back(Paragraph{answer_on(model, pooled.options)});
    }
    document.emplace_back(studies_table(model, result().studies[place]));
  }
}

void ReviewFinding::describe_methods(output::document::Methods& methods) const {
  methods.add(fmt::format(
      "Published validations were pooled with normal random-effects models {}: the c-statistic on "
      "the logit scale, the O:E ratio on the log scale, and any calibration intercept and slope as "
      "they are. A study's variance came from its standard error, else from its 95% interval, else "
      "from its numbers of patients and events (for the c-statistic, by Newcombe's formula). A "
      "study "
      "with no events, or a c-statistic of 1, had a continuity correction of one half.",
      methods.cite("Debray TPA, Damen JAAG, Riley RD, et al. A framework for meta-analysis of "
                   "prediction model studies with binary and time-to-event outcomes. Statistical "
                   "Methods in Medical Research 2019;28:2768-2786.")));
  methods.add(
      result().pooling == Pooling::reml
          ? "The variance between studies was estimated by restricted maximum likelihood, with "
            "Hartung-Knapp confidence intervals, and prediction intervals from t with k-2 "
            "degrees of freedom for k studies."
          : "Means had vague priors, and between-study standard deviations half-normal priors "
            "(scale 0.5, and 1 for the log O:E ratio); we report posterior medians with 95% "
            "credible and prediction intervals.");
}

}  // namespace metabenefit::analyses::published
