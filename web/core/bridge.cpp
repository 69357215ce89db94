// The WebAssembly module's one entry: a request in JSON, and its reply.
#include "host_file.hpp"
#include "interactive/session.hpp"
#include "messages.hpp"

namespace metabenefit::web {
namespace {

struct Worker {
  Host host = nullptr;
  RunControl control;
  std::optional<interactive::Session> session;

  void open(const Json& files) {
    interactive::HeldFiles held;
    for (std::size_t index = 0; const Json& file : files) {
      const auto opener = [serve = host, place = index++,
                           size = file.at("size").get<std::uint64_t>()] {
        return std::make_unique<HostFile>(serve, place, size);
      };
      (file.value("isPrior", false) ? held.prior.emplace() : held.tables.emplace_back()) = {
          {file.at("name"), file.at("checksum")}, opener};
    }
    session.emplace(std::move(held), control);
  }

  Json respond(const Json& call) {
    if (call.contains("files")) open(call["files"]);
    if (!session) throw std::logic_error("no file is open");
    const interactive::Question question = question_from(call.at("question"));
    const std::string task = call.at("task");
    if (task == "form") return form_json(session->inspection(question), question);
    if (task == "answer") return as_json(session->answer(question));
    const std::string name = call.at("name");
    return task == "view" ? as_json(session->view(question, name))
                          : as_json(session->download(question, name));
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
    outcome["fault"] = metabenefit::web::fault_json(error.what());
  }
  reply = outcome.dump(-1, ' ', false, Json::error_handler_t::replace);
  return reply.c_str();
}
