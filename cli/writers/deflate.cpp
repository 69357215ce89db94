#include "writers/deflate.hpp"

#include <isa-l/crc.h>

#include <stdexcept>

namespace metabenefit::cli {
namespace {

// ISA-L takes no constant bytes, though it changes none.
std::uint8_t* as_input(std::string_view bytes) {
  return reinterpret_cast<std::uint8_t*>(const_cast<char*>(bytes.data()));
}

}  // namespace

Deflater::Deflater(Wrapping wrapping, std::function<void(std::string_view)> write)
    : write_(std::move(write)),
      stream_(std::make_unique<isal_zstream>()),
      memory_(ISAL_DEF_LVL1_DEFAULT),
      packed_(std::size_t{1} << 16U) {
  isal_deflate_init(stream_.get());
  stream_->gzip_flag = static_cast<std::uint16_t>(wrapping);
  stream_->level = 1;
  stream_->level_buf = memory_.data();
  stream_->level_buf_size = static_cast<std::uint32_t>(memory_.size());
}

void Deflater::add(std::string_view piece, bool is_last) {
  stream_->next_in = as_input(piece);
  stream_->avail_in = static_cast<std::uint32_t>(piece.size());
  stream_->end_of_stream = is_last ? 1 : 0;
  while (stream_->avail_in > 0 || (is_last && stream_->internal_state.state != ZSTATE_END)) {
    stream_->next_out = reinterpret_cast<std::uint8_t*>(packed_.data());
    stream_->avail_out = static_cast<std::uint32_t>(packed_.size());
    if (isal_deflate(stream_.get()) != COMP_OK)
      throw std::runtime_error("a file could not be packed");
    write_({packed_.data(), packed_.size() - stream_->avail_out});
  }
}

std::uint32_t crc_of(std::string_view bytes, std::uint32_t before) {
  return crc32_gzip_refl(before, as_input(bytes), bytes.size());
}

}  // namespace metabenefit::cli
