#pragma once

#include "roads.hpp"
#include "sweeps.hpp"

namespace parisians::bake {

/// A lane or a turn under construction. One whose `access` ends as 0 is left out of the network.
struct TrackDraft {
  Course course;
  Sweep sweep;
  uint8_t access = 0;

  [[nodiscard]] float length_m() const { return course.back().along_m; }
  [[nodiscard]] geo::Pose start() const { return {course[0].at, unit(course[1].at - course[0].at)}; }
  [[nodiscard]] geo::Pose end() const { return {course.back().at, unit(course.back().at - course.end()[-2].at)}; }
};

/// A lane under construction. `record` is what will be written to the city.
struct LaneDraft : TrackDraft {
  Way way;
  int place = 0;  ///< The lane's index, counted from the kerb.
  city::Lane record;
};

/// A turn under construction, from one lane to another across a junction.
struct TurnDraft : TrackDraft {
  city::Turn record;
  uint32_t junction = 0;
  std::vector<city::Conflict> conflicts;
};

/// The working state of the lane bake, which the passes below fill in.
struct LanePlan {
  const StreetGraph& graph;
  geo::Box area;
  std::vector<Road> roads;
  std::vector<uint32_t> junctions;                   ///< The junction of each node.
  std::vector<std::array<uint32_t, 2>> first_lanes;  ///< The kerb lane's index, by road and direction.
  std::vector<LaneDraft> lanes;
  std::vector<TurnDraft> turns;
  std::vector<city::Signal> signals;

  /// 1 where the kerb is on the right, and -1 where it is on the left.
  [[nodiscard]] float kerb_side() const { return graph.keeps_left ? -1 : 1; }
  [[nodiscard]] const Road::End& start_of(Way way) const { return roads[way.road].ends[way.direction]; }
  [[nodiscard]] const Road::End& end_of(Way way) const { return roads[way.road].ends[1 - way.direction]; }
  [[nodiscard]] int lane_count(Way way) const { return roads[way.road].lanes[way.direction]; }
  [[nodiscard]] uint32_t lane_at(Way way, int place) const {
    return first_lanes[way.road][way.direction] + static_cast<uint32_t>(place);
  }
  [[nodiscard]] const Road& road_of(uint32_t lane) const { return roads[lanes[lane].way.road]; }
};

template <class Draft>
SweepIndex index_sweeps(const std::vector<Draft>& drafts, const geo::Box& area) {
  std::vector<const Sweep*> sweeps(drafts.size());
  std::ranges::transform(drafts, sweeps.begin(), [](const Draft& draft) { return &draft.sweep; });
  return {sweeps, area};
}

/// The centre line of consecutive stretches of road, from which a lane or a turn takes its shape and settings.
struct Guide {
  geo::Line line;
  std::vector<float> half_widths_m;  ///< Of the carriageway on the segment that ends at each point.
  std::vector<std::pair<geo::Vec2, Setting>> settings;

  /// Appends a stretch of `road`. `from_m` and `to_m` are measured in the direction of travel.
  void add(const Road& road, size_t direction, float from_m, float to_m);
  /// Makes a Course of `beside`, a line that runs alongside the guide, with the guide's settings at each point.
  [[nodiscard]] Course dress(geo::LineView beside) const;
};

/// Lays the lanes of the roads, and leaves out whatever would overlap.
void lay_lanes(LanePlan& plan, base::ThreadPool& pool);

/// A permitted path through a junction, from one road to another.
struct Movement {
  Way to;
  Guide guide;
  float angle = 0;  ///< Positive toward the kerb.
  uint8_t access = 0;
  bool has_links = false;
};

/// For each road and direction, the movements at its end that the traffic rules allow.
std::vector<std::array<std::vector<Movement>, 2>> find_movements(const LanePlan& plan, base::ThreadPool& pool);

/// The curve from one lane to another, and the vehicle kinds that can take it. `access` is 0 if no curve fits.
TrackDraft shape_turn(const LanePlan& plan, const Movement& movement, const LaneDraft& from, const LaneDraft& to);

/// Joins the lanes with turns that touch no other lane.
void lay_turns(LanePlan& plan, base::ThreadPool& pool);

/// Finds which turns conflict. Bars buses from a turn where they would block a stream that should flow beside it.
void find_conflicts(LanePlan& plan, base::ThreadPool& pool);

/// Bars each vehicle kind from the tracks that it could not reach or leave, and measures the distances to an exit.
void prune(LanePlan& plan);

/// Assigns each turn its sign or signal, and each conflict its priority.
void settle_rules(LanePlan& plan, base::ThreadPool& pool);

}  // namespace parisians::bake
