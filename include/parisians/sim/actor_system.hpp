#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "parisians/config/groups.hpp"
#include "parisians/messages/commands.hpp"
#include "parisians/messages/snapshot.hpp"
#include "parisians/messages/trace_row.hpp"
#include "parisians/sim/scheduler.hpp"

namespace parisians::sim {

/// What an ActorSystem may know of the rest of the world during one tick.
struct TickContext {
  TimeMs now = 0;
  double hour = 0;  ///< The hour of the day, from 0 up to 24.
  std::span<const messages::PuppetView> puppets;
  /// Returns the position of a puppet, a moving walker or any system's moving actor within `within_m` of `at`.
  std::function<std::optional<geo::Vec2>(geo::Vec2 at, float within_m)> moving_near;
  int day = 0;  ///< Since 1970-01-01.
};

/// Simulates all the actors of one kind, such as the vehicles or the birds. World::add constructs a system from the
/// city, the settings, the seed and the time, and registers it.
class ActorSystem {
 public:
  ActorSystem() = default;
  virtual ~ActorSystem() = default;
  ActorSystem(const ActorSystem&) = delete;
  ActorSystem& operator=(const ActorSystem&) = delete;

  /// Runs once a tick, in parallel with the walkers' errands, so it must not read or write a Walker, unless
  /// World::add_serial has registered it.
  virtual void step(const TickContext& tick) = 0;
  /// Every system receives every command, and ignores those that are not meant for it.
  virtual void obey(const messages::Command& /*command*/, TimeMs /*now*/) {}
  virtual void configure(const config::WorldSettings& /*settings*/) {}

  /// Adds a record for each actor in the query's box to `snapshot.all<View>()`.
  virtual void observe(const messages::ViewQuery& query, messages::Snapshot& snapshot) const = 0;
  /// A row for every actor, in the order of their ids.
  [[nodiscard]] virtual std::vector<messages::TraceRow> trace(TimeMs time) const = 0;
  /// The position of an actor that is moving within a circle, for other actors to react to.
  [[nodiscard]] virtual std::optional<geo::Vec2> moving_near(geo::Vec2 /*at*/, float /*within_m*/) const { return {}; }
  /// A hash of all the state that decides what happens next, for determinism checks.
  [[nodiscard]] virtual uint64_t hash() const = 0;
};

}  // namespace parisians::sim
