#pragma once

#include <filesystem>
#include <functional>
#include <ostream>
#include <string>
#include <vector>

namespace metabenefit::cli {

/// Files that appear whole and together, or not at all, and never in place of an input.
class OutputFiles {
 public:
  explicit OutputFiles(std::vector<std::string> inputs) : inputs_(std::move(inputs)) {}
  ~OutputFiles();
  OutputFiles(const OutputFiles&) = delete;
  OutputFiles& operator=(const OutputFiles&) = delete;

  /// Throws InputError if the file could not be written, so that no long run is wasted.
  void check(const std::filesystem::path& path) const;
  /// Writes to a temporary file beside `path`.
  void stage(const std::filesystem::path& path, const std::function<void(std::ostream&)>& write);
  /// The same for a library that writes the file itself.
  void stage_by_path(const std::filesystem::path& path,
                     const std::function<void(const std::filesystem::path&)>& write);
  /// Folders that this makes are removed again unless the files are committed.
  void make_folder(const std::filesystem::path& folder);
  void commit();

 private:
  struct Staged {
    std::filesystem::path temporary;
    std::filesystem::path destination;
  };

  std::vector<std::string> inputs_;
  std::vector<Staged> staged_;
  std::vector<std::filesystem::path> new_folders_;
};

}  // namespace metabenefit::cli
