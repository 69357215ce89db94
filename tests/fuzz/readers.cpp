// Any bytes must be read or refused with an InputError: never a crash, a hang or a bad table.
#include <array>
#include <cstdint>
#include <cstdlib>
#include <sstream>

#include "files/decoded_file.hpp"
#include "files/libraries.hpp"
#include "files/memory_file.hpp"
#include "metabenefit/command.hpp"
#include "metabenefit/error.hpp"

namespace metabenefit {
namespace {

void attempt(const std::function<void()>& action) {
  try {
    action();
  } catch (const InputError&) {
    // A refusal is a right answer.
  }
}

/// Has the program's library for XML too.
class StreamedFile final : public testing::DecodedFile {
 public:
  using DecodedFile::DecodedFile;

  void parse_xml(const files::Blocks& xml, files::XmlEvents& events) override {
    cli::stream_xml(xml, events);
  }
};

void fuzz(const std::string& text) {
  testing::MemoryFile with_stand_ins(text);
  StreamedFile with_libraries(text);
  for (files::File* file : std::array<files::File*, 2>{&with_stand_ins, &with_libraries}) {
    attempt([&] {
      EvidenceReader reader({.thresholds = {0.1, 0.5}});
      files::read_file(*file, "fuzz", {}, reader);
      const Evidence evidence = reader.finish();
      for (const StudyTable& table : evidence.tables) {
        if (table.studies.empty()) std::abort();
      }
      std::ostringstream out;
      write_counts(evidence, out);
    });
  }
  for (const ReadOptions& options : {ReadOptions{.direction = Direction::high},
                                     ReadOptions{.patients = {.markers = {"risk"}}}}) {
    attempt([&] {
      EvidenceReader reader(options);
      files::read_file(with_stand_ins, "fuzz", {}, reader);
      std::ostringstream out;
      write_counts(reader.finish(), out);
    });
  }
  attempt([&] {
    PriorReader reader;
    files::read_file(with_stand_ins, "fuzz", {}, reader);
  });
  for (const char* option : {"thresholds", "prevalence", "where", "cutoffs", "ess", "seed"}) {
    attempt([&] { (void)Request("benefit", {{option, text.substr(0, text.find('\n'))}}); });
  }
}

}  // namespace
}  // namespace metabenefit

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  metabenefit::fuzz({reinterpret_cast<const char*>(data), size});
  return 0;
}
