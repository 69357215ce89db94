#include "writers/office_files.hpp"

#include <zip.h>

#include <algorithm>
#include <atomic>
#include <cstdio>
#include <future>
#include <map>
#include <memory>
#include <sstream>
#include <thread>

#include "metabenefit/document.hpp"
#include "metabenefit/error.hpp"
#include "writers/render.hpp"

namespace metabenefit::cli {
namespace {

struct CloseFile {
  void operator()(std::FILE* file) const { (void)std::fclose(file); }
};
using Spool = std::unique_ptr<std::FILE, CloseFile>;

// One for each part, and empty unless that is a figure. This takes longer than the analysis.
std::vector<std::string> pictures_of(const std::vector<WordPart>& parts,
                                     const std::function<bool()>& is_cancelled) {
  std::vector<std::string> pictures(parts.size());
  std::atomic<std::size_t> next = 0;
  const auto draw = [&] {
    for (std::size_t i = next++; i < parts.size(); i = next++) {
      if (is_cancelled()) throw Cancelled();
      if (parts[i].png_name.empty()) continue;
      std::ostringstream png;
      write_png(parts[i].content, png, parts[i].png_width);
      pictures[i] = std::move(png).str();
    }
  };
  constexpr unsigned kMostThreads = 8;
  std::vector<std::future<void>> helpers;
  for (unsigned i = 1; i < std::min(std::thread::hardware_concurrency(), kMostThreads); ++i)
    helpers.push_back(std::async(std::launch::async, draw));
  draw();
  for (std::future<void>& helper : helpers) helper.get();
  return pictures;
}

/// A ZIP archive that is written when it is closed.
class NewArchive {
 public:
  explicit NewArchive(const std::filesystem::path& path)
      : zip_(zip_open(path.c_str(), ZIP_CREATE | ZIP_TRUNCATE, nullptr), zip_discard) {
    check(zip_ != nullptr);
  }

  /// The content must last until then.
  void add(const std::string& name, const std::string& content, int method) {
    add(name, zip_source_buffer(zip_.get(), content.data(), content.size(), 0), method);
  }
  void add(const std::string& name, Spool content) {
    check(std::fseek(content.get(), 0, SEEK_SET) == 0);
    add(name, zip_source_filep(zip_.get(), content.release(), 0, -1), ZIP_CM_DEFLATE);
  }
  void close() {
    check(zip_close(zip_.get()) == 0);
    (void)zip_.release();  // NOLINT(bugprone-unused-return-value): closing has freed it.
  }

  static void check(bool is_done) {
    if (!is_done) throw std::runtime_error("the Word or Excel file could not be written");
  }

 private:
  void add(const std::string& name, zip_source_t* source, int method) {
    const zip_int64_t index = zip_file_add(zip_.get(), name.c_str(), source, 0);
    if (index < 0) zip_source_free(source);
    constexpr int kQuickest = 1;
    check(index >= 0 && zip_set_file_compression(zip_.get(), index, method, kQuickest) == 0);
  }

  std::unique_ptr<zip_t, decltype(&zip_discard)> zip_;
};

}  // namespace

void write_word_file(const Results& results, const std::filesystem::path& path,
                     const std::function<bool()>& is_cancelled) {
  const std::vector<WordPart> parts = word_parts(results);
  const std::vector<std::string> pictures = pictures_of(parts, is_cancelled);
  NewArchive archive(path);
  for (std::size_t i = 0; i < parts.size(); ++i) {
    archive.add(parts[i].name, parts[i].content, ZIP_CM_DEFLATE);
    if (!pictures[i].empty()) archive.add(parts[i].png_name, pictures[i], ZIP_CM_STORE);
  }
  archive.close();
}

void write_excel_file(const Results& results, const std::filesystem::path& path) {
  // A table of millions of rows waits on disk. By name, the list of content types comes first.
  std::map<std::string, Spool> members;
  write_workbook(results, [&](const std::string& name, std::string_view piece) {
    Spool& member = members[name];
    if (!member) member.reset(std::tmpfile());
    NewArchive::check(member &&
                      std::fwrite(piece.data(), 1, piece.size(), member.get()) == piece.size());
  });
  NewArchive archive(path);
  for (auto& [name, content] : members) archive.add(name, std::move(content));
  archive.close();
}

}  // namespace metabenefit::cli
