#include "parisians/base/prefetch.hpp"
#include "parisians/sim/walkers/walkers.hpp"

namespace parisians::sim {

using geo::Vec2;
using messages::WalkerState;
using messages::WalkerView;

namespace {

/// Footprints are drawn larger than life, so a party is drawn wider than it is. Returns a member's display offset,
/// which puts members about `spread_m` apart.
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
  if (!is_outdoors(walker.activity)) return WalkerState::indoors;
  return walker.leg.from == walker.leg.to ? WalkerState::waiting : WalkerState::walking;
}

}  // namespace

/// Fills in who a member of an admitted party is.
void Walkers::identify(WalkerView& view) const {
  const Companions& companions = companions_[view.party_index];
  people::MemberSet rest = view.members = companions.members;
  for (int skipped = 0; skipped < view.rank; ++skipped)
    rest = people::without(rest, people::only(people::first_of(rest)));
  const people::Member member = census_->household(companions.household)[people::first_of(rest)];
  view.id = member.id;
  view.build = build_of(member);
}

/// On some legs a child or a dog runs off to one side, and is back in its place by the leg's end. Returns the far point
/// of that detour. Like a companion's place, it is derived from the leg, and so costs nothing until it is seen.
std::optional<Point> Walkers::stray_from(const Leg& own, const WalkerView& view) const {
  constexpr city::GroundSet kSafe{city::Ground::pavement, city::Ground::path, city::Ground::square, city::Ground::park};
  constexpr float kTopSpeedMS = 2.5F;
  constexpr int kShortestMs = 2500;
  if (view.build == messages::Build::adult || view.rank == 0 || own.duration_ms < kShortestMs) return std::nullopt;
  if (is_by_rails_[squares_.cell(to_map(ground_.frame(), own.middle()))]) return std::nullopt;
  const bool is_dog = view.build == messages::Build::dog;
  base::Random random(view.id, static_cast<uint64_t>(own.start));
  if (!random.chance(own.from == own.to ? 0.8 : (is_dog ? 0.45 : 0.25))) return std::nullopt;
  const float per_m = Point::kPerCell / ground_.frame().cell_m;
  const Vec2 step = own.from.step_to(own.to);
  const float half_way = kTopSpeedMS * per_m * static_cast<float>(own.duration_ms) / 2000;
  const float furthest = std::sqrt(std::max(half_way * half_way - dot(step, step) / 4, 0.0F));
  Vec2 out = own.from == own.to ? geo::direction(static_cast<geo::Heading>(random.next())) : right_of(unit(step));
  out = out * std::min(furthest, random.between(2, is_dog ? 6 : 4.5F) * per_m);
  if (random.chance(0.5)) out = -out;
  for (const float share : {1.0F, -1.0F, 0.45F, -0.45F}) {
    const Vec2 offset = step / 2 + out * share;
    const Point far{own.from.x + geo::round_int(offset.x), own.from.y + geo::round_int(offset.y)};
    if (far != own.from && kSafe.has(ground_.at(own.level, own.from.cell())) &&
        is_clear(ground_, own.level, own.from, far, kSafe) && is_clear(ground_, own.level, far, own.to, kSafe))
      return far;
  }
  return std::nullopt;
}

WalkerView Walkers::view_of(uint32_t id, TimeMs time, float spread_m) const {
  const uint32_t leader = leader_of(id).value_or(0);
  return view_of(leader, static_cast<int>(id - walkers_[leader].id), time, spread_m);
}

WalkerView Walkers::view_of(uint32_t leader, int rank, TimeMs time, float spread_m) const {
  static_assert(WalkerView::kLongestTrack == 2 * LegHistory::kSteps + 3);
  constexpr TimeMs kImaginedMs = 16000;
  const Walker& walker = walkers_[leader];
  const LegHistory& history = histories_[leader];
  const Party party = party_of(leader);
  const city::GroundFrame& frame = ground_.frame();
  WalkerView view{.id = walker.id + static_cast<uint32_t>(rank),
                  .leader = walker.id,
                  .party_index = leader,
                  .party_size = party.size,
                  .rank = static_cast<uint8_t>(rank),
                  .state = state_of(walker),
                  .facing = geo::direction(walker.heading)};
  if (leader >= fixed_) identify(view);

  std::array<Leg, LegHistory::kSteps + 1> legs{walker.leg};
  size_t count = 1;
  for (; count < legs.size() && history.steps[count - 1].duration_ms > 0; ++count) {
    const LegHistory::Step step = history.steps[count - 1];
    const Leg& later = legs[count - 1];
    legs[count] = {step.offset.before(later.from), later.from, later.start - step.duration_ms, step.duration_ms,
                   ((history.under_bits >> (count - 1)) & 1U) != 0 ? city::Level::under : city::Level::top};
  }
  for (; history.is_whole && count < legs.size() && legs[count - 1].start > time - kImaginedMs; ++count) {
    const auto before = invent_leg_before(legs[count - 1], walker);
    if (!before) break;
    legs[count] = *before;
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
    if (leg.from != leg.to && party.size > 1) {
      aside = spread_of(rank, party, after, leg.from.step_to(leg.to), spread_m);
      // Someone by the kerb stays where they are, or they would be drawn under the passing cars.
      if (ground_.at(to_map(frame, to) + aside, leg.level) == city::Ground::carriageway) aside = {};
    }
    std::optional<Point> corner = stray_from({from, to, leg.start, leg.duration_ms, leg.level}, view);
    if (!corner && after.kind == Formation::Kind::file && from != leg.from) corner = leg.from;
    if (corner) {
      const float first = length(from.step_to(*corner));
      add(*corner,
          leg.start +
              static_cast<TimeMs>(static_cast<float>(leg.duration_ms) * first / (first + length(corner->step_to(to)))),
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
  // Companions at the back are still outside when the leader has gone in.
  const bool is_going_in = walker.activity == Activity::going_in || walker.activity == Activity::going_down;
  if (is_going_in && rank > 0 && next + 1 < track.size()) view.state = WalkerState::walking;
  return view;
}

template <class Visit>
void Walkers::for_leaders_near(const geo::Box& box, Visit&& visit) const {
  if (box.empty()) return;
  const city::GroundFrame& frame = ground_.frame();
  const geo::Box middles = box.grown(
      std::max(Leg::kLongestM / 2 + 8, frame.cell_m * static_cast<float>(wander_.tables().weights.radius + 1)));
  // Two passes, so that the leaders are prefetched while the index's links are still being followed.
  std::vector<uint32_t> near;
  index_.near(to_ground(frame, middles.min), to_ground(frame, middles.max), [&](uint32_t leader) {
    base::prefetch(&walkers_[leader]);
    near.push_back(leader);
  });
  for (const uint32_t leader : near) visit(leader);
}

void Walkers::observe(const messages::ViewQuery& query, messages::Snapshot& snapshot) const {
  if (query.crowd_parts > 0) observe_crowd(query, snapshot);
  if (!query.tracks) return observe_specks(query, snapshot);

  std::vector<std::pair<uint64_t, uint32_t>> found;
  snapshot.walkers_in_box = 0;
  for_leaders_near(query.box, [&](uint32_t leader) {
    const Walker& walker = walkers_[leader];
    if (walker.activity == Activity::away || !query.box.contains(to_map(ground_.frame(), walker.leg.at(query.time_ms))))
      return;
    found.emplace_back(std::ranges::binary_search(query.featured, walker.id) ? 0 : base::mix(walker.id), leader);
    snapshot.walkers_in_box += walker.party_size;
  });
  if (const size_t most = query.most + query.more_specks; found.size() > most) {
    std::ranges::nth_element(found, found.begin() + static_cast<std::ptrdiff_t>(most));
    found.resize(most);
  }
  std::ranges::sort(found);
  for (const auto& [order, leader] : found) {
    const Walker& walker = walkers_[leader];
    if (snapshot.walkers.size() == query.most && snapshot.specks.size() < query.more_specks &&
        is_outdoors(walker.activity))
      snapshot.specks.push_back(to_map(ground_.frame(), walker.leg.at(query.time_ms)));
    for (int rank = 0; rank < walker.party_size && snapshot.walkers.size() < query.most; ++rank)
      snapshot.walkers.push_back(view_of(leader, rank, query.time_ms, query.spread_m));
  }
}

std::vector<uint32_t> Walkers::leaders_in(const geo::Box& box, bool with_those_coming_out) const {
  std::vector<uint32_t> found;
  for_leaders_near(box, [&](uint32_t leader) {
    const Walker& walker = walkers_[leader];
    const bool is_out =
        is_outdoors(walker.activity) || (with_those_coming_out && walker.activity == Activity::coming_out);
    if (is_out && box.contains(to_map(ground_.frame(), walker.leg.to))) found.push_back(leader);
  });
  return found;
}

void Walkers::observe_specks(const messages::ViewQuery& query, messages::Snapshot& snapshot) const {
  const city::GroundFrame& frame = ground_.frame();
  size_t every = 1;
  const auto see = [&](uint32_t leader) {
    const Walker& walker = walkers_[leader];
    if (walker.activity == Activity::away) return;
    const Point here = walker.leg.at(query.time_ms);
    const geo::Vec2 at = to_map(frame, here);
    if (!query.box.contains(at)) return;
    snapshot.walkers_in_box += every * walker.party_size;
    if (!is_outdoors(walker.activity)) return;
    snapshot.specks.push_back(at);
    for (int rank = 1; rank < walker.party_size && every == 1; ++rank)
      snapshot.specks.push_back(to_map(frame, parties_[party_index(leader)].formations[0].place_of(rank, here)));
    if (query.striders && walker.leg.from != walker.leg.to)
      snapshot.striders.push_back({at, geo::direction(walker.heading)});
  };
  const double city_m2 = static_cast<double>(frame.columns) * frame.rows * frame.cell_m * frame.cell_m;
  const double share = static_cast<double>(query.box.size().x) * query.box.size().y / city_m2;
  const auto most = static_cast<double>(std::max<size_t>(query.most, 1));
  if (share * static_cast<double>(census_ != nullptr ? busiest() : size_) < most / 8)
    return for_leaders_near(query.box, see);
  // For a large box, striding through the pool is faster than following the index's links.
  while (static_cast<double>(walkers_.size() - vacant_.size()) > most * static_cast<double>(every)) every *= 2;
  for (size_t leader = 0; leader < walkers_.size(); leader += every) {
    base::prefetch(&walkers_[std::min(leader + 12 * every, walkers_.size() - 1)]);
    see(static_cast<uint32_t>(leader));
  }
}

void Walkers::observe_crowd(const messages::ViewQuery& query, messages::Snapshot& snapshot) const {
  snapshot.crowd_part = query.crowd_part;
  const auto start_of = [&](uint64_t part) { return static_cast<size_t>(walkers_.size() * part / query.crowd_parts); };
  for (size_t leader = start_of(query.crowd_part), end = start_of(query.crowd_part + 1); leader < end; ++leader) {
    const Walker& walker = walkers_[leader];
    // The leg's end will do: the error is invisible from so far out.
    const geo::Vec2 at = to_map(ground_.frame(), walker.leg.to);
    if (is_outdoors(walker.activity) && query.box.contains(at)) snapshot.crowd.push_back({at, walker.party_size});
  }
}

messages::Vision Walkers::vision_of(uint32_t leader) const {
  const LookTables& tables = wander_.tables();
  const Look request = wander_.look_ahead(walkers_[leader], base::mix(walkers_[leader].random.state()));
  LookScratch scratch(tables);
  const auto choice = look(ground_, tables, request, scratch);
  const int radius = tables.weights.radius;
  const city::Cell cell = request.from.cell();
  const Point middle{cell.x * Point::kPerCell + Point::kPerCell / 2, cell.y * Point::kPerCell + Point::kPerCell / 2};
  messages::Vision vision{2 * radius + 1, to_map(ground_.frame(), middle), ground_.frame().cell_m};
  if (choice) vision.choice = to_map(ground_.frame(), *choice);
  for (int down = -radius; down <= radius; ++down) {
    for (int right = -radius; right <= radius; ++right) {
      const size_t at = tables.index(right, down);
      vision.heat.push_back(scratch.heat[at]);
      vision.cone.push_back(tables.cone(request.goal)[at]);
      vision.noise.push_back(tables.noise(request.random_bits, at));
      vision.scores.push_back(scratch.scores[at]);
    }
  }
  return vision;
}

}  // namespace parisians::sim
