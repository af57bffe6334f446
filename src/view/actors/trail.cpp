#include "parisians/view/actors/trail.hpp"

#include <algorithm>
#include <array>
#include <ranges>
#include <utility>
#include <vector>

#include "parisians/base/random.hpp"

namespace parisians::view {

using geo::Vec2;

namespace {

/// Whether two prints, about `length_m` long, would show no paper between them. Either may lie across the other.
bool prints_touch(const Ghost& one, const Ghost& other, float length_m) {
  const Vec2 off = (other.at - one.at) / length_m;
  return std::ranges::any_of(std::array{one.facing, other.facing}, [&](Vec2 facing) {
    const Vec2 scaled{dot(facing, off), cross(facing, off) / 0.62F};
    return dot(scaled, scaled) < 1;
  });
}

}  // namespace

void Trail::put(Vec2 at, double lifted_s, bool hidden) {
  const Vec2 aside = right_of(facing_) * (stride_m_ * (left_next_ ? -0.23F : 0.23F));
  if (!hidden) ghosts_.push_back({at + aside, facing_, lifted_s, left_next_});
  newly_laid_ += hidden ? 0 : 1;
  left_next_ = !left_next_;
}

void Trail::turn_on_the_spot(const messages::WalkerView& puppet) {
  if (!standing_ || puppet.state != messages::WalkerState::waiting || dot(facing_, puppet.facing) > 0.999F) return;
  ghosts_.resize(ghosts_.size() - std::min<size_t>(2, ghosts_.size()));
  facing_ = puppet.facing;
  standing_ = false;
  since_print_m_ = stride_m_;
}

void Trail::follow(const messages::WalkerView& walker, double now_s, float stride_m, double fade_s,
                   const city::GroundMap& ground) {
  // The stride depends on the zoom. Rebuild the trail after a large change, or old prints would be wrongly spaced.
  if (stride_m > stride_m_ * 1.3F || stride_m < stride_m_ / 1.3F) {
    *this = {};
    stride_m_ = stride_m;
    facing_ = walker.facing;
    // A random phase keeps the members of a party from marching in step.
    if (walker.party_size > 1) since_print_m_ = stride_m * base::Random(walker.id).unit();
  }
  newly_laid_ = 0;
  shown_ = walker.shown;
  build_ = walker.build;
  leader_ = walker.leader;
  // A party treads one line, so its trails share the length of two, or their prints would run together.
  fade_s_ = fade_s * std::clamp(2.0 / walker.party_size, 0.4, 1.0);
  if (walker.id >= messages::kFirstPuppet) turn_on_the_spot(walker);
  // A seated or queuing walker is drawn as a figure, and leaves no prints when moving up.
  const auto track = walker.stance == messages::Stance::standing ? walker.track() : walker.track().first(0);
  if (track.empty()) standing_ = false;
  for (size_t i = 1; i < track.size(); ++i) {
    const double start_s = now_s + track[i - 1].time_s;
    const double end_s = now_s + track[i].time_s;
    if (end_s <= laid_until_s_ || start_s > now_s || end_s <= start_s) continue;
    const Vec2 step = track[i].at - track[i - 1].at;
    const auto hidden = [&](Vec2 at) { return track[i].under && ground.at(at) != city::Ground::underpass; };
    if (length(step) == 0 && hidden(track[i].at)) continue;
    if (length(step) == 0) {
      // A standing walker shows both feet, which do not fade until the walker moves on. The pair replaces the last
      // print if it would overlap that print.
      if (!standing_ && !ghosts_.empty() && since_print_m_ < 0.8F * stride_m_) ghosts_.pop_back();
      for (int foot = 0; foot < 2 && !standing_; ++foot) put(track[i].at, end_s, false);
      for (size_t foot = 1; foot <= std::min<size_t>(2, ghosts_.size()); ++foot)
        ghosts_[ghosts_.size() - foot].lifted_s = std::min(end_s, now_s);
      standing_ = true;
      since_print_m_ = 0;
      continue;
    }
    standing_ = false;
    const auto along_m = [&](double when_s) {
      return length(step) * geo::clamp01(static_cast<float>((when_s - start_s) / (end_s - start_s)));
    };
    const float until_m = along_m(now_s);
    float at_m = along_m(laid_until_s_);
    while (at_m + stride_m_ - since_print_m_ <= until_m) {
      at_m += stride_m_ - since_print_m_;
      since_print_m_ = 0;
      facing_ = unit(lerp(facing_, unit(step), 0.75F));
      const float share = at_m / length(step);
      const Vec2 at = track[i - 1].at + step * share;
      put(at, start_s + (end_s - start_s) * share, hidden(at));
    }
    since_print_m_ += until_m - at_m;
  }
  laid_until_s_ = now_s;
  while (!ghosts_.empty() && ghosts_.front().lifted_s < now_s - fade_s_) ghosts_.pop_front();
  // Someone who has not yet gone a stride shows one foot, or their portrait would point at nothing.
  if (ghosts_.empty() && walker.state == messages::WalkerState::walking && !track.empty() && !track.back().under) {
    put(walker.at, now_s, false);
    since_print_m_ = 0;
  }
}

std::optional<Vec2> Trail::newest_print() const {
  if (ghosts_.empty()) return std::nullopt;
  return standing_ && ghosts_.size() > 1 ? lerp(ghosts_.back().at, ghosts_.end()[-2].at, 0.5F) : ghosts_.back().at;
}

void Trail::tread_out(std::map<uint32_t, Trail>& trails, float print_m) {
  struct Laid {
    float x_m = 0;
    float length_m = 0;
    Ghost* print = nullptr;
  };
  std::vector<Laid> laid;
  for (auto& [id, trail] : trails) {
    for (Ghost& print : trail.ghosts_ | std::views::drop(trail.ghosts_.size() - trail.newly_laid()))
      laid.push_back({print.at.x, print_m * print_scale(trail.build_), &print});
  }
  std::ranges::sort(laid, {}, &Laid::x_m);
  for (auto& [id, trail] : trails) {
    const float length_m = print_m * print_scale(trail.build_);
    for (Ghost& print : trail.ghosts_) {
      for (auto other = std::ranges::lower_bound(laid, print.at.x - print_m, {}, &Laid::x_m);
           other != laid.end() && other->x_m < print.at.x + print_m; ++other) {
        // A trail that has just come into view brings old prints, so either of the two may be the later.
        const bool is_later = print.lifted_s > other->print->lifted_s;
        const Ghost& later = is_later ? print : *other->print;
        Ghost& earlier = is_later ? *other->print : print;
        if (earlier.lifted_s < later.lifted_s && prints_touch(later, earlier, (length_m + other->length_m) / 2))
          earlier.trodden_s = std::min(earlier.trodden_s, later.lifted_s);
      }
    }
  }
}

float Trail::depth_of(size_t print, double now_s) const {
  constexpr double kTreadingOutS = 0.6;
  const float fresh = geo::clamp01(static_cast<float>(1 - (now_s - ghosts_[print].lifted_s) / fade_s_));
  const float depth = fresh * (0.35F + 0.65F * fresh);
  // The newest print shows where the walker is, so it stays until there is another.
  if (print + 1 == ghosts_.size()) return depth;
  const double trodden_s = std::max(ghosts_[print].trodden_s, ghosts_[print + 1].lifted_s);
  return depth * geo::clamp01(static_cast<float>(1 - (now_s - trodden_s) / kTreadingOutS));
}

}  // namespace parisians::view
