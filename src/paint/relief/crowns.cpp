// Domes, spires and steeples.

#include "house_parts.hpp"
#include "solids.hpp"

namespace parisians::paint {

using city::BuildingKind;
using city::RoofShape;
using geo::Vec2;

namespace {

Material own(Colour colour) { return {Material::Name::own, colour}; }

/// Lofts `tiers`, whose heights are shares of `height_m` above `base_m`.
void add_cap(Mesh& mesh, geo::LineView plan, std::vector<Tier> tiers, float base_m, float height_m, Colour colour) {
  for (Tier& tier : tiers) tier.z = base_m + tier.z * height_m;
  add_loft(mesh, plan, geo::centroid(plan), tiers, own(colour));
}

void add_spire(Mesh& mesh, const House& house, geo::LineView plan, float base_m) {
  const float width_m = std::sqrt(std::abs(geo::signed_area(plan)));
  const bool is_campanile = house.vernacular == Vernacular::mediterranean;
  const float height_m = std::min(width_m * (is_campanile ? 0.7F : 2.1F), 26.0F);
  add_cap(mesh, plan, {{1.06F, 0}, {is_campanile ? 0.85F : 0.66F, 0.14F}, {0, 1}}, base_m, height_m, house.steep_roof);
  const Vec2 middle = geo::centroid(plan);
  const float top_m = base_m + height_m;
  const Material gold{Material::Name::gold};
  mesh.beams.push_back({{middle, top_m - 0.4F}, {middle, top_m + 2}, 0.22F, gold});
  if (house.is(BuildingKind::church))
    mesh.beams.push_back({{middle - Vec2{0.6F, 0}, top_m + 1.3F}, {middle + Vec2{0.6F, 0}, top_m + 1.3F}, 0.22F, gold});
}

/// A tower over the west end of the nave, or over the end nearest to west.
void add_steeple(Mesh& mesh, const House& house) {
  Vec2 axis = std::ranges::max_element(house.walls, {}, &HouseWall::length_m)->along;
  const auto span_m = [&](Vec2 toward) {
    const auto [least, most] = std::ranges::minmax(house.rings[0], {}, [&](Vec2 at) { return dot(at, toward); });
    return dot(most - least, toward);
  };
  if (span_m(right_of(axis)) > span_m(axis)) axis = right_of(axis);
  if (axis.x > 0) axis = -axis;
  const Vec2 middle = geo::centroid(house.rings[0]);
  std::vector<float> metres;
  find_crossings(house.rings, middle, axis, metres);
  if (metres.empty()) return;
  const float half_m = std::clamp(0.085F * std::sqrt(house.area_m2) + 0.6F, 1.4F, 5.0F);
  const Vec2 centre = middle + axis * (metres.back() - half_m + 0.1F);
  const Vec2 a = axis * half_m;
  const Vec2 b = right_of(a);
  const geo::Line plan{centre - a - b, centre + a - b, centre + a + b, centre - a + b};
  const float belfry_m = house.eaves_m + 1.5F * half_m;
  const float top_m = belfry_m + 1.9F * half_m;
  add_band(mesh, at_height(plan, 0), at_height(plan, belfry_m), own(house.wall));
  add_openings(mesh, 0,
               {Opening::rose,
                belfry_m - 1.1F * half_m,
                belfry_m - 0.3F * half_m,
                0.8F * half_m,
                99,
                {Material::Name::plaster}});
  add_openings(mesh, 0, {Opening::pointed, 0, 0.4F * house.eaves_m, 0.7F * half_m, 99});
  add_band(mesh, at_height(plan, belfry_m), at_height(plan, top_m), own(house.wall));
  add_openings(mesh, 4,
               {Opening::pointed, belfry_m + 0.25F * half_m, top_m - 0.25F * half_m, 0.45F * half_m, 0.9F * half_m});
  add_spire(mesh, house, plan, top_m);
}

}  // namespace

Mesh crown_of(const House& house) {
  Mesh mesh;
  const geo::Line& plan = house.rings[0];
  const float width_m = std::min(std::sqrt(house.area_m2), 36.0F);
  switch (house.building.roof) {
    case RoofShape::pyramidal:
      if (house.building.height_m() > 3.2F * width_m) {
        add_spire(mesh, house, plan, house.eaves_m);
      } else {
        add_cap(mesh, plan, {{1, 0}, {0, 1}}, house.eaves_m,
                std::min((house.is(BuildingKind::church) ? 0.7F : 0.35F) * width_m, 9.0F), house.roof);
      }
      break;
    case RoofShape::dome:
      if (plan.size() < 7) {
        add_cap(mesh, plan, {{1, 0}, {0.8F, 0.62F}, {0.42F, 1}}, house.eaves_m, 0.36F * width_m, house.steep_roof);
      } else {
        add_cap(mesh, plan,
                {{1, 0}, {0.95F, 0.26F}, {0.8F, 0.53F}, {0.55F, 0.76F}, {0.17F, 0.9F}, {0.15F, 1.15F}, {0, 1.35F}},
                house.eaves_m, 0.62F * width_m, house.roof);
      }
      break;
    case RoofShape::onion:
      add_cap(mesh, plan, {{0.8F, 0}, {1.1F, 0.18F}, {1.1F, 0.36F}, {0.75F, 0.55F}, {0.25F, 0.75F}, {0, 1.1F}},
              house.eaves_m, 1.2F * width_m, house.roof);
      break;
    case RoofShape::spire:
      add_spire(mesh, house, plan, house.eaves_m);
      break;
    default:
      if (house.is(BuildingKind::church) && !house.building.is(city::Building::kHasTower) &&
          !house.building.is(city::Building::kIsPart) && house.area_m2 > 60)
        add_steeple(mesh, house);
  }
  return mesh;
}

}  // namespace parisians::paint
