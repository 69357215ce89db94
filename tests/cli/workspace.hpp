#pragma once

#include <sys/wait.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>

#include "support/support.hpp"

namespace metabenefit::testing {

struct Outcome {
  int status;
  std::string out;
  std::string err;
};

/// A scratch folder that holds the examples, in which shell commands can call `metabenefit`.
class Program : public ::testing::Test {
 protected:
  void SetUp() override {
    std::string pattern = std::filesystem::temp_directory_path() / "metabenefit-XXXXXX";
    folder_ = mkdtemp(pattern.data());
    std::filesystem::copy(PROJECT_ROOT "/examples", folder_);
    std::filesystem::create_directory(folder_ / "bin");
    std::filesystem::create_symlink(PROGRAM_PATH, folder_ / "bin/metabenefit");
  }
  void TearDown() override { std::filesystem::remove_all(folder_); }

  void write(const std::string& name, const std::string& bytes) const {
    std::ofstream(folder_ / name, std::ios::binary) << bytes;
  }

  [[nodiscard]] std::string read(const std::string& name) const {
    std::ostringstream text;
    text << std::ifstream(folder_ / name, std::ios::binary).rdbuf();
    return text.str();
  }

  [[nodiscard]] bool exists(const std::string& name) const {
    return std::filesystem::exists(folder_ / name);
  }

  [[nodiscard]] Outcome shell(const std::string& command) const {
    const std::string whole = "cd '" + folder_.string() + "' && PATH=$PWD/bin:$PATH && (" +
                              command + ") </dev/null >bin/out 2>bin/err";
    const int status = std::system(whole.c_str());
    return {WEXITSTATUS(status), read("bin/out"), read("bin/err")};
  }

  void expect_refusal(const std::string& arguments, const std::string& message) const {
    const Outcome outcome = shell("metabenefit " + arguments);
    EXPECT_EQ(outcome.status, 2) << arguments;
    EXPECT_EQ(outcome.out, "") << arguments;
    EXPECT_CONTAINS(outcome.err, message);
  }

 private:
  std::filesystem::path folder_;
};

}  // namespace metabenefit::testing
