#pragma once

#include "parisians/base/prefetch.hpp"
#include "parisians/sim/errands/congestion.hpp"
#include "parisians/sim/errands/path_follower.hpp"
#include "parisians/sim/errands/path_queue.hpp"
#include "parisians/sim/errands/venue_index.hpp"
#include "parisians/sim/errands/venue_services.hpp"
#include "parisians/sim/journeys/journey_script.hpp"
#include "parisians/sim/walkers/walkers.hpp"

namespace parisians::sim {

/// Running totals of how errands have ended.
struct ErrandStats {
  uint64_t completed = 0;  ///< Errands that reached their goal.
  uint64_t late = 0;       ///< Completed errands that took over twice the time planned.
  uint64_t abandoned = 0;
  uint64_t served = 0;  ///< Walkers served at the head of a queue.
};

/// Sends parisians to venues and along user-defined journeys. Each walker's `decide` runs in parallel, and anything
/// that touches shared state comes back as a WalkerEvent, which `step` handles serially in the order of leaders.
/// Leaders with no errand pass through `decide` too, since that is where they take one up. Admitted leaders choose no
/// errands of their own, but are each given a Goal.
class Errands {
 public:
  /// Starts some walkers at tables and in queues, so that the venues are busy from the first frame.
  Errands(const city::City& city, const config::WorldSettings& settings, const Residents& residents, Walkers& walkers,
          TimeMs now, float terrace_share);

  /// Chooses the next leg: by the errand if there is one, or else by Wander. Safe in parallel for different leaders.
  Decision decide(uint32_t leader, Walker& walker, LookScratch& scratch);
  void prefetch(uint32_t leader) const {
    base::prefetch(&errands_[leader]);
    base::prefetch(&errands_[leader].planned_s);
  }
  /// Later stages of prefetching for a decision. Each reads what the stage before it has prefetched.
  void prefetch_route(uint32_t leader) const { errands_[leader].route.prefetch(city_.walkways); }
  void prefetch_route_ahead(uint32_t leader) const {
    if (errands_[leader].phase == Errand::Phase::routed) errands_[leader].route.prefetch_ahead(city_.walkways);
  }
  void step(std::span<const WalkerEvent> events, TimeMs now, double hour);
  /// Gives routes to those who have asked, as far as one tick's budget goes.
  void find_routes(base::ThreadPool& pool);
  void configure(const config::WorldSettings& settings);
  void renumber(const people::Renumbering& ids) { script_.renumber(ids); }
  /// Sets the share of people who will sit on a terrace. Of the rest, those with no Goal leave theirs within a minute.
  void set_terrace_share(float share);
  /// Whether the weather lets someone sit outside. `person` is any number that stands for them.
  [[nodiscard]] bool sits_outside(uint32_t person) const {
    return base::Random(person, base::hash_text("terrace")).chance(terrace_share_);
  }

  /// Sends an admitted party toward `goal`, by way of the slots of `venue` if that is given and they are not swamped.
  /// `is_urgent` puts its search for a route before the others.
  void send_to(uint32_t leader, const Goal& goal, std::optional<uint32_t> venue, bool is_urgent);
  /// Has a party that was just admitted be at `goal` already. Returns false if it would be indoors there.
  bool start_at(uint32_t leader, const Goal& goal, std::optional<uint32_t> venue);
  /// Whether `start_at` would find a free slot.
  [[nodiscard]] bool has_free_slot(uint32_t venue);
  /// Has a party that waits outside a door go in.
  void call_in(uint32_t leader);
  /// Call it before an admitted leader is released.
  void forget(uint32_t leader);
  [[nodiscard]] const Goal& goal_of(uint32_t leader) const { return goals_[leader]; }

  /// Sets the stance of a walker who is at a slot.
  void add_stance(messages::WalkerView& walker, TimeMs time) const;
  /// Adds stances, the chosen walker's errand, stages and routes. Walkers::observe must have filled `snapshot` first.
  void observe(const messages::ViewQuery& query, messages::Snapshot& snapshot) const;

  [[nodiscard]] const ErrandStats& stats() const { return stats_; }
  [[nodiscard]] const Errand& of(uint32_t leader) const { return errands_[leader]; }
  [[nodiscard]] const Journeys& journeys() const { return journeys_; }
  [[nodiscard]] const VenueServices& services() const { return services_; }
  [[nodiscard]] const PathQueue& path_queue() const { return path_queue_; }
  [[nodiscard]] bool is_flaneur(uint32_t leader) const;
  [[nodiscard]] uint64_t hash() const;

 private:
  // Run in parallel, from `decide` (pursuit.cpp).
  Decision decide_near_home(uint32_t leader, Walker& walker, LookScratch& scratch);
  Decision decide_freely(uint32_t leader, Walker& walker, LookScratch& scratch);
  Decision pursue(uint32_t leader, Walker& walker, LookScratch& scratch);
  Decision travel(uint32_t leader, Walker& walker, LookScratch& scratch);
  Decision approach(uint32_t leader, Walker& walker, LookScratch& scratch);
  Decision stray(Errand& errand, Walker& walker, Point toward, LookScratch& scratch) const;
  Decision enter(uint32_t leader, Walker& walker);
  [[nodiscard]] bool is_kept_underground(uint32_t leader, const Walker& walker) const;
  [[nodiscard]] bool has_timed_out(uint32_t leader, TimeMs now) const;

  // For admitted leaders (goals.cpp). The first three run in parallel.
  Decision decide_for_goal(uint32_t leader, Walker& walker, LookScratch& scratch);
  Decision linger(const Goal& goal, Walker& walker, LookScratch& scratch) const;
  Decision approach_goal(uint32_t leader, Walker& walker, LookScratch& scratch);
  void take_goal(uint32_t leader, const Goal& goal);
  void recover(uint32_t leader);
  void resume(uint32_t leader);
  [[nodiscard]] bool has_goal(uint32_t leader) const { return leader >= walkers_.fixed(); }

  // Run serially, from `step` (errands.cpp).
  void answer(const WalkerEvent& event);
  void on_journey_event(const JourneyEvent& news);
  [[nodiscard]] int64_t search_budget() const;
  void pace_departures(size_t departures);
  void ask_for_route(uint32_t leader, bool urgent);
  void set_back(uint32_t leader);
  void find_another_way(uint32_t leader);
  void arrive(uint32_t leader);
  void give_up(uint32_t leader);

  // Choosing destinations, also serially (choosing.cpp).
  void populate_venues();
  void begin_at_venue(uint32_t leader);
  bool begin_in_slot(uint32_t leader, uint32_t venue, size_t most_taken);
  void set_out(uint32_t leader);
  void take_bearings(uint32_t leader);
  void send(uint32_t leader, uint32_t venue);
  void come_back(uint32_t leader);
  [[nodiscard]] float appeal(uint32_t venue, float most_pressure) const;

  [[nodiscard]] Point target_of(uint32_t leader) const;
  [[nodiscard]] Wait wait_of(uint32_t leader) const;
  [[nodiscard]] const city::Door& door_of(uint32_t leader) const;
  [[nodiscard]] std::optional<JourneyScript::Part> part_of(uint32_t leader) const {
    return script_.part_of(walkers_.leaders()[leader].id);
  }
  /// Whether a leader is one of the named people, who keep near their home.
  [[nodiscard]] bool keeps_near_home(uint32_t leader) const;
  /// How far from home they choose to go. It is less than `walk.roam_m`, as the way round a block leads further out.
  [[nodiscard]] float home_range_m() const;
  [[nodiscard]] std::vector<geo::Vec2> route_of(uint32_t leader, TimeMs time) const;
  [[nodiscard]] messages::ErrandView view_of(uint32_t leader, TimeMs time) const;
  void observe_stages(const geo::Box& box, messages::Snapshot& snapshot) const;

  const city::City& city_;
  config::ErrandSettings settings_;
  double roam_m_;  ///< walk.roam_m
  float terrace_share_;
  Walkers& walkers_;
  PathFollower follower_;
  VenueIndex venue_index_;
  Journeys journeys_;
  JourneyScript script_;
  StageId own_stages_;
  VenueServices services_;
  PathQueue path_queue_;
  Congestion congestion_;
  base::LargeVector<Errand> errands_;
  std::vector<Goal> goals_;     ///< By leader. Empty until one is admitted.
  std::vector<bool> has_home_;  ///< By id, for the Residents.
  float eagerness_ = 0;         ///< The chance that a strolling walker sets out on an errand, at each decision.
  ErrandStats stats_;
  TimeMs now_;
  double hour_;
};

}  // namespace parisians::sim
