#include "analyses/cutoffs/predictor.hpp"

#include <algorithm>
#include <cmath>

#include "analyses/benefit/notes.hpp"
#include "analyses/benefit/plan.hpp"
#include "analyses/benefit/studies.hpp"
#include "analyses/benefit/trivariate.hpp"
#include "analyses/cutoffs/accuracy.hpp"
#include "analyses/cutoffs/choices.hpp"
#include "analyses/cutoffs/fit_check.hpp"
#include "analyses/cutoffs/rates.hpp"
#include "analyses/cutoffs/tables.hpp"
#include "model/prediction.hpp"

namespace metabenefit::analyses::cutoffs {

using mcmc::Series;

namespace {

// The default Monte Carlo error of summary sensitivity and specificity, where they are all that is
// asked.
constexpr double kRateError = 0.001;
constexpr std::size_t kCurvePoints = 40;
constexpr std::size_t kDrawsForCurve = 8'000;

// Of the whole curve: every twentieth, the lowest ones, and the focus.
std::vector<double> fewer_thresholds(std::vector<double> thresholds, double focus) {
  std::erase_if(thresholds,
                [&](double t) { return t > 0.02 && t != focus && std::llround(100 * t) % 5 != 0; });
  return thresholds;
}

// The model gives every study a value, but only some saw one.
void blank_unobserved(const CutoffTable& table, BenefitFit& fit) {
  for (Outlook& outlook : fit.outlooks) {
    for (std::size_t i = 0; i < outlook.studies.size(); ++i) {
      if (row_at(table.studies[i], *fit.cutoff) != nullptr) continue;
      StudyBenefit& study = outlook.studies[i];
      study.sensitivity.observed = study.specificity.observed = kMissing;
      for (Shrunken& benefit : study.test) benefit.observed = kMissing;
    }
  }
}

}  // namespace

Predictor::Predictor(const CutoffModel& model, const CutoffOptions& options, CutoffFit& fit,
                     numeric::Runner& runner)
    : model_(&model),
      options_(&options),
      fit_(&fit),
      runner_(&runner),
      // With no positives, the local numbers are the same at any cut-off.
      forecaster_(model.population(), options.benefit, runner,
                  model.offsets(options.audit_cutoff().value_or(model.scale().range().lower))) {
  const StudyTable plain = plain_table(fit.table);
  const std::set<double> thresholds = benefit::thresholds_of(plain, options.benefit);
  fit.thresholds.assign(thresholds.begin(), thresholds.end());
  if (fit.is_joint_curve) fit.thresholds = model.scale().reported();
  if (options.question == CutoffQuestion::accuracy) fit.thresholds.clear();
  fit.customary = options.customary ? options.customary : most_reported(fit.table);
  // A placeholder, from which the focus follows.
  fit.featured = {options.benefit, {BenefitFit{plain}}};
  fit.featured.options.thresholds = fit.thresholds;
}

std::vector<double> Predictor::named_cutoffs() const {
  return fit_->is_joint_curve ? fit_->thresholds : distinct(options_->at);
}

BenefitFit Predictor::blank_at(double cutoff, const std::vector<double>& thresholds) const {
  const CutoffTable& table = fit_->table;
  BenefitFit fit{all_studies_at(table, cutoff), thresholds};
  fit.cutoff = cutoff;
  if (fit_->is_joint_curve) {
    fit.table.test = table.test;
    fit.table.risk_threshold = cutoff;
    fit.thresholds = {cutoff};
    fit.per_threshold = true;
  }
  if (std::all_of(table.studies.begin(), table.studies.end(),
                  [&](auto& x) { return row_at(x, cutoff) != nullptr; }))
    fit.same_as = benefit::same_as_default(fit.table.total());
  fit.diagnostics = fit_->diagnostics;
  if (!model_->scale().covers(cutoff))
    fit.doubts.emplace_back("it is an extrapolation, beyond the cut-offs of the studies");
  if (shape_fails_near(*fit_, model_->scale(), cutoff))
    fit.doubts.emplace_back("the shape of the model's curves does not fit some counts near there");
  else if (shape_departs(*fit_))
    fit.doubts.emplace_back("the shape of the model's curves does not fit the studies' counts");
  return fit;
}

std::vector<benefit::Subject> Predictor::subjects_of(std::vector<BenefitFit>& fits,
                                                     bool in_full) const {
  std::vector<benefit::Subject> subjects;
  for (BenefitFit& fit : fits) subjects.push_back({&fit, model_->lens(*fit.cutoff), in_full});
  return subjects;
}

double Predictor::shortfall(const Parameters& parameters) {
  std::vector<double> cutoffs = named_cutoffs();
  const std::vector<double> grid = model_->scale().grid();
  if (options_->question == CutoffQuestion::accuracy) {
    const Parameters typical = model::typical_logits(model_->population(), parameters, {});
    mcmc::Summariser summarise;
    Series positive(typical[0].size());
    double worst = 0;
    for (const double cutoff : cutoffs.empty() ? grid : cutoffs) {
      for (std::size_t g = 0; g < kGroups; ++g) {
        positive_shares(typical, g, model_->scale().w(cutoff), positive);
        worst = std::max(worst, summarise.mean(positive).mcse / kRateError);
      }
    }
    return worst * worst;
  }
  std::vector<double> thresholds = fit_->thresholds;
  if (cutoffs.empty()) {
    cutoffs =
        distinct({grid.front(), fit_->customary.value_or(grid[grid.size() / 2]), grid.back()});
    if (options_->benefit.thresholds.empty()) thresholds = {thresholds[0], 0.1, 0.2, 0.3, 0.4, 0.5};
  }
  std::vector<BenefitFit> fits;
  for (const double cutoff : cutoffs) fits.push_back(blank_at(cutoff, thresholds));
  return forecaster_.shortfall(parameters, subjects_of(fits, false));
}

void Predictor::add_accuracy(const Parameters& parameters, const std::vector<double>& cutoffs) {
  std::array effects = forecaster_.typical_and_new(parameters, {});
  fit_->accuracy = rates_along(*model_, effects, cutoffs, *runner_);
  for (Parameters& setting : effects) setting = model::thinned(setting, kDrawsForCurve);
  runner_->for_each(cutoffs.size(), [&](std::size_t i, std::size_t /*worker*/) {
    add_ratios(*model_, effects[0], options_->predictive_prevalences, fit_->accuracy[i]);
  });
  fit_->area = area_under_curve(model::thinned(effects[0], kDrawsForCurve / 2));
  std::vector<double> points = model_->scale().evenly(kCurvePoints);
  for (const double cutoff : model_->scale().grid()) points.push_back(cutoff);
  fit_->curve = rates_along(*model_, effects, distinct(std::move(points)), *runner_);
}

void Predictor::add_benefit(const Parameters& parameters, const std::vector<double>& featured,
                            const std::vector<double>& grid,
                            const std::function<Parameters(std::size_t study)>& effects_of) {
  const std::vector<double>& thresholds = fit_->thresholds;
  const std::vector<double> fewer = options_->benefit.thresholds.empty()
                                        ? fewer_thresholds(thresholds, fit_->featured.focus())
                                        : thresholds;
  std::vector<BenefitFit> fits;
  for (const double cutoff : featured) fits.push_back(blank_at(cutoff, thresholds));
  for (const double cutoff : grid) {
    if (std::find(featured.begin(), featured.end(), cutoff) == featured.end())
      fit_->grid.push_back(blank_at(cutoff, fewer));
  }
  const std::vector<benefit::Subject> in_full = subjects_of(fits, true);
  forecaster_.forecast(parameters, in_full);
  if (!fit_->grid.empty()) forecaster_.forecast(parameters, subjects_of(fit_->grid, false));
  if (effects_of && options_->benefit.per_study)
    benefit::add_studies(effects_of, forecaster_, in_full, *runner_);
  fit_->local_is_out_of_reach = fits[0].local_is_out_of_reach;

  const bool is_judged = !options_->benefit.ess && !named_cutoffs().empty();
  std::vector<benefit::FitOutcome> outcomes;
  for (BenefitFit& fit : fits) {
    blank_unobserved(fit_->table, fit);
    std::vector<std::string> notes =
        is_judged ? forecaster_.imprecision(fit) : std::vector<std::string>();
    outcomes.push_back({std::move(fit), std::move(notes)});
  }
  fit_->featured.fits.clear();
  benefit::gather(std::move(outcomes), fit_->featured);
}

void Predictor::predict(const Parameters& parameters,
                        const std::function<Parameters(std::size_t study)>& effects_of) {
  std::vector<double> featured = named_cutoffs();
  std::vector<double> grid;
  if (featured.empty() && !options_->answer_alone) {
    grid = model_->scale().grid();
    if (fit_->customary) grid.push_back(*fit_->customary);
  }
  fit_->grid.clear();
  if (options_->question != CutoffQuestion::named && !fit_->is_joint_curve) {
    Chooser chooser(*model_, options_->benefit, forecaster_, *fit_, *runner_);
    chooser.add_youden(parameters);
    if (options_->question == CutoffQuestion::best) chooser.add_outlooks(parameters);
    if (options_->question == CutoffQuestion::best && featured.empty())
      featured = {answering_cutoff(*fit_)};
  }
  if (options_->audit) featured.push_back(*options_->audit);
  featured = distinct(std::move(featured));
  grid.insert(grid.end(), featured.begin(), featured.end());
  grid = distinct(std::move(grid));
  if (options_->question != CutoffQuestion::named && !options_->answer_alone)
    add_accuracy(parameters, fit_->is_joint_curve ? std::vector<double>() : grid);
  if (options_->question == CutoffQuestion::accuracy) return fit_->featured.fits.clear();
  add_benefit(parameters, featured, grid, effects_of);
}

}  // namespace metabenefit::analyses::cutoffs
