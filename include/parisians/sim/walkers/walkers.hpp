#pragma once

#include <vector>

#include "parisians/city/city.hpp"
#include "parisians/geo/crew.hpp"
#include "parisians/messages/itinerary.hpp"
#include "parisians/messages/snapshot.hpp"
#include "parisians/sim/leg_index.hpp"
#include "parisians/sim/walkers/manner.hpp"
#include "parisians/sim/walkers/party.hpp"

namespace parisians::sim {

/// The number of walkers that suits a city's size.
size_t natural_population(const city::City& city);

/// Those who are somebody in particular. They are the first walkers.
struct Residents {
  std::vector<std::optional<geo::Vec2>> homes;  ///< One with a home starts near it, and keeps coming back.
  size_t always = 0;                            ///< So many of them exist however few walkers are asked for.
  messages::Itinerary itinerary;
};

/// The pool of parisians.
class Walkers {
 public:
  Walkers(const city::City& city, const settings::Settings& settings, uint64_t seed, TimeMs now, geo::Crew& crew,
          const Residents& residents = {});

  using Mind = std::function<Decision(uint32_t id, Walker& walker, Party& party, LookScratch& scratch)>;

  /// Has `mind` give a new leg to everyone whose leg ends in the tick that starts at `now`. It works on copies, so it
  /// sees everyone else as the last tick left them. Returns their calls, in the order of their ids.
  std::span<const Caller> step(TimeMs now, geo::Crew& crew, const Mind& mind);
  /// Ends a stand early.
  void rouse(uint32_t id, TimeMs when);
  /// Moves someone who is standing to another place, leaving no trail.
  void put(uint32_t id, Point at);
  /// Cuts a stroll short at `now`, and has the walker stand for a while.
  void halt(uint32_t id, TimeMs now, int duration_ms);
  void retune(const settings::Settings& settings);

  void observe(const messages::ViewQuery& query, messages::Snapshot& snapshot) const;
  [[nodiscard]] messages::WalkerView view_of(uint32_t id, TimeMs time, float spread_m = 0) const;
  [[nodiscard]] messages::Vision vision_of(uint32_t id) const;

  [[nodiscard]] std::span<const Walker> all() const { return walkers_; }
  /// To change anything but the leg.
  Walker& operator[](uint32_t id) { return walkers_[id]; }
  /// So many of the first walkers are somebody in particular.
  [[nodiscard]] size_t residents() const { return residents_; }
  [[nodiscard]] const Manner& manner() const { return manner_; }
  [[nodiscard]] const LegIndex& index() const { return index_; }
  [[nodiscard]] float points_per_m() const { return Point::kPerCell / ground_.frame().cell_m; }
  [[nodiscard]] uint32_t leader_of(uint32_t id) const {
    return walkers_[id].activity == Activity::following ? id - walkers_[id].party_size : id;
  }
  /// Of a leader who has company. Each such has an id after their own, so half the id will do.
  [[nodiscard]] const Party& party_of(uint32_t leader) const { return parties_[leader / 2]; }
  [[nodiscard]] uint64_t looks() const { return looks_; }
  [[nodiscard]] uint64_t hash() const;

 private:
  struct Turn {
    Walker walker;
    Party party;
  };

  void form_parties(const settings::Settings& settings);
  /// The state in which a walker is to choose a leg, having ended one.
  Turn begin_turn(uint32_t id);
  void end_turn(Turn& turn) const;
  void commit(uint32_t id, const Turn& turn);
  [[nodiscard]] float longest_leg_m() const;
  void observe_specks(const messages::ViewQuery& query, messages::Snapshot& snapshot) const;

  const city::GroundMap& ground_;
  uint64_t seed_;
  size_t residents_;
  Manner manner_;
  std::vector<Walker> walkers_;
  std::vector<Past> pasts_;
  std::vector<Party> parties_;
  std::vector<Turn> turns_;
  Scheduler scheduler_;
  LegIndex index_;
  std::vector<Caller> callers_;
  uint64_t looks_ = 0;
};

}  // namespace parisians::sim
