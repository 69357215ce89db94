// The WebAssembly module's one entry: a request in JSON, and its reply.
#include "host_file.hpp"
#include "interactive/controls.hpp"
#include "interactive/session.hpp"
#include "messages.hpp"

namespace metabenefit::web {
namespace {

struct Worker {
  Host host = nullptr;
  RunControl control;
  interactive::Session session{{}};

  void open(const Json& tables) {
    interactive::HeldFiles held;
    for (const Json& table : tables) {
      const auto opener = [serve = host, index = held.size(),
                           size = table.at("size").get<std::uint64_t>()] {
        return std::make_unique<HostFile>(serve, index, size);
      };
      held.push_back({{table.at("name"), table.at("checksum")}, opener});
    }
    session = interactive::Session(std::move(held), control);
  }

  Json respond(const Json& call) {
    if (call.contains("tables")) open(call["tables"]);
    const interactive::Question question = question_from(call.at("question"));
    if (call.at("task") == "inspect")
      return as_json(interactive::inspect(session.held(), question), question);
    if (call.at("task") == "report") return as_json(session.report(question));
    return as_json(session.answer(question));
  }
};

Worker& worker() {
  static Worker one;
  return one;
}

}  // namespace
}  // namespace metabenefit::web

extern "C" void attach(void (*show)(double), metabenefit::web::Host host) {
  metabenefit::web::worker().host = host;
  metabenefit::web::worker().control.progress = show;
}

/// The reply is valid until the next call.
extern "C" const char* respond(const char* request) {
  using metabenefit::web::Json;
  static std::string reply;
  Json outcome;
  try {
    outcome["value"] = metabenefit::web::worker().respond(Json::parse(request));
  } catch (const std::exception& error) {
    outcome = {{"error", error.what()},
               {"isOfReading", metabenefit::interactive::names_reading_control(error.what())}};
  }
  reply = outcome.dump(-1, ' ', false, Json::error_handler_t::replace);
  return reply.c_str();
}
