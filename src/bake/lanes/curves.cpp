#include "curves.hpp"

namespace parisians::bake {

using geo::Line;
using geo::Vec2;

namespace {

constexpr float kSlightestBend = 0.04F;
constexpr float kStraightM = 1e4F;

void add_point(Line& line, Vec2 point) {
  if (line.empty() || distance(line.back(), point) > 0.25F) line.push_back(point);
}

void add_arc(Line& line, Vec2 corner, Vec2 heading, float angle, float side_m) {
  constexpr float kChordErrorM = 0.1F;
  const float radius = side_m / std::tan(std::abs(angle) / 2);
  const int chords = std::clamp(geo::ceil_int(std::abs(angle) / std::sqrt(8 * kChordErrorM / radius)), 1, 24);
  const Vec2 start = corner - heading * side_m;
  const Vec2 inward = right_of(heading) * (angle > 0 ? radius : -radius);
  for (int i = 0; i <= chords; ++i) {
    const Vec2 turned = geo::polar(std::abs(angle) * static_cast<float>(i) / static_cast<float>(chords));
    add_point(line, start + heading * (radius * turned.y) + inward * (1 - turned.x));
  }
}

}  // namespace

Line round_corners(geo::LineView line, float cut_m, float least_radius_m) {
  constexpr float kLongestSideM = 20;
  std::vector<float> angles(line.size());
  std::vector<float> slopes(line.size());
  std::vector<float> sides_m(line.size());
  for (size_t i = 1; i + 1 < line.size(); ++i) {
    angles[i] = std::clamp(angle_between(line[i] - line[i - 1], line[i + 1] - line[i]), -3.1F, 3.1F);
    if (std::abs(angles[i]) < kSlightestBend) continue;
    slopes[i] = std::tan(std::abs(angles[i]) / 2);
    sides_m[i] =
        std::max(std::min(cut_m / std::tan(std::abs(angles[i]) / 4), kLongestSideM), least_radius_m * slopes[i]);
  }
  // Two corners that share a short side split it so that their radii are equal.
  const auto room_m = [&](size_t corner, size_t other) {
    const float side_m = distance(line[corner], line[other]);
    return std::max(side_m - sides_m[other], side_m * slopes[corner] / (slopes[corner] + slopes[other]));
  };
  Line rounded{line.front()};
  for (size_t i = 1; i + 1 < line.size(); ++i) {
    const float side_m = sides_m[i] > 0 ? std::min({sides_m[i], room_m(i, i - 1), room_m(i, i + 1)}) : 0;
    if (side_m > 0.1F) {
      add_arc(rounded, line[i], unit(line[i] - line[i - 1]), angles[i], side_m);
    } else {
      add_point(rounded, line[i]);
    }
  }
  if (rounded.size() > 1 && distance(rounded.back(), line.back()) <= 0.25F) rounded.pop_back();
  rounded.push_back(line.back());
  return rounded;
}

float radius_m(Vec2 before, Vec2 at, Vec2 after) {
  constexpr float kLongestChordM = 12;
  const float chord_m = std::min(kLongestChordM, (distance(before, at) + distance(at, after)) / 2);
  const float bend = distance(unit(at - before), unit(after - at));
  return bend > 1e-4F ? chord_m / bend : kStraightM;
}

float tightest_radius_m(geo::LineView line) {
  float tightest_m = kStraightM;
  for (size_t i = 1; i + 1 < line.size(); ++i) {
    const bool doubles_back = dot(unit(line[i] - line[i - 1]), unit(line[i + 1] - line[i])) < 0.6F;
    tightest_m = std::min(tightest_m, doubles_back ? 0 : radius_m(line[i - 1], line[i], line[i + 1]));
  }
  return tightest_m;
}

float along_m(geo::LineView line, Vec2 point) {
  float least_m = std::numeric_limits<float>::max();
  float found_m = 0;
  float passed_m = 0;
  for (size_t i = 1; i < line.size(); passed_m += distance(line[i - 1], line[i]), ++i) {
    const Vec2 nearest = nearest_on_segment(line[i - 1], line[i], point);
    if (distance(nearest, point) >= least_m) continue;
    least_m = distance(nearest, point);
    found_m = passed_m + distance(line[i - 1], nearest);
  }
  return found_m;
}

}  // namespace parisians::bake
