#include "interactive/held_files.hpp"

namespace metabenefit {

void feed(const HeldFiles& held, const std::vector<Argument>& arguments, RowSink& sink) {
  files::FileOptions options;
  for (const auto& [name, value] : arguments) {
    if (name == "sheet") options.sheet = value;
    if (name == "encoding") options.encoding = value;
  }
  for (const HeldFile& file : held) files::read_file(*file.open(), file.source.name, options, sink);
}

Request request_without_files(const char* command, std::vector<Argument> arguments) {
  std::erase_if(arguments, [](auto& x) { return x.name == "sheet" || x.name == "encoding"; });
  return {command, std::move(arguments)};
}

}  // namespace metabenefit
