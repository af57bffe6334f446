// What grows on the open faces, once the paths are cut: beds, groves, fountains and playing fields.

#include "plan.hpp"

namespace parisians::bake::sketch {

using geo::Line;
using geo::Vec2;

namespace {

void add_lawn(Plan& plan, const Region& lawn) { plan.add_area(lawn, {{"landuse", "grass"}}); }
void add_paving(Plan& plan, const Region& paving) {
  plan.add_area(paving, {{"highway", "pedestrian"}, {"area", "yes"}});
}

void add_fountain(Plan& plan, Vec2 at, float radius_m) {
  plan.add_area({geo::circle(at, radius_m, 24)}, {{"natural", "water"}});
  plan.add_way(closed(geo::circle(at, radius_m * 0.25F, 12)), {{"building:part", "ornament"}});
}

void plant_rows(Plan& plan, Region bed, int rows) {
  constexpr float kSpacingM = 8.5F;
  for (int row = 0; row < rows; ++row, bed = grown(bed, -kSpacingM)) {
    for (const Line& ring : bed) {
      if (std::abs(geo::signed_area(ring)) > 60) plan.add_trees(closed(ring), kSpacingM);
    }
  }
}

/// A bed in the French manner: a grove planted in rows, or a lawn framed by trees, which may be quartered by gravel
/// walks about a fountain.
void plant_bed(Plan& plan, const Region& bed, base::Random& random) {
  if (bed.empty()) return;
  if (random.chance(0.3)) return plant_rows(plan, bed, 4);
  plant_rows(plan, bed, 1);
  Region lawn = grown(bed, -4);
  const Vec2 middle = geo::centroid(bed[0]);
  const float room_m = geo::distance_to_line(closed(bed[0]), middle);
  if (bed.size() == 1 && room_m > 14 && covers(bed, middle) && random.chance(0.45)) {
    const float basin_m = std::min(room_m * 0.22F, 7.0F);
    Region walks{geo::circle(middle, basin_m + 3.5F, 24)};
    const Line ring = closed(bed[0]);
    for (size_t i = 1; i < ring.size(); ++i) {
      if (distance(ring[i - 1], ring[i]) > room_m)
        append(walks, stroked(Line{middle, lerp(ring[i - 1], ring[i], 0.5F)}, 3));
    }
    add_paving(plan, walks);
    add_fountain(plan, middle, basin_m);
    lawn = without(lawn, walks);
  }
  add_lawn(plan, lawn);
}

/// The island of a roundabout.
void plant_circus(Plan& plan, const Line& outline, const Region& room) {
  const Vec2 middle = geo::centroid(outline);
  const float radius_m = std::sqrt(std::max(area_m2(room), 0.0F) / geo::kPi);
  if (radius_m < 10 || !covers(room, middle)) return;
  const float basin_m = std::min(radius_m * 0.3F, 11.0F);
  add_lawn(plan, without({geo::circle(middle, radius_m * 0.85F, 36)}, {geo::circle(middle, basin_m + 2, 24)}));
  add_fountain(plan, middle, basin_m);
  if (radius_m > 24) plan.add_trees(closed(geo::circle(middle, radius_m * 0.85F - 4, 36)), 10);
}

}  // namespace

void plant_grounds(Plan& plan) {
  for (const Face& face : plan.faces) {
    if (face.use == Use::houses || face.use == Use::riverside) continue;
    base::Random random(plan.script.seed, face.side);
    const std::vector<Side> sides = plan.network.face(face.side);
    const Line outline = plan.network.outline(sides);
    const Region clearings = plan.clearings_in(geo::bounds(outline));
    const auto room = [&] { return without(plan.between_streets(sides), clearings); };
    if (face.use == Use::garden) {
      plant_bed(plan, grown(room(), -3), random);
    } else if (face.use == Use::green) {
      add_paving(plan, {outline});
      plant_bed(plan, grown(room(), -3), random);
    } else if (face.use == Use::circus && common({outline}, clearings).empty()) {
      plant_circus(plan, outline, room());
    } else if (face.use == Use::pitch) {
      plan.add_area({outline}, {{"leisure", "park"}});
      plan.add_area(grown(room(), -11), {{"leisure", "pitch"}});
      plant_rows(plan, grown(room(), -4), 1);
    } else if (face.use == Use::wood) {
      plan.add_area(without({outline}, clearings), {{"landuse", "forest"}});
    }
  }
}

}  // namespace parisians::bake::sketch
