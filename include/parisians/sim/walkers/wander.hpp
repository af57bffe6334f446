#pragma once

#include "parisians/config/groups.hpp"
#include "parisians/sim/walkers/look.hpp"
#include "parisians/sim/walkers/walker.hpp"

namespace parisians::sim {

/// The default behaviour of parisians: chooses the next leg of a walker with no errand, who strolls, pauses or visits a
/// building. It reads only that walker and the ground, so any number of threads may use it at once, in any order.
class Wander {
 public:
  Wander(const city::GroundMap& ground, const config::WorldSettings& settings, uint64_t seed);

  /// Gives the walker its next leg. Returns how many looks that took.
  int decide(Walker& walker, LookScratch& scratch) const;

  /// The look that the walker would take from the end of its leg, if no random pause or turn came first.
  [[nodiscard]] Look look_ahead(const Walker& walker, uint64_t random_bits) const;

  [[nodiscard]] const LookTables& tables() const { return tables_; }
  /// The share of their time that people spend on visits, roughly.
  [[nodiscard]] double share_indoors() const;
  void begin_search_for_door(Walker& walker) const;

  /// Makes the walker stand at the end of its leg.
  static void stand(Walker& walker, Activity activity, int duration_ms);

  /// Makes the walker stand for `stay_left_ms`, or the longest leg if that is shorter, and deducts the time.
  static void pass_time(Walker& walker, Activity activity);
  /// `stroll` and `sidestep` walk to the result of a look in the current activity, and return the looks taken. A
  /// sidestep reaches only a few cells.
  int stroll(Walker& walker, LookScratch& scratch) const;
  int sidestep(Walker& walker, LookScratch& scratch) const;
  /// Replaces the leg with one that keeps off the carriageway, and returns true, unless the walker is one of the few
  /// who jaywalk or has no choice.
  bool thinks_better_of_jaywalking(Walker& walker, LookScratch& scratch) const;
  void walk_to(Walker& walker, Point to, city::Level level, Activity activity) const;

  /// In m/s.
  [[nodiscard]] double speed_of(const Walker& walker) const;
  /// The normal outdoor heat, but 0 everywhere off the footways.
  [[nodiscard]] const Heat& footway_heat() const { return footway_heat_; }
  /// The ground classes that the settings do not forbid, and the footways among them.
  [[nodiscard]] city::GroundSet allowed() const { return allowed_; }
  [[nodiscard]] city::GroundSet footways() const { return footways_; }

 private:
  int go_in(Walker& walker, LookScratch& scratch) const;
  void stay(Walker& walker) const;
  [[nodiscard]] double briskness_of(const Walker& walker) const;
  void roll_random_turns(Walker& walker) const;
  [[nodiscard]] bool sees_turning(const Walker& walker, city::Level level) const;
  [[nodiscard]] city::Level level_for(const Walker& walker) const;
  [[nodiscard]] city::Ground underfoot(const Walker& walker) const;

  const city::GroundMap* ground_;
  config::WalkSettings walk_;
  LookTables tables_;
  city::GroundSet allowed_;
  city::GroundSet footways_;
  Heat street_heat_{};
  Heat footway_heat_{};
  Heat careful_heat_{};
  Heat restless_heat_{};
  Heat even_heat_{};
  Heat leaving_heat_{};  ///< For someone whom a route has left on forbidden ground.
  Heat building_heat_{};
  Heat indoor_heat_{};
};

}  // namespace parisians::sim
