// Which turns conflict, and which has priority.

#include "plan.hpp"

namespace parisians::bake {

using city::Turn;
using geo::Vec2;

namespace {

Vec2 approach(const LanePlan& plan, const TurnDraft& turn) { return plan.lanes[turn.record.from].end().forward; }

/// Whether two straight-on turns should flow at once: they are side by side on one road, or opposed.
bool flow_together(const LanePlan& plan, const TurnDraft& a, const TurnDraft& b) {
  if (a.record.way != Turn::Way::straight || b.record.way != Turn::Way::straight || a.record.to == b.record.to)
    return false;
  return plan.lanes[a.record.from].way == plan.lanes[b.record.from].way ||
         dot(approach(plan, a), approach(plan, b)) < -0.8F;
}

/// Bars buses from one turn or both, if that stops their sweeps overlapping. Returns whether they can flow at once.
bool part_streams(const LanePlan& plan, TurnDraft& a, TurnDraft& b) {
  const auto of_cars = [&](const TurnDraft& turn) {
    return sweep_turn(plan.lanes[turn.record.from].course, turn.course, plan.lanes[turn.record.to].course, kCars);
  };
  if (!overlap(a.sweep.slabs, b.sweep.slabs, true)) return true;
  if (((a.access | b.access) & kBuses) == 0 || (a.access & b.access & kCars) == 0 ||
      overlap(of_cars(a).slabs, of_cars(b).slabs, true))
    return false;
  const bool a_is_inner = plan.lanes[a.record.from].place > plan.lanes[b.record.from].place;
  for (TurnDraft* turn : {a_is_inner ? &a : &b, a_is_inner ? &b : &a}) {
    turn->access &= kCars | kBicycles;
    turn->sweep = of_cars(*turn);
    if (!overlap(a.sweep.slabs, b.sweep.slabs, true)) break;
  }
  return true;
}

/// Whether `a` gives way to `b`.
bool yields(const LanePlan& plan, const TurnDraft& a, const TurnDraft& b) {
  const auto must_give_way = [](const TurnDraft& turn) {
    return turn.record.control == Turn::Control::give_way || turn.record.control == Turn::Control::stop;
  };
  const auto turns_across = [&](const TurnDraft& turn) {
    return turn.record.way == Turn::Way::back ||
           turn.record.way == (plan.graph.keeps_left ? Turn::Way::right : Turn::Way::left);
  };
  const Road& road_a = plan.road_of(a.record.from);
  const Road& road_b = plan.road_of(b.record.from);
  const float sine = cross(approach(plan, a), approach(plan, b)) * plan.kerb_side();
  const bool are_opposed = dot(approach(plan, a), approach(plan, b)) < -0.8F;
  if (must_give_way(a) != must_give_way(b)) return must_give_way(a);
  if (road_a.is_roundabout != road_b.is_roundabout)
    return road_a.is_roundabout ? road_a.gives_way_to_entries : !road_b.gives_way_to_entries;
  if (are_opposed && turns_across(a) != turns_across(b)) return turns_across(a);
  if (road_a.kind != road_b.kind) return road_a.kind > road_b.kind;
  // Give way to traffic from the kerb side, which is heading away from that side.
  if (!are_opposed && std::abs(sine) > 0.1F) return sine < 0;
  return std::pair(a.record.way != Turn::Way::straight, a.record.from) >
         std::pair(b.record.way != Turn::Way::straight, b.record.from);
}

/// Puts a junction's `turns` under one new signal. Approaches along the same axis share a phase.
void add_signal(LanePlan& plan, std::span<TurnDraft* const> turns, bool is_mapped) {
  std::vector<Vec2> axes;
  std::map<uint32_t, uint32_t> phases;  // By the kerb lane of each approach.
  geo::Box box;
  for (TurnDraft* turn : turns) {
    const uint32_t lane = plan.lane_at(plan.lanes[turn->record.from].way, 0);
    const Vec2 heading = plan.lanes[lane].end().forward;
    const auto likeness = [&](Vec2 axis) {
      return dot(axis, heading) < 0 ? -dot(axis, heading) : dot(axis, heading) - 0.15F;
    };
    auto axis = std::ranges::max_element(axes, {}, likeness);
    if (axis == axes.end() || (likeness(*axis) < 0.8F && axes.size() < city::Signal::kMostPhases))
      axis = axes.insert(axes.end(), heading);
    turn->record.control = Turn::Control::signal;
    turn->record.signal = static_cast<uint32_t>(plan.signals.size());
    turn->record.phase = phases.emplace(lane, static_cast<uint32_t>(axis - axes.begin())).first->second;
    box.add(turn->course.front().at);
    box.add(turn->course.back().at);
  }
  plan.signals.push_back({box.centre(), static_cast<uint32_t>(axes.size()), is_mapped ? 1U : 0U});
}

/// For each junction, the signals on roads in it or into it: 0 for none, 1 if all are inferred, 2 if any is mapped.
std::vector<uint8_t> find_signals(const LanePlan& plan) {
  std::vector<uint8_t> signals(plan.junctions.size());
  for (const Road& road : plan.roads) {
    for (const Road::End& end : road.ends) {
      if (end.node == kNoNode || end.sign != Sign::signal) continue;
      uint8_t& signal = signals[plan.junctions[end.node]];
      signal = std::max<uint8_t>(signal, (plan.graph.nodes[end.node].flags & kInferred) != 0 ? 1 : 2);
    }
  }
  return signals;
}

Turn::Control control_of(const LanePlan& plan, const TurnDraft& turn) {
  const Sign sign = plan.end_of(plan.lanes[turn.record.from].way).sign;
  const Road& road = plan.road_of(turn.record.from);
  const Road& next = plan.road_of(turn.record.to);
  const bool joins_ring = !road.is_roundabout && next.is_roundabout && !next.gives_way_to_entries;
  if (sign == Sign::stop) return Turn::Control::stop;
  return sign == Sign::give_way || joins_ring || road.kind == city::StreetClass::service ? Turn::Control::give_way
                                                                                         : Turn::Control::none;
}

}  // namespace

void find_conflicts(LanePlan& plan, base::ThreadPool& pool) {
  std::vector<std::vector<uint32_t>> rivals(plan.turns.size());
  const SweepIndex index = index_sweeps(plan.turns, plan.area);
  pool.for_each(plan.turns.size(), 128, [&](size_t number) {
    const TurnDraft& turn = plan.turns[number];
    rivals[number] = index.overlapping(turn.sweep, [&](uint32_t other) {
      if (other <= number) return SweepIndex::Test::skip;
      const TurnDraft& rival = plan.turns[other];
      if (rival.record.from == turn.record.from) return SweepIndex::Test::skip;
      const bool follows = rival.record.from == turn.record.to || rival.record.to == turn.record.from;
      if (rival.junction == turn.junction) return SweepIndex::Test::any_layer;
      return follows ? SweepIndex::Test::skip : SweepIndex::Test::one_layer;
    });
  });
  for (uint32_t number = 0; number < rivals.size(); ++number) {
    for (const uint32_t rival : rivals[number]) {
      TurnDraft& a = plan.turns[number];
      TurnDraft& b = plan.turns[rival];
      if (flow_together(plan, a, b) && part_streams(plan, a, b)) continue;
      a.conflicts.push_back({rival});
      b.conflicts.push_back({number});
    }
  }
}

void settle_rules(LanePlan& plan, base::ThreadPool& pool) {
  const std::vector<uint8_t> signals = find_signals(plan);
  std::map<uint32_t, std::vector<TurnDraft*>> signalled;
  for (TurnDraft& turn : plan.turns) {
    turn.record.control = control_of(plan, turn);
    if (turn.access != 0 && signals[turn.junction] != 0) signalled[turn.junction].push_back(&turn);
  }
  for (const auto& [junction, turns] : signalled) add_signal(plan, turns, signals[junction] == 2);
  pool.for_each(plan.turns.size(), 128, [&](size_t number) {
    TurnDraft& turn = plan.turns[number];
    for (city::Conflict& conflict : turn.conflicts) {
      const TurnDraft& other = plan.turns[conflict.turn];
      conflict.has_priority = yields(plan, turn, other) ? 1 : 0;
      if (other.record.to == turn.record.to) continue;
      conflict.clear_dm =
          static_cast<uint16_t>(std::clamp(geo::ceil_int(10 * clear_of(other.sweep, turn.sweep)), 0, UINT16_MAX));
    }
  });
}

}  // namespace parisians::bake
