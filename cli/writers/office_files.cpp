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
#include "writers/deflate.hpp"
#include "writers/render.hpp"

namespace metabenefit::cli {
namespace {

struct CloseFile {
  void operator()(std::FILE* file) const { (void)std::fclose(file); }
};

void check_written(bool is_done) {
  if (!is_done) throw std::runtime_error("the Word or Excel file could not be written");
}

/// A member of an archive that is packed as it comes, and waits on disk.
class PackedMember {
 public:
  PackedMember() { check_written(file_ != nullptr); }
  PackedMember(PackedMember&&) = delete;

  void add(std::string_view piece) {
    deflater_.add(piece);
    stat_.size += piece.size();
    stat_.crc = crc_of(piece, stat_.crc);
  }

  /// It tells libzip that the bytes are packed already.
  zip_source_t* finish(zip_t* archive) {
    deflater_.add({}, true);
    check_written(std::fseek(file_.get(), 0, SEEK_SET) == 0);
    return zip_source_function(archive, serve, this);
  }

 private:
  static zip_int64_t serve(void* member, void* data, zip_uint64_t length,
                           zip_source_cmd_t command) {
    const PackedMember& self = *static_cast<PackedMember*>(member);
    if (command == ZIP_SOURCE_SUPPORTS) return ZIP_SOURCE_SUPPORTS_READABLE;
    if (command == ZIP_SOURCE_STAT) *static_cast<zip_stat_t*>(data) = self.stat_;
    if (command == ZIP_SOURCE_ERROR) std::fill_n(static_cast<int*>(data), 2, ZIP_ER_READ);
    if (command != ZIP_SOURCE_READ) return 0;
    const std::size_t count = std::fread(data, 1, length, self.file_.get());
    return std::ferror(self.file_.get()) != 0 ? -1 : static_cast<zip_int64_t>(count);
  }

  std::unique_ptr<std::FILE, CloseFile> file_{std::tmpfile()};
  zip_stat_t stat_{
      .valid = ZIP_STAT_SIZE | ZIP_STAT_COMP_SIZE | ZIP_STAT_CRC | ZIP_STAT_COMP_METHOD,
      .comp_method = ZIP_CM_DEFLATE};
  Deflater deflater_{
      Deflater::Wrapping::none, [this](std::string_view packed) {
        check_written(std::fwrite(packed.data(), 1, packed.size(), file_.get()) == packed.size());
        stat_.comp_size += packed.size();
      }};
};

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
    check_written(zip_ != nullptr);
  }

  /// The content must last until then.
  void add(const std::string& name, const std::string& content, int method) {
    constexpr int kQuickest = 1;
    const zip_uint64_t index =
        add(name, zip_source_buffer(zip_.get(), content.data(), content.size(), 0));
    check_written(zip_set_file_compression(zip_.get(), index, method, kQuickest) == 0);
  }
  void add(const std::string& name, PackedMember& content) {
    add(name, content.finish(zip_.get()));
  }
  void close() {
    check_written(zip_close(zip_.get()) == 0);
    (void)zip_.release();  // NOLINT(bugprone-unused-return-value): closing has freed it.
  }

 private:
  zip_uint64_t add(const std::string& name, zip_source_t* source) {
    const zip_int64_t index = zip_file_add(zip_.get(), name.c_str(), source, 0);
    if (index < 0) zip_source_free(source);
    check_written(index >= 0);
    return static_cast<zip_uint64_t>(index);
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
  // By name, the list of content types comes first.
  std::map<std::string, PackedMember> members;
  write_workbook(
      results, [&](const std::string& name, std::string_view piece) { members[name].add(piece); });
  NewArchive archive(path);
  for (auto& [name, content] : members) archive.add(name, content);
  archive.close();
}

}  // namespace metabenefit::cli
