// Stands in for Highway where it is not installed, as for many R users. It offers just what the
// kernels use, on the two-lane vectors of GCC and Clang.
#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstring>

#define HWY_NAMESPACE portable
#define HWY_ONCE 1
#define HWY_TARGET 0
#define HWY_INLINE inline __attribute__((always_inline))
#define HWY_NOINLINE __attribute__((noinline))
#define HWY_BEFORE_NAMESPACE() static_assert(true)
#define HWY_AFTER_NAMESPACE() static_assert(true)
#define HWY_EXPORT(function) static_assert(true)
#define HWY_DYNAMIC_DISPATCH(function) portable::function

namespace hwy {

inline const char* TargetName(int /*target*/) { return "portable"; }

namespace portable {

using Doubles [[gnu::vector_size(16)]] = double;
using Words [[gnu::vector_size(16)]] = std::uint64_t;
using Flags = decltype(Doubles() < Doubles());

struct DoubleTag {
  using Lane = double;
  using Vector = Doubles;
};
struct WordTag {
  using Lane = std::uint64_t;
  using Vector = Words;
};
template <class Lane, std::size_t kMost>
using CappedTag = DoubleTag;
template <class Tag>
using RebindToUnsigned = WordTag;
template <class Tag>
using Vec = typename Tag::Vector;
template <class Tag>
using Mask = Flags;

constexpr std::size_t MaxLanes(DoubleTag /*tag*/) { return 2; }

template <class Tag>
HWY_INLINE Vec<Tag> Set(Tag /*tag*/, typename Tag::Lane value) {
  return Vec<Tag>{value, value};
}
template <class Tag>
HWY_INLINE Vec<Tag> LoadU(Tag /*tag*/, const typename Tag::Lane* from) {
  Vec<Tag> vector;
  std::memcpy(&vector, from, sizeof vector);
  return vector;
}
template <class Tag>
HWY_INLINE void StoreU(Vec<Tag> vector, Tag /*tag*/, typename Tag::Lane* to) {
  to[0] = vector[0];
  to[1] = vector[1];
}
HWY_INLINE Doubles BitCast(DoubleTag /*tag*/, Words bits) {
  return reinterpret_cast<Doubles>(bits);
}

HWY_INLINE Words BitCast(WordTag /*tag*/, Doubles values) {
  return reinterpret_cast<Words>(values);
}

template <class V>
HWY_INLINE V Add(V a, V b) {
  return a + b;
}
template <class V>
HWY_INLINE V Sub(V a, V b) {
  return a - b;
}
HWY_INLINE Doubles Mul(Doubles a, Doubles b) { return a * b; }
HWY_INLINE Doubles Div(Doubles a, Doubles b) { return a / b; }
HWY_INLINE Doubles Neg(Doubles a) { return -a; }
HWY_INLINE Flags Lt(Doubles a, Doubles b) { return a < b; }
HWY_INLINE Flags And(Flags a, Flags b) { return a & b; }
HWY_INLINE Doubles IfThenElse(Flags mask, Doubles yes, Doubles no) { return mask ? yes : no; }
HWY_INLINE Doubles Max(Doubles a, Doubles b) { return a < b ? b : a; }
HWY_INLINE Doubles Min(Doubles a, Doubles b) { return b < a ? b : a; }
HWY_INLINE Doubles Abs(Doubles a) { return Max(a, -a); }
HWY_INLINE Doubles Sqrt(Doubles a) { return Doubles{std::sqrt(a[0]), std::sqrt(a[1])}; }
HWY_INLINE Doubles SumOfLanes(DoubleTag tag, Doubles a) { return Set(tag, a[0] + a[1]); }
HWY_INLINE double GetLane(Doubles a) { return a[0]; }
HWY_INLINE void StoreMaskBits(DoubleTag /*tag*/, Flags mask, std::uint8_t* bits) {
  *bits = static_cast<std::uint8_t>((mask[0] & 1) | (mask[1] & 2));
}

HWY_INLINE Words Or(Words a, Words b) { return a | b; }
HWY_INLINE Words Xor(Words a, Words b) { return a ^ b; }
template <int kBits>
HWY_INLINE Words ShiftLeft(Words a) {
  return a << kBits;
}
template <int kBits>
HWY_INLINE Words ShiftRight(Words a) {
  return a >> kBits;
}
template <int kBits>
HWY_INLINE Words RotateRight(Words a) {
  return (a >> kBits) | (a << (64 - kBits));
}

}  // namespace portable
}  // namespace hwy
