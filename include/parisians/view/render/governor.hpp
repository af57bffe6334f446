#pragma once

#include <cstdint>

namespace parisians::view {

/// Decides what to give up when the frames cannot keep up: first fades and part of the crowd, then every other frame.
/// It reads no clock.
class Governor {
 public:
  enum class Level : uint8_t { full, low_quality, halved };

  struct Frame {
    double period_s = 0;   ///< From the start of the frame before, as really achieved.
    double work_s = 0;     ///< All that the frame took, presenting included.
    double present_s = 0;  ///< The part of `work_s` in which the GPU either drew or waited for the display.
  };

  /// `wanted_period_s` is what the settings ask for, as far as the display can show it.
  void note(const Frame& frame, double wanted_period_s);

  [[nodiscard]] Level level() const { return level_; }
  [[nodiscard]] double period_s(double wanted_period_s) const {
    return wanted_period_s * (level_ == Level::halved ? 2 : 1);
  }

 private:
  static constexpr double kLeastPatienceS = 8;

  Level level_ = Level::full;
  double lateness_ = 1;                  ///< The achieved period over the intended one, smoothed.
  double patience_s_ = kLeastPatienceS;  ///< How long frames must be easy before it climbs a level.
  double since_climb_s_ = 1e9;
  double strained_s_ = 0;
  double easy_s_ = 0;
};

}  // namespace parisians::view
