#include "parisians/view/effects/snow_prints.hpp"

#include "parisians/base/random.hpp"

namespace parisians::view {

void SnowPrints::press(const Impression& impression, float stride_m) {
  const int size = geo::round_int(2 * std::log2(stride_m));
  const geo::Vec2 at = impression.ghost.at / (0.8F * std::exp2(static_cast<float>(size) / 2));
  const uint64_t square = base::mix(base::mix(static_cast<uint64_t>(size), static_cast<uint64_t>(geo::floor_int(at.x))),
                                    static_cast<uint64_t>(geo::floor_int(at.y)));
  const auto [pressed, is_new] = pressed_s_.try_emplace(square, impression.ghost.lifted_s);
  if (!is_new && impression.ghost.lifted_s - pressed->second < 0.6 * kLastingS) return;
  pressed->second = impression.ghost.lifted_s;
  kept_.push_back({impression, square});
}

void SnowPrints::age(double now_s, bool lies) {
  now_s_ = now_s;
  while (!kept_.empty() &&
         (!lies || kept_.size() > kMost || kept_.front().impression.ghost.lifted_s < now_s - kLastingS)) {
    const auto pressed = pressed_s_.find(kept_.front().square);
    if (pressed != pressed_s_.end() && pressed->second == kept_.front().impression.ghost.lifted_s)
      pressed_s_.erase(pressed);
    kept_.pop_front();
  }
}

}  // namespace parisians::view
