#include "siting.hpp"

#include <fmt/core.h>

#include "parisians/base/text.hpp"
#include "standing_room.hpp"

namespace parisians::engine {
namespace {

using geo::Vec2;
using Kind = config::JourneyFile::Kind;
using Stage = config::JourneyFile::Stage;

constexpr int kUsualSlots = 10;

/// Whether a venue's baked slots form a queue. Other venues have seats or a standing group, which cannot advance.
bool has_queue(city::PlaceKind kind) {
  return kind == city::PlaceKind::bakery || kind == city::PlaceKind::shop || kind == city::PlaceKind::museum;
}

}  // namespace

void Siting::index_names() {
  std::vector<const city::Door*> doors(city_.places.all.size());
  for (const city::Venue& venue : city_.venues.all) doors.at(venue.place) = city_.venues.doors_of(venue).data();
  for (size_t i = 0; i < doors.size(); ++i) {
    const city::Place& place = city_.places.all[i];
    // A park's spots and benches have its name, which stands for the park's label.
    if (place.kind == city::PlaceKind::park || place.kind == city::PlaceKind::bench) continue;
    const std::string_view name = city_.places.name(place);
    const Vec2 at = doors[i] != nullptr ? to_map(city_.ground.frame(), doors[i]->step) : place.at;
    sites_[base::folded_letters(name)].push_back({at, name, &place, doors[i]});
  }
  const city::FeatureSet& labels = city_.features.names;
  for (const city::Feature& label : labels.all()) {
    const geo::LineView line = labels.ring(label);
    const Vec2 at = line.size() > 1 ? geo::pose_along(line, geo::length(line) / 2).at : line[0];
    sites_[base::folded_letters(labels.name(label))].push_back({at, labels.name(label)});
  }
  sites_.erase("");
}

Siting::Site Siting::find(const std::string& name, Vec2 near) {
  if (sites_.empty()) index_names();
  const std::string wanted = base::folded_letters(name);
  if (const auto found = sites_.find(wanted); found != sites_.end()) {
    // A name often matches both a place and its map label. Prefer the match that has a door.
    constexpr float kDoorWorthM = 100;
    return *std::ranges::min_element(found->second, {}, [near](const Site& site) {
      return distance(site.at, near) - (site.door != nullptr ? kDoorWorthM : 0);
    });
  }
  return {on_map(name), name};
}

Vec2 Siting::on_map(const std::string& place) try {
  const geo::LatLon degrees = geocoder_.locate(place);
  const Vec2 at = city_.projection.to_map(degrees);
  if (city_.about.extent.contains(at)) return at;
  throw SiteError(fmt::format("[{}, {}] is outside {}. Check that the latitude comes first.", degrees.lat, degrees.lon,
                              city_.about.name));
} catch (const city::PlaceError& error) {
  throw SiteError(error.what());
}

Vec2 Siting::room_near(const Site& site) const {
  if (const auto room = standing_room_near(city_, site.at)) return *room;
  throw SiteError(
      fmt::format(R"(no pavement or path near "{}" can be walked to. Give [latitude, longitude].)", site.name));
}

/// LAT,LON is taken as it is, but a name or an address usually lies inside a building.
Vec2 Siting::standing_place(const std::string& place) {
  return geo::parse_lat_lon(place) ? on_map(place) : room_near({on_map(place), place});
}

Siting::Site Siting::site_of(const Stage& stage) {
  if (geo::parse_lat_lon(stage.at)) return {on_map(stage.at)};
  Site site = find(stage.at, stage.near.empty() ? city_.about.home_m : on_map(stage.near));
  if (site.door == nullptr) site.at = room_near(site);
  return site;
}

geo::Line Siting::lay_out(const Stage& stage, const Site& site) const {
  if (stage.kind == Kind::waypoint) return {site.at};
  if (stage.kind == Kind::exit) return geo::rectangle(geo::Box::around(site.at, static_cast<float>(stage.size_m / 2)));
  const auto count = static_cast<size_t>(stage.count.value_or(kUsualSlots));
  const auto spacing_m = static_cast<float>(stage.spacing_m.value_or(kUsualSpacingM));
  if (stage.bearing) return straight_queue(site.at, *stage.bearing, count, spacing_m);

  if (site.door != nullptr && !stage.spacing_m && (stage.kind != Kind::queue || has_queue(site.place->kind))) {
    geo::Line own;
    own.reserve(site.door->slot_count);
    for (const city::Slot& slot : city_.venues.slots_of(*site.door))
      own.push_back(to_map(city_.ground.frame(), slot.at));
    if (stage.count && count <= own.size()) own.resize(count);
    if (stage.count ? own.size() == count : !own.empty()) return own;
  }
  check(site.at, "slot 1");
  geo::Line slots = (stage.kind == Kind::queue ? winding_queue : gathering)(city_.ground, site.at, count, spacing_m);
  if (stage.count && slots.size() < count) {
    throw SiteError(fmt::format(R"(there is room here for {} slots, not {}. Lower "count", or list "slots".)",
                                slots.size(), count));
  }
  return slots;
}

void Siting::check(Vec2 at, const std::string& what) const {
  if (is_reached(city_, at)) return;
  std::string cure = "Move it to a pavement or a path.";
  if (const auto room = standing_room_near(city_, at)) {
    const geo::LatLon place = city_.projection.to_globe(*room);
    cure = fmt::format("The nearest good spot is [{:.6f}, {:.6f}].", place.lat, place.lon);
  }
  throw SiteError(fmt::format("{} is on ground that {}. {}", what,
                              city::kWalkable.has(city_.ground.at(at))
                                  ? "is cut off, or over 30 m from any street or path"
                                  : "cannot be walked on",
                              cure));
}

geo::Line Siting::points_of(const Stage& stage) {
  geo::Line points;
  points.reserve(stage.points.size());
  for (const std::string& point : stage.points) points.push_back(standing_place(point));
  if (!stage.at.empty()) points = lay_out(stage, site_of(stage));
  if (stage.kind == Kind::exit) {
    if (points.size() >= 3) check(geo::centroid(points), "the exit's centre");
    return points;
  }
  for (size_t i = 0; i < points.size(); ++i)
    check(points[i], stage.kind == Kind::waypoint ? "the waypoint" : fmt::format("slot {}", i + 1));
  return points;
}

}  // namespace parisians::engine
