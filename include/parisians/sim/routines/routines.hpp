#pragma once

#include "parisians/people/day_plan.hpp"
#include "parisians/sim/errands/errands.hpp"
#include "parisians/sim/routines/alarm_clock.hpp"
#include "parisians/sim/routines/doorways.hpp"
#include "parisians/sim/transit/dispatcher.hpp"
#include "parisians/sim/transit/right_of_way.hpp"
#include "parisians/sim/weather_response.hpp"

namespace parisians::sim {

/// Plays everyone's plans. A household sleeps on an alarm until its next trip is due; the trip's members are then
/// admitted to Walkers as a party, given a Goal, and released when they go indoors. Plans are worked out again at each
/// alarm, so all that is kept of those indoors is how far through the day they are.
class Routines {
 public:
  /// `residents` must have a census, and all else must outlast it. Call `settle` next.
  Routines(const city::City& city, const Residents& residents, Walkers& walkers, Errands& errands,
           const LocalAvoidance& avoidance, const Dispatcher& dispatcher, const RightOfWay& right_of_way,
           const geo::Weather& weather);

  /// Puts everyone where their plan has them at `clock`, at the start or when the clocks have jumped. Those near the
  /// opening view get their routes first.
  void settle(geo::ClockS clock, TimeMs now, base::ThreadPool& pool);
  /// Runs after Errands::step.
  void step(std::span<const WalkerEvent> events, TimeMs now, geo::ClockS clock);

  /// Takes up new people and occasions for the same city. Only the households whose plans change are put in new places.
  void repopulate(const Residents& residents, const people::Renumbering& ids, TimeMs now);

  /// Takes up new weather. Those whom it drives off the terraces and out of the parks make for a door.
  void respond(const geo::Weather& weather);

  /// Nothing for an id that is in no household.
  [[nodiscard]] std::optional<messages::WalkerView> view_of(uint32_t id, TimeMs time, float spread_m) const;
  /// Visits the strangers' dogs, whose ids are beyond the population.
  void for_dogs(const std::function<void(uint32_t id)>& visit) const;
  /// The leader of the party that someone is out with.
  [[nodiscard]] std::optional<uint32_t> leader_of(uint32_t id) const;
  /// Adds who is talking, and the chosen walker's place in their plan. Errands::observe must have run first.
  void observe(const messages::ViewQuery& query, messages::Snapshot& snapshot) const;
  /// What a party is doing that might be worth a shot. `clock_rate` is in seconds of the clocks to a simulated second.
  [[nodiscard]] std::optional<messages::Happening> happening_of(uint32_t leader, TimeMs time, double clock_rate) const;
  [[nodiscard]] uint64_t hash() const;

 private:
  static constexpr uint32_t kNobody = UINT32_MAX;

  static constexpr uint16_t kNoSpot = UINT16_MAX;

  /// A place to stand at an occasion, and who last took it.
  struct Spot {
    geo::Pose pose;
    uint32_t leader = kNobody;
  };
  /// How far a household is through its plans.
  struct Progress {
    int32_t day = 0;
    uint32_t first_party = kNobody;                                ///< The head of a list through Outing::next_party.
    std::array<uint8_t, people::Household::kMostMembers> begun{};  ///< How many of that day's trips each has begun.

    void count_as_begun(size_t trip, people::MemberSet members);
  };
  /// The trip that an admitted party is on.
  struct Outing {
    people::Trip trip;
    int32_t day = 0;
    int32_t until_s = 0;  ///< When the stay at the trip's end is over, counted as the trip's times are.
    uint32_t next_party = kNobody;
    uint32_t friend_household = kNobody;
    bool shelters = false;    ///< The stay was to be outdoors, and `trip.to` is now a door to wait behind.
    uint16_t spot = kNoSpot;  ///< The Spot in which they stand for the stay, in place of `trip.to`.

    [[nodiscard]] geo::ClockS clock(int32_t time_s) const { return geo::midnight_of(day) + time_s; }
  };
  /// A party that `settle` finds out of doors.
  struct Start {
    people::Household household;
    Outing outing;
    Point at;
    geo::Heading heading = 0;
    bool has_arrived = false;
  };

  // Setting out (routines.cpp).
  void wake(uint32_t number);
  bool try_to_begin(const people::Household& household, size_t trip);
  uint32_t admit(const people::Household& household, const Outing& outing, Point at);
  void redirect(uint32_t leader, Outing outing);
  void release(uint32_t leader);
  [[nodiscard]] static Outing outing_of(const people::DayPlan& plan, size_t trip, int day);
  [[nodiscard]] Goal goal_of(const Outing& outing, uint32_t household) const;
  [[nodiscard]] std::optional<uint32_t> venue_of(const people::Trip& trip, uint32_t household) const;
  [[nodiscard]] std::optional<uint32_t> party_with(uint32_t household, people::MemberSet members) const;

  // Drawing strollers to occasions (onlookers.cpp).
  [[nodiscard]] bool is_taken(uint16_t spot) const;
  [[nodiscard]] std::vector<uint32_t> idlers_near(geo::Vec2 at, float within_m) const;
  /// At a start they are put in their places at once, and otherwise they walk there, a few at a time.
  void gather_onlookers(bool is_start);

  // Getting on and off (riding.cpp).
  /// The platforms of a station or a stop, unless nothing runs there.
  [[nodiscard]] std::span<const uint32_t> served_platforms(people::SiteId site) const;
  /// Whether a train has just come in, from which those who ride to `site` can get off.
  [[nodiscard]] bool has_arrival(people::SiteId site) const;
  [[nodiscard]] bool waits_at_stop(const people::Trip& trip) const;
  void board();

  // Answering to the weather (sheltering.cpp).
  [[nodiscard]] bool is_put_off(const people::Household& household, int day, const people::Trip& trip) const;
  /// The first and last trips of the round trip from home that `trip` is part of, if the weather calls that off.
  [[nodiscard]] std::optional<std::pair<size_t, size_t>> called_off(const people::Household& household,
                                                                    const people::DayPlan& plan, int day,
                                                                    size_t trip) const;
  /// Where those who are indoors are, after `trip`: at its end, or behind the nearest door if that is outdoors.
  [[nodiscard]] people::SiteId shelter_after(const people::Trip& trip) const;
  [[nodiscard]] Outing sheltered(const people::Household& household, Outing outing) const;

  // Starting in the middle of a day (settling.cpp).
  geo::ClockS catch_up(uint32_t number, people::DayPlan& plan, std::vector<Start>& starts);
  void place(Start& start) const;
  void begin(const Start& start);

  // Taking up new people (repopulating.cpp).
  /// A household's number in `next`, or kNobody if it is gone or its day differs there.
  [[nodiscard]] uint32_t number_in(const people::Census& next, const people::Renumbering& ids, uint32_t number) const;
  void stage(const std::vector<people::Occasion>& occasions);

  // Keeping the opening view as full as it should be (regulars.cpp).
  [[nodiscard]] bool is_on_promenade(uint32_t leader) const;
  [[nodiscard]] static bool shuns_opening_view(const people::Household& household);
  [[nodiscard]] std::vector<std::pair<uint32_t, Outing>> regulars_to_move(bool is_start) const;
  void steer_regulars();
  void place_regulars();

  // Observing (observe.cpp).
  [[nodiscard]] std::optional<Outing> last_outing(const people::Household& household, int rank) const;
  [[nodiscard]] std::optional<uint32_t> friend_of(uint32_t leader) const;
  void add_talk(messages::WalkerView& walker, TimeMs time) const;

  std::shared_ptr<const people::Census> census_;
  const city::City& city_;
  Walkers& walkers_;
  Errands& errands_;
  const Dispatcher& dispatcher_;
  const RightOfWay& right_of_way_;
  Doorways doorways_;
  std::vector<uint32_t> boarding_;  ///< Leaders who have set out for a tram's or a ferry's stop.
  std::vector<people::Occasion> occasions_;
  std::vector<Spot> spots_;  ///< By occasion.
  geo::Weather weather_;
  float staying_in_;                ///< WeatherResponse::staying_in
  std::vector<Progress> progress_;  ///< By household.
  std::vector<Outing> outings_;     ///< By leader.
  AlarmClock alarms_;
  people::DayPlan plan_;  ///< Of the household that is awake.
  geo::ClockS clock_ = 0;
  TimeMs now_ = 0;
};

}  // namespace parisians::sim
