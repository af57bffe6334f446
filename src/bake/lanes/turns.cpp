// Which lane leads to which.

#include "plan.hpp"

namespace parisians::bake {

namespace {

constexpr float kStraightOn = 0.6F;
constexpr float kTurningBack = 2.7F;

city::Turn::Way way_of(float angle_to_right) {
  if (std::abs(angle_to_right) < kStraightOn) return city::Turn::Way::straight;
  if (std::abs(angle_to_right) > kTurningBack) return city::Turn::Way::back;
  return angle_to_right > 0 ? city::Turn::Way::right : city::Turn::Way::left;
}

geo::Line every_metre(const Course& course) {
  geo::Line line;
  for (size_t i = 1; i < course.size(); ++i) {
    const geo::Vec2 forward = unit(course[i].at - course[i - 1].at);
    while (static_cast<float>(line.size()) < course[i].along_m)
      line.push_back(course[i - 1].at + forward * (static_cast<float>(line.size()) - course[i - 1].along_m));
  }
  return line;
}

/// Whether two turns from one lane come together again after unequal distances. Car following goes by distance along
/// the turn, so it could not keep such vehicles apart.
bool meet_again(const geo::Line& a, const geo::Line& b) {
  for (size_t i = 0; i < a.size(); ++i) {
    for (size_t j = 0; j < b.size(); ++j) {
      const float apart_m = distance(a[i], b[j]);
      if (apart_m < 3.2F && std::abs(static_cast<float>(i) - static_cast<float>(j)) > apart_m + 1.2F) return true;
      j += static_cast<size_t>(std::max(0.0F, apart_m - 4.2F));
    }
  }
  return false;
}

class TurnLayer {
 public:
  TurnLayer(LanePlan& plan, base::ThreadPool& pool)
      : plan_(plan),
        movements_(find_movements(plan, pool)),
        lane_index_(index_sweeps(plan.lanes, plan.area)),
        turns_(plan.lanes.size()) {}

  /// Adds the turns from `way`: lane for lane straight on, and to each side from the outermost lane on that side.
  void join(Way way) {
    const std::vector<Movement>& movements = movements_[way.road][way.direction];
    const int lanes = plan_.lane_count(way);
    const Movement* main = main_movement(way);
    std::array<bool, 2> has_side{};  // Whether a turn exists toward the kerb, and away from it.
    for (const Movement& movement : movements) {
      if (&movement == main || std::abs(movement.angle) > kTurningBack) continue;
      const bool is_kerbward = movement.angle > (main == nullptr ? 0 : main->angle);
      if (turn_aside(way, movement, is_kerbward)) has_side[is_kerbward ? 0 : 1] = true;
    }
    if (main == nullptr) return;
    const int beyond = plan_.lane_count(main->to);
    const int first = lanes > beyond && has_side[0] && (!has_side[1] || lanes > beyond + 1) ? 1 : 0;
    for (int place = first; place < lanes; ++place) {
      const bool turns_off = place - first >= beyond && place == lanes - 1 && has_side[1];
      if (!turns_off) add_near(plan_.lane_at(way, place), *main, std::min(place - first, beyond - 1));
    }
    for (int place = lanes; place < beyond; ++place) add(plan_.lane_at(way, lanes - 1), *main, place);
  }

  /// Gives each lane that has no turn any that fits, or else closes it. Repeats, as closing a lane may strand others.
  void rescue_stranded() {
    for (bool changed = true; changed;) {
      changed = false;
      for (uint32_t lane = 0; lane < turns_.size(); ++lane) {
        LaneDraft& draft = plan_.lanes[lane];
        if (draft.access == 0 || draft.record.way_out != city::Lane::Gate::none) continue;
        std::erase_if(turns_[lane], [&](const TurnDraft& turn) { return plan_.lanes[turn.record.to].access == 0; });
        if (!turns_[lane].empty() || add_any(lane)) continue;
        draft.access = 0;
        changed = true;
      }
    }
  }

  /// As `rescue_stranded`, for buses: a lane that gets no bus turn is barred to buses.
  void rescue_buses() {
    for (bool changed = true; changed;) {
      changed = false;
      for (uint32_t lane = 0; lane < turns_.size(); ++lane) {
        LaneDraft& draft = plan_.lanes[lane];
        if ((draft.access & kBuses) == 0 || draft.record.way_out != city::Lane::Gate::none ||
            std::ranges::any_of(turns_[lane], [&](const TurnDraft& turn) { return carries_buses(turn); }) ||
            std::ranges::any_of(movements_[draft.way.road][draft.way.direction],
                                [&](const Movement& movement) { return add_for_buses(lane, movement); }))
          continue;
        draft.access &= kCars | kBicycles;
        changed = true;
      }
    }
  }

  void finish() {
    for (std::vector<TurnDraft>& some : turns_) std::ranges::move(some, std::back_inserter(plan_.turns));
  }

 private:
  /// Adds a side turn. On and off a roundabout it also joins lane for lane, or the inner lanes would go unused.
  bool turn_aside(Way way, const Movement& movement, bool is_kerbward) {
    const int beyond = plan_.lane_count(movement.to);
    const uint32_t lane = plan_.lane_at(way, is_kerbward ? 0 : plan_.lane_count(way) - 1);
    const bool is_added = add_near(lane, movement, is_kerbward ? 0 : beyond - 1);
    add_for_buses(lane, movement);
    if (plan_.roads[way.road].is_roundabout != plan_.roads[movement.to.road].is_roundabout) {
      for (int place = 0; place < std::min(plan_.lane_count(way), beyond); ++place)
        add(plan_.lane_at(way, place), movement, place);
    }
    return is_added;
  }

  /// A bus that cannot make the usual turn may swing wide into another lane.
  bool add_for_buses(uint32_t lane, const Movement& movement) {
    const auto serves = [&](const TurnDraft& turn) {
      return carries_buses(turn) && plan_.lanes[turn.record.to].way == movement.to;
    };
    for (int place = 0; place < plan_.lane_count(movement.to) && std::ranges::none_of(turns_[lane], serves); ++place)
      add(lane, movement, place, kBuses);
    return std::ranges::any_of(turns_[lane], serves);
  }

  [[nodiscard]] bool carries_buses(const TurnDraft& turn) const {
    return (turn.access & plan_.lanes[turn.record.to].access & kBuses) != 0;
  }

  /// The movement that continues the road: the straightest, with a preference for a road of at least the same class.
  [[nodiscard]] const Movement* main_movement(Way way) const {
    const std::vector<Movement>& movements = movements_[way.road][way.direction];
    if (movements.size() == 1) return movements.data();
    const Road& road = plan_.roads[way.road];
    const Movement* main = nullptr;
    float least = 1.2F;
    for (const Movement& movement : movements) {
      const Road& next = plan_.roads[movement.to.road];
      const float cost = std::abs(movement.angle) + (next.kind > road.kind ? 0.4F : 0) -
                         (next.is_roundabout ? 0.6F : 0) -
                         0.1F * static_cast<float>(std::min(plan_.lane_count(way), plan_.lane_count(movement.to)) - 1);
      if (cost < least) main = &movement;
      least = std::min(least, cost);
    }
    return main;
  }

  bool add_any(uint32_t lane) {
    const LaneDraft& draft = plan_.lanes[lane];
    std::vector<const Movement*> order;
    for (const Movement& movement : movements_[draft.way.road][draft.way.direction]) order.push_back(&movement);
    std::ranges::stable_sort(order, {}, [](const Movement* movement) { return std::abs(movement->angle); });
    return std::ranges::any_of(order, [&](const Movement* movement) {
      return add_near(lane, *movement, std::min(draft.place, plan_.lane_count(movement->to) - 1));
    });
  }

  /// Adds a turn to the lane at `place`, or to the nearest lane to it that can be reached.
  bool add_near(uint32_t lane, const Movement& movement, int place) {
    for (const int aside : {0, -1, 1, -2, 2, -3, 3}) {
      if (place + aside >= 0 && place + aside < plan_.lane_count(movement.to) && add(lane, movement, place + aside))
        return true;
    }
    return false;
  }

  /// Adds a turn to the lane at `place`, if it fits and would admit the vehicle kinds in `needed`.
  bool add(uint32_t from, const Movement& movement, int place, uint8_t needed = 0) {
    const uint32_t to = plan_.lane_at(movement.to, place);
    if ((needed & movement.access & plan_.lanes[from].access & plan_.lanes[to].access) != needed) return false;
    if (std::ranges::any_of(turns_[from], [&](const TurnDraft& turn) { return turn.record.to == to; })) return true;
    TurnDraft turn{shape_turn(plan_, movement, plan_.lanes[from], plan_.lanes[to]),
                   {.from = from, .to = to, .way = way_of(movement.angle * plan_.kerb_side())},
                   plan_.junctions[plan_.start_of(movement.to).node],
                   {}};
    if (turn.access == 0 || (movement.has_links && meets_sibling(turn)) || !clear_lanes(turn) ||
        (turn.access & needed) != needed)
      return false;
    turns_[from].push_back(std::move(turn));
    return true;
  }

  [[nodiscard]] bool meets_sibling(const TurnDraft& turn) const {
    const geo::Line line = every_metre(turn.course);
    return meet_again(line, line) || std::ranges::any_of(turns_[turn.record.from], [&](const TurnDraft& sibling) {
             return meet_again(line, every_metre(sibling.course));
           });
  }

  /// Computes a turn's sweep, barring buses if need be. False if it still touches a lane other than its own two.
  bool clear_lanes(TurnDraft& turn) const {
    const auto test_for = [&](uint32_t lane) {
      const bool is_harmless = lane == turn.record.from || lane == turn.record.to || plan_.lanes[lane].access == 0;
      return is_harmless ? SweepIndex::Test::skip : SweepIndex::Test::one_layer;
    };
    while ((turn.access & (kCars | kBuses)) != 0) {
      turn.sweep = sweep_turn(plan_.lanes[turn.record.from].course, turn.course, plan_.lanes[turn.record.to].course,
                              turn.access);
      if (lane_index_.overlapping(turn.sweep, test_for).empty() && !loops_over_own_lanes(turn)) return true;
      turn.access &= (turn.access & kBuses) != 0 ? kCars | kBicycles : 0;
    }
    return false;
  }

  /// Whether a long turn round a wide junction crosses the lane that it leads to, or the one that it came from.
  [[nodiscard]] bool loops_over_own_lanes(const TurnDraft& turn) const {
    constexpr float kNearEndM = 16;
    const float length_m = turn.course.back().along_m;
    return std::ranges::any_of(turn.sweep.slabs, [&](const Slab& slab) {
      const auto meets = [&](uint32_t lane) { return overlap({&slab, 1}, plan_.lanes[lane].sweep.slabs, false); };
      return (slab.rear_m + 2 * slab.half_length_m < length_m - kNearEndM && meets(turn.record.to)) ||
             (slab.rear_m > kNearEndM && meets(turn.record.from));
    });
  }

  LanePlan& plan_;
  std::vector<std::array<std::vector<Movement>, 2>> movements_;
  SweepIndex lane_index_;
  std::vector<std::vector<TurnDraft>> turns_;  ///< For each lane.
};

}  // namespace

void lay_turns(LanePlan& plan, base::ThreadPool& pool) {
  TurnLayer layer(plan, pool);
  pool.for_each(plan.lanes.size(), 64, [&](size_t lane) {
    if (plan.lanes[lane].place == 0) layer.join(plan.lanes[lane].way);
  });
  layer.rescue_stranded();
  layer.rescue_buses();
  layer.finish();
}

}  // namespace parisians::bake
