#pragma once

#include "parisians/sim/transit/dispatcher.hpp"
#include "parisians/sim/transit/right_of_way.hpp"
#include "parisians/sim/transit/transit_system.hpp"

namespace parisians::sim {

/// Runs the boats and the trains. The bake has fitted their runs so that none meets another, so a vehicle's place
/// follows from its departure and the time. It also works the level crossings.
class Timetable : public TransitSystem {
 public:
  /// The arguments must outlast it.
  Timetable(const city::City& city, const config::WorldSettings& settings, Dispatcher& dispatcher,
            RightOfWay& right_of_way);

  /// Call it every kDriveMs, when no other pass is running. The first call also starts those that left before.
  void step(const TickContext& tick) override;
  void observe(const messages::ViewQuery& query, messages::Snapshot& snapshot) const override;
  [[nodiscard]] uint64_t hash() const override;

 private:
  static constexpr TimeMs kNever = INT64_MAX / 2;

  /// One vehicle on one departure.
  struct Working {
    uint32_t id = 0;
    int64_t departure = 0;
    TimeMs entered = 0;      ///< When it began to fade in.
    TimeMs leaves = kNever;  ///< When it will have faded out.
    bool goes_on = false;    ///< On a circuit: it has been chosen for the next lap.
  };
  /// The steps of one service that share the road at a level crossing.
  struct Crossing {
    uint32_t first = 0;
    uint32_t last = 0;
  };
  /// A level crossing that one train needs.
  struct Closure {
    uint32_t id = 0;
    Crossing crossing;
    TimeMs closed = kNever;
    TimeMs opened = kNever;
  };

  void dispatch(uint32_t service, int64_t departure, const TickContext& tick);
  void end_lap(Working& working, const TickContext& tick);
  void warn_crossings(Working& working, TimeMs now);
  void work_crossings(TimeMs now);
  [[nodiscard]] messages::TransitView locate(const Working& working, TimeMs time) const;
  [[nodiscard]] std::vector<messages::TransitView> locate_all(TimeMs time) const override;

  Dispatcher& dispatcher_;
  RightOfWay& right_of_way_;
  std::vector<Working> workings_;
  std::vector<int64_t> dispatched_;               ///< By service: the last departure that has been decided.
  std::vector<std::vector<Crossing>> crossings_;  ///< By service.
  std::vector<Closure> closures_;
  bool has_begun_ = false;
};

}  // namespace parisians::sim
