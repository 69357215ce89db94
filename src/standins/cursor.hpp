#pragma once

#include <bit>
#include <cstdint>
#include <string_view>

#include "metabenefit/file_access.hpp"

namespace metabenefit::standins {

/// Reads binary data from front to back. Throws Damaged instead of passing the end.
class Cursor {
 public:
  explicit Cursor(std::string_view bytes, bool is_big_endian = false)
      : big_endian(is_big_endian), rest_(bytes) {}

  [[nodiscard]] std::size_t left() const { return rest_.size(); }
  /// Another cursor, in the same byte order.
  [[nodiscard]] Cursor over(std::string_view bytes) const { return Cursor(bytes, big_endian); }

  std::string_view take(std::uint64_t count, std::uint64_t each = 1) {
    if (each > 0 && count > rest_.size() / each) throw files::Damaged();
    const std::string_view taken = rest_.substr(0, static_cast<std::size_t>(count * each));
    rest_.remove_prefix(taken.size());
    return taken;
  }

  /// Passes these bytes if they come next.
  bool accept(std::string_view bytes) {
    return rest_.starts_with(bytes) && take(bytes.size()) == bytes;
  }
  void expect(std::string_view bytes) {
    if (!accept(bytes)) throw files::Damaged();
  }

  /// An unsigned number of up to eight bytes.
  std::uint64_t whole(std::size_t size) {
    const std::string_view bytes = take(size);
    std::uint64_t value = 0;
    for (std::size_t i = 0; i < size; ++i)
      value = value << 8U | static_cast<unsigned char>(bytes[big_endian ? i : size - 1 - i]);
    return value;
  }
  std::int32_t int32() { return static_cast<std::int32_t>(whole(4)); }
  double float64() { return std::bit_cast<double>(whole(8)); }

  bool big_endian;

 private:
  std::string_view rest_;
};

/// Without the zero bytes or blanks that pad it.
inline std::string_view unpadded(std::string_view field) {
  field = field.substr(0, field.find('\0'));
  return field.substr(0, field.find_last_not_of(' ') + 1);
}

}  // namespace metabenefit::standins
