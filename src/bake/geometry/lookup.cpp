#include "lookup.hpp"

#include <utility>

namespace parisians::bake {
namespace {

constexpr float kCellM = 20;
constexpr size_t kLongestPlainRing = 80;

}  // namespace

void add_segments(geo::LineView line, bool closed, uint32_t owner, const geo::Box& area,
                  std::vector<Segment>& segments) {
  for (size_t i = 0; i + (closed ? 0 : 1) < line.size(); ++i) {
    const geo::Vec2 a = line[i];
    const geo::Vec2 b = line[(i + 1) % line.size()];
    const float pieces = std::clamp(std::ceil(distance(a, b) / (2 * kCellM)), 1.0F, 1000.0F);
    for (int piece = 0; piece < static_cast<int>(pieces); ++piece) {
      const auto start = static_cast<float>(piece);
      const Segment segment{lerp(a, b, start / pieces), lerp(a, b, (start + 1) / pieces), owner};
      if (geo::Box::spanning(segment.a, segment.b).touches(area)) segments.push_back(segment);
    }
  }
}

SegmentLookup::SegmentLookup(std::vector<Segment> segments, const geo::Box& area) : segments_(std::move(segments)) {
  std::vector<geo::Box> boxes;
  boxes.reserve(segments_.size());
  for (const Segment& segment : segments_) boxes.push_back(geo::Box::spanning(segment.a, segment.b));
  index_ = geo::BoxIndex(boxes, area, kCellM);
}

float SegmentLookup::ray(geo::Vec2 from, geo::Vec2 toward, float limit_m) const {
  constexpr float kGrazeM2 = 0.1F;  // Well above what rounding can leave of a product that is zero.
  const geo::Vec2 end = from + toward * limit_m;
  float nearest = 1;
  near(geo::Box::spanning(from, end), [&](const Segment& segment) {
    // Most segments lie wholly to one side, which one well-predicted branch can tell.
    if (cross(toward, segment.a - from) * cross(toward, segment.b - from) < kGrazeM2)
      nearest = std::min(nearest, meet(from, end, segment.a, segment.b).value_or(1));
  });
  return nearest * limit_m;
}

BandedArea::BandedArea(const city::Shape& area, const geo::Box& box)
    : box_(box), bands_(area.rings.front().size() / 4) {
  for (const geo::Line& ring : area.rings) {
    for (size_t i = 0, j = ring.size() - 1; i < ring.size(); j = i++) {
      for (size_t band = band_of(std::min(ring[i].y, ring[j].y)); band <= band_of(std::max(ring[i].y, ring[j].y));
           ++band)
        bands_[band].push_back({ring[i], ring[j]});
    }
  }
}

size_t BandedArea::band_of(float y) const {
  return std::min(static_cast<size_t>(geo::clamp01((y - box_.min.y) / std::max(box_.size().y, 1.0F)) *
                                      static_cast<float>(bands_.size())),
                  bands_.size() - 1);
}

bool BandedArea::covers(geo::Vec2 point) const {
  bool inside = false;
  for (const auto& [a, b] : bands_[band_of(point.y)]) {
    if ((a.y > point.y) != (b.y > point.y) && point.x < a.x + (b.x - a.x) * (point.y - a.y) / (b.y - a.y))
      inside = !inside;
  }
  return inside;
}

AreaLookup::AreaLookup(std::span<const city::Shape> shapes, city::FeatureKind kind, const geo::Box& area)
    : shapes_(shapes) {
  for (uint32_t number = 0; number < shapes.size(); ++number) {
    if (shapes[number].kind != kind) continue;
    numbers_.push_back(number);
    boxes_.push_back(shapes[number].box());
    if (shapes[number].rings.front().size() > kLongestPlainRing)
      great_.try_emplace(number, shapes[number], boxes_.back());
  }
  index_ = geo::BoxIndex(boxes_, area, kind == city::FeatureKind::building ? kCellM : 2 * kCellM);
}

std::optional<uint32_t> AreaLookup::at(geo::Vec2 point) const {
  std::optional<uint32_t> found;
  index_.view().near({point, point}, [&](uint32_t i) {
    if (!boxes_[i].contains(point) || found) return;
    const city::Shape& shape = shapes_[numbers_[i]];
    if (shape.rings.front().size() > kLongestPlainRing ? great_.at(numbers_[i]).covers(point) : covers(shape, point))
      found = numbers_[i];
  });
  return found;
}

bool covers(const city::Shape& area, geo::Vec2 point) {
  bool inside = false;
  for (const geo::Line& ring : area.rings) inside = inside != geo::encloses(ring, point);
  return inside;
}

SegmentLookup index_walls(std::span<const city::Shape> shapes, const geo::Box& area) {
  std::vector<Segment> walls;
  walls.reserve(16 * shapes.size());
  for (uint32_t number = 0; number < shapes.size(); ++number) {
    const city::Shape& shape = shapes[number];
    if (shape.kind != city::FeatureKind::building && shape.kind != city::FeatureKind::water) continue;
    for (const geo::Line& ring : shape.rings) add_segments(ring, true, number, area, walls);
  }
  return {std::move(walls), area};
}

}  // namespace parisians::bake
