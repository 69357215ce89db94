#include <filesystem>

#include "files/decoded_file.hpp"
#include "files/input_file.hpp"
#include "files/libraries.hpp"
#include "files/transcript.hpp"
#include "support/support.hpp"

namespace metabenefit::testing {
namespace {

std::string by_libraries(const std::string& path, const files::FileOptions& options = {}) try {
  Transcript transcript;
  cli::read_path(PROJECT_ROOT "/" + path, "file", options, false, transcript);
  return transcript.text;
} catch (const InputError& error) {
  return error.what();
}

TEST(StandIns, GiveTheCellsOfReadStatAndExpat) {
  int compared = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(PROJECT_ROOT "/tests")) {
    const std::string ending = entry.path().extension();
    if (ending != ".dta" && ending != ".sav" && ending != ".rm5") continue;
    const std::string path = entry.path().lexically_relative(PROJECT_ROOT);
    EXPECT_EQ(transcript_of<DecodedFile>(project_text(path)), by_libraries(path)) << path;
    ++compared;
  }
  EXPECT_GE(compared, 20);
}

TEST(Datasets, ValuesAreWhatStataAndSpssShow) {
  const std::string folder = "tests/fixtures/datasets/";
  EXPECT_CONTAINS(by_libraries(folder + "stata-12.dta"),
                  "\nMüller|-3|0.1|2021-03-04|North\n||100||South\nshort|70000||1959-12-31|3\n");
  EXPECT_CONTAINS(by_libraries(folder + "big-114.dta"),
                  "\nMüller|-127|32740|0.7|North\nb||||South");
  const std::string spss = by_libraries(folder + "codes.sav");
  EXPECT_CONTAINS(spss, "\nMüller|-3|0.1|2021-03-04|North|Ash|7%\n||100||South|b|12.5%\n");
  EXPECT_CONTAINS(spss, " long|70000||1959-12-31|3||\n");
}

TEST(Datasets, BytesOutsideTheDeclaredEncodingNeedAnother) {
  const std::string path = "tests/fixtures/awkward/latin-in-118.dta";
  EXPECT_CONTAINS(by_libraries(path), R"(row 1, column "study": the text is not valid UTF-8)");
  EXPECT_CONTAINS(by_libraries(path, {.encoding = "windows-1252"}), "\nÅlder 2011|");
}

}  // namespace
}  // namespace metabenefit::testing
