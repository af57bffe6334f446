#include "parisians/city/lanes.hpp"

namespace parisians::city {

Lanes Lanes::read(Section& section) {
  return {section.array<Track>(),
          section.array<TrackPoint>(),
          section.array<Lane>(),
          section.array<Turn>(),
          section.array<Conflict>(),
          section.array<Signal>(),
          {section.value<geo::Grid>(), section.array<uint32_t>(), section.array<uint32_t>()},
          section.value<uint32_t>()};
}

void Lanes::write(SectionWriter& file) const {
  file.array(tracks);
  file.array(points);
  file.array(lanes);
  file.array(turns);
  file.array(conflicts);
  file.array(signals);
  file.value(index.grid);
  file.array(index.starts);
  file.array(index.items);
  file.value(keeps_left);
}

Lanes::Spot Lanes::spot(uint32_t lane, uint32_t turn, float along_m) const {
  const Track* track = &tracks[lane];
  if (turn != kNoTrack) {
    for (const uint32_t next : {track_of_turn(turn), turns[turn].to}) {
      if (along_m <= track->length_m) break;
      along_m -= track->length_m;
      track = &tracks[next];
    }
  }
  const auto line = points.subspan(track->first_point, track->point_count);
  const auto after = std::upper_bound(line.begin() + 1, line.end() - 1, along_m,
                                      [](float metres, const TrackPoint& point) { return metres < point.along_m; });
  const TrackPoint& before = after[-1];
  const float share = (along_m - before.along_m) / std::max(after->along_m - before.along_m, 1e-3F);
  return {lerp(before.at, after->at, share), &before};
}

geo::Pose Lanes::body(uint32_t lane, uint32_t turn, float front_m, float length_m) const {
  const geo::Vec2 front = spot(lane, turn, front_m - 0.18F * length_m).at;
  const geo::Vec2 rear = spot(lane, turn, front_m - 0.82F * length_m).at;
  return {(front + rear) * 0.5F, unit(front - rear)};
}

}  // namespace parisians::city
