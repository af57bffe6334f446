#pragma once

#include "parisians/base/fetch.hpp"
#include "parisians/sim/errands/businesses.hpp"
#include "parisians/sim/errands/directory.hpp"
#include "parisians/sim/errands/guide.hpp"
#include "parisians/sim/errands/searches.hpp"
#include "parisians/sim/journeys/script.hpp"
#include "parisians/sim/walkers/walkers.hpp"

namespace parisians::sim {

struct ErrandFigures {
  uint64_t completed = 0;  ///< Reached their goal.
  uint64_t late = 0;       ///< Of those, took over twice the time planned.
  uint64_t abandoned = 0;
  uint64_t served = 0;  ///< Left a queue by its head.
};

/// Gives parisians somewhere to be. A walker's own decisions are taken in parallel, and whatever touches anyone else
/// comes back as a call, which `step` answers in the order of lookers.
class Errands {
 public:
  /// Seats some walkers, and lines some up, so that the world begins in full swing.
  Errands(const city::City& city, config::Settings settings, const messages::Itinerary& itinerary, Walkers& walkers,
          TimeMs now);

  /// What a walker does when a leg ends.
  Decision decide(uint32_t looker, Walker& walker, LookScratch& scratch);
  void fetch(uint32_t looker) const {
    base::fetch(&errands_[looker]);
    base::fetch(&errands_[looker].phase);
  }
  /// These start fetching what a decision will need, each once the one before has come.
  void fetch_route(uint32_t looker) const { errands_[looker].route.fetch(city_.walkways); }
  void fetch_route_ahead(uint32_t looker) const {
    if (errands_[looker].phase == Errand::Phase::routed) errands_[looker].route.fetch_ahead(city_.walkways);
  }
  void step(std::span<const Caller> callers, TimeMs now, double hour);
  void retune(const config::Settings& settings) { settings_ = settings; }

  /// Adds to a snapshot that has its walkers.
  void observe(const messages::ViewQuery& query, messages::Snapshot& snapshot) const;

  [[nodiscard]] const ErrandFigures& figures() const { return figures_; }
  [[nodiscard]] const Errand& of(uint32_t looker) const { return errands_[looker]; }
  [[nodiscard]] const Journeys& journeys() const { return journeys_; }
  [[nodiscard]] const Businesses& businesses() const { return businesses_; }
  [[nodiscard]] const Searches& searches() const { return searches_; }
  [[nodiscard]] bool is_flaneur(uint32_t looker) const;
  [[nodiscard]] uint64_t hash() const;

 private:
  // In parallel.
  Decision pursue(uint32_t looker, Walker& walker, LookScratch& scratch);
  Decision travel(uint32_t looker, Walker& walker, LookScratch& scratch);
  Decision approach(uint32_t looker, Walker& walker, LookScratch& scratch);
  Decision stray(Errand& errand, Walker& walker, Point toward, LookScratch& scratch) const;
  Decision enter(uint32_t looker, Walker& walker);
  [[nodiscard]] bool has_had_enough(uint32_t looker, TimeMs now) const;

  // In order.
  void answer(const Caller& caller);
  void hear(const JourneyNews& news);
  void search();
  [[nodiscard]] int64_t search_budget() const;
  void pace_departures(size_t departures);
  void ask_for_route(uint32_t looker, bool urgent);
  void arrive(uint32_t looker);
  void give_up(uint32_t looker);

  // Choosing.
  void begin_in_full_swing();
  void begin_at_venue(uint32_t looker);
  void set_out(uint32_t looker);
  void send(uint32_t looker, uint32_t venue);
  void come_back(uint32_t looker);
  [[nodiscard]] float appeal(uint32_t venue, float most_pressure) const;

  [[nodiscard]] Point target_of(uint32_t looker) const;
  [[nodiscard]] Wait wait_of(uint32_t looker) const;
  [[nodiscard]] const city::Door& door_of(const Errand& errand) const;
  [[nodiscard]] std::vector<geo::Vec2> route_of(uint32_t looker, TimeMs time) const;
  [[nodiscard]] messages::ErrandView view_of(uint32_t looker, TimeMs time) const;
  void observe_stages(const geo::Box& box, messages::Snapshot& snapshot) const;
  void add_stance(messages::WalkerView& walker, TimeMs time) const;

  const city::City& city_;
  config::Settings settings_;
  Walkers& walkers_;
  Guide guide_;
  Directory directory_;
  Journeys journeys_;
  Script script_;
  StageId own_stages_;
  Businesses businesses_;
  Searches searches_;
  base::LargeVector<Errand> errands_;
  float eagerness_ = 0;  ///< The chance that someone with nothing to do sets out, at each look.
  ErrandFigures figures_;
  TimeMs now_;
  double hour_;
};

}  // namespace parisians::sim
