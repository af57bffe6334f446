#include "parisians/sim/walkers/party.hpp"

namespace parisians::sim {

using geo::Vec2;

namespace {

float span(Point from, Point to) { return length(from.step_to(to)); }

Formation along(Vec2 step, Formation::Kind kind) {
  return {static_cast<int8_t>(step.x / Formation::kUnit), static_cast<int8_t>(step.y / Formation::kUnit), kind};
}

}  // namespace

Formation Party::abreast(const Leg& leg, float side, float points_per_m) {
  return along(right_of(unit(leg.from.step_to(leg.to))) * (side * kAbreastM * points_per_m), Formation::Kind::abreast);
}

Formation Party::in_file(const Leg& leg, float points_per_m) const {
  const Vec2 step = leg.from.step_to(leg.to);
  return along(unit(step) * -std::min(kInFileM * points_per_m, length(step) / static_cast<float>(size)),
               Formation::Kind::file);
}

void Party::form(const city::GroundMap& ground, const Walker& leader) {
  const Leg& leg = leader.leg;
  const Formation last = formations[1];
  Formation& next = formations[0];
  if (leg.from == leg.to) {
    next = {last.x, last.y, Formation::Kind::abreast};
    return;
  }
  next = {};
  // A party closes up on its leader to cross a road or a threshold.
  if (leg.road == Leg::Road::over || !is_outdoors(leader.activity)) return;
  const float per_m = Point::kPerCell / ground.frame().cell_m;
  const Vec2 step = leg.from.step_to(leg.to);
  const auto is_footway = [&](Point from, Point to) { return is_clear(ground, leg.level, from, to, kPaved); };
  // Companions prefer the side that they were already on.
  const float side = cross(step, {static_cast<float>(last.x), static_cast<float>(last.y)}) < 0 ? -1 : 1;
  for (const float out : {side, -side}) {
    if (is_tour() || (leg.barred & (out > 0 ? Leg::kToRight : Leg::kToLeft)) != 0) continue;
    const Formation line = abreast(leg, out, per_m);
    bool fits = is_footway(leg.to, line.place_of(size - 1, leg.to));
    for (int rank = size - 1; rank > 0 && fits; --rank)
      fits = is_footway(last.place_of(rank, leg.from), line.place_of(rank, leg.to));
    if (!fits) continue;
    next = line;
    return;
  }
  if ((leg.barred & Leg::kInFile) != 0) return;
  const Formation file = in_file(leg, per_m);
  const city::GroundSet behind = ground_along(ground, leg.level, leg.to, file.place_of(size - 1, leg.to));
  if (behind.is_within(city::kWalkable) && !behind.meets(kRoad)) next = file;
}

Leg Party::paced(Leg leg) const {
  constexpr float kHurry = 1.15F;
  if (size == 1 || leg.from == leg.to) return leg;
  const Point from = formations[1].place_of(size - 1, leg.from);
  const Point to = formations[0].place_of(size - 1, leg.to);
  const float way =
      formations[0].kind == Formation::Kind::file ? span(from, leg.from) + span(leg.from, to) : span(from, to);
  const float slower = std::max(1.0F, way / span(leg.from, leg.to) / kHurry);
  leg.duration_ms =
      static_cast<uint16_t>(std::min<float>(static_cast<float>(leg.duration_ms) * slower, Leg::kLongestMs));
  return leg;
}

}  // namespace parisians::sim
