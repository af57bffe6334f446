// The Métro's viaducts and the tramways, which follow streets that the sketch already has.

#include "plan.hpp"

namespace parisians::bake::sketch {

using geo::Line;

namespace {

constexpr float kHalfApartM = 1.6F;

/// Moves a line onto the middle of the broad streets that run its way, as they may have moved to meet one another.
Line along_streets(const Network& network, geo::LineView line) {
  constexpr float kStepM = 4;
  Line points;
  for (int step = 0; static_cast<float>(step) * kStepM < geo::length(line); ++step) {
    const geo::Pose pose = geo::pose_along(line, static_cast<float>(step) * kStepM);
    const auto spot = network.nearest(pose.at, 45, [&](uint32_t edge) {
      return network.street(2 * edge).width_m >= 30 && std::abs(dot(network.heading(2 * edge), pose.forward)) > 0.8F;
    });
    if (spot) points.push_back(spot->at);
  }
  // A track that strayed into the oncoming lane would need the whole street to be clear before a tram could move.
  constexpr float kToleranceM = 0.1F;
  return points.size() < 2 ? Line(line.begin(), line.end()) : geo::simplify(points, kToleranceM);
}

Line rounded_corners(const Line& line, float corner_m) {
  Line points{line.front()};
  for (size_t i = 1; i + 1 < line.size(); ++i) {
    const auto toward = [&](geo::Vec2 other) {
      return line[i] + unit(other - line[i]) * std::min(corner_m, distance(other, line[i]) / 3);
    };
    std::ranges::copy(geo::smooth(Line{toward(line[i - 1]), line[i], toward(line[i + 1])}, 4),
                      std::back_inserter(points));
  }
  points.push_back(line.back());
  return points;
}

void write_viaduct(Plan& plan, const Entry& viaduct, const Line& track) {
  constexpr float kTunnelM = 100;
  plan.add_way(track, {{"railway", "subway"}, {"bridge", "yes"}, {"layer", "2"}, {"name", viaduct.name}});
  for (const auto& [end, before] : {std::pair(track[0], track[1]), std::pair(track.back(), track[track.size() - 2])})
    plan.add_way({end, end + unit(end - before) * kTunnelM}, {{"railway", "subway"}, {"tunnel", "yes"}});
}

}  // namespace

void write_street_railways(Plan& plan) {
  for (const Entry* entry : plan.script.all({Word::viaduct, Word::tram})) {
    const Line middle = entry->word == Word::viaduct ? rounded_corners(entry->points, 45)
                                                     : rounded_corners(along_streets(plan.network, entry->points), 15);
    for (const float right_m : {-kHalfApartM, kHalfApartM}) {
      const Line track = geo::offset(middle, right_m);
      entry->word == Word::viaduct ? write_viaduct(plan, *entry, track)
                                   : plan.add_way(track, {{"railway", "tram"}, {"name", entry->name}});
    }
  }
  for (const Entry* station : plan.script.all({Word::metro}))
    plan.survey.points.push_back(
        {0, station->points[0], {{"railway", "station"}, {"station", "subway"}, {"name", station->name}}});
}

}  // namespace parisians::bake::sketch
