#include "parisians/sim/walkers/walkers.hpp"

namespace parisians::sim {

using geo::Vec2;
using messages::WalkerState;
using messages::WalkerView;

namespace {

/// Prints are drawn larger than life, so a party is drawn wider than it is: at least `spread_m` from one to the next.
Vec2 spread_of(int rank, const Party& party, const Formation& formation, Vec2 step, float spread_m) {
  const Vec2 right = right_of(unit(step));
  if (party.is_tour()) return right * (rank == 0 ? 0 : spread_m * (rank % 2 == 0 ? 0.45F : -0.45F));
  const float from_middle = static_cast<float>(rank) - static_cast<float>(party.size - 1) / 2;
  if (formation.kind == Formation::Kind::file)
    return right * (from_middle * spread_m * (party.size == 2 ? 0.8F : 0.55F));
  const Vec2 out = unit(Vec2{static_cast<float>(formation.x), static_cast<float>(formation.y)});
  return out * (from_middle * std::max(0.0F, spread_m - 0.75F));
}

WalkerState state_of(const Walker& walker) {
  if (walker.activity == Activity::away) return WalkerState::away;
  if (walker.activity >= Activity::going_in) return WalkerState::indoors;
  return walker.leg.from == walker.leg.to ? WalkerState::waiting : WalkerState::walking;
}

}  // namespace

WalkerView Walkers::view_of(uint32_t id, TimeMs time, float spread_m) const {
  static_assert(WalkerView::kLongestTrack == 2 * Past::kSteps + 3);
  const uint32_t leader = leader_of(id);
  const auto rank = static_cast<int>(id - leader);
  const Walker& walker = walkers_[leader];
  const Past& past = pasts_[leader];
  const Party party = walker.party_size > 1 ? party_of(leader) : Party{};
  const city::GroundFrame& frame = ground_.frame();
  WalkerView view{.id = id,
                  .leader = leader,
                  .party_size = party.size,
                  .state = state_of(walker),
                  .facing = geo::direction(walker.heading)};

  std::array<Leg, Past::kSteps + 1> legs{walker.leg};
  size_t count = 1;
  for (; count < legs.size() && past.steps[count - 1].duration_ms > 0; ++count) {
    const Past::Step step = past.steps[count - 1];
    const Leg& later = legs[count - 1];
    legs[count] = {step.offset.before(later.from), later.from, later.start - step.duration_ms, step.duration_ms,
                   ((past.under_bits >> (count - 1)) & 1U) != 0 ? city::Level::under : city::Level::top};
  }
  Vec2 aside;
  const auto add = [&](Point at, TimeMs when, const Leg& leg) {
    view.waypoints[view.waypoint_count++] = {to_map(frame, at) + aside, static_cast<float>(when - time) / 1000,
                                             leg.level == city::Level::under};
  };
  while (count-- > 0) {
    const Leg& leg = legs[count];
    const Formation& before = party.formations[count + 1];
    const Formation& after = party.formations[count];
    const Point from = before.place_of(rank, leg.from);
    const Point to = after.place_of(rank, leg.to);
    if (view.waypoint_count == 0) add(from, leg.start, leg);
    if (leg.from != leg.to && party.size > 1) aside = spread_of(rank, party, after, leg.from.step_to(leg.to), spread_m);
    if (after.kind == Formation::Kind::file && from != leg.from) {
      const float first = length(from.step_to(leg.from));
      add(leg.from,
          leg.start +
              static_cast<TimeMs>(static_cast<float>(leg.duration_ms) * first / (first + length(leg.from.step_to(to)))),
          leg);
    }
    add(to, leg.end(), leg);
  }

  const auto track = view.track();
  size_t next = 1;
  while (next + 1 < track.size() && track[next].time_s <= 0) ++next;
  const Vec2 step = track[next].at - track[next - 1].at;
  view.at = track[next - 1].at +
            step * geo::clamp01(-track[next - 1].time_s / std::max(track[next].time_s - track[next - 1].time_s, 1e-6F));
  if (step != Vec2{}) view.facing = unit(step);
  // The last of a party are still outside when the first has gone in.
  const bool is_going_in = walker.activity == Activity::going_in || walker.activity == Activity::going_down;
  if (is_going_in && rank > 0 && next + 1 < track.size()) view.state = WalkerState::walking;
  return view;
}

float Walkers::longest_leg_m() const {
  return std::max(Leg::kLongestM / 2 + 8,
                  ground_.frame().cell_m * static_cast<float>(manner_.sight().weights.radius + 1));
}

void Walkers::observe(const messages::ViewQuery& query, messages::Snapshot& snapshot) const {
  if (query.chosen && *query.chosen < walkers_.size()) {
    snapshot.chosen = view_of(*query.chosen, query.time_ms, query.spread_m);
    if (query.vision) snapshot.vision = vision_of(leader_of(*query.chosen));
  }
  for (uint32_t id = 0; id < std::min<size_t>(query.featured, walkers_.size()); ++id)
    snapshot.featured.push_back(view_of(id, query.time_ms));
  if (!query.tracks) return observe_specks(query, snapshot);

  const city::GroundFrame& frame = ground_.frame();
  const geo::Box starts = query.box.grown(longest_leg_m());
  std::vector<std::pair<uint64_t, uint32_t>> found;
  index_.near(to_ground(frame, starts.min), to_ground(frame, starts.max), [&](uint32_t id) {
    if (walkers_[id].activity != Activity::away &&
        query.box.contains(to_map(frame, walkers_[id].leg.at(query.time_ms))))
      found.emplace_back(id < query.featured ? 0 : geo::mix(id), id);
  });
  std::sort(found.begin(), found.end());
  snapshot.walkers_in_box = 0;
  for (const auto& [rank, leader] : found) {
    const uint32_t size = walkers_[leader].party_size;
    snapshot.walkers_in_box += size;
    for (uint32_t id = leader; id < leader + size && snapshot.walkers.size() < query.most; ++id)
      snapshot.walkers.push_back(view_of(id, query.time_ms, query.spread_m));
  }
}

void Walkers::observe_specks(const messages::ViewQuery& query, messages::Snapshot& snapshot) const {
  const city::GroundFrame& frame = ground_.frame();
  size_t every = 1;
  const auto see = [&](uint32_t id) {
    const Walker& walker = walkers_[id];
    if (walker.activity >= Activity::away) return;
    const geo::Vec2 at = to_map(frame, walker.leg.at(query.time_ms));
    if (!query.box.contains(at)) return;
    snapshot.walkers_in_box += every * walker.party_size;
    for (int rank = 0; rank < walker.party_size && walker.activity < Activity::going_in; ++rank)
      snapshot.specks.push_back(
          rank == 0 ? at : to_map(frame, party_of(id).formations[0].place_of(rank, to_ground(frame, at))));
  };
  const double city_m2 = static_cast<double>(frame.columns) * frame.rows * frame.cell_m * frame.cell_m;
  const double share = static_cast<double>(query.box.size().x) * query.box.size().y / city_m2;
  const auto most = static_cast<double>(std::max<size_t>(query.most, 1));
  if (share * static_cast<double>(walkers_.size()) < most / 4) {
    const geo::Box starts = query.box.grown(longest_leg_m());
    return index_.near(to_ground(frame, starts.min), to_ground(frame, starts.max), see);
  }
  // From far out, running down the pool beats chasing the index's links.
  while (static_cast<double>(walkers_.size()) > most * static_cast<double>(every)) every *= 2;
  for (size_t id = 0; id < walkers_.size(); id += every) see(static_cast<uint32_t>(id));
}

messages::Vision Walkers::vision_of(uint32_t id) const {
  const Sight& sight = manner_.sight();
  const Look request = manner_.look_ahead(walkers_[id], geo::mix(walkers_[id].random.state()));
  LookScratch scratch(sight);
  const auto choice = look(ground_, sight, request, scratch);
  const int radius = sight.weights.radius;
  const city::Cell cell = request.from.cell();
  const Point middle{cell.x * Point::kPerCell + Point::kPerCell / 2, cell.y * Point::kPerCell + Point::kPerCell / 2};
  messages::Vision vision{2 * radius + 1, to_map(ground_.frame(), middle), ground_.frame().cell_m};
  if (choice) vision.choice = to_map(ground_.frame(), *choice);
  for (int down = -radius; down <= radius; ++down) {
    for (int right = -radius; right <= radius; ++right) {
      const size_t at = sight.index(right, down);
      vision.heat.push_back(scratch.heat[at]);
      vision.cone.push_back(sight.cone(request.goal)[at]);
      vision.noise.push_back(sight.noise(request.dice, at));
      vision.scores.push_back(scratch.scores[at]);
    }
  }
  return vision;
}

}  // namespace parisians::sim
