// Queues, terraces and gatherings.

#include "slots.hpp"

#include "parisians/base/random.hpp"

namespace parisians::bake {

using city::Ground;
using city::PlaceKind;
using geo::Vec2;

namespace {

constexpr float kPersonM = 0.5F;  // A radius, larger than life as the footprints are.
constexpr float kClaimM = 0.7F;   // More than a person, so that two places' people do not mingle.

struct Spot {
  Vec2 at;
  Vec2 facing;
};
using Spots = std::vector<Spot>;

/// The ground before a door, measured along its wall and out from it.
class Forecourt {
 public:
  Forecourt(const Doorway& door, const Floor& floor, const Claims& claims)
      : door_(door), floor_(floor), claims_(claims), along_(right_of(door.front.out)) {}

  /// A queue on whichever side of the door holds more. It leaves the wall only if too few would fit along it.
  [[nodiscard]] Spots queue(size_t most) const {
    Spots best;
    for (const bool by_wall : {true, false}) {
      for (const float hand : {1.0F, -1.0F}) {
        Spots spots = best.size() < most ? queue_toward(hand, most, by_wall) : Spots{};
        if (spots.size() > best.size()) best = std::move(spots);
      }
      if (best.size() >= 4) break;
    }
    return best;
  }

  /// Terrace seats: side by side facing the street where the pavement is deep, or else face to face along the wall.
  [[nodiscard]] Spots terrace(size_t most) const {
    Spots seats = tables(most, true);
    if (seats.size() < most) {
      if (Spots narrow = tables(most, false); narrow.size() > seats.size()) seats = std::move(narrow);
    }
    return seats.size() >= 4 ? seats : Spots{};
  }

  /// A loose crowd that starts `nearest_m` from the door, with everyone facing the front.
  [[nodiscard]] Spots gathering(size_t most, float nearest_m, float apart_m, base::Random& random) const {
    constexpr int kTries = 400;
    Spots spots;
    for (int attempt = 0; attempt < kTries && spots.size() < most; ++attempt) {
      const float reach_m = nearest_m + 1.5F + 11 * static_cast<float>(attempt) / kTries;
      const float aside_m = random.between(-reach_m, reach_m);
      const Vec2 at = place(aside_m, 0.6F + random.unit() * random.unit() * reach_m);
      const auto crowds = [&](const Spot& other) { return distance(other.at, at) < apart_m; };
      if (distance(at, door_.front.at) >= nearest_m && std::ranges::none_of(spots, crowds) && fits(at))
        spots.push_back({at, unit(door_.front.at - at)});
    }
    return spots;
  }

  /// A bench's two seats, side by side and facing its path.
  [[nodiscard]] Spots bench() const {
    constexpr float kHalfM = 0.5F;
    constexpr float kFurthestFromPathM = 6;
    if (distance(door_.step, door_.front.at) > kFurthestFromPathM || !fits(place(-kHalfM, 0)) ||
        !fits(place(kHalfM, 0)))
      return {};
    return {{place(-kHalfM, 0), door_.front.out}, {place(kHalfM, 0), door_.front.out}};
  }

 private:
  [[nodiscard]] Vec2 place(float aside_m, float out_m) const {
    return door_.front.at + along_ * aside_m + door_.front.out * out_m;
  }

  [[nodiscard]] bool fits(Vec2 at) const {
    return floor_.is(at, kStandable) && claims_.is_free(at, kPersonM) && floor_.clear(at, door_.step, kStandable);
  }

  [[nodiscard]] bool has_wall(float aside_m) const {
    return !door_.front.walled || floor_.is(place(aside_m, -1.2F), {Ground::wall, Ground::building, Ground::threshold});
  }

  /// A queue to one side (`hand` is 1 or -1). It leaves a gap at a neighbour's door, and continues beyond.
  [[nodiscard]] Spots queue_toward(float hand, size_t most, bool by_wall) const {
    constexpr float kApartM = 1.05F;
    constexpr float kLongestGapM = 3.6F;
    Spots spots;
    float last_m = 0;
    for (float aside_m = 1.15F; spots.size() < most && aside_m - last_m < kLongestGapM;) {
      const auto spot = by_wall && !has_wall(hand * aside_m) ? std::nullopt : against_wall(hand * aside_m);
      if (spot) {
        spots.push_back({*spot, along_ * -hand});
        last_m = aside_m;
      }
      aside_m += spot ? kApartM : 0.25F;
    }
    return spots;
  }

  [[nodiscard]] std::optional<Vec2> against_wall(float aside_m) const {
    for (const float out_m : {0.7F, 0.95F, 0.45F, 1.25F}) {
      if (fits(place(aside_m, out_m))) return place(aside_m, out_m);
    }
    return std::nullopt;
  }

  /// Adds a table's two seats if they fit and leave a way past.
  bool set_table(float aside_m, float out_m, bool abreast, Spots& seats) const {
    constexpr float kWayPastM = 1.2F;
    const float half_m = abreast ? 0.5F : city::kSeatToTableM;
    const float table_m = out_m + (abreast ? city::kSeatToTableM : 0);
    const Vec2 left = place(aside_m - half_m, out_m);
    const Vec2 right = place(aside_m + half_m, out_m);
    const Vec2 table = place(aside_m, table_m);
    if (!has_wall(aside_m) || !floor_.clear(table, place(aside_m, table_m + kWayPastM), kStandable) ||
        !claims_.is_free(table, kPersonM) || !fits(left) || !fits(right))
      return false;
    seats.push_back({left, abreast ? door_.front.out : along_});
    seats.push_back({right, abreast ? door_.front.out : -along_});
    return true;
  }

  /// The seats of tables set outward from the door on both sides, with a second row where the pavement is deep enough.
  [[nodiscard]] Spots tables(size_t most, bool abreast) const {
    const float first_m = abreast ? 1.7F : 1.95F;
    const float apart_m = abreast ? 2.3F : 2.7F;
    Spots seats;
    std::array<bool, 2> open{true, true};
    for (int column = 0; column < 6 && seats.size() < most; ++column) {
      bool& side_open = open[static_cast<size_t>(column % 2)];
      const int nth = column / 2;
      const float aside_m = (column % 2 == 0 ? 1.0F : -1.0F) * (first_m + apart_m * static_cast<float>(nth));
      // Seats abreast need a pavement deep enough for a second walker to pass.
      side_open = side_open && (!abreast || floor_.is(place(aside_m, 3.3F), kStandable)) &&
                  set_table(aside_m, 0.7F, abreast, seats);
      if (side_open && abreast && seats.size() < most && floor_.is(place(aside_m, 6.5F), kPaved))
        set_table(aside_m, 2.9F, abreast, seats);
    }
    return seats;
  }

  const Doorway& door_;
  const Floor& floor_;
  const Claims& claims_;
  Vec2 along_;
};

Spots spots_for(PlaceKind kind, const Forecourt& court, base::Random random) {
  switch (kind) {
    case PlaceKind::bakery:
      return court.queue(8 + random.below(3));
    case PlaceKind::museum:
      return court.queue(14);
    case PlaceKind::cafe:
      return court.terrace(8 + 2 * random.below(3));
    case PlaceKind::restaurant:
      return random.chance(0.4) ? court.terrace(4 + 2 * random.below(3)) : Spots{};
    case PlaceKind::theatre:
      return court.gathering(16 + random.below(9), 1.5F, 1.15F, random);
    case PlaceKind::sight:
      return court.gathering(5, 2.5F, 1.7F, random);
    case PlaceKind::school:
      return court.gathering(14, 1.5F, 1.3F, random);
    case PlaceKind::bench:
      return court.bench();
    default:
      return {};
  }
}

}  // namespace

std::vector<city::Slot> lay_out_slots(const Doorway& door, PlaceKind kind, const Floor& floor, Claims& claims) {
  // Seeded by the door's position, so that a change elsewhere on the map leaves this layout alone.
  const city::Point step = floor.point(door.step);
  const base::Random random(static_cast<uint64_t>(step.x), static_cast<uint64_t>(step.y));
  const Spots spots = spots_for(kind, Forecourt(door, floor, claims), random);
  std::vector<city::Slot> slots;
  slots.reserve(spots.size());
  for (const Spot& spot : spots) {
    claims.add(spot.at, kClaimM);
    slots.push_back({floor.point(spot.at), geo::heading_of(spot.facing)});
  }
  return slots;
}

}  // namespace parisians::bake
