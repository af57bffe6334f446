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
  double hour = 0;  ///< From 0 up to 24.
  std::span<const messages::PuppetView> puppets;
  /// The position of a puppet, a walker or another system's actor that is moving within a circle.
  std::function<std::optional<geo::Vec2>(geo::Vec2 at, float within_m)> moving_near;
};

/// All the actors of one kind, such as the vehicles or the birds. World::add registers one, and constructs it from the
/// city, the settings, the seed and the time.
class ActorSystem {
 public:
  ActorSystem() = default;
  virtual ~ActorSystem() = default;
  ActorSystem(const ActorSystem&) = delete;
  ActorSystem& operator=(const ActorSystem&) = delete;

  /// Runs once a tick, in parallel with the walkers' errands, so it must not read or write a Walker.
  virtual void step(const TickContext& tick) = 0;
  /// Every system is shown every command, and picks out its own.
  virtual void obey(const messages::Command& /*command*/, TimeMs /*now*/) {}
  virtual void configure(const config::WorldSettings& /*settings*/) {}

  /// Adds a record for each actor in the query's box to `snapshot.all<View>()`.
  virtual void observe(const messages::ViewQuery& query, messages::Snapshot& snapshot) const = 0;
  /// A row for every actor, in the order of their ids.
  [[nodiscard]] virtual std::vector<messages::TraceRow> trace(TimeMs time) const = 0;
  /// The position of an actor that is moving within a circle, for other actors to react to.
  [[nodiscard]] virtual std::optional<geo::Vec2> moving_near(geo::Vec2 /*at*/, float /*within_m*/) const { return {}; }
  /// Covers all the state that decides what happens next.
  [[nodiscard]] virtual uint64_t hash() const = 0;
};

}  // namespace parisians::sim
