#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "numeric/batch.hpp"

namespace metabenefit::numeric {

/// What a stream is for. Streams of one seed that differ in purpose or index are independent.
enum class Purpose : std::uint32_t { chains, new_settings, prior, local, simulation };

/// A batch of xoshiro256++ generators (Blackman and Vigna 2021) that advance together.
/// Momenta would cost as much as gradients if they came from a scalar generator.
class RandomStream {
 public:
  RandomStream(std::uint64_t seed, Purpose purpose, std::uint32_t index = 0);

  /// Fill whole batches. Uniform numbers lie strictly between 0 and 1.
  void fill_uniform(std::span<double> out);
  void fill_normal(std::span<double> out);

 private:
  std::array<std::uint64_t, 4 * kBatch> state_{};
};

/// A stream's numbers one at a time.
class ScalarRandom {
 public:
  explicit ScalarRandom(RandomStream& stream) : stream_(&stream) {}

  double uniform() { return next(uniforms_, &RandomStream::fill_uniform); }
  double normal() { return next(normals_, &RandomStream::fill_normal); }

 private:
  struct Buffer {
    std::array<double, 16 * kBatch> values{};
    std::size_t left = 0;
  };

  double next(Buffer& buffer, void (RandomStream::*fill)(std::span<double>)) {
    if (buffer.left == 0) {
      (stream_->*fill)(buffer.values);
      buffer.left = buffer.values.size();
    }
    return buffer.values[--buffer.left];
  }

  RandomStream* stream_;
  Buffer uniforms_;
  Buffer normals_;
};

}  // namespace metabenefit::numeric
