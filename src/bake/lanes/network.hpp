#pragma once

#include "roads.hpp"
#include "sweeps.hpp"

namespace parisians::bake {

/// The city's lanes section in memory, before it is written.
struct LaneNetwork {
  std::vector<city::Track> tracks;
  std::vector<city::TrackPoint> points;
  std::vector<city::Lane> lanes;
  std::vector<city::Turn> turns;
  std::vector<city::Conflict> conflicts;
  std::vector<city::Signal> signals;
  geo::BoxIndex index;
  bool keeps_left = false;
  /// For each track, the ground that its vehicles sweep among walkers. Tunnels and flyovers are left out.
  std::vector<std::vector<Slab>> driven;

  [[nodiscard]] city::Lanes view() const {
    return {tracks, points, lanes, turns, conflicts, signals, index.view(), keeps_left ? 1U : 0U};
  }
};

LaneNetwork build_lanes(const StreetGraph& graph, std::vector<Road> roads, const geo::Box& area,
                        base::ThreadPool& pool);

}  // namespace parisians::bake
