#include "parisians/geo/line.hpp"

#include <utility>

namespace parisians::geo {

Box bounds(LineView line) {
  Box box;
  for (const Vec2 point : line) box.add(point);
  return box;
}

float length(LineView line) {
  float total = 0;
  for (size_t i = 1; i < line.size(); ++i) total += distance(line[i - 1], line[i]);
  return total;
}

Pose pose_along(LineView line, float along) {
  size_t i = 1;
  for (; i + 1 < line.size(); ++i) {
    const float step = distance(line[i - 1], line[i]);
    if (along <= step && step > 0) break;
    along -= step;
  }
  const Vec2 forward = unit(line[i] - line[i - 1]);
  return {line[i - 1] + forward * std::clamp(along, 0.0F, distance(line[i - 1], line[i])), forward};
}

Line slice(LineView line, float from, float to) {
  constexpr float kSamePoint = 0.05F;
  Line part{pose_along(line, from).at};
  float along = 0;
  for (size_t i = 1; i + 1 < line.size(); ++i) {
    along += distance(line[i - 1], line[i]);
    if (along > from + kSamePoint && along < to - kSamePoint) part.push_back(line[i]);
  }
  part.push_back(pose_along(line, to).at);
  return part;
}

Line offset(LineView line, float right) {
  Line moved;
  moved.reserve(line.size());
  for (size_t i = 0; i < line.size(); ++i) {
    const Vec2 in = unit(i > 0 ? line[i] - line[i - 1] : line[1] - line[0]);
    const Vec2 out = i + 1 < line.size() ? unit(line[i + 1] - line[i]) : in;
    // The lower bound on the divisor limits the length of the mitre at a hairpin.
    moved.push_back(line[i] + right_of(in + out) * (right / std::max(1 + dot(in, out), 0.5F)));
  }
  return moved;
}

Line simplify(LineView line, float tolerance) {
  if (line.size() < 3) return {line.begin(), line.end()};
  Line kept{line.front()};
  std::vector<std::pair<size_t, size_t>> spans{{0, line.size() - 1}};
  while (!spans.empty()) {
    const auto [first, last] = spans.back();
    spans.pop_back();
    size_t farthest = first;
    float greatest = tolerance;
    for (size_t i = first + 1; i < last; ++i) {
      const float off = distance(line[i], nearest_on_segment(line[first], line[last], line[i]));
      if (off > greatest) {
        greatest = off;
        farthest = i;
      }
    }
    if (farthest == first) {
      kept.push_back(line[last]);
    } else {
      spans.emplace_back(farthest, last);
      spans.emplace_back(first, farthest);
    }
  }
  return kept;
}

Line smooth(LineView line, int rounds) {
  Line result(line.begin(), line.end());
  for (int round = 0; round < rounds && result.size() > 2; ++round) {
    Line cut{result.front()};
    for (size_t i = 1; i + 1 < result.size(); ++i) {
      cut.push_back(lerp(result[i], result[i - 1], 0.25F));
      cut.push_back(lerp(result[i], result[i + 1], 0.25F));
    }
    cut.push_back(result.back());
    result = std::move(cut);
  }
  return result;
}

float signed_area(LineView ring) {
  float twice = 0;
  for (size_t i = 2; i < ring.size(); ++i) twice += cross(ring[i - 1] - ring[0], ring[i] - ring[0]);
  return twice / 2;
}

Vec2 centroid(LineView ring) {
  Vec2 moment;
  float twice_area = 0;
  for (size_t i = 2; i < ring.size(); ++i) {
    const Vec2 a = ring[i - 1] - ring[0];
    const Vec2 b = ring[i] - ring[0];
    moment += (a + b) * cross(a, b);
    twice_area += cross(a, b);
  }
  return std::abs(twice_area) > 1e-3F ? ring[0] + moment / (3 * twice_area) : bounds(ring).centre();
}

bool encloses(LineView ring, Vec2 point) {
  bool inside = false;
  for (size_t i = 0, j = ring.size() - 1; i < ring.size(); j = i++) {
    const Vec2 a = ring[j];
    const Vec2 b = ring[i];
    if ((a.y > point.y) != (b.y > point.y) && point.x < a.x + (b.x - a.x) * (point.y - a.y) / (b.y - a.y)) {
      inside = !inside;
    }
  }
  return inside;
}

Vec2 long_axis(LineView ring) {
  Vec2 longest;
  for (size_t i = 0, j = ring.size() - 1; i < ring.size(); j = i++)
    longest = std::max(longest, ring[i] - ring[j], [](Vec2 a, Vec2 b) { return dot(a, a) < dot(b, b); });
  return unit(longest);
}

Line convex_hull(Line points) {
  if (points.size() < 3) return points;
  std::sort(points.begin(), points.end(), [](Vec2 a, Vec2 b) { return a.x != b.x ? a.x < b.x : a.y < b.y; });
  Line hull;
  for (int half = 0; half < 2; ++half) {
    const size_t start = hull.size();
    for (const Vec2 p : points) {
      while (hull.size() >= start + 2 && cross(hull.back() - hull[hull.size() - 2], p - hull.back()) <= 0)
        hull.pop_back();
      hull.push_back(p);
    }
    hull.pop_back();
    std::reverse(points.begin(), points.end());
  }
  return hull;
}

Line circle(Vec2 centre, float radius, int sides) {
  Line ring;
  ring.reserve(static_cast<size_t>(sides));
  for (int i = 0; i < sides; ++i) {
    ring.push_back(centre + polar(2 * kPi * static_cast<float>(i) / static_cast<float>(sides)) * radius);
  }
  return ring;
}

Vec2 nearest_on_segment(Vec2 a, Vec2 b, Vec2 point) {
  const Vec2 step = b - a;
  const float squared = dot(step, step);
  return squared > 0 ? a + step * clamp01(dot(point - a, step) / squared) : a;
}

float distance_to_line(LineView line, Vec2 point) {
  float least = distance(line.front(), point);
  for (size_t i = 1; i < line.size(); ++i) {
    least = std::min(least, distance(point, nearest_on_segment(line[i - 1], line[i], point)));
  }
  return least;
}

}  // namespace parisians::geo
