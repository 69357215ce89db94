#include "output.hpp"

#include <unistd.h>

#include <fstream>
#include <random>

#include "metabenefit/error.hpp"

namespace metabenefit::cli {
namespace {

namespace fs = std::filesystem;

InputError cannot_write(const fs::path& path, const std::string& cause) {
  return InputError{"cannot write " + path.string() + ": " + cause};
}

}  // namespace

OutputFiles::~OutputFiles() {
  std::error_code ignored;
  for (const Staged& file : staged_) fs::remove(file.temporary, ignored);
  for (const fs::path& folder : new_folders_) fs::remove(folder, ignored);
}

void OutputFiles::check(const fs::path& path) const {
  std::error_code ignored;
  for (const std::string& input : inputs_) {
    if (fs::is_regular_file(path) &&
        fs::equivalent(path, input == "-" ? "/dev/stdin" : input, ignored)) {
      throw cannot_write(path, "it is an input file");
    }
  }
  if (fs::is_directory(path)) throw cannot_write(path, "it is a folder");
  if (fs::is_other(path)) return;
  const fs::path folder = fs::weakly_canonical(fs::absolute(path)).parent_path();
  if (!fs::is_directory(folder)) throw cannot_write(path, "its folder does not exist");
  if (access(folder.c_str(), W_OK) != 0 || (fs::exists(path) && access(path.c_str(), W_OK) != 0)) {
    throw cannot_write(path, "permission denied");
  }
}

void OutputFiles::stage(const fs::path& path, const std::function<void(std::ostream&)>& write) {
  stage_by_path(path, [&](const fs::path& temporary) {
    std::ofstream out(temporary, std::ios::binary);
    if (out) write(out);
    out.close();
    if (!out) throw cannot_write(path, std::generic_category().message(errno));
  });
}

void OutputFiles::stage_by_path(const fs::path& path,
                                const std::function<void(const fs::path&)>& write) {
  check(path);
  if (fs::is_other(path)) return write(path);  // A pipe or device cannot be replaced.

  const fs::path destination = fs::weakly_canonical(fs::absolute(path));
  for (const Staged& file : staged_) {
    if (file.destination == destination) throw cannot_write(path, "two outputs have this name");
  }
  const fs::path temporary =
      destination.parent_path() / (".metabenefit-" + std::to_string(std::random_device()()));
  staged_.push_back({temporary, destination});
  if (fs::exists(destination) && std::ofstream(temporary))
    fs::permissions(temporary, fs::status(destination).permissions());
  write(temporary);
}

void OutputFiles::make_folder(const fs::path& folder) {
  for (fs::path part = fs::absolute(folder); !fs::exists(part); part = part.parent_path())
    new_folders_.push_back(part);
  std::error_code error;
  fs::create_directories(folder, error);
  if (error) throw cannot_write(folder, error.message());
}

void OutputFiles::commit() {
  for (const Staged& file : staged_) fs::rename(file.temporary, file.destination);
  staged_.clear();
  new_folders_.clear();
}

}  // namespace metabenefit::cli
