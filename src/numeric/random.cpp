#include "numeric/random.hpp"

#include <algorithm>
#include <numbers>
#include <random>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "numeric/random.cpp"
#include <hwy/foreach_target.h>

#include "numeric/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace metabenefit::numeric::HWY_NAMESPACE {

class Xoshiro {
 public:
  HWY_INLINE explicit Xoshiro(const std::uint64_t* state)
      : a_(hn::LoadU(Tag(), state)),
        b_(hn::LoadU(Tag(), state + kBatch)),
        c_(hn::LoadU(Tag(), state + 2 * kBatch)),
        d_(hn::LoadU(Tag(), state + 3 * kBatch)) {}

  HWY_INLINE void save(std::uint64_t* state) const {
    hn::StoreU(a_, Tag(), state);
    hn::StoreU(b_, Tag(), state + kBatch);
    hn::StoreU(c_, Tag(), state + 2 * kBatch);
    hn::StoreU(d_, Tag(), state + 3 * kBatch);
  }

  HWY_INLINE Lanes uniform() {
    const Bits bits = hn::Add(hn::RotateRight<41>(hn::Add(a_, d_)), a_);
    const Bits shifted = hn::ShiftLeft<17>(b_);
    c_ = hn::Xor(c_, a_);
    d_ = hn::Xor(d_, b_);
    b_ = hn::Xor(b_, c_);
    a_ = hn::Xor(a_, d_);
    c_ = hn::Xor(c_, shifted);
    d_ = hn::RotateRight<19>(d_);
    // Random bits under the exponent of 1 give [1, 2); a set last bit keeps 1 itself out.
    const Bits one_to_two = hn::Or(hn::ShiftRight<12>(bits), hn::Set(Tag(), 0x3FF0000000000001U));
    return from_bits(one_to_two) - 1.0;
  }

 private:
  using Tag = BitsTag;
  using Bits = hn::Vec<Tag>;
  Bits a_, b_, c_, d_;
};

void uniform_kernel(std::uint64_t* state, std::span<double> out) {
  for (std::size_t lane = 0; lane < kBatch; lane += kLanes) {
    Xoshiro generator(state + lane);
    for (std::size_t i = lane; i < out.size(); i += kBatch) store(generator.uniform(), &out[i]);
    generator.save(state + lane);
  }
}

// The Box-Muller transform. Each step has a loop of its own, whose turns overlap.
void normal_kernel(std::uint64_t* state, std::span<double> out) {
  constexpr std::size_t kPair = 2 * kBatch;
  constexpr std::size_t kBlock = 32 * kPair;
  alignas(64) std::array<double, kBlock> block;
  for (std::size_t first = 0; first < out.size(); first += kBlock) {
    const std::size_t count = std::min(kBlock, out.size() - first);
    uniform_kernel(state, std::span(block).first((count + kBatch) / kPair * kPair));
    for (std::size_t lane = 0; lane < kBatch; lane += kLanes) {
      for (std::size_t i = lane; i < count; i += kPair)
        store(-2.0 * log(load(&block[i])), &block[i]);
      for (std::size_t i = lane; i < count; i += kPair) {
        const Lanes radius = sqrt(load(&block[i]));
        const Turn turn(2 * std::numbers::pi * (load(&block[i + kBatch]) - 0.5));
        store(radius * turn.cosine, &out[first + i]);
        if (i + kBatch < count) store(radius * turn.sine, &out[first + i + kBatch]);
      }
    }
  }
}

}  // namespace metabenefit::numeric::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace metabenefit::numeric {

HWY_EXPORT(uniform_kernel);
HWY_EXPORT(normal_kernel);

RandomStream::RandomStream(std::uint64_t seed, Purpose purpose, std::uint32_t index) {
  // Unlike the standard distributions, seed_seq gives the same output on every platform.
  std::seed_seq sequence{static_cast<std::uint32_t>(seed), static_cast<std::uint32_t>(seed >> 32U),
                         static_cast<std::uint32_t>(purpose), index};
  std::array<std::uint32_t, 8 * kBatch> words{};
  sequence.generate(words.begin(), words.end());
  for (std::size_t i = 0; i < state_.size(); ++i) {
    state_[i] = (std::uint64_t{words[2 * i]} << 32U) | words[2 * i + 1];
  }
}

void RandomStream::fill_uniform(std::span<double> out) {
  HWY_DYNAMIC_DISPATCH(uniform_kernel)(state_.data(), out);
}

void RandomStream::fill_normal(std::span<double> out) {
  HWY_DYNAMIC_DISPATCH(normal_kernel)(state_.data(), out);
}

}  // namespace metabenefit::numeric
#endif
