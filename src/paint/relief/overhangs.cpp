#include "house_parts.hpp"

namespace parisians::paint {

using city::Ground;
using geo::Vec2;
using geo::Vec3;

namespace {

/// How far a house may lean over the street behind it.
constexpr float kLeanM = 0.2F;

/// How far up the sheet a house may rise behind `wall`, before it would hide a street or the water.
float room_behind_m(const TileContext& context, const HouseWall& wall) {
  constexpr city::GroundSet kPrivate{Ground::open, Ground::park, Ground::forest, Ground::wall, Ground::threshold};
  constexpr float kStepM = 1.5F;
  constexpr float kLeastRoomM = 4;
  float room_m = House::kMostRiseM;
  const int samples = geo::ceil_int(wall.length_m / 5);
  for (int sample = 0; sample < samples; ++sample) {
    const Vec2 foot = lerp(wall.from, wall.to, (static_cast<float>(sample) + 0.5F) / static_cast<float>(samples)) +
                      wall.outward() * 0.8F;
    for (int step = 0; static_cast<float>(step) * kStepM < room_m; ++step) {
      const float up_m = static_cast<float>(step) * kStepM;
      const Ground ground = context.city.ground.at(context.theme->mirrored(foot - Vec2{0, up_m}));
      if (ground == Ground::building) break;
      if (!kPrivate.has(ground)) room_m = up_m - 1;
    }
    if (room_m < kLeastRoomM) return kLeanM;
  }
  return room_m;
}

bool faces_away(const HouseWall& wall) { return !wall.is_party && wall.outward().y < -0.01F; }

}  // namespace

void cut_overhangs(Oblique& oblique, const House& house, std::vector<std::array<Vec2, 2>>& cuts) {
  for (const HouseWall& first : house.walls) {
    // Walls that face away one after another share one cut, or its edge would have steps.
    if (!faces_away(first) || faces_away(house.walls[first.previous])) continue;
    float room_m = House::kMostRiseM;
    for (const HouseWall* wall = &first; faces_away(*wall) && room_m > kLeanM; wall = &house.walls[wall->next])
      room_m = std::min(room_m, room_behind_m(oblique.context, *wall));
    if (room_m == House::kMostRiseM) continue;
    for (const HouseWall* wall = &first; faces_away(*wall); wall = &house.walls[wall->next]) {
      // The ceiling is the wall's own plane, moved a little up the sheet. A wall that is nearly edge on has too steep a
      // plane to sample at whole pixels, so an upright one through its far end stands in.
      const bool is_edge_on = wall->outward().y > -0.12F;
      const Vec2 far_end = wall->from.y < wall->to.y ? wall->from : wall->to;
      oblique.use_plane({far_end - Vec2{0, 0.2F}, 0}, {is_edge_on ? Vec2{0, 1} : -wall->outward(), 0}, 0,
                        House::kMostRiseM);
      // At the two ends it reaches a little further, to take in the ink of the corners.
      const Vec2 past =
          wall->along * (oblique.context.weight / oblique.context.px_per_m / std::max(-wall->outward().y, 0.3F));
      const Vec2 from = wall == &first && !house.walls[first.previous].is_party ? wall->from - past : wall->from;
      const Vec2 to =
          house.walls[wall->next].outward().y > 0 && !house.walls[wall->next].is_party ? wall->to + past : wall->to;
      oblique.add(
          std::array<Vec3, 4>{{{from, room_m}, {to, room_m}, {to, House::kMostRiseM}, {from, House::kMostRiseM}}});
      oblique.lower_ceiling();
      if (room_m < house.eaves_m && !house.is_tower)
        cuts.push_back({oblique.project({wall->from, room_m}), oblique.project({wall->to, room_m})});
    }
  }
}

}  // namespace parisians::paint
