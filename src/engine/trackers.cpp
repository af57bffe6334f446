#include "parisians/engine/trackers.hpp"

#include <numbers>

namespace parisians::engine {

using geo::Vec2;
using Sighted = messages::TrackedView::Kind;

namespace {

/// A fix this near to a place is taken to be there. One taken indoors is seldom better.
constexpr float kAtPlaceM = 45;
/// A fix is said to be at a shop or a café only from nearer, as they stand door to door.
constexpr float kAtVenueM = 25;
/// No fix for this long means that somebody has stopped: trackers save their battery by reporting only moves.
constexpr double kStoppedS = 300;
/// Nobody is shown to walk further than this. They have been on a train, and are next seen at its end.
constexpr float kLongestWalkShownM = 2500;

/// Along a great circle.
float distance_m(geo::LatLon a, geo::LatLon b) {
  constexpr double kEarthRadiusM = 6371000;
  constexpr double kRadians = std::numbers::pi / 180;
  const auto haversine = [](double degrees) { return (1 - std::cos(degrees * kRadians)) / 2; };
  const double share =
      haversine(a.lat - b.lat) + std::cos(a.lat * kRadians) * std::cos(b.lat * kRadians) * haversine(a.lon - b.lon);
  return static_cast<float>(2 * kEarthRadiusM * std::asin(std::sqrt(std::min(share, 1.0))));
}

const city::Place* named_venue_at(const city::City& city, Vec2 at) {
  const city::Place* nearest = nullptr;
  for (const city::Place& place : city.places.all) {
    if (place.name != 0 && place.kind != city::PlaceKind::bench &&
        distance(place.at, at) < (nearest != nullptr ? distance(nearest->at, at) : kAtVenueM))
      nearest = &place;
  }
  return nearest;
}

bool is_indoors(Sighted kind) { return kind >= Sighted::at_home && kind <= Sighted::at_place; }

}  // namespace

void Trackers::report(const std::string& name, const messages::Fix& fix, double age_s, double now_s) {
  constexpr double kVagueM = 500;
  constexpr double kClockJitterS = 0.05;
  const double taken_s = now_s - age_s;
  const auto [entry, is_new] = people_.try_emplace(name);
  Person& person = entry->second;
  if (!is_new) {
    const double gap_s = taken_s - person.taken_s;
    const bool is_worse = fix.accuracy_m > std::max(kVagueM, person.fix.accuracy_m) && gap_s < kStoppedS;
    if (gap_s < -kClockJitterS || is_worse) return;
    person.gap_s = gap_s;
    person.stays_put = distance_m(fix.place, person.fix.place) < kAtVenueM && (person.stays_put || gap_s >= 60);
  }
  person.fix = fix;
  person.taken_s = taken_s;
  person.has_news = true;
}

void Trackers::start_afresh() {
  edition_.reset();
  for (auto& [name, person] : people_) {
    person.sighting.reset();
    person.body.reset();
  }
}

Trackers::Destination Trackers::destination_of(const city::City& city, const Population& population,
                                               const Trackable& who, const Person& person) {
  const Vec2 at = city.projection.to_map(person.fix.place);
  const city::Extent& extent = city.about.extent;
  float nearest_m = kAtPlaceM + static_cast<float>(std::min(person.fix.accuracy_m, 100.0) / 2);
  std::optional<Destination> named;
  const auto consider = [&](Sighted kind, std::optional<Vec2> place, const std::string& name) {
    if (!place || distance(*place, at) >= nearest_m) return;
    nearest_m = distance(*place, at);
    named = {kind, *place, name};
  };
  consider(Sighted::at_home, who.home, "");
  consider(who.is_pupil ? Sighted::at_school : Sighted::at_work, who.work, "");
  for (const people::Pin& pin : population.pins) {
    if (!pin.name.empty()) consider(Sighted::at_place, pin.at, pin.name);
  }
  if (named) return *named;
  if (who.named_places_only) return {Sighted::withheld, who.home.value_or(city.about.home_m)};
  if (!extent.contains(at)) {
    constexpr float kWithinRimM = 20;
    const Vec2 rim = extent.clamp(at);
    return {Sighted::beyond, rim - unit(rim) * kWithinRimM, "",
            distance_m(person.fix.place, city.projection.to_globe(rim))};
  }
  if (const city::Place* venue = person.stays_put ? named_venue_at(city, at) : nullptr)
    return {Sighted::at_place, venue->at, std::string(city.places.name(*venue))};
  return {Sighted::standing, at};
}

/// They take as long over the walk as they really did, so they arrive about when the next fix does.
void Trackers::plan(const city::City& city, Person& person, Destination destination, bool may_walk) {
  constexpr float kStrollingMS = 1.4F;
  constexpr float kFastestShownMS = 8;
  const auto end = sim::footing_near(city, destination.at);
  if (end && !is_indoors(destination.kind)) destination.at = to_map(city.ground.frame(), end->at);
  const bool is_there = person.route.empty() && distance(destination.at, person.pose.at) < 4;
  if (is_there && person.sighting && !is_indoors(destination.kind)) destination.at = person.pose.at;
  person.route.clear();
  person.planned_s = now_s_;
  person.destination = std::move(destination);
  const bool is_near =
      distance(person.pose.at, person.destination.at) + person.destination.beyond_m < kLongestWalkShownM;
  const auto start = may_walk && is_near && !is_there ? sim::footing_near(city, person.pose.at) : std::nullopt;
  if (!start || !end ||
      city.walkways.nodes[start->entry.from].component != city.walkways.nodes[end->entry.from].component)
    return;
  sim::Router router(city.walkways);
  for (const sim::Bend& bend : sim::walk_between(city, router, *start, *end).value_or(sim::RouteLine()))
    person.route.push_back(to_map(city.ground.frame(), bend.at));
  person.speed_m_s = std::clamp(geo::length(person.route) / static_cast<float>(std::max(person.gap_s, 1.0)),
                                kStrollingMS, kFastestShownMS);
}

void Trackers::move(const city::City& city, const Trackable& who, Person& person) const {
  const float along_m = person.speed_m_s * static_cast<float>(now_s_ - person.planned_s);
  if (person.route.size() < 2 || along_m >= geo::length(person.route)) person.route.clear();
  const Destination& destination = person.destination;
  const bool is_walking = !person.route.empty();
  person.pose = is_walking ? geo::pose_along(person.route, along_m) : geo::Pose{destination.at, person.pose.forward};
  Sighting& sighting = person.sighting ? *person.sighting : person.sighting.emplace(Sighting{who.name});
  sighting.view = {who.id, is_walking ? Sighted::walking : destination.kind, destination.place, destination.beyond_m,
                   now_s_ - person.taken_s};
  if (sighting.view.kind <= Sighted::standing) sighting.view.place = city.features.street_near(person.pose.at);
  sighting.shown_at = person.pose.at;
  sighting.place = who.named_places_only ? city.projection.to_globe(destination.at) : person.fix.place;
  if (destination.kind == Sighted::withheld) sighting.place.reset();
}

void Trackers::update(const city::City& city, const Population& population, const config::TrackerSettings& settings,
                      double now_s) {
  // A route takes a millisecond or more, so a flood of fixes gets one a frame, and each person two a second.
  constexpr double kLeastReplanS = 0.5;
  now_s_ = now_s;
  const bool is_new_edition = std::exchange(edition_, population.residents.edition) != population.residents.edition;
  bool has_planned = false;
  for (auto entry = people_.begin(); entry != people_.end();) {
    Person& person = entry->second;
    const auto who = std::ranges::find(population.trackables, entry->first, &Trackable::name);
    const double age_s = now_s - person.taken_s;
    if (who == population.trackables.end() || age_s > settings.forget_s) {
      entry = people_.erase(entry);
      continue;
    }
    ++entry;
    if (age_s > kStoppedS && !std::exchange(person.stays_put, true)) person.has_news = true;
    // A new edition may bring a wish for privacy, which must not wait.
    if (is_new_edition || !person.sighting ||
        (person.has_news && !has_planned && now_s > person.planned_s + kLeastReplanS)) {
      const bool was_seen = person.sighting && person.sighting->view.kind != Sighted::withheld;
      plan(city, person, destination_of(city, population, *who, person), was_seen && !who->named_places_only);
      person.has_news = false;
      has_planned = true;
    }
    move(city, *who, person);
    if (person.sighting) person.sighting->view.is_stale = age_s > settings.stale_s;
  }
}

void Trackers::overlay(const Population& shown, const messages::ViewQuery& query, messages::Snapshot& snapshot) {
  snapshot.all<messages::TrackedView>().clear();
  for (auto& [name, person] : people_) {
    const auto who = std::ranges::find(shown.trackables, name, &Trackable::name);
    if (!person.sighting || who == shown.trackables.end()) continue;
    messages::TrackedView& view = snapshot.all<messages::TrackedView>().emplace_back(person.sighting->view);
    view.id = who->id;
    messages::WalkerView walker{
        .state = view.kind == Sighted::withheld ? messages::WalkerState::away : messages::WalkerState::indoors,
        .at = person.pose.at,
        .facing = person.pose.forward};
    const bool is_out = !is_indoors(view.kind) && view.kind != Sighted::withheld;
    if (is_out) {
      const messages::PuppetOrder order{
          .at = person.pose.at, .heading = geo::heading_of(person.pose.forward), .travel_s = 0.0F};
      Puppet& body = person.body ? *person.body : person.body.emplace(0, order, now_s_);
      body.obey(order, now_s_);
      body.move(now_s_, snapshot.time_ms, 0);
      walker = body.as_walker(snapshot.time_ms);
    } else {
      person.body.reset();
      // A portrait rests on the house only of a household's member.
      walker.members = people::only(0);
    }
    walker.id = walker.leader = view.id;
    walker.build = who->build;
    snapshot.leave_out(view.id);
    snapshot.featured.insert(std::ranges::upper_bound(snapshot.featured, view.id, {}, &messages::WalkerView::id),
                             walker);
    if (query.chosen == view.id) snapshot.chosen = walker;
    if (is_out && query.tracks && query.box.contains(walker.at)) snapshot.walkers.push_back(walker);
  }
}

std::vector<Trackers::Sighting> Trackers::sightings() const {
  std::vector<Sighting> all;
  for (const auto& [name, person] : people_) {
    if (person.sighting) all.push_back(*person.sighting);
  }
  return all;
}

}  // namespace parisians::engine
