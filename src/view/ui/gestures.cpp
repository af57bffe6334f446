#include "parisians/view/ui/gestures.hpp"

#include <utility>

namespace parisians::view {

using geo::Vec2;
using Kind = Gesture::Kind;

namespace {

constexpr float kMouseSlopPx = 6;
constexpr float kFingerSlopPx = 22;
constexpr float kLeapPx = 220;

}  // namespace

void GestureRecogniser::feed(const PointerEvent& event) {
  if (event.kind == PointerEvent::Kind::down) return land(event);
  const auto press = std::find_if(presses_.begin(), presses_.end(),
                                  [&](const Press& known) { return known.id == event.id && !known.up_s; });
  if (press == presses_.end()) return;
  if (event.kind == PointerEvent::Kind::up) return lift(*press, event.time_s);
  if (press->finger && distance(press->at, event.at) > kLeapPx && !std::exchange(press->leap, event.at)) return;
  press->leap.reset();
  move(*press, event.at);
}

bool GestureRecogniser::cancel() { return !std::exchange(presses_, {}).empty(); }

void GestureRecogniser::land(const PointerEvent& event) {
  // A second down event with the same id means that the up event was lost.
  std::erase_if(presses_, [&](const Press& press) { return press.id == event.id && !press.up_s; });
  for (Press& press : presses_) {
    if (!press.finger || !press.up_s || event.time_s - *press.up_s > kBounceS) continue;
    press.id = event.id;
    press.up_s.reset();
    press.contact_at = event.at;
    press.contact_s = event.time_s;
    return;
  }
  if (presses_.size() >= 2) return;
  presses_.push_back({.id = event.id,
                      .finger = event.finger,
                      .start = event.at,
                      .at = event.at,
                      .down_s = event.time_s,
                      .contact_at = event.at,
                      .contact_s = event.time_s});
  if (presses_.size() == 2 && !presses_[0].up_s) presses_[0].stage = presses_[1].stage = Press::Stage::dragging;
}

void GestureRecogniser::move(Press& press, Vec2 to) {
  if (press.stage == Press::Stage::undecided) {
    if (distance(press.contact_at, to) < (press.finger ? kFingerSlopPx : kMouseSlopPx)) return;
    press.stage = Press::Stage::dragging;
    press.at = press.contact_at;
  }
  const Vec2 from = std::exchange(press.at, to);
  if (press.stage != Press::Stage::dragging) return;
  const Press& other = presses_[&press == presses_.data() ? presses_.size() - 1 : 0];
  if (&other == &press || other.up_s) return gestures_.push_back({Kind::drag, to, to - from});
  gestures_.push_back({Kind::drag, to, (to - from) / 2});
  gestures_.push_back({Kind::pinch,
                       lerp(other.at, to, 0.5F),
                       {},
                       std::max(distance(other.at, to), 10.0F) / std::max(distance(other.at, from), 10.0F)});
}

void GestureRecogniser::lift(Press& press, double time_s) {
  press.up_s = time_s;
  // Treat the longest contact of a bouncing press as the intended touch.
  if (time_s - press.contact_s >= press.longest_contact_s) {
    press.longest_contact_s = time_s - press.contact_s;
    press.start = press.contact_at;
  }
}

void GestureRecogniser::finish(const Press& press) {
  if (press.stage == Press::Stage::holding) gestures_.push_back({Kind::hold_end});
  if (press.stage == Press::Stage::dragging && presses_.size() == 2)
    gestures_.push_back({Kind::pinch_end, lerp(presses_[0].at, presses_[1].at, 0.5F)});
  if (press.stage != Press::Stage::undecided) return;
  const Vec2 push = press.finger ? edge_push(press.start) : Vec2{};
  gestures_.push_back({length(push) > 0 ? Kind::edge_tap : Kind::tap, press.start, push});
}

Vec2 GestureRecogniser::edge_push(Vec2 at) const {
  const Vec2 half = screen_px_ / 2;
  const Vec2 off = at - half;
  const auto band_px = static_cast<float>(settings_.input.band) * std::min(screen_px_.x, screen_px_.y);
  const auto zone_px = static_cast<float>(settings_.input.safe_zone_px);
  const Vec2 safe = zone_px > 0 ? Vec2{zone_px, zone_px} : half - Vec2{band_px, band_px};
  const auto depth = [](float out, float inner, float outer) {
    return outer > inner ? (std::abs(out) - inner) / (outer - inner) : 0;
  };
  const float deepest = std::max(depth(off.x, safe.x, half.x), depth(off.y, safe.y, half.y));
  return deepest > 0 ? unit(off) * (0.3F + 0.7F * std::min(deepest, 1.0F)) : Vec2{};
}

std::vector<Gesture> GestureRecogniser::take(double now_s, Vec2 screen_px) {
  screen_px_ = screen_px;
  for (size_t i = 0; i < presses_.size();) {
    Press& press = presses_[i];
    if (press.stage == Press::Stage::undecided && press.up_s.value_or(now_s) - press.down_s >= settings_.input.hold_s) {
      press.stage = press.finger ? Press::Stage::spent : Press::Stage::holding;
      if (press.finger) gestures_.push_back({Kind::menu, press.up_s ? press.start : press.contact_at});
    }
    if (press.up_s && (!press.finger || now_s - *press.up_s > kBounceS)) {
      finish(press);
      presses_.erase(presses_.begin() + static_cast<ptrdiff_t>(i));
      continue;
    }
    if (press.stage == Press::Stage::holding) {
      const Vec2 off = (press.at - screen_px / 2) / (std::min(screen_px.x, screen_px.y) / 2);
      gestures_.push_back({Kind::hold, press.at, off / std::max(1.0F, length(off))});
    }
    ++i;
  }
  return std::exchange(gestures_, {});
}

}  // namespace parisians::view
