#pragma once

#include <map>

#include "parisians/engine/population.hpp"
#include "parisians/engine/puppet.hpp"
#include "parisians/messages/tracking.hpp"
#include "parisians/sim/journeys/route_line.hpp"

namespace parisians::engine {

/// Shows the owner's people where their trackers say that they are. Each takes the place of their simulated self in a
/// snapshot, so the world is never changed, and their simulated day is there to go back to. Only each one's last fix is
/// kept, in memory. Times ending in `_s` are real seconds on one steady clock.
class Trackers {
 public:
  /// One person's last fix, and how it is shown.
  struct Sighting {
    std::string name;
    messages::TrackedView view;
    /// The fix, or for somebody who shows named places only, the place that they are at.
    std::optional<geo::LatLon> place;
    geo::Vec2 shown_at;
  };

  /// Takes a fix that is `age_s` old, unless the last one is newer, or is much more exact and still fresh.
  void report(const std::string& name, const messages::Fix& fix, double age_s, double now_s);
  /// Call it when the world is replaced, which may be with another city's.
  void start_afresh();

  /// Moves everyone on, and forgets the fixes that are too old or whose people have gone.
  void update(const city::City& city, const Population& population, const config::TrackerSettings& settings,
              double now_s);
  /// Puts them in a snapshot that has the ids of `shown`, which may be an earlier edition than `update` was given.
  void overlay(const Population& shown, const messages::ViewQuery& query, messages::Snapshot& snapshot);
  [[nodiscard]] std::vector<Sighting> sightings() const;

 private:
  /// Where a fix has somebody end up, and what they are then said to be doing.
  struct Destination {
    messages::TrackedView::Kind kind = messages::TrackedView::Kind::standing;
    geo::Vec2 at;
    std::string place;
    float beyond_m = 0;
  };
  struct Person {
    messages::Fix fix;
    double taken_s = 0;
    double gap_s = 0;        ///< Since the fix before.
    bool stays_put = false;  ///< The fix before was at about the same place, or none has come for some minutes.
    bool has_news = true;    ///< `destination` must be worked out again.
    double planned_s = -1e9;
    Destination destination;
    geo::Line route;  ///< From where they were shown when the destination changed. Empty once they are there.
    float speed_m_s = 0;
    geo::Pose pose{{}, {0, -1}};
    std::optional<Puppet> body;  ///< Keeps the track along which prints are laid.
    std::optional<Sighting> sighting;
  };

  static Destination destination_of(const city::City& city, const Population& population, const Trackable& who,
                                    const Person& person);
  void plan(const city::City& city, Person& person, Destination destination, bool may_walk);
  void move(const city::City& city, const Trackable& who, Person& person) const;

  std::map<std::string, Person> people_;  ///< By name, as ids change with the population.
  std::optional<uint32_t> edition_;
  double now_s_ = 0;
};

}  // namespace parisians::engine
