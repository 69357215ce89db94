// The WebAssembly module's one entry: a request in JSON, and its reply.
#include <algorithm>

#include "analyses/benefit/plan.hpp"
#include "data/usable.hpp"
#include "report/html.hpp"
#include "tables.hpp"
#include "views.hpp"

namespace metabenefit::web {
namespace {

// Enough for P(useful) within about 0.01, and few enough to follow the controls.
constexpr std::size_t kSettingsInFit = 24000;
constexpr std::size_t kSettingsInUpdate = 8000;

std::vector<Argument> arguments_of(std::initializer_list<const Json*> lists) {
  std::vector<Argument> arguments;
  for (const Json* list : lists) {
    for (const Json& pair : *list) arguments.push_back({pair.at(0), pair.at(1)});
  }
  return arguments;
}

bool lacks_prevalence(const StudyTable& table) {
  return std::none_of(table.studies.begin(), table.studies.end(),
                      [](const Study& study) { return study.informs_prevalence; });
}

// NOLINTNEXTLINE(bugprone-exception-escape): making a null Json cannot throw.
class Session {
 public:
  Json respond(Json call) {
    if (call.contains("tables")) {
      tables.held.clear();
      for (const Json& x : call["tables"])
        tables.held.push_back({{x.at("name"), x.at("checksum")}, x.at("size")});
      read_for_ = fitted_for_ = located_for_ = nullptr;
    }
    const std::string task = call.at("task");
    const Json& data = call.at("data");
    if (task == "inspect") {
      Json view = tables.inspect(request_of("benefit", {&data}).reading);
      view["style"] = section_style();
      return view;
    }
    const Json& local = call.at("local");
    const Request whole = request_of("report", {&data, &local, &call.at("rest")});
    if (task == "report") return report_view(analyse(whole, read(whole)));
    return answer(data, local, whole);
  }

  RunControl control;
  Tables tables;

 private:
  Request request_of(const char* command, std::initializer_list<const Json*> lists) {
    return {command, tables.take_file_options(arguments_of(lists))};
  }

  [[nodiscard]] Evidence read(const Request& request) const {
    EvidenceReader reader(request.reading);
    tables.feed(reader);
    return reader.finish();
  }

  [[nodiscard]] Results analyse(const Request& request, Evidence evidence) const {
    Results results = run(request, std::move(evidence), control);
    tables.sign(results);
    return results;
  }

  // Where no study tells the prevalence, the fit itself needs the user's.
  [[nodiscard]] Json options_of_fit(Json data, const Json& local) const {
    if (std::any_of(evidence_.tables.begin(), evidence_.tables.end(), lacks_prevalence)) {
      for (const Json& pair : local) {
        if (pair.at(0) == "prevalence") data.push_back(pair);
      }
    }
    return data;
  }

  Json answer(const Json& data, const Json& local, const Request& whole) {
    if (data != read_for_) {
      evidence_ = read(request_of("benefit", {&data}));
      read_for_ = data;
    }
    if (const Json options = options_of_fit(data, local); options != fitted_for_) {
      Request request = request_of("benefit", {&options});
      request.benefit.keep_draws = true;
      request.benefit.per_study = false;
      request.benefit.settings = kSettingsInFit;
      fitted_ = analyse(request, evidence_);
      fitted_for_ = options;
      located_for_ = nullptr;
    }
    if (local != located_for_) {
      located_for_ = nullptr;
      locate(whole);
      located_for_ = local;
    }
    located_.benefit->options.focus = whole.benefit.focus;
    Json view = answer_view(located_);
    Results asked{.command = "report", .arguments = whole.arguments};
    tables.sign(asked);
    view["command"] = command_line(asked);
    return view;
  }

  void locate(const Request& whole) {
    require_one_test(fitted_.evidence, whole.benefit.local);
    located_ = fitted_;
    localise(*located_.benefit, whole.benefit.local, kSettingsInUpdate);
    // Draws would bring figures of priors and traces, which take long and are not shown here.
    for (BenefitFit& fit : located_.benefit->fits) {
      for (Parameter& parameter : fit.parameters) parameter.draws.clear();
    }
    if (whole.tailor.positive_rate) {
      located_.tailor =
          tailor(at_thresholds(located_.evidence, whole.benefit.thresholds), whole.tailor);
    }
  }

  Json read_for_;
  Json fitted_for_;
  Json located_for_;
  Evidence evidence_;
  Results fitted_;
  Results located_;
};

Session& session() {
  static Session one;
  return one;
}

}  // namespace
}  // namespace metabenefit::web

extern "C" void attach(void (*show)(double), metabenefit::web::Host host) {
  metabenefit::web::session().tables.host = host;
  metabenefit::web::session().control.progress = show;
}

/// The reply is valid until the next call.
extern "C" const char* respond(const char* request) {
  using metabenefit::web::Json;
  static std::string reply;
  Json outcome;
  try {
    outcome["value"] = metabenefit::web::session().respond(Json::parse(request));
  } catch (const std::exception& error) {
    outcome = {{"error", error.what()}};
  }
  reply = outcome.dump(-1, ' ', false, Json::error_handler_t::replace);
  return reply.c_str();
}
