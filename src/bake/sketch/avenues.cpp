// Rows of trees along the boulevards, and the promenades and lawns of the very wide ones.

#include "plan.hpp"

namespace parisians::bake::sketch {

using geo::Line;
using geo::Vec2;

namespace {

constexpr float kLeastPlantedM = 30;
constexpr float kLeastPromenadeM = 40;
constexpr float kLeastLawnedM = 70;

/// Whether a tree at `at` would be off every roadway, and set back from the corners.
bool has_room_for_tree(const Plan& plan, Vec2 at, uint32_t own_street) {
  const Network& network = plan.network;
  bool clear = true;
  network.near(geo::Box::around(at, 25), [&](uint32_t edge) {
    const Street& street = network.street(2 * edge);
    const float away_m = distance(nearest_on_segment(network.start_at(2 * edge), network.end_at(2 * edge), at), at);
    clear &= away_m > street.roadway_m() / 2 + (network.edges[edge].street == own_street ? 1.0F : 5.0F);
  });
  return clear && !plan.is_in_cutting(at, 3) && covers(plan.inland, at);
}

void plant_row(Plan& plan, Side side, float right_m) {
  constexpr float kSpacingM = 11;
  const Network& network = plan.network;
  const int count = static_cast<int>(network.length_m(side) / kSpacingM);
  for (int i = 0; i < count; ++i) {
    const Vec2 at = network.middle(side) +
                    network.heading(side) * (static_cast<float>(2 * i + 1 - count) * kSpacingM / 2) +
                    right_of(network.heading(side)) * right_m;
    if (has_room_for_tree(plan, at, network.edges[side / 2].street)) plan.add_trees(Line{at}, kSpacingM);
  }
}

void line_avenue(Plan& plan, Side side, const Line& face) {
  const Network& network = plan.network;
  const Street& street = network.street(side);
  const float kerb_m = street.roadway_m() / 2;
  const float wall_m = street.width_m / 2;
  plant_row(plan, side, kerb_m + 1.8F);
  if (wall_m - kerb_m > 14) plant_row(plan, side, wall_m - 7);
  if (street.width_m < kLeastPromenadeM) return;
  const auto strip = [&](float from_m, float to_m, float longer_m) {
    const Vec2 along = network.heading(side);
    const Vec2 a = network.start_at(side) - along * longer_m;
    const Vec2 b = network.end_at(side) + along * longer_m;
    const Vec2 right = right_of(along);
    return common({face}, {{a + right * from_m, b + right * from_m, b + right * to_m, a + right * to_m}});
  };
  plan.add_area(strip(0, wall_m + 1, wall_m / 2), {{"highway", "pedestrian"}, {"area", "yes"}});
  if (street.width_m >= kLeastLawnedM && network.length_m(side) > 40)
    plan.add_area(strip(kerb_m + 5.5F, wall_m - 5, -12), {{"landuse", "grass"}});
}

}  // namespace

void line_avenues(Plan& plan) {
  for (const Face& face : plan.faces) {
    if (face.use == Use::rails || face.use == Use::verge || face.use == Use::riverside) continue;
    const std::vector<Side> sides = plan.network.face(face.side);
    for (const Side side : sides) {
      const Street& street = plan.network.street(side);
      if (street.kind == Street::Kind::road && street.width_m >= kLeastPlantedM)
        line_avenue(plan, side, plan.network.outline(sides));
    }
  }
}

}  // namespace parisians::bake::sketch
