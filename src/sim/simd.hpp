#pragma once

#include <array>
#include <cstdint>
#include <cstring>

/// Vectors of always 16 bytes, where Highway would take as many lanes as the processor has: the order of a sum decides
/// its rounding, which must be the same on every machine.
namespace parisians::sim::simd {

using Floats = float __attribute__((vector_size(16)));
using Ints = int32_t __attribute__((vector_size(16)));
using Shorts = int16_t __attribute__((vector_size(16)));
using Halves = uint16_t __attribute__((vector_size(16)));
using EightWords = uint32_t __attribute__((vector_size(32)));  ///< Only for narrowing to Shorts.

template <class Lanes>
Lanes load(const void* from) {
  Lanes lanes;
  std::memcpy(&lanes, from, sizeof lanes);
  return lanes;
}
inline Floats all(float value) { return Floats{value, value, value, value}; }
template <class Lanes>
Lanes least(Lanes a, Lanes b) {
  return a < b ? a : b;
}
template <class Lanes>
Lanes most(Lanes a, Lanes b) {
  return a > b ? a : b;
}
inline float sum(Floats lanes) { return (lanes[0] + lanes[1]) + (lanes[2] + lanes[3]); }
template <class Lanes>
bool any(Lanes flags) {
  const auto halves = load<std::array<uint64_t, 2>>(&flags);
  return (halves[0] | halves[1]) != 0;
}

}  // namespace parisians::sim::simd
