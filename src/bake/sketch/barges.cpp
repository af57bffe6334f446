// Barges: those that the sketch places, and others moored along the broad quays.

#include "plan.hpp"

namespace parisians::bake::sketch {

using geo::Line;
using geo::Vec2;

namespace {

/// Adds a barge: a hull with a rail, a long cabin and a wheelhouse. A sightseeing boat has a `glazed` cabin.
void moor(Plan& plan, Vec2 stern, Vec2 bow, bool glazed) {
  const float length_m = distance(stern, bow);
  const Vec2 ahead = bow - stern;
  const Vec2 abeam = right_of(unit(ahead)) * std::clamp(length_m / 11, 1.5F, 4.0F);
  const auto both_sides = [&](const Line& half) {
    Line ring;
    for (const Vec2 p : half) ring.push_back(stern + ahead * p.x - abeam * p.y);
    for (auto p = half.rbegin(); p != half.rend(); ++p) ring.push_back(stern + ahead * p->x + abeam * p->y);
    return ring;
  };
  const Line hull =
      both_sides({{0, 0.3F}, {0.02F, 0.75F}, {0.07F, 1}, {0.8F, 1}, {0.9F, 0.82F}, {0.96F, 0.48F}, {1, 0.04F}});
  plan.add_area({hull}, {{"man_made", "pier"}, {"ship:type", "barge"}});
  for (const Line& rail : grown({hull}, -0.45F)) plan.add_way(closed(rail), {{"building:part", "ornament"}});
  Tags cabin{{"building", "houseboat"}, {"height", "2"}};
  plan.add_area({both_sides({{0.08F, 0.52F}, {0.19F, 0.52F}})}, cabin);
  if (glazed) cabin.add("man_made", "tower");
  plan.add_area({both_sides({{0.24F, 0.64F}, {0.78F, 0.64F}})}, cabin);
}

}  // namespace

void moor_barges(Plan& plan) {
  constexpr float kBerthM = 46;
  constexpr float kOffQuayM = 17.5F;  // From the middle of the street.
  constexpr float kLeastChannelM = 70;
  const Network& network = plan.network;
  base::Random random(plan.script.seed, 3);
  const std::vector<const Entry*> placed = plan.script.all({Word::barge});
  for (const Entry* barge : placed) moor(plan, barge->points.front(), barge->points[1], barge->numbers[0] > 0);

  const auto is_bridge = [&](uint32_t edge) { return network.street(2 * edge).kind == Street::Kind::bridge; };
  for (Side side = 0; side < 2 * network.edges.size(); ++side) {
    if (network.edges[side / 2].removed || !network.street(side).is_broad_quay()) continue;
    const Vec2 forward = network.heading(side);
    for (int berth = 0; berth < static_cast<int>(network.length_m(side) / kBerthM); ++berth) {
      const Vec2 middle = network.start_at(side) + forward * ((static_cast<float>(berth) + 0.5F) * kBerthM) +
                          right_of(forward) * kOffQuayM;
      const Vec2 half = forward * random.between(14, 20) * (side % 2 == 0 ? 1.0F : -1.0F);
      const auto is_near = [&](const Entry* barge) { return geo::distance_to_line(barge->points, middle) < kBerthM; };
      if (!random.chance(0.4) || !covers(plan.water, middle + right_of(forward) * kLeastChannelM)) continue;
      if (!covers(plan.water, middle - half) || !covers(plan.water, middle + half)) continue;
      if (network.nearest(middle, kBerthM, is_bridge) || plan.is_in_cutting(middle, kBerthM) ||
          std::ranges::any_of(placed, is_near))
        continue;
      moor(plan, middle - half, middle + half, random.chance(0.25));
    }
  }
}

}  // namespace parisians::bake::sketch
