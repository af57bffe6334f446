// The ring road and the railways. They lie below the streets, and are no part of their network.

#include "plan.hpp"

namespace parisians::bake::sketch {

using geo::Line;
using geo::Vec2;

namespace {

constexpr float kTrackM = 4.6F;
constexpr float kRoadHalfM = 17;
constexpr float kVergeHalfM = 42;
constexpr float kRailVergeM = 13;
/// How far tracks extend back from their start, under the street there and into the station behind it.
constexpr float kLeadInM = 35;

/// The line with a point at least every 60 m, so that tracks can merge and slip roads can leave anywhere.
Line dense(const Line& line) {
  Line points{line.front()};
  for (size_t i = 1; i < line.size(); ++i) {
    const int steps = std::max(1, geo::ceil_int(distance(line[i - 1], line[i]) / 60));
    for (int step = 1; step <= steps; ++step)
      points.push_back(lerp(line[i - 1], line[i], static_cast<float>(step) / static_cast<float>(steps)));
  }
  points.back() = line.back();
  return points;
}

Line led_in(Line line, float by_m) {
  line[0] = line[0] - unit(line[1] - line[0]) * by_m;
  return line;
}

/// A cutting's centre line, with its half width at each point.
struct Strip {
  Strip(const Entry& entry, float lead_in_m)
      : middle(dense(led_in(entry.points, lead_in_m))), right(geo::offset(middle, 1)) {
    right.resize(middle.size(), middle.back());
    const float length_m = geo::length(middle);
    float along_m = 0;
    for (size_t i = 0; i < middle.size(); ++i) {
      right[i] = right[i] - middle[i];
      along_m += i == 0 ? 0 : distance(middle[i - 1], middle[i]);
      if (entry.word == Word::ring) {
        half_m.push_back(kRoadHalfM);
        continue;
      }
      // The fan of tracks at a station narrows within its first kilometre.
      const float closed_share = geo::smoothstep(0, std::min(length_m, 900.0F), along_m);
      half_m.push_back((entry.numbers[0] + (entry.numbers[1] - entry.numbers[0]) * closed_share) * kTrackM / 2);
    }
  }

  [[nodiscard]] Vec2 beside(size_t i, float right_m) const { return middle[i] + right[i] * right_m; }

  [[nodiscard]] Region stretches(float margin_m) const {
    Region region;
    for (size_t i = 1; i < middle.size(); ++i) {
      const float from_m = half_m[i - 1] + margin_m;
      const float to_m = half_m[i] + margin_m;
      region.push_back(clockwise({beside(i - 1, from_m), beside(i, to_m), beside(i, -to_m), beside(i - 1, -from_m)}));
    }
    return region;
  }

  Line middle;
  Line right;
  std::vector<float> half_m;
};

/// Each track runs until the cutting is too narrow for it, and there joins its neighbour.
void write_tracks(Plan& plan, const Entry& rail) {
  const Strip strip(rail, kLeadInM);
  const int most = static_cast<int>(std::max(rail.numbers[0], rail.numbers[1]));
  for (int track = 0; track < most; ++track) {
    const float right_m = (static_cast<float>(track) - static_cast<float>(most - 1) / 2) * kTrackM;
    const auto has_room = [&](size_t i) { return i < strip.half_m.size() && std::abs(right_m) < strip.half_m[i]; };
    Line line;
    for (size_t i = 0; i < strip.middle.size(); ++i) {
      if (has_room(i)) {
        line.push_back(strip.beside(i, right_m));
      } else if (has_room(i - 1) || has_room(i + 1)) {
        line.push_back(strip.beside(i, right_m - std::copysign(kTrackM, right_m)));
      }
    }
    if (line.size() < 2) continue;
    Tags tags{{"railway", "rail"}};
    if (std::abs(right_m) > kTrackM) tags.add("service", "platform");
    plan.add_with_bridges(plan.loose_way(line, tags), [&](geo::Pose pose) { return covers(plan.water, pose.at); });
  }
}

/// Adds a slip road between point `i` of `road` and the street beside it. False if there is no clear way.
bool write_slip_road(Plan& plan, const SurveyWay& road, size_t i, bool leaving) {
  constexpr float kSlipM = 110;
  const Network& network = plan.network;
  const Vec2 from = road.line[i];
  const Vec2 forward = unit(from - road.line[i - 1]);
  const Vec2 aim = from + forward * (leaving ? kSlipM : -kSlipM) + right_of(forward) * (kVergeHalfM - 8);
  const auto spot = network.nearest(aim, 15);
  if (!spot || network.street(2 * spot->edge).kind != Street::Kind::road) return false;
  const uint32_t node = network.edges[spot->edge].from;
  const Vec2 to = network.nodes[node].at;
  if (distance(to, aim) > 60 || cross(forward, to - from) < 20 || network.first_met(from, to)) return false;
  for (const Vec2 at : {from, lerp(from, to, 0.5F)}) {
    if (plan.is_on_rails(at) || !covers(plan.inland, at)) return false;
  }
  SurveyWay slip{
      {road.nodes[i], id_of(node)}, {from, to}, {{"highway", "motorway_link"}, {"oneway", "yes"}, {"width", "5"}}};
  if (!leaving) {
    std::ranges::reverse(slip.nodes);
    std::ranges::reverse(slip.line);
  }
  plan.survey.ways.push_back(std::move(slip));
  return true;
}

/// Adds the ring road's two carriageways, with alternating exit and entry slip roads.
void write_ring_road(Plan& plan, const Entry& ring) {
  constexpr float kGateSpacingM = 600;
  Line middle = dense(ring.points);
  for (int direction = 0; direction < 2; ++direction, std::ranges::reverse(middle)) {
    const SurveyWay road = plan.loose_way(
        geo::offset(middle, 8), {{"highway", "motorway"}, {"oneway", "yes"}, {"width", "14"}, {"name", ring.name}});
    float since_m = 0;
    bool leaving = true;
    for (size_t i = 1; i < road.line.size(); ++i) {
      since_m += distance(road.line[i - 1], road.line[i]);
      if (since_m < kGateSpacingM || length(road.line[i]) > kRadiusM || !write_slip_road(plan, road, i, leaving))
        continue;
      leaving = !leaving;
      since_m = 0;
    }
    plan.add_with_bridges(road,
                          [&](geo::Pose pose) { return plan.is_on_rails(pose.at) || plan.is_over_water(pose, 14); });
  }
}

}  // namespace

Ground dig_cutting(Plan& plan, const Entry& entry) {
  const bool rails = entry.word == Word::rail;
  for (const Line& ring : Strip(entry, rails ? kLeadInM : 0).stretches(2))
    (rails ? plan.rail_cuttings : plan.road_cuttings).push_back({ring, geo::bounds(ring)});
  // Growing and shrinking closes the hairline gaps between the stretches.
  const Region verges = grown(grown(Strip(entry, 0).stretches(rails ? kRailVergeM : kVergeHalfM - kRoadHalfM), 1), -1);
  return {rails ? Use::rails : Use::verge, verges};
}

void write_cuttings(Plan& plan) {
  for (const Entry* rail : plan.script.all({Word::rail})) write_tracks(plan, *rail);
  for (const Entry* ring : plan.script.all({Word::ring})) write_ring_road(plan, *ring);
}

}  // namespace parisians::bake::sketch
