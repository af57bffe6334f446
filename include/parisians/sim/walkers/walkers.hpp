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

/// Those who are somebody in particular. They are the first walkers, and walk alone.
struct Residents {
  std::vector<std::optional<geo::Vec2>> homes;  ///< One with a home starts near it, and keeps coming back.
  size_t always = 0;                            ///< So many of them exist however few walkers are asked for.
  messages::Itinerary itinerary;
};

/// The pool of parisians. The world outside knows each by an id. Within it only the leaders exist, numbered in the same
/// order, and their companions follow from their legs.
class Walkers {
 public:
  /// What the scheduler and the index must learn of a new leg.
  struct Change {
    uint32_t leader = 0;
    TimeMs ends = 0;
    Point old_middle;
    Point new_middle;
  };

  /// Everyone is part of the way along a leg at `start`. `now` is the first tick, which may be earlier.
  Walkers(const city::City& city, const config::WorldSettings& settings, uint64_t seed, TimeMs now, TimeMs start,
          base::ThreadPool& pool, const Residents& residents = {});

  /// The leaders whose legs may end in the next tick, in order.
  std::vector<uint32_t> take_due() { return scheduler_.take_tick(); }
  /// Has `choose(walker, party)` replace a leg that has ended. Threads may do so at once, for different leaders.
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
  /// These prefetch what a turn will need: first the leader, and when that has come, what it leads to.
  void prefetch(uint32_t leader) const;
  void prefetch_surroundings(uint32_t leader) const;

  /// Ends a stand early.
  void rouse(uint32_t leader, TimeMs when);
  /// Moves someone to another place, where they stand, leaving no trail.
  void put(uint32_t leader, Point at);
  /// Cuts a stroll short at `now`, and has the walker stand for a while.
  void halt(uint32_t id, TimeMs now, int duration_ms);
  void configure(const config::WorldSettings& settings);

  void observe(const messages::ViewQuery& query, messages::Snapshot& snapshot) const;
  [[nodiscard]] messages::WalkerView view_of(uint32_t id, TimeMs time, float spread_m = 0) const;

  /// How many parisians there are.
  [[nodiscard]] size_t size() const { return size_; }
  [[nodiscard]] std::span<const Walker> leaders() const { return walkers_; }
  [[nodiscard]] uint32_t leader_of(uint32_t id) const;
  /// A leader, to change anything but the leg.
  Walker& operator[](uint32_t leader) { return walkers_[leader]; }
  /// So many of the first walkers are somebody in particular.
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
  base::LargeVector<Party> parties_;  ///< By the number of companions before a leader, which each party raises.
  Scheduler scheduler_;
  LegIndex index_;
};

}  // namespace parisians::sim
