#include "parisians/sim/walkers/walkers.hpp"

namespace parisians::sim {

using messages::WalkerState;
using messages::WalkerView;

namespace {

WalkerState state_of(const Walker& walker) {
  if (walker.activity == Activity::away) return WalkerState::away;
  if (walker.activity >= Activity::going_in) return WalkerState::indoors;
  return walker.leg.from == walker.leg.to ? WalkerState::waiting : WalkerState::walking;
}

}  // namespace

WalkerView Walkers::view_of(uint32_t id, TimeMs time) const {
  static_assert(WalkerView::kLongestTrack == Past::kSteps + 2);
  const Walker& walker = walkers_[id];
  const Past& past = pasts_[id];
  WalkerView view{.id = id, .state = state_of(walker), .facing = geo::direction(walker.heading)};
  const auto add = [&](Point at, TimeMs when, bool under) {
    view.waypoints[view.waypoint_count++] = {to_map(ground_.frame(), at), static_cast<float>(when - time) / 1000,
                                             under};
  };
  Leg leg = walker.leg;
  Leg present = leg;
  add(leg.to, leg.end(), leg.level == city::Level::under);
  for (size_t i = 0;; ++i) {
    add(leg.from, leg.start, ((past.under_bits >> i) & 1U) != 0);
    if (i == Past::kSteps || past.steps[i].duration_ms == 0) break;
    const bool was_earlier = time < leg.start;
    leg = {past.steps[i].offset.before(leg.from), leg.from, leg.start - past.steps[i].duration_ms,
           past.steps[i].duration_ms};
    if (was_earlier) present = leg;
  }
  std::reverse(view.waypoints.begin(), view.waypoints.begin() + view.waypoint_count);
  view.at = to_map(ground_.frame(), present.at(time));
  if (present.from != present.to) view.facing = unit(present.from.step_to(present.to));
  return view;
}

float Walkers::longest_leg_m() const {
  return std::max(Leg::kLongestM, 2 * ground_.frame().cell_m * static_cast<float>(manner_.sight().weights.radius + 1));
}

void Walkers::observe(const messages::ViewQuery& query, messages::Snapshot& snapshot) const {
  if (query.chosen && *query.chosen < walkers_.size()) {
    snapshot.chosen = view_of(*query.chosen, query.time_ms);
    if (query.vision) snapshot.vision = vision_of(*query.chosen);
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
  snapshot.walkers_in_box = found.size();
  std::sort(found.begin(), found.end());
  found.resize(std::min(found.size(), query.most));
  for (const auto& [rank, id] : found) snapshot.walkers.push_back(view_of(id, query.time_ms));
}

void Walkers::observe_specks(const messages::ViewQuery& query, messages::Snapshot& snapshot) const {
  const city::GroundFrame& frame = ground_.frame();
  size_t every = 1;
  const auto see = [&](uint32_t id) {
    const Walker& walker = walkers_[id];
    const geo::Vec2 at = to_map(frame, walker.leg.at(query.time_ms));
    if (!query.box.contains(at)) return;
    snapshot.walkers_in_box += every;
    if (walker.activity < Activity::going_in) snapshot.specks.push_back(at);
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
