#include "parisians/sim/walkers/wander.hpp"
#include "parisians/base/check.hpp"

namespace parisians::sim {

using city::Ground;
using city::Level;

namespace {

constexpr int kLooksForDoor = 8;
constexpr int kReachIndoors = 9;

LookWeights weights_of(const config::WorldSettings& settings) {
  return {static_cast<int>(settings.walk.radius), static_cast<float>(settings.walk.forward),
          static_cast<float>(settings.walk.distance), static_cast<float>(settings.walk.noise)};
}

Heat street_heat(const config::WorldSettings& settings, double scale) {
  Heat heat{};
  const auto set = [&](std::initializer_list<Ground> classes, double value) {
    for (const Ground ground : classes)
      heat[static_cast<size_t>(ground)] = static_cast<uint8_t>(std::ceil(value * scale * kFullScore));
  };
  set({Ground::pavement, Ground::crossing}, settings.heat.pavement);
  set({Ground::path, Ground::underpass}, settings.heat.path);
  set({Ground::square}, settings.heat.square);
  set({Ground::carriageway}, settings.heat.carriageway);
  set({Ground::park}, settings.heat.park);
  set({Ground::open}, settings.heat.open);
  heat[static_cast<size_t>(Ground::threshold)] = 1;  // Unattractive, but not 0: walkers coming out must cross it.
  return heat;
}

/// Gives all allowed ground the same heat, so that the cone leads straight across it. With normal heat a footway ringed
/// by road or grass, as on a roundabout, is a trap: any step off it scores less than any step on it.
Heat levelled(Heat heat, bool with_yards) {
  const uint8_t of_yards = heat[static_cast<size_t>(Ground::open)];
  for (uint8_t& value : heat) value = value > 1 ? kFullScore : value;
  // Yards keep their own heat, because a yard is easier to get into than out of.
  if (!with_yards) heat[static_cast<size_t>(Ground::open)] = of_yards;
  return heat;
}

Point step_from(Point from, geo::Heading heading, float cells) {
  return from.moved(geo::direction(heading) * (cells * Point::kPerCell));
}

}  // namespace

Wander::Wander(const city::GroundMap& ground, const config::WorldSettings& settings, uint64_t seed)
    : ground_(&ground),
      walk_(settings.walk),
      tables_(weights_of(settings), seed),
      street_heat_(street_heat(settings, 1)),
      restless_heat_(levelled(street_heat_, false)),
      even_heat_(levelled(street_heat_, true)),
      building_heat_(street_heat(settings, settings.heat.street_when_visiting)) {
  building_heat_[static_cast<size_t>(Ground::threshold)] = kFullScore;
  careful_heat_ = street_heat_;
  careful_heat_[static_cast<size_t>(Ground::carriageway)] = 0;
  indoor_heat_[static_cast<size_t>(Ground::building)] = kFullScore;
  indoor_heat_[static_cast<size_t>(Ground::threshold)] = 1;
  for (size_t kind = 0; kind < city::kGroundCount; ++kind) {
    const auto one = static_cast<Ground>(kind);
    footway_heat_[kind] = city::kFootways.has(one) ? street_heat_[kind] : 0;
    leaving_heat_[kind] = std::max<uint8_t>(even_heat_[kind], city::kWalkable.has(one) ? 1 : 0);
    if (street_heat_[kind] != 0) allowed_.add(one);
    if (footway_heat_[kind] != 0) footways_.add(one);
  }
}

int Wander::decide(Walker& walker, LookScratch& scratch) const {
  switch (walker.activity) {
    case Activity::seeking_door:
      if (underfoot(walker) == Ground::threshold) return go_in(walker, scratch);
      if (--walker.door_looks_left == 0) walker.activity = Activity::strolling;
      return stroll(walker, scratch);
    case Activity::going_in:
    case Activity::staying:
      stay(walker);
      return 0;
    case Activity::strolling:
      if (walker.random.chance(walk_.pause_chance) && underfoot(walker) != Ground::carriageway &&
          underfoot(walker) != Ground::crossing) {
        stand(walker, Activity::pausing, 4000 + static_cast<int>(walker.random.below(14000)));
        return 0;
      }
      walker.stuck.note_look(walker.leg);
      roll_random_turns(walker);
      return stroll(walker, scratch);
    default:
      walker.activity = Activity::strolling;
      return stroll(walker, scratch);
  }
}

/// The level of the next look: under the bridge for a walker on the approach to an underpass, and otherwise on top.
/// That can trap a walker in an area reachable only from below, so a restless walker with no room tries the other
/// level.
Level Wander::level_for(const Walker& walker) const {
  constexpr float kCrampedCells = 6;
  const Leg& leg = walker.leg;
  const bool below = underfoot(walker) == Ground::underpass;
  const bool shut_in = walker.stuck.is_restless() &&
                       length(leg.from.step_to(leg.to)) < kCrampedCells * Point::kPerCell &&
                       ground_->is_one_level(leg.to.cell());
  return below != shut_in ? Level::under : Level::top;
}

Look Wander::look_ahead(const Walker& walker, uint64_t random_bits) const {
  const Heat& usual = walker.stuck.is_restless() ? restless_heat_ : street_heat_;
  const Heat& strolling = allowed_.has(underfoot(walker)) ? usual : leaving_heat_;
  return {.from = walker.leg.to,
          .level = level_for(walker),
          .goal = walker.heading,
          .reach = tables_.weights.radius,
          .heat = walker.activity == Activity::seeking_door ? &building_heat_ : &strolling,
          .random_bits = random_bits};
}

double Wander::share_indoors() const {
  const double leg_s = static_cast<double>(walk_.radius) * ground_->frame().cell_m / walk_.speed;
  const double indoors_s = walk_.visit_chance * walk_.visit_s;
  return indoors_s / (indoors_s + leg_s);
}

void Wander::begin_search_for_door(Walker& walker) const {
  walker.activity = Activity::seeking_door;
  walker.door_looks_left = static_cast<uint32_t>(std::max(kLooksForDoor, kLooksForDoor * 15 / tables_.weights.radius));
}

void Wander::stand(Walker& walker, Activity activity, int duration_ms) {
  walker.leg = {walker.leg.to, walker.leg.to, walker.leg.end(), static_cast<uint16_t>(duration_ms), walker.leg.level};
  walker.activity = activity;
}

void Wander::roll_random_turns(Walker& walker) const {
  if (walker.random.chance(walk_.visit_chance)) begin_search_for_door(walker);
  if (walker.random.chance(walk_.turn_back_chance)) walker.heading = geo::turned(walker.heading, geo::kHalfTurn);
  // A pending `turning_side` may be replaced, or a walker who looked for a side street on the inside of a ring would
  // circle for ever.
  const double keenness = walker.stuck.looks > StuckDetector::kSettled / 2 ? 3 : 1;
  if (!walker.random.chance(walk_.turn_chance * keenness)) return;
  walker.turning_side = walker.random.chance(0.5) ? 1 : -1;
  // Far from home, prefer the side streets that lead back. That keeps the crowd where the shops are for ever, while a
  // direct pull toward home would pin walkers against the river.
  const geo::Vec2 to_home_m = walker.leg.to.step_to(walker.home.point()) * (ground_->frame().cell_m / Point::kPerCell);
  if (length(to_home_m) <= walk_.roam_m) return;
  const int turn = geo::turn_between(walker.heading, geo::heading_of(to_home_m));
  walker.turning_side = static_cast<int8_t>(std::abs(turn) < geo::kQuarterTurn / 2 ? 0 : (turn > 0 ? 1 : -1));
}

/// Whether a footway runs off to the side given by `walker.turning_side`, for further than a pavement is wide or a
/// gateway is deep.
bool Wander::sees_turning(const Walker& walker, Level level) const {
  constexpr float kDepthCells = 40;
  const geo::Heading side = geo::turned(walker.heading, walker.turning_side * geo::kQuarterTurn);
  // Most often a wall or the road is right there, in ground that is already in the cache.
  for (const float cells : {kDepthCells / 8, kDepthCells / 3, kDepthCells}) {
    if (!city::kFootways.has(ground_->at(level, step_from(walker.leg.to, side, cells).cell()))) return false;
  }
  return is_clear(*ground_, level, walker.leg.to, step_from(walker.leg.to, side, kDepthCells), city::kFootways);
}

int Wander::stroll(Walker& walker, LookScratch& scratch) const {
  Look request = look_ahead(walker, walker.random.next());
  if (walker.turning_side != 0 && sees_turning(walker, request.level)) {
    request.goal = geo::turned(request.goal, walker.turning_side * geo::kQuarterTurn);
    walker.turning_side = 0;
  }
  const auto spot = look(*ground_, tables_, request, scratch);
  if (!spot) {
    walker.stuck.note_look(walker.leg);
    stand(walker, walker.activity == Activity::bound ? Activity::bound : Activity::pausing, 3000);
    return 1;
  }
  walk_to(walker, *spot, request.level, walker.activity);
  // A small swerve changes the heading by only half its angle, but a corner changes it fully.
  const int swerve = geo::turn_between(request.goal, walker.heading);
  if (std::abs(swerve) < geo::kQuarterTurn / 3) walker.heading = geo::turned(request.goal, swerve / 2);
  return 1;
}

int Wander::sidestep(Walker& walker, LookScratch& scratch) const {
  Look request = look_ahead(walker, walker.random.next());
  request.reach = std::min(request.reach, 6);
  request.heat = allowed_.has(underfoot(walker)) ? &even_heat_ : &leaving_heat_;
  walk_to(walker, look(*ground_, tables_, request, scratch).value_or(request.from), request.level, walker.activity);
  return 1;
}

bool Wander::thinks_better_of_jaywalking(Walker& walker, LookScratch& scratch) const {
  Leg& leg = walker.leg;
  if (leg.is_guided || walker.stuck.is_restless() || ground_->at(leg.level, leg.from.cell()) == Ground::carriageway ||
      walker.random.chance(walk_.jaywalk_chance))
    return false;
  leg.end_at(leg.start);
  Look request = look_ahead(walker, walker.random.next());
  request.heat = &careful_heat_;
  walk_to(walker, look(*ground_, tables_, request, scratch).value_or(request.from), request.level, walker.activity);
  return true;
}

int Wander::go_in(Walker& walker, LookScratch& scratch) const {
  Look request = look_ahead(walker, walker.random.next());
  request.heat = &indoor_heat_;
  request.reach = kReachIndoors;
  const Point spot = look(*ground_, tables_, request, scratch).value_or(request.from);
  walker.from_threshold = Offset::between(request.from, spot);
  walker.stay_left_ms = static_cast<uint32_t>(walk_.visit_s * walker.random.between(200, 1800));
  walk_to(walker, spot, Level::top, Activity::going_in);
  return 1;
}

void Wander::stay(Walker& walker) const {
  PARISIANS_CHECK(!is_outdoors(walker.activity), "stay_left_ms and from_threshold hold only while indoors");
  if (walker.stay_left_ms == 0)
    return walk_to(walker, walker.from_threshold.before(walker.leg.to), Level::top, Activity::coming_out);
  pass_time(walker, Activity::staying);
}

void Wander::pass_time(Walker& walker, Activity activity) {
  const uint32_t spell_ms = std::min<uint32_t>(walker.stay_left_ms, Leg::kLongestMs);
  walker.stay_left_ms -= spell_ms;
  stand(walker, activity, static_cast<int>(std::max<TimeMs>(spell_ms, kTickMs)));
}

double Wander::briskness_of(const Walker& walker) const {
  constexpr double kPerCompanion = 0.03;
  return 1 + walk_.speed_spread * walker.briskness / 40 - kPerCompanion * std::min(walker.party_size - 1, 4);
}

double Wander::speed_of(const Walker& walker) const {
  const double leg_m = 0.7 * tables_.weights.radius * ground_->frame().cell_m;
  return briskness_of(walker) * (walk_.watch_s > 0 ? leg_m / walk_.watch_s : walk_.speed);
}

void Wander::walk_to(Walker& walker, Point to, Level level, Activity activity) const {
  const geo::Vec2 step = walker.leg.to.step_to(to);
  const double own = briskness_of(walker);
  const double metres = length(step) * ground_->frame().cell_m / Point::kPerCell;
  const double seconds = (walk_.watch_s > 0 ? walk_.watch_s : metres / walk_.speed) / own;
  // At least a tick, so that nobody is due twice in one.
  const auto duration_ms = static_cast<uint16_t>(std::clamp<double>(seconds * 1000, kTickMs, Leg::kLongestMs));
  walker.leg = {walker.leg.to, to, walker.leg.end(), duration_ms, level};
  walker.heading = geo::heading_of(step);
  walker.activity = activity;
}

Ground Wander::underfoot(const Walker& walker) const { return ground_->at(walker.leg.level, walker.leg.to.cell()); }

}  // namespace parisians::sim
