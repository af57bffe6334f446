#include "solids.hpp"

namespace parisians::paint {

using geo::Vec2;
using geo::Vec3;

namespace {

float share_of(int part, int whole) { return static_cast<float>(part) / static_cast<float>(whole); }

bool is_side(const Facet& facet) {
  return facet.outline.size() == 4 && facet.outline[0].z == facet.outline[1].z &&
         facet.outline[3].z > facet.outline[0].z;
}

}  // namespace

Polygon at_height(geo::LineView plan, float z) {
  Polygon ring;
  for (const Vec2 at : plan) ring.push_back({at, z});
  return ring;
}

geo::Line rectangle_between(Vec2 a, Vec2 b) {
  const auto [least, most] = geo::Box::spanning(a, b);
  return {least, {most.x, least.y}, most, {least.x, most.y}};
}

void add_band(Mesh& mesh, const Polygon& lower, const Polygon& upper, Material material, Facet::Finish finish) {
  for (size_t i = 0; i < lower.size(); ++i) {
    const size_t next = (i + 1) % lower.size();
    mesh.facets.push_back({{lower[i], lower[next], upper[next], upper[i]}, material, finish});
  }
}

void add_frustum(Mesh& mesh, const Polygon& lower, const Polygon& upper, Material material) {
  add_band(mesh, lower, upper, material);
  if (length(normal_of(upper)) > 0.01F) mesh.facets.push_back({upper, material});
}

void add_loft(Mesh& mesh, geo::LineView plan, Vec2 centre, std::span<const Tier> tiers, Material material) {
  constexpr size_t kLeastRoundSides = 10;
  const auto ring_at = [&](const Tier& tier) {
    Polygon ring;
    for (const Vec2 at : plan) ring.push_back({lerp(centre, at, tier.scale), tier.z});
    return ring;
  };
  const auto slope_to = [&](size_t i) {
    return unit(Vec2{(tiers[i].scale - tiers[i - 1].scale) * distance(centre, plan[0]), tiers[i].z - tiers[i - 1].z});
  };
  for (size_t i = 1; i < tiers.size(); ++i) {
    const bool has_rim = i == 1 || dot(slope_to(i - 1), slope_to(i)) < 0.6F;
    const auto round = has_rim ? Facet::Finish::rimmed : Facet::Finish::curved;
    add_band(mesh, ring_at(tiers[i - 1]), ring_at(tiers[i]), material,
             plan.size() >= kLeastRoundSides ? round : Facet::Finish::inked);
  }
  if (tiers.back().scale > 0) mesh.facets.push_back({ring_at(tiers.back()), material});
}

void add_slab(Mesh& mesh, Vec2 from, Vec2 to, float thickness_m, geo::LineView profile, Material material) {
  const Vec2 along = unit(to - from);
  const auto side = [&](float sign) {
    Polygon ring;
    for (const Vec2 point : profile)
      ring.push_back({from + along * point.x + right_of(along) * (sign * thickness_m / 2), point.y});
    return ring;
  };
  const Polygon left = side(-1);
  const Polygon right = side(1);
  for (size_t i = 0; i < profile.size(); ++i) {
    size_t low = i;
    size_t high = (i + 1) % profile.size();
    // Short steps make up a curve.
    const bool is_curve = profile.size() > 8 && profile[low].x != profile[high].x && profile[low].y != profile[high].y;
    if (profile[low].y > profile[high].y) std::swap(low, high);
    mesh.facets.push_back({{left[low], right[low], right[high], left[high]},
                           material,
                           is_curve ? Facet::Finish::curved : Facet::Finish::inked});
  }
  mesh.facets.push_back({left, material});
  mesh.facets.push_back({right, material});
}

void add_lattice(Mesh& mesh, const Polygon& lower, const Polygon& upper, int panels, float girder_m,
                 Material material) {
  add_band(mesh, lower, upper, material, Facet::Finish::openwork);
  for (size_t i = 0; i < lower.size(); ++i) {
    const size_t next = (i + 1) % lower.size();
    const auto at = [&](size_t corner, int panel) {
      return lerp(lower[corner], upper[corner], share_of(panel, panels));
    };
    mesh.beams.push_back({lower[i], upper[i], girder_m, material});
    for (int panel = 0; panel < panels; ++panel) {
      mesh.beams.push_back({at(i, panel), at(next, panel + 1), girder_m * 0.4F, material});
      mesh.beams.push_back({at(next, panel), at(i, panel + 1), girder_m * 0.4F, material});
      mesh.beams.push_back({at(i, panel + 1), at(next, panel + 1), girder_m * 0.55F, material});
    }
  }
}

geo::Line opening_outline(Opening shape, float width_m, float low_m, float high_m) {
  constexpr int kSteps = 8;
  const float half = width_m / 2;
  if (shape == Opening::square) return {{half, low_m}, {half, high_m}, {-half, high_m}, {-half, low_m}};
  if (shape == Opening::rose) {
    geo::Line ring = geo::circle({}, 1, 2 * kSteps);
    for (Vec2& point : ring) point = {point.x * half, std::lerp(low_m, high_m, (point.y + 1) / 2)};
    return ring;
  }
  const float head_m = std::min(shape == Opening::pointed ? width_m : half, high_m - low_m);
  geo::Line outline{{half, low_m}};
  for (int step = 0; step <= kSteps; ++step) {
    const Vec2 turn = geo::polar(geo::kPi * share_of(step, kSteps));
    const float height = shape == Opening::pointed ? (turn.y + 1 - std::abs(turn.x)) / 2 : turn.y;
    outline.push_back({turn.x * half, high_m - head_m * (1 - height)});
  }
  outline.push_back({-half, low_m});
  return outline;
}

void add_openings(Mesh& mesh, size_t first, const Openings& row) {
  const geo::Line outline = opening_outline(row.shape, row.width_m, row.low_m, row.high_m);
  for (Facet& facet : std::span(mesh.facets).subspan(first)) {
    if (!is_side(facet) || facet.outline[0].z > row.low_m || facet.outline[3].z < row.high_m) continue;
    const auto [a, b, c, d] = std::tie(facet.outline[0], facet.outline[1], facet.outline[2], facet.outline[3]);
    const float length_m = distance(a.plan, b.plan);
    const int count =
        length_m < row.width_m * 1.05F ? 0 : std::clamp(static_cast<int>(length_m / row.spacing_m), 1, 100);
    for (int i = 0; i < count; ++i) {
      Polygon& points = facet.decals.emplace_back(Decal{{}, row.material}).outline;
      for (const Vec2 point : outline) {
        const float across = share_of(2 * i + 1, 2 * count) + point.x / length_m;
        points.push_back(lerp(lerp(a, b, across), lerp(d, c, across), (point.y - a.z) / (d.z - a.z)));
      }
    }
  }
}

void add_ribs(Mesh& mesh, size_t first, int columns, int rows, float width_m, Material material) {
  for (const Facet& facet : std::span(mesh.facets).subspan(first)) {
    if (!is_side(facet)) continue;
    const Polygon& quad = facet.outline;
    for (int i = 0; i < columns; ++i)
      mesh.beams.push_back({lerp(quad[0], quad[1], share_of(i, columns)), lerp(quad[3], quad[2], share_of(i, columns)),
                            width_m, material});
    for (int i = 0; i < rows; ++i)
      mesh.beams.push_back(
          {lerp(quad[0], quad[3], share_of(i, rows)), lerp(quad[1], quad[2], share_of(i, rows)), width_m, material});
  }
}

}  // namespace parisians::paint
