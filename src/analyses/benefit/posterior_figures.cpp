#include <fmt/format.h>

#include <algorithm>

#include "analyses/benefit/figures.hpp"
#include "analyses/benefit/trivariate.hpp"
#include "model/simulation.hpp"
#include "output/figure/kit.hpp"
#include "text/format.hpp"
#include "text/text.hpp"

namespace metabenefit::analyses::benefit {
namespace {

std::string title_of(const Parameter& parameter) {
  if (parameter.name.starts_with("reference_"))
    return "Reference's " + parameter.name.substr(parameter.name.find('_') + 1);
  const std::vector<std::string_view> words = text::split(parameter.name, '_');
  if (words.size() == 1) return parameter.name;
  if (words[0] == "case") return fmt::format("Case-control: logit {}", words.back());
  if (words[0] == "rho") return fmt::format("Correlation: {}, {}", words[1], words[2]);
  return fmt::format("{}: {} {}", words[0] == "mu" ? "Mean" : "Variance",
                     words[1].starts_with("slope") ? "log" : "logit", words[1]);
}

Panel density_panel(const Parameter& parameter, const mcmc::Series& prior) {
  constexpr std::size_t kEnough = 20'000;
  std::vector<double> draws;
  // An odd stride visits every chain.
  for (std::size_t i = 0; i < parameter.draws.size();
       i += parameter.draws.size() / (2 * kEnough) | 1U)
    draws.push_back(parameter.draws[i]);
  Interval support{-INFINITY, INFINITY};
  const double reach = (parameter.estimate.upper - parameter.estimate.lower) / 2;
  Interval range{parameter.estimate.lower - reach, parameter.estimate.upper + reach};
  if (parameter.name.starts_with("tau2")) support.lower = range.lower = 0;
  if (parameter.name.starts_with("rho")) support = range = {-1, 1};

  Layer after = output::figure::density_curve(draws, range, support,
                                              1.5 * output::figure::rule_of_thumb_bandwidth(draws));
  Layer before = output::figure::density_curve({prior.begin(), prior.end()}, range, support,
                                               (range.upper - range.lower) / 40);
  return belief_panel(title_of(parameter), output::figure::axis_over("", range, 4),
                      std::move(before), std::move(after));
}

}  // namespace

Panel belief_panel(std::string title, Axis axis, Layer prior, Layer posterior) {
  posterior.name = "Posterior";
  posterior.style = {output::figure::colour::kBlue, 1.8};
  prior.name = "Prior";
  prior.style = {output::figure::colour::kInk, 1.4, 1, Stroke::dashed};
  const double top = std::max(*std::max_element(posterior.y.begin(), posterior.y.end()),
                              *std::max_element(prior.y.begin(), prior.y.end()));
  Panel panel{std::move(title), 210, 100, std::move(axis), {"", {-0.03 * top, 1.08 * top}}};
  panel.layers = {{Mark::band,
                   posterior.name,
                   {output::figure::colour::kBlue, 0, 0.2},
                   posterior.x,
                   posterior.y,
                   {},
                   std::vector<double>(posterior.x.size())},
                  posterior,
                  prior};
  return panel;
}

std::string subject_of_fit(const CurvePoint& point) {
  StudyTable subject{point.fit->table.test};
  if (point.fit->per_threshold) subject.risk_threshold = point.threshold();
  return output::figure::subject_of(subject);
}

Figure prior_and_posterior(const CurvePoint& point, const BenefitOptions& options) {
  const BenefitFit& fit = *point.fit;
  numeric::RandomStream random(options.seed, numeric::Purpose::prior);
  const model::Model model = model_of(fit, options);
  const std::vector<mcmc::Series> prior = model::draw_prior(model, 60'000, random);
  Figure figure{
      .title = "Prior and posterior" + subject_of_fit(point),
      .caption =
          "Where the two curves are alike, the data say little and the prior matters. The prior is "
          "shown as it acts, restricted to valid covariance matrices.",
      .columns = 3};
  for (std::size_t i = 0; i < model.slope_at(0, 0); ++i)
    figure.panels.push_back(density_panel(fit.parameters[i], prior[i]));
  return figure;
}

Figure traces(std::span<const Parameter> parameters, const Diagnostics& diagnostics,
              const std::string& subject) {
  constexpr std::size_t kPoints = 128;
  constexpr std::array kColours{output::figure::colour::kBlue, output::figure::colour::kVermilion,
                                output::figure::colour::kGreen, output::figure::colour::kInk};
  const std::size_t chains = diagnostics.chains;
  const std::size_t iterations = diagnostics.draws / chains;
  Figure figure{.title = "Traces" + subject,
                .caption = fmt::format(
                    "Four of the {} chains after warm-up, at evenly spaced iterations. They should "
                    "overlap, with no drift. R-hat is from all chains.",
                    chains),
                .columns = 3};
  for (std::size_t p = 0; p < parameters.size(); ++p) {
    Panel panel{title_of(parameters[p]), 190, 90,
                output::figure::axis_over(
                    "Iteration; R-hat " + text::fixed(diagnostics.parameters[p].rhat, 3),
                    {0, static_cast<double>(iterations)}, 3)};
    output::figure::Extent extent;
    for (std::size_t c = 0; c < kColours.size(); ++c) {
      Layer& line = panel.layers.emplace_back(Layer{Mark::line, "", {kColours[c], 0.7, 0.7}});
      for (std::size_t step = 0; step < kPoints; ++step) {
        const std::size_t i = step * iterations / kPoints;
        line.x.push_back(static_cast<double>(i + 1));
        line.y.push_back(parameters[p].draws[i * chains + c * chains / kColours.size()]);
        extent.add(line.y.back());
      }
    }
    panel.y = output::figure::axis_over("", output::figure::rounded_out(extent.range(), 3), 3);
    figure.panels.push_back(std::move(panel));
  }
  return figure;
}

}  // namespace metabenefit::analyses::benefit
