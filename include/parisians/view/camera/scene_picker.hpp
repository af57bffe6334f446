#pragma once

#include <deque>

#include "parisians/base/random.hpp"
#include "parisians/messages/snapshot.hpp"

namespace parisians::view {

/// Chooses where the tour goes next, from samples of what is happening in the city. It favours what is rare and brief,
/// and avoids the kinds and the places that it chose lately.
class ScenePicker {
 public:
  /// The circumstances of a choice.
  struct Context {
    geo::Vec2 here;
    float needed_s = 0;  ///< The simulated seconds that a flight and a short shot take.
    float warmth = 0;    ///< Of the light, from 0 to 1. Monuments are best at sunset.
  };

  ScenePicker(uint64_t seed, float city_width_m)
      : random_(seed, base::hash_text("scenes")), scale_(std::min(city_width_m / 5000, 1.0F)) {
    reset();
  }

  /// Weighs a sample, and keeps the best of all since the last `take`.
  void consider(std::span<const messages::Happening> happenings, const Context& context);
  /// The best so far, which is then remembered as shown.
  std::optional<messages::Happening> take();
  /// Drops the best so far, which may be stale.
  void forget_best() { best_score_ = 0; }

 private:
  void reset();
  [[nodiscard]] float score(const messages::Happening& happening, const Context& context) const;

  base::Random random_;
  float scale_;                            ///< Shrinks what counts as far or new, in a small town.
  std::deque<messages::Happening> shown_;  ///< Newest first.
  /// Drawn once for each choice, so that a kind's chance does not grow with how often it is sampled.
  std::array<float, messages::Happening::kKinds> whims_{};
  bool wants_far_ = true;
  messages::Happening best_;
  float best_score_ = 0;
};

}  // namespace parisians::view
