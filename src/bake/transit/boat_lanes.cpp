#include "boat_lanes.hpp"

#include "service_draft.hpp"

namespace parisians::bake {

using geo::Line;
using geo::Vec2;

namespace {

/// Each value becomes the mean of those within `reach` of it. The window narrows toward the ends, which stay.
template <class Value>
void average(std::vector<Value>& values, size_t reach) {
  const std::vector<Value> before = values;
  for (size_t i = 0; i < values.size(); ++i) {
    const size_t half = std::min({reach, i, values.size() - 1 - i});
    Value sum{};
    for (size_t j = i - half; j <= i + half; ++j) sum += before[j] - before[i];
    values[i] += sum / static_cast<float>(2 * half + 1);
  }
}

/// Smooths `line` with ever narrower windows, and pushes it off the shore wherever that cuts a corner.
void fair(const WaterChart& chart, Line& line, float least_m) {
  const float probe_m = chart.cell_m();
  for (const size_t reach : {20, 14, 10, 8, 6, 6, 4, 4, 3, 2}) {
    for (Vec2& at : line) {
      for (int push = 0; push < 8 && chart.clearance_at(at) < least_m; ++push) {
        const auto slope = [&](Vec2 off) { return chart.clearance_at(at + off) - chart.clearance_at(at - off); };
        at += Vec2{slope({probe_m, 0}), slope({0, probe_m})} / (2 * probe_m);
      }
    }
    // A wide window would pull the line over the banks of a narrow bend.
    Line smoothed = line;
    average(smoothed, reach);
    if (std::ranges::all_of(smoothed, [&](Vec2 at) { return chart.clearance_at(at) > 1; }) || reach < 5)
      line = smoothed;
  }
}

void add_turn(Line& line, geo::LineView onto) {
  constexpr int kPoints = 24;
  const Vec2 from = line.back();
  const float pull_m = 0.7F * distance(from, onto[0]);
  const Vec2 first = from + unit(from - line[line.size() - 2]) * pull_m;
  const Vec2 second = onto[0] - unit(onto[1] - onto[0]) * pull_m;
  for (int i = 1; i < kPoints; ++i) {
    const float t = static_cast<float>(i) / kPoints;
    const Vec2 middle = lerp(first, second, t);
    line.push_back(lerp(lerp(lerp(from, first, t), middle, t), lerp(middle, lerp(second, onto[0], t), t), t));
  }
}

}  // namespace

Line lane_along(const WaterChart& chart, std::span<const uint32_t> cells, float beam_m) {
  constexpr float kFarthestRightM = 19;
  Line middle;
  for (const uint32_t cell : cells) middle.push_back(chart.place_of(cell));
  middle = evenly_spaced(middle);
  if (middle.size() < 8) return {};
  fair(chart, middle, beam_m / 2 + 3);
  std::vector<float> right_m;
  for (const Vec2 at : middle) {
    const float room_m = chart.clearance_at(at);
    right_m.push_back(std::clamp(std::min(0.42F * room_m, room_m - beam_m / 2 - 3), 0.0F, kFarthestRightM));
  }
  average(right_m, 16);
  Line lane;
  for (size_t i = 0; i < middle.size(); ++i) {
    const Vec2 forward = unit(middle[std::min(i + 6, middle.size() - 1)] - middle[i - std::min<size_t>(i, 6)]);
    lane.push_back(middle[i] + right_of(forward) * right_m[i]);
  }
  fair(chart, lane, beam_m / 2 + 3);
  return evenly_spaced(lane);
}

Line ring_of(Line out, const Line& back) {
  const Line start{out[0], out[1]};
  add_turn(out, back);
  out.insert(out.end(), back.begin(), back.end());
  add_turn(out, start);
  out.push_back(start[0]);
  return evenly_spaced(out);
}

bool is_afloat(const WaterChart& chart, geo::LineView line, float beam_m) {
  return line.size() > 8 && std::ranges::all_of(line, [&](Vec2 at) { return chart.clearance_at(at) > beam_m / 2; });
}

}  // namespace parisians::bake
