#include "interactive/form.hpp"

#include <algorithm>

namespace metabenefit::interactive {
namespace {

void add_slider(const ThresholdScale& scale, const Question& question, Form& form) {
  for (const double stop : scale.stops) form.stops.push_back(stop_at(stop, scale.of_risk_model));
  form.threshold = scale.shown(question.threshold);
  try {
    const double threshold = scale.threshold_of(form.threshold);
    form.chosen = stop_at(threshold, scale.of_risk_model);
    form.place = static_cast<std::size_t>(
        std::ranges::find(scale.stops, nearest(scale.stops, threshold)) - scale.stops.begin());
  } catch (const InputError&) {
    form.chosen.reset();  // The answer says what is wrong with it.
  }
}

}  // namespace

Form form_for(const Inspection& seen, const Question& question) {
  const Features& features = seen.features;
  Form form{.controls = page_controls({features, question}),
            .roles = role_choices(features.published || features.unread),
            .views = view_offers({features, question}),
            .downloads = download_offers(features)};
  if (features.patients)
    form.privacy = "Saved work holds the patients' rows. To share, download counts.";
  if (features.unread || features.scale.scope != Scope::settings) return form;
  add_slider(features.scale, question, form);
  form.caveat =
      "The answer above is a quick simulation, good to about a percentage point. Quote the report.";
  return form;
}

}  // namespace metabenefit::interactive
