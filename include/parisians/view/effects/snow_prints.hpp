#pragma once

#include <deque>
#include <unordered_map>

#include "parisians/messages/snapshot.hpp"
#include "parisians/view/actors/ghost.hpp"

namespace parisians::view {

/// The footprints that lying snow keeps, after their ink has faded.
class SnowPrints {
 public:
  struct Impression {
    Ghost ghost;
    messages::Build build = messages::Build::adult;
  };

  /// Keeps a print, unless there is one about there already: a beaten path should not turn into a blot.
  void press(const Impression& impression, float stride_m);
  /// Forgets the prints that are too old or too many, and all of them if no snow `lies`.
  void age(double now_s, bool lies);

  /// Calls `visit(impression, sharpness)`. Each blurs away before its time is up, or newer ones crowd it out.
  template <class Visit>
  void for_each(Visit&& visit) const {
    size_t room = kMost - kept_.size();
    for (const Kept& kept : kept_) {
      const double time_left = 1 - (now_s_ - kept.impression.ghost.lifted_s) / kLastingS;
      visit(kept.impression,
            geo::clamp01(static_cast<float>(1.6 * std::min(static_cast<double>(room++) / kMost, time_left))));
    }
  }

 private:
  static constexpr size_t kMost = 4000;
  static constexpr double kLastingS = 1200;

  struct Kept {
    Impression impression;
    uint64_t square = 0;
  };

  std::deque<Kept> kept_;                           ///< Oldest first.
  std::unordered_map<uint64_t, double> pressed_s_;  ///< When each square of the ground last took a print.
  double now_s_ = 0;
};

}  // namespace parisians::view
