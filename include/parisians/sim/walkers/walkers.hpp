#pragma once

#include <vector>

#include "parisians/base/large_vector.hpp"
#include "parisians/base/thread_pool.hpp"
#include "parisians/city/city.hpp"
#include "parisians/messages/itinerary.hpp"
#include "parisians/messages/snapshot.hpp"
#include "parisians/sim/leg_index.hpp"
#include "parisians/sim/walkers/party.hpp"
#include "parisians/sim/walkers/wander.hpp"

namespace parisians::sim {

/// The number of walkers that suits a city's size.
size_t natural_population(const city::City& city);

/// The parisians who are named or on a user-defined journey. They take the first ids, and walk alone.
struct Residents {
  std::vector<std::optional<geo::Vec2>> homes;  ///< A resident with a home starts near it, and keeps returning.
  size_t always = 0;                            ///< The minimum population, however few walkers the settings ask for.
  messages::Itinerary itinerary;
};

/// The pool of all parisians. Outside the simulation each is known by an id. Inside, only the leaders are stored,
/// indexed in order of id, and their companions are derived from their legs.
class Walkers {
 public:
  /// A replaced leg, as `commit` needs it to update the scheduler and the leg index.
  struct Change {
    uint32_t leader = 0;
    TimeMs ends = 0;
    Point old_middle;
    Point new_middle;
  };

  /// Spawns every leader part of the way along a leg at time `start`. `now` is the first tick, which may be earlier.
  Walkers(const city::City& city, const config::WorldSettings& settings, uint64_t seed, TimeMs now, TimeMs start,
          base::ThreadPool& pool, const Residents& residents = {});

  /// The leaders whose legs may end in the next tick, in order.
  std::vector<uint32_t> take_due() { return scheduler_.take_tick(); }
  /// Calls `choose(walker, party)` to replace a leg that has ended. Safe in parallel for different leaders.
  template <class Choose>
  Change replace_leg(uint32_t leader, Choose&& choose) {
    Walker& walker = walkers_[leader];
    const Point old_middle = walker.leg.middle();
    histories_[leader].remember(walker.leg);
    Party alone;
    Party& party = walker.party_size > 1 ? parties_[walker.id - leader] : alone;
    if (party.size > 1) party.begin_leg();
    choose(walker, party);
    if (party.size > 1) {
      party.form(ground_, walker, walker.leg.in_file);
      walker.leg = party.paced(walker.leg);
    }
    return {leader, walker.leg.end(), old_middle, walker.leg.middle()};
  }
  void commit(std::span<const Change> changes);
  /// Two stages of prefetching for a decision: first the leader's own state, then, once that is cached, its party and
  /// the ground around it.
  void prefetch(uint32_t leader) const;
  void prefetch_surroundings(uint32_t leader) const;

  /// Ends the leader's stand early, a tick after `when`. Does nothing if the leader is walking.
  void rouse(uint32_t leader, TimeMs when);
  /// Teleports a leader to stand at `at`, and clears its trail.
  void put(uint32_t leader, Point at);
  /// Cuts a stroll or an errand's walk short at `now`, and has the walker stand for `duration_ms`. Does nothing for a
  /// party, under a bridge, or while crossing a road.
  void halt(uint32_t id, TimeMs now, int duration_ms);
  void configure(const config::WorldSettings& settings);

  void observe(const messages::ViewQuery& query, messages::Snapshot& snapshot) const;
  [[nodiscard]] messages::WalkerView view_of(uint32_t id, TimeMs time, float spread_m = 0) const;

  /// How many parisians there are.
  [[nodiscard]] size_t size() const { return size_; }
  [[nodiscard]] std::span<const Walker> leaders() const { return walkers_; }
  [[nodiscard]] uint32_t leader_of(uint32_t id) const;
  /// Mutable access to a leader. Do not move or retime the leg this way: the scheduler and the index would miss it.
  Walker& operator[](uint32_t leader) { return walkers_[leader]; }
  /// How many of the first walkers are Residents.
  [[nodiscard]] size_t residents() const { return residents_; }
  [[nodiscard]] const Wander& wander() const { return wander_; }
  [[nodiscard]] uint64_t hash() const;

 private:
  void set_going(uint32_t leader);
  [[nodiscard]] Party party_of(uint32_t leader) const {
    return walkers_[leader].party_size > 1 ? parties_[walkers_[leader].id - leader] : Party{};
  }
  [[nodiscard]] messages::WalkerView view_of(uint32_t leader, int rank, TimeMs time, float spread_m) const;
  [[nodiscard]] std::optional<Leg> invent_leg_before(const Leg& first, const Walker& walker) const;
  [[nodiscard]] messages::Vision vision_of(uint32_t leader) const;
  template <class Visit>
  void for_leaders_near(const geo::Box& box, Visit&& visit) const;
  void observe_specks(const messages::ViewQuery& query, messages::Snapshot& snapshot) const;
  void observe_crowd(const messages::ViewQuery& query, messages::Snapshot& snapshot) const;

  const city::GroundMap& ground_;
  uint64_t seed_;
  size_t residents_;
  size_t size_;
  Wander wander_;
  base::LargeVector<Walker> walkers_;
  base::LargeVector<LegHistory> histories_;
  /// Indexed by `walker.id - leader`, the number of companions before a leader, which is unique to each party.
  base::LargeVector<Party> parties_;
  Scheduler scheduler_;
  LegIndex index_;
};

}  // namespace parisians::sim
