#pragma once

#include <array>
#include <cstdint>

#include <cstring>
#include "parisians/base/random.hpp"
#include "parisians/geo/heading.hpp"
#include "parisians/sim/leg.hpp"

namespace parisians::sim {

/// What the present leg is for.
enum class Activity : uint8_t {
  strolling,
  pausing,
  seeking_door,
  bound,  ///< On an errand, whether walking or waiting.
  going_in,
  going_down,  ///< Descending the stairs of the Métro.
  staying,
  coming_out,
  away,
};

/// Whether a walker is out in the street, where others see and avoid them.
constexpr bool is_outdoors(Activity activity) {
  return activity == Activity::strolling || activity == Activity::pausing || activity == Activity::seeking_door ||
         activity == Activity::bound;
}

/// Whether a walker is outdoors with no errand.
constexpr bool is_wandering(Activity activity) { return is_outdoors(activity) && activity != Activity::bound; }

/// What a walker's decision asks Errands to do, once the parallel decisions are over.
enum class WalkerEventKind : uint8_t {
  none,
  set_out,
  report,
  arrive,
  go_on,
  lost,
  give_up,
  come_back,
  gone_in,
  take_bearings,  ///< A flâneur checks now and then that they are getting somewhere.
  delayed,        ///< The crowd has held the walker up for some seconds.
  blocked,        ///< The walker has long been unable to get on, or to cross, and wants another way.
};

/// The result of one leader's decision: how many looks it took, and the event that it raises.
struct Decision {
  int looks = 0;
  WalkerEventKind event = WalkerEventKind::none;
  bool reaches_door = false;  ///< The leg ends at a door that the walker is to go in by.
};

/// A request from one leader to Errands, for work that touches shared state and so cannot run in parallel.
struct WalkerEvent {
  uint32_t leader = 0;
  WalkerEventKind kind = WalkerEventKind::none;
};

/// The difference between two nearby Points, in 16 bits an axis.
struct Offset {
  // No default values, which a member of Walker's union cannot have. `Offset{}` is zero.
  int16_t x;
  int16_t y;

  static Offset between(Point from, Point to) {
    return {static_cast<int16_t>(to.x - from.x), static_cast<int16_t>(to.y - from.y)};
  }
  [[nodiscard]] Point before(Point to) const { return {to.x - x, to.y - y}; }
  [[nodiscard]] Point after(Point from) const { return {from.x + x, from.y + y}; }
};

/// Detects a walker who is stuck, by counting the looks taken within one neighbourhood some 400 m across.
struct StuckDetector {
  static constexpr int kSettled = 128;

  uint8_t x = 0;  ///< The neighbourhood's centre, in steps of 128 cells. Only differences count, so it may wrap.
  uint8_t y = 0;
  uint8_t looks = 0;

  /// Counts one look. Short legs count for more, because they suggest a small enclosed area.
  void note_look(const Leg& last) {
    constexpr int kShort = 8 * Point::kPerCell;
    const StuckDetector here{static_cast<uint8_t>(last.to.cell().x >> 7), static_cast<uint8_t>(last.to.cell().y >> 7)};
    const auto is_near = [](uint8_t a, uint8_t b) { return static_cast<uint8_t>(a - b + 3) <= 6; };
    const bool is_short = std::abs(last.to.x - last.from.x) < kShort && std::abs(last.to.y - last.from.y) < kShort;
    looks = static_cast<uint8_t>(looks + (is_short && !is_restless() ? 3 : 1) + (looks >= kSettled ? 1 : 0));
    if (!is_near(here.x, x) || !is_near(here.y, y)) *this = here;
  }
  /// Whether the walker should try to break out. True for a dozen looks after a quarter of an hour in the
  /// neighbourhood, or a few minutes in an enclosed area; then `looks` wraps and the cycle repeats.
  [[nodiscard]] bool is_restless() const { return looks >= 228; }
};

/// A walker's spawn point, to about a metre. Walkers who roam too far turn back toward it.
struct Home {
  static constexpr int kShift = Point::kShift + 1;

  uint16_t x = 0;
  uint16_t y = 0;

  static Home of(Point at) { return {static_cast<uint16_t>(at.x >> kShift), static_cast<uint16_t>(at.y >> kShift)}; }
  [[nodiscard]] Point point() const { return {x << kShift, y << kShift}; }
};

/// The state of one leader: a parisian who walks alone or heads a party. Holds all that a look reads, in one cache
/// line.
struct alignas(64) Walker {
  Leg leg;
  base::Random random;
  uint32_t id = 0;  ///< The leader's id among all parisians. Without routines, the companions' ids follow it.
  Home home;
  // The members of each union are never in use together, and share their bytes to keep a Walker in one cache line.
  union {
    Offset to_mark{};       ///< On a guided leg: from the leg's end to the point of the route that it aims at.
    Offset to_far_kerb;     ///< While waiting at a kerb: from there to the far side of the road.
    Offset from_threshold;  ///< While indoors: from the door's step to where the walker stands.
  };
  union {
    uint32_t stay_left_ms = 0;  ///< While indoors or away.
    uint32_t door_looks_left;   ///< While Activity::seeking_door: looks until the search is given up.
    uint32_t kerb_wait_ms;      ///< While Leg::Road::to_kerb: the time waited so far.
  };
  geo::Heading heading = 0;
  int8_t briskness = 0;         ///< The walker's speed relative to the mean, in 40ths of a standard deviation.
  int8_t turning_side : 2 = 0;  ///< The side on which to take the next side street: -1 left, 1 right, 0 neither.
  uint8_t party_size : 6 = 1;
  Activity activity = Activity::strolling;
  StuckDetector stuck;
};
static_assert(sizeof(Walker) == 64);

/// Moves every item up one index, dropping the last. Going through a copy compiles to a few moves, where an overlapping
/// copy would call memmove.
template <class Item, size_t Count>
void shift_up(std::array<Item, Count>& items) {
  const std::array<Item, Count> before = items;
  std::memcpy(&items[1], before.data(), sizeof(Item) * (Count - 1));
}

/// A leader's legs before the present one, newest first. Only observation reads them, so that the view can draw a trail
/// behind a walker that it has not seen before.
struct LegHistory {
  /// One past leg: its displacement and duration.
  struct Step {
    Offset offset{};
    uint16_t duration_ms = 0;
  };
  static constexpr size_t kSteps = 6;

  std::array<Step, kSteps> steps;
  uint8_t under_bits = 0;  ///< Bit i is set if `steps[i]` was on Level::under.
  bool is_whole = true;    ///< False after a teleport (Walkers::put), so that no trail is extrapolated backwards.

  void remember(const Leg& leg) {
    shift_up(steps);
    steps[0] = {Offset::between(leg.from, leg.to), leg.duration_ms};
    under_bits = static_cast<uint8_t>(under_bits << 1U | (leg.level == city::Level::under ? 1U : 0U));
  }
};

}  // namespace parisians::sim
