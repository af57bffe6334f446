#pragma once

#include <set>

#include "parisians/city/city.hpp"

namespace parisians::test {

/// Checks the promises of city::Lanes with bodies placed as the simulation places them, and none of the bake's code.
class LaneAudit {
 public:
  struct Fault {
    std::string what;
    geo::Vec2 at;
  };

  explicit LaneAudit(const city::City& city, float step_m = 0.45F) : city_(city), map_(city.lanes) {
    for (uint32_t lane = 0; lane < map_.lanes.size(); ++lane) check_lane(lane);
    for (uint32_t turn = 0; turn < map_.turns.size(); ++turn) check_turn(turn);
    for (uint32_t track = 0; track < map_.tracks.size(); ++track) place_bodies(track, step_m);
    for (const Body& body : bodies_) check_ground(body);
    check_overlaps();
  }

  std::vector<Fault> faults;

 private:
  using Kind = city::VehicleKind;
  static constexpr std::array kKinds{Kind::car, Kind::bus, Kind::bicycle};

  struct Body {
    geo::Pose pose;
    geo::Vec2 half;
    uint32_t track = 0;
    int8_t layer = 0;
    bool is_among_people = false;
    city::Level level = city::Level::top;

    [[nodiscard]] float half_along(geo::Vec2 axis) const {
      return half.x * std::abs(dot(pose.forward, axis)) + half.y * std::abs(cross(pose.forward, axis));
    }
    [[nodiscard]] bool overlaps(const Body& other) const {
      return std::ranges::all_of(
          std::array{pose.forward, right_of(pose.forward), other.pose.forward, right_of(other.pose.forward)},
          [&](geo::Vec2 axis) {
            return std::abs(dot(other.pose.at - pose.at, axis)) < half_along(axis) + other.half_along(axis);
          });
    }
  };

  void expect(bool holds, const char* what, uint32_t track) {
    if (!holds) faults.push_back({what, map_.points[map_.tracks[track].first_point].at});
  }

  void check_lane(uint32_t number) {
    const city::Lane& lane = map_.lanes[number];
    expect((lane.turn_count == 0) == (lane.way_out != city::Lane::Gate::none), "turns or a gate", number);
    for (const Kind kind : kKinds) {
      if (!map_.tracks[number].admits(kind)) continue;
      const auto index = static_cast<size_t>(kind);
      expect(map_.tracks[number].length_m >= city::kVehicleSizes[index].length_m + 2, "short lane", number);
      bool gets_nearer =
          lane.turn_count == 0 ||
          map_.spot(number, city::kNoTrack, lane.to_way_out_m[index] + 5.0F).stretch->cover == city::Cover::tunnel;
      for (uint32_t turn = lane.first_turn; turn < lane.first_turn + lane.turn_count; ++turn) {
        gets_nearer = gets_nearer || (map_.tracks[map_.track_of_turn(turn)].admits(kind) &&
                                      map_.lanes[map_.turns[turn].to].to_way_out_m[index] < lane.to_way_out_m[index]);
      }
      expect(gets_nearer, "no way out", number);
    }
  }

  [[nodiscard]] const city::Conflict* conflict(uint32_t of, uint32_t with) const {
    const auto all = map_.conflicts_of(map_.turns[of]);
    const auto found = std::ranges::find(all, with, &city::Conflict::turn);
    return found == all.end() ? nullptr : &*found;
  }

  void check_turn(uint32_t number) {
    const city::Turn& turn = map_.turns[number];
    const uint32_t track = map_.track_of_turn(number);
    expect((map_.tracks[track].access & ~(map_.tracks[turn.from].access & map_.tracks[turn.to].access)) == 0, "access",
           track);
    expect(map_.tracks[track].slowest_kmh >= 8, "crawl", track);
    expect(turn.phase == map_.turns[map_.lanes[turn.from].first_turn].phase, "phases of one lane", track);
    for (const city::Conflict& one : map_.conflicts_of(turn)) {
      const city::Conflict* back = conflict(one.turn, number);
      expect(back != nullptr && back->has_priority != one.has_priority && map_.turns[one.turn].from != turn.from,
             "conflict", track);
    }
  }

  void place_bodies(uint32_t track, float step_m) {
    const bool is_lane = track < map_.lanes.size();
    const uint32_t turn = is_lane ? city::kNoTrack : track - static_cast<uint32_t>(map_.lanes.size());
    const uint32_t lane = is_lane ? track : map_.turns[turn].from;
    const city::Track& record = map_.tracks[track];
    for (const Kind kind : {Kind::car, Kind::bus}) {
      const city::VehicleSize size = city::kVehicleSizes[static_cast<size_t>(kind)];
      const float first_m = is_lane ? size.length_m : map_.tracks[lane].length_m;
      const float run_m = record.length_m + (is_lane ? -size.length_m : size.length_m);
      for (int step = 0, steps = geo::ceil_int(run_m / step_m); record.admits(kind) && step <= steps; ++step) {
        const float front_m = first_m + run_m * static_cast<float>(step) / static_cast<float>(steps);
        const city::TrackPoint& middle = *map_.spot(lane, turn, front_m - size.length_m / 2).stretch;
        const auto is_under = [&](float back_m) {
          return map_.spot(lane, turn, front_m - back_m).stretch->cover == city::Cover::under_bridge;
        };
        const bool is_flyover = map_.tracks[middle.track].kind == city::StreetClass::motorway && middle.layer > 0;
        bodies_.push_back({map_.body(lane, turn, front_m, size.length_m),
                           {size.length_m / 2, size.width_m / 2},
                           track,
                           middle.layer,
                           middle.cover != city::Cover::tunnel && !is_flyover,
                           is_under(0) || is_under(size.length_m / 2) || is_under(size.length_m) ? city::Level::under
                                                                                                 : city::Level::top});
      }
    }
  }

  void check_ground(const Body& body) {
    for (const float along : {-1.0F, -0.5F, 0.0F, 0.5F, 1.0F}) {
      for (const float side : {-1.0F, 1.0F}) {
        const geo::Vec2 at = body.pose.at + body.pose.forward * (along * body.half.x) +
                             right_of(body.pose.forward) * (side * (body.half.y + 0.1F));
        const city::Ground ground = city_.ground.at(at, body.level);
        // Where the two levels are one under a bridge, the ground is that of its deck.
        const bool is_deck = body.level == city::Level::under && ground == city_.ground.at(at);
        if (body.is_among_people && !is_deck && city::kWalkable.has(ground) && ground != city::Ground::carriageway &&
            ground != city::Ground::crossing)
          return faults.push_back({"on a footway", at});
      }
    }
  }

  /// `a` is the lower track.
  [[nodiscard]] bool may_touch(uint32_t a, uint32_t b) const {
    const auto lanes = static_cast<uint32_t>(map_.lanes.size());
    if (b < lanes) return false;
    const city::Turn& turn = map_.turns[b - lanes];
    if (a < lanes) return a == turn.from || a == turn.to;
    const city::Turn& other = map_.turns[a - lanes];
    return other.from == turn.from || other.to == turn.from || other.from == turn.to ||
           conflict(a - lanes, b - lanes) != nullptr;
  }

  void check_overlaps() {
    std::vector<geo::Box> boxes(bodies_.size());
    std::ranges::transform(bodies_, boxes.begin(), [](const Body& body) {
      return geo::Box::around(body.pose.at, {body.half_along({1, 0}), body.half_along({0, 1})});
    });
    const geo::BoxIndex index(boxes, city_.about.extent.box(), 8);
    const geo::BoxIndexView cells = index.view();
    std::set<std::pair<uint32_t, uint32_t>> found;
    for (size_t cell = 0; cell < cells.grid.cells(); ++cell) {
      // The bodies of one track lie together in a cell.
      std::vector<std::vector<const Body*>> runs;
      for (const uint32_t item : cells.items.subspan(cells.starts[cell], cells.starts[cell + 1] - cells.starts[cell])) {
        if (runs.empty() || runs.back().front()->track != bodies_[item].track) runs.emplace_back();
        runs.back().push_back(&bodies_[item]);
      }
      for (size_t b = 0; b < runs.size(); ++b) {
        for (size_t a = 0; a < b; ++a) {
          const std::pair tracks{runs[a].front()->track, runs[b].front()->track};
          if (!may_touch(tracks.first, tracks.second) && any_overlap(runs[a], runs[b]) && found.insert(tracks).second)
            faults.push_back({"overlap", runs[a].front()->pose.at});
        }
      }
    }
  }

  static bool any_overlap(const std::vector<const Body*>& some, const std::vector<const Body*>& others) {
    return std::ranges::any_of(some, [&](const Body* a) {
      return std::ranges::any_of(others, [&](const Body* b) { return a->layer == b->layer && a->overlaps(*b); });
    });
  }

  const city::City& city_;
  const city::Lanes& map_;
  std::vector<Body> bodies_;
};

}  // namespace parisians::test
