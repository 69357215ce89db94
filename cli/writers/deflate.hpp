#pragma once

#include <isa-l/igzip_lib.h>

#include <cstdint>
#include <functional>
#include <memory>
#include <string_view>
#include <vector>

namespace metabenefit::cli {

/// Packs a stream of bytes with ISA-L. With zlib, that took longer than the analysis.
class Deflater {
 public:
  enum class Wrapping : std::uint8_t { none = IGZIP_DEFLATE, zlib = IGZIP_ZLIB };

  Deflater(Wrapping wrapping, std::function<void(std::string_view)> write);

  void add(std::string_view piece, bool is_last = false);

 private:
  std::function<void(std::string_view)> write_;
  std::unique_ptr<isal_zstream> stream_;
  std::vector<std::uint8_t> memory_;
  std::vector<char> packed_;
};

/// The checksum of ZIP and PNG, carried on from that of the bytes before.
std::uint32_t crc_of(std::string_view bytes, std::uint32_t before = 0);

}  // namespace metabenefit::cli
