#pragma once

#include <vector>

#include "parisians/base/large_vector.hpp"
#include "parisians/base/thread_pool.hpp"
#include "parisians/city/city.hpp"
#include "parisians/messages/itinerary.hpp"
#include "parisians/messages/snapshot.hpp"
#include "parisians/people/census.hpp"
#include "parisians/people/occasions.hpp"
#include "parisians/people/renumbering.hpp"
#include "parisians/sim/leg_index.hpp"
#include "parisians/sim/walkers/party.hpp"
#include "parisians/sim/walkers/wander.hpp"

namespace parisians::sim {

/// The number of people out of doors that suits a city's size.
size_t natural_population(const city::City& city);
/// How many people a world has, indoors and out.
size_t population_of(const city::City& city, const config::WorldSettings& settings, size_t at_least);

/// The parisians who are named or on a user-defined journey. They take the first ids.
struct Residents {
  /// Without a census, each walks alone, and one with a home starts near it and keeps near it.
  std::vector<std::optional<geo::Vec2>> homes;
  size_t always = 0;  ///< The minimum population, however few walkers the settings ask for.
  messages::Itinerary itinerary;
  std::shared_ptr<const people::Census> census;  ///< Gives everyone a home and a day. Null without `life.routines`.
  std::vector<people::Occasion> occasions{};     ///< Those with a census go to them.
  std::shared_ptr<const people::Names> names{};  ///< Tells who is who when new Residents replace these.
  uint32_t edition = 0;                          ///< How many times they have been replaced in one world.
};

/// The members of one household who are out together.
struct Companions {
  uint32_t household = 0;
  people::MemberSet members = 0;
};

inline messages::Build build_of(const people::Member& member) {
  constexpr int kFullGrownAge = 13;
  if (member.is_dog()) return messages::Build::dog;
  return member.age < kFullGrownAge ? messages::Build::child : messages::Build::adult;
}

/// The pool of parties. Only each one's leader is stored, and the companions are derived from its legs. Without a
/// census, the pool is fixed and holds everyone, in order of id. With one, it holds first those on user-defined
/// journeys, and then whoever is out of doors: `admit` takes a party in, and `release` frees its place.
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
    Party& party = walker.party_size > 1 ? parties_[party_index(leader)] : alone;
    if (party.size > 1) party.begin_leg();
    choose(walker, party);
    if (party.size > 1) {
      party.form(ground_, walker);
      walker.leg = party.paced(walker.leg);
    }
    return {leader, walker.leg.end(), old_middle, walker.leg.middle()};
  }
  void commit(std::span<const Change> changes);
  /// Two stages of prefetching for a decision: first the leader's own state, then, once that is cached, its party and
  /// the ground around it.
  void prefetch(uint32_t leader) const;
  void prefetch_surroundings(uint32_t leader) const;
  void prefetch_ground(uint32_t leader) const;

  /// Adds a party that stands at `at` until `now`, and returns its leader. Follow it with `come_out` or `set_off`.
  uint32_t admit(const people::Household& household, people::MemberSet members, Point at, TimeMs now);
  /// Has a party that was just admitted walk out through a door to its `step`.
  void come_out(uint32_t leader, Point step);
  /// Has a party that was just admitted be part of the way along a leg, with a trail behind it.
  void set_off(uint32_t leader, geo::Heading heading);
  void release(uint32_t leader);
  /// Takes up a new census. Every party must have its members and its household in it; `households` are their new
  /// numbers, by the old.
  void renumber(const people::Census& census, const people::Renumbering& ids, std::span<const uint32_t> households);

  /// Ends the leader's stand early, a tick after `when`. Does nothing if the leader is walking.
  void rouse(uint32_t leader, TimeMs when);
  /// Teleports a leader to stand at `at`, and clears its trail.
  void put(uint32_t leader, Point at);
  /// Cuts a stroll or an errand's walk short at `now`, and has the walker stand for `duration_ms`. Does nothing for a
  /// party, under a bridge, or while crossing a road.
  void halt(uint32_t leader, TimeMs now, int duration_ms);
  void configure(const config::WorldSettings& settings);

  void observe(const messages::ViewQuery& query, messages::Snapshot& snapshot) const;
  /// The leaders who are out of doors in a box, by the ends of their legs.
  [[nodiscard]] std::vector<uint32_t> leaders_in(const geo::Box& box, bool with_those_coming_out = false) const;
  /// `id` must be in the fixed part of the pool.
  [[nodiscard]] messages::WalkerView view_of(uint32_t id, TimeMs time, float spread_m = 0) const;
  [[nodiscard]] messages::WalkerView view_of(uint32_t leader, int rank, TimeMs time, float spread_m) const;
  [[nodiscard]] messages::Vision vision_of(uint32_t leader) const;

  /// How many parisians there are.
  [[nodiscard]] size_t size() const { return size_; }
  /// How many are out of doors, with their dogs.
  [[nodiscard]] size_t outdoors() const;
  [[nodiscard]] std::span<const Walker> leaders() const { return walkers_; }
  /// Nothing unless `id` is in the fixed part of the pool.
  [[nodiscard]] std::optional<uint32_t> leader_of(uint32_t id) const;
  /// How many of the first leaders are in the pool for good.
  [[nodiscard]] size_t fixed() const { return fixed_; }
  /// How many leaders there are likely to be at the busiest time.
  [[nodiscard]] size_t busiest() const;
  /// `leader` must have been admitted.
  [[nodiscard]] const Companions& companions_of(uint32_t leader) const { return companions_[leader]; }
  [[nodiscard]] Party party_of(uint32_t leader) const {
    return walkers_[leader].party_size > 1 ? parties_[party_index(leader)] : Party{};
  }
  /// Mutable access to a leader. Do not move or retime the leg this way: the scheduler and the index would miss it.
  Walker& operator[](uint32_t leader) { return walkers_[leader]; }
  /// How many of the first walkers are Residents.
  [[nodiscard]] size_t residents() const { return residents_; }
  [[nodiscard]] const city::GroundMap& ground() const { return ground_; }
  [[nodiscard]] const Wander& wander() const { return wander_; }
  [[nodiscard]] uint64_t hash() const;

 private:
  void set_going(uint32_t leader);
  void enlist(uint32_t leader);
  /// In a fixed pool it is the number of companions before the leader, which is unique to each party.
  [[nodiscard]] uint32_t party_index(uint32_t leader) const {
    return census_ != nullptr ? leader : walkers_[leader].id - leader;
  }
  void identify(messages::WalkerView& view) const;
  [[nodiscard]] std::optional<Point> stray_from(const Leg& own, const messages::WalkerView& view) const;
  [[nodiscard]] std::optional<Leg> invent_leg_before(const Leg& first, const Walker& walker) const;
  template <class Visit>
  void for_leaders_near(const geo::Box& box, Visit&& visit) const;
  void observe_specks(const messages::ViewQuery& query, messages::Snapshot& snapshot) const;
  void observe_crowd(const messages::ViewQuery& query, messages::Snapshot& snapshot) const;

  const city::GroundMap& ground_;
  geo::Grid squares_;
  std::vector<bool> is_by_rails_;  ///< By square. Children and dogs do not stray where a tram or a train may come.
  const people::Census* census_;
  uint64_t seed_;
  size_t residents_;
  size_t size_;
  Wander wander_;
  base::LargeVector<Walker> walkers_;
  base::LargeVector<LegHistory> histories_;
  size_t fixed_;
  base::LargeVector<Party> parties_;
  std::vector<Companions> companions_;  ///< By leader. Empty without a census.
  std::vector<uint32_t> vacant_;        ///< The leaders that have been released.
  Scheduler scheduler_;
  LegIndex index_;
};

}  // namespace parisians::sim
