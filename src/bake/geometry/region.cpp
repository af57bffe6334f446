#include "region.hpp"

#include <clipper.hpp>

namespace parisians::bake {

namespace clipper = ClipperLib;
using geo::Line;
using geo::Vec2;

namespace {

constexpr float kUnitsPerM = 200;
constexpr double kLongestMitre = 3;

clipper::Path to_path(geo::LineView line) {
  clipper::Path path;
  path.reserve(line.size());
  for (const Vec2 p : line) path.emplace_back(geo::round_int(p.x * kUnitsPerM), geo::round_int(p.y * kUnitsPerM));
  return path;
}

clipper::Paths to_paths(const Region& region) {
  clipper::Paths paths;
  for (const Line& ring : region) paths.push_back(to_path(ring));
  return paths;
}

Region to_region(clipper::Paths& paths) {
  Region region;
  for (clipper::Path& path : paths) {
    clipper::CleanPolygon(path, 0.02 * kUnitsPerM);
    if (path.size() < 3) continue;
    Line& ring = region.emplace_back();
    ring.reserve(path.size());
    for (const clipper::IntPoint& p : path)
      ring.push_back(Vec2{static_cast<float>(p.X), static_cast<float>(p.Y)} / kUnitsPerM);
  }
  return region;
}

Region combine(const Region& a, const Region& b, clipper::ClipType operation) {
  clipper::Clipper engine;
  engine.AddPaths(to_paths(a), clipper::ptSubject, true);
  engine.AddPaths(to_paths(b), clipper::ptClip, true);
  clipper::Paths result;
  engine.Execute(operation, result, clipper::pftPositive, clipper::pftPositive);
  return to_region(result);
}

Region offset(const clipper::Paths& paths, clipper::EndType ends, float by_m) {
  clipper::ClipperOffset engine(kLongestMitre);
  engine.AddPaths(paths, clipper::jtMiter, ends);
  clipper::Paths result;
  engine.Execute(result, by_m * kUnitsPerM);
  return to_region(result);
}

}  // namespace

Line clockwise(Line ring) {
  if (geo::signed_area(ring) < 0) std::reverse(ring.begin(), ring.end());
  return ring;
}

float area_m2(const Region& region) {
  float total = 0;
  for (const Line& ring : region) total += geo::signed_area(ring);
  return total;
}

bool covers(const Region& region, Vec2 point) {
  int depth = 0;
  for (const Line& ring : region) {
    if (geo::encloses(ring, point)) depth += geo::signed_area(ring) > 0 ? 1 : -1;
  }
  return depth > 0;
}

geo::Box bounds(const Region& region) {
  geo::Box box;
  for (const Line& ring : region) {
    for (const Vec2 p : ring) box.add(p);
  }
  return box;
}

void append(Region& region, const Region& more) { region.insert(region.end(), more.begin(), more.end()); }

Region merged(const Region& region) { return combine(region, {}, clipper::ctUnion); }
Region alternated(const std::vector<Line>& rings) {
  clipper::Paths result;
  clipper::SimplifyPolygons(to_paths(rings), result, clipper::pftEvenOdd);
  return to_region(result);
}

Region without(const Region& region, const Region& cut) { return combine(region, cut, clipper::ctDifference); }
Region common(const Region& a, const Region& b) { return combine(a, b, clipper::ctIntersection); }
Region grown(const Region& region, float by_m) { return offset(to_paths(region), clipper::etClosedPolygon, by_m); }
Region stroked(geo::LineView line, float width_m) { return offset({to_path(line)}, clipper::etOpenButt, width_m / 2); }

std::vector<Region> pieces(const Region& region) {
  std::vector<Region> found;
  for (const Line& ring : region) {
    if (geo::signed_area(ring) > 0) found.push_back({ring});
  }
  // Smallest first, so that a hole goes to the innermost ring that encloses it.
  std::stable_sort(found.begin(), found.end(),
                   [](const Region& a, const Region& b) { return area_m2(a) < area_m2(b); });
  for (const Line& ring : region) {
    if (geo::signed_area(ring) >= 0) continue;
    const auto outer = std::find_if(found.begin(), found.end(), [&](const Region& piece) {
      return geo::encloses(piece[0], lerp(ring[0], ring[1], 0.5F));
    });
    if (outer != found.end()) outer->push_back(ring);
  }
  return found;
}

}  // namespace parisians::bake
