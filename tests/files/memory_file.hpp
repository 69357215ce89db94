#pragma once

#include <boost/locale/encoding_utf.hpp>
#include <memory>

#include "metabenefit/files.hpp"

namespace metabenefit::testing {

/// Bytes as a file with no packing. After the mark of a zip archive, each entry is a form feed, its
/// name on one line, and its content.
class MemoryFile : public files::FileWithStandIns {
 public:
  static constexpr std::string_view kZipMark = "PK\3\4";

  explicit MemoryFile(std::string bytes) : bytes_(std::move(bytes)) {}

  [[nodiscard]] std::optional<std::uint64_t> size() const override { return bytes_.size(); }
  files::Blocks blocks() override { return files::blocks_of(bytes_); }

  std::vector<files::ZipEntry> zip_entries() override {
    std::vector<files::ZipEntry> entries;
    for (std::size_t at = bytes_.find('\f'); at != std::string::npos;
         at = bytes_.find('\f', at + 1)) {
      const std::string name = bytes_.substr(at + 1, bytes_.find('\n', at) - at - 1);
      entries.push_back({name, content_of(name).size()});
    }
    return entries;
  }
  files::Blocks unzip(const std::string& entry) override {
    return files::blocks_of(std::string(content_of(entry)));
  }
  std::string inflate(std::string_view packed, std::size_t /*size*/) override {
    return std::string(packed);
  }

  /// It knows only UTF-8, in pieces that end with a whole character.
  std::vector<files::EncodingMatch> match_encodings(std::string_view /*bytes*/) override {
    return {{"UTF-8", 100}};
  }
  files::Decoder decoder(const std::string& /*encoding*/) override {
    return [](std::string_view piece, bool /*is_last*/) -> std::optional<std::string> {
      const std::string valid = boost::locale::conv::utf_to_utf<char>(std::string(piece));
      if (valid != piece) return std::nullopt;
      return valid;
    };
  }

 private:
  [[nodiscard]] std::string_view content_of(const std::string& entry) const {
    const std::size_t at = bytes_.find('\f' + entry + '\n');
    if (at == std::string::npos) throw files::Damaged();
    const std::string_view rest = std::string_view(bytes_).substr(at + entry.size() + 2);
    return rest.substr(0, rest.find('\f'));
  }

  std::string bytes_;
};

}  // namespace metabenefit::testing
