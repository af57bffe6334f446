// Fits each front's door or stairs to the ground, and shares out the pavement among the places.

#include "venues.hpp"

#include "slots.hpp"

namespace parisians::bake {

using city::Ground;
using city::PlaceKind;
using geo::Vec2;

namespace {

constexpr float kProbeStepM = 0.9F;
constexpr float kStepClaimM = 0.55F;

/// Offsets along and across a street, from the nearest outward.
std::vector<Vec2> spiral(float reach_m) {
  constexpr float kStrideM = 0.5F;
  const int most = geo::floor_int(reach_m / kStrideM);
  std::vector<Vec2> offsets;
  for (int along = -most; along <= most; along += 2) {
    for (int across = -most; across <= most; ++across) {
      const Vec2 offset = Vec2{static_cast<float>(along), static_cast<float>(across)} * kStrideM;
      if (length(offset) <= reach_m) offsets.push_back(offset);
    }
  }
  std::ranges::stable_sort(offsets, {}, [](Vec2 offset) { return dot(offset, offset); });
  return offsets;
}

class DoorFitter {
 public:
  DoorFitter(const Floor& floor, const std::function<bool(city::Point)>& reachable)
      : floor_(floor), reachable_(reachable), offsets_(spiral(16)) {}

  [[nodiscard]] std::optional<Doorway> door(const Front& front) const {
    constexpr city::GroundSet kWayIn{Ground::pavement, Ground::path,      Ground::square,  Ground::open,
                                     Ground::park,     Ground::threshold, Ground::building};
    const Vec2 inside = front.at - front.out * city::kInsideM;
    for (const city::GroundSet footing : {kPaved, kStandable}) {
      for (const float out_m : {kProbeStepM, 0.6F, 1.4F, 2.0F, 2.8F, 0.35F}) {
        const Vec2 step = front.at + front.out * out_m;
        if (!floor_.is(step, footing)) continue;
        if (!reachable_(floor_.point(step))) break;
        // A kiosk or a plinth is too shallow to enter.
        const bool enters = floor_.is(inside, {Ground::building}) && floor_.clear(step, inside, kWayIn);
        return Doorway{front, step, enters ? inside : step};
      }
    }
    return std::nullopt;
  }

  /// A doorway with nothing to enter, on the reachable footway nearest to `front`.
  [[nodiscard]] std::optional<Doorway> stand(Front front, float back_m) const {
    int refusals = 0;
    for (const Vec2 offset : offsets_) {
      const Vec2 step = shifted(front, offset) + front.out * back_m;
      if (!floor_.is(step, kPaved)) continue;
      if (reachable_(floor_.point(step))) {
        front.at = step - front.out * back_m;
        front.walled = false;
        return Doorway{front, step, step};
      }
      if (++refusals == kMostRefusals) break;
    }
    return std::nullopt;
  }

  /// Places stairs parallel to the street, with pavement on both sides of them if there is such a spot nearby.
  [[nodiscard]] std::optional<Doorway> stairs(const Front& front, const Claims& claims) const {
    struct Wish {
      float half_width_m;
      float reach_m;
      city::GroundSet footing;
    };
    constexpr std::array<Wish, 4> kWishes{
        {{1.5F, 4, kPaved}, {0.9F, 9, kPaved}, {0.9F, 9, kStandable}, {0.4F, 16, kStandable}}};
    const Vec2 half = right_of(front.out) * (city::kStairsM / 2);
    for (const Wish& wish : kWishes) {
      int refusals = 0;
      for (const Vec2 offset : offsets_) {
        if (length(offset) > wish.reach_m || refusals == kMostRefusals) break;
        const Vec2 middle = shifted(front, offset);
        const auto clear = [&](float side) {
          const Vec2 flank = middle + front.out * (side * wish.half_width_m);
          return floor_.is(flank, wish.footing) && floor_.clear(flank - half * 1.5F, flank + half * 1.2F, wish.footing);
        };
        if (!clear(0) || !clear(1) || !clear(-1) || !floor_.clear(middle - half, middle + half, wish.footing) ||
            !claims.is_free(middle - half, 0.8F) || !claims.is_free(middle, 0.8F) ||
            !claims.is_free(middle + half, 0.8F))
          continue;
        if (reachable_(floor_.point(middle - half))) return Doorway{front, middle - half, middle + half};
        ++refusals;
      }
    }
    return std::nullopt;
  }

 private:
  static constexpr int kMostRefusals = 3;

  static Vec2 shifted(const Front& front, Vec2 offset) {
    return front.at + right_of(front.out) * offset.x + front.out * offset.y;
  }

  const Floor& floor_;
  const std::function<bool(city::Point)>& reachable_;
  std::vector<Vec2> offsets_;
};

using Doorways = std::vector<std::optional<Doorway>>;

bool goes_underground(const Front& front, PlaceKind kind) {
  return !front.walled && (kind == PlaceKind::metro || kind == PlaceKind::station);
}

/// Drops a spare door if another front of its place was fitted or goes underground, so that an open-air station does
/// not open into the nearest palace.
void drop_needless_spares(std::span<const Front> fronts, std::span<const city::Place> places, Doorways& doorways) {
  for (size_t i = 1; i < fronts.size(); ++i) {
    for (size_t next = i; fronts[i].spare && next > 0 && fronts[next - 1].place == fronts[i].place; --next) {
      if (doorways[next - 1] || goes_underground(fronts[next - 1], places[fronts[i].place].kind)) doorways[i].reset();
    }
  }
}

Doorways fit_doorways(std::span<const Front> fronts, std::span<const city::Place> places, const DoorFitter& fitter,
                      Claims& claims, base::ThreadPool& pool) {
  Doorways doorways(fronts.size());
  pool.for_each(fronts.size(), 256, [&](size_t i) {
    const PlaceKind kind = places[fronts[i].place].kind;
    if (fronts[i].walled) {
      doorways[i] = fitter.door(fronts[i]);
    } else if (!goes_underground(fronts[i], kind)) {
      doorways[i] = fitter.stand(fronts[i], kind == PlaceKind::sight ? 3 : kProbeStepM);
    }
  });
  drop_needless_spares(fronts, places, doorways);
  for (const auto& doorway : doorways) {
    if (doorway && places[doorway->front.place].kind < PlaceKind::park) claims.add(doorway->step, kStepClaimM);
  }
  for (size_t i = 0; i < fronts.size(); ++i) {
    if (!goes_underground(fronts[i], places[fronts[i].place].kind)) continue;
    const auto stairs = fitter.stairs(fronts[i], claims);
    if (!stairs) continue;
    for (const float share : {-0.3F, 0.1F, 0.5F, 0.9F}) claims.add(lerp(stairs->step, stairs->inside, share), 1.2F);
    doorways[i] = stairs;
  }
  return doorways;
}

}  // namespace

VenueLists lay_out_venues(std::span<const Front> fronts, std::span<const city::Place> places,
                          const city::GroundMap& ground, geo::LineView track,
                          const std::function<bool(city::Point)>& reachable, base::ThreadPool& pool) {
  const Floor floor{ground};
  geo::Box area = geo::Box::around({}, 1);
  for (const Front& front : fronts) area.add(front.at);
  Claims claims(area);
  for (const Vec2 rail : track) claims.add(rail, Claims::kGreatestRadiusM);
  const Doorways doorways = fit_doorways(fronts, places, DoorFitter(floor, reachable), claims, pool);

  // The rarer kinds have the first pick of the pavement.
  std::vector<std::vector<city::Slot>> slots(fronts.size());
  for (const PlaceKind kind : {PlaceKind::museum, PlaceKind::theatre, PlaceKind::bakery, PlaceKind::cafe,
                               PlaceKind::sight, PlaceKind::restaurant, PlaceKind::school, PlaceKind::bench}) {
    for (size_t i = 0; i < fronts.size(); ++i) {
      const auto& doorway = doorways[i];
      if (doorway && places[fronts[i].place].kind == kind) slots[i] = lay_out_slots(*doorway, kind, floor, claims);
    }
  }

  VenueLists lists;
  for (size_t i = 0; i < fronts.size(); ++i) {
    const auto& doorway = doorways[i];
    if (!doorway || (places[fronts[i].place].kind == PlaceKind::bench && slots[i].empty())) continue;
    if (lists.all.empty() || lists.all.back().place != fronts[i].place)
      lists.all.push_back({fronts[i].place, static_cast<uint32_t>(lists.doors.size()), 0});
    ++lists.all.back().door_count;
    lists.doors.push_back({floor.point(doorway->step), floor.point(doorway->inside),
                           static_cast<uint32_t>(lists.slots.size()), static_cast<uint32_t>(slots[i].size())});
    lists.slots.insert(lists.slots.end(), slots[i].begin(), slots[i].end());
  }
  return lists;
}

}  // namespace parisians::bake
