#include "parisians/view/render/governor.hpp"

#include <algorithm>
#include <cmath>

namespace parisians::view {

void Governor::note(const Frame& frame, double wanted_period_s) {
  constexpr double kStrainS = 3;
  constexpr double kSmoothingS = 0.3;
  constexpr double kTolerance = 1.1;
  constexpr double kRelapseS = 30;
  constexpr double kMostClimbDelayS = 3600;
  // One long stall, such as a suspend, says nothing about the machine.
  const double spent_s = std::min(frame.period_s, 0.25);
  const double intended_s = period_s(wanted_period_s);
  // Weighted by frame, not by time, so that a long frame and the short one that makes up for it cancel out.
  lateness_ = std::lerp(lateness_, std::min(frame.period_s / intended_s, 4.0), std::min(1.0, intended_s / kSmoothingS));
  const bool is_late = lateness_ > kTolerance;
  // Require ample headroom at the full frame rate, or the level would oscillate.
  const bool is_easy =
      !is_late && frame.work_s < kTolerance * wanted_period_s && frame.work_s - frame.present_s < 0.6 * wanted_period_s;
  strained_s_ = std::max(0.0, strained_s_ + (is_late ? spent_s : -spent_s));
  easy_s_ = std::max(0.0, easy_s_ + (is_easy ? spent_s : -4 * spent_s));
  since_climb_s_ += spent_s;

  if (strained_s_ >= kStrainS && level_ != Level::halved) {
    // Waiting for vsync cannot be told from a GPU that barely keeps up, so back off after each failed step up in
    // quality.
    if (level_ == Level::full || since_climb_s_ < kRelapseS)
      climb_delay_s_ = since_climb_s_ < kRelapseS ? std::min(4 * climb_delay_s_, kMostClimbDelayS) : kLeastClimbDelayS;
    level_ = static_cast<Level>(static_cast<int>(level_) + 1);
    since_climb_s_ = kRelapseS;
    strained_s_ = easy_s_ = 0;
  } else if (easy_s_ >= climb_delay_s_ && level_ != Level::full) {
    level_ = static_cast<Level>(static_cast<int>(level_) - 1);
    since_climb_s_ = strained_s_ = easy_s_ = 0;
  }
}

}  // namespace parisians::view
