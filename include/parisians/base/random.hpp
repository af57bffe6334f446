#pragma once

#include <cstdint>
#include <string_view>

namespace parisians::base {

/// Stirs the bits of a number (the SplitMix64 finaliser).
constexpr uint64_t mix(uint64_t value) {
  value = (value ^ (value >> 30U)) * 0xBF58476D1CE4E5B9ULL;
  value = (value ^ (value >> 27U)) * 0x94D049BB133111EBULL;
  return value ^ (value >> 31U);
}

inline constexpr uint64_t kGoldenRatio = 0x9E3779B97F4A7C15ULL;

constexpr uint64_t mix(uint64_t a, uint64_t b) { return mix(mix(a + kGoldenRatio) ^ b); }

/// A string hash that is the same on every machine, unlike std::hash.
constexpr uint64_t hash_text(std::string_view text) {
  uint64_t hash = text.size();
  for (const char letter : text) hash = mix(hash + kGoldenRatio + static_cast<unsigned char>(letter));
  return hash;
}

/// A SplitMix64 random number generator, small enough (8 bytes) for every actor to own one. It has its own
/// distributions because those of std:: give different results in different standard libraries.
class Random {
 public:
  constexpr explicit Random(uint64_t seed = 0) : state_(seed) {}
  constexpr Random(uint64_t seed, uint64_t stream) : state_(mix(seed, stream)) {}

  constexpr uint64_t next() { return mix(state_ += kGoldenRatio); }
  /// From 0 to `count` - 1.
  constexpr uint32_t below(uint64_t count) { return static_cast<uint32_t>(((next() >> 32U) * count) >> 32U); }
  /// From 0 up to, but not including, 1.
  constexpr float unit() { return static_cast<float>(next() >> 40U) * 0x1p-24F; }
  constexpr float between(float low, float high) { return low + (high - low) * unit(); }
  constexpr bool chance(double probability) { return unit() < probability; }
  /// Approximately normal, with mean 0 and standard deviation 1, and never beyond ±3.
  constexpr float bell() {
    const float first = unit();
    const float second = unit();
    return 2 * (first + second + unit()) - 3;
  }
  [[nodiscard]] constexpr uint64_t state() const { return state_; }

 private:
  uint64_t state_;
};

}  // namespace parisians::base
