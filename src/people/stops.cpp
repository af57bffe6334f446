// Sites: where people board, and which of the city's transit stops serve each such place.

#include "parisians/people/sites.hpp"

namespace parisians::people {

using city::Craft;

void Sites::find_stops() {
  constexpr city::GroundSet kPlatform{city::Ground::pavement, city::Ground::path, city::Ground::square};
  const city::GroundFrame& frame = city_.ground.frame();
  constexpr float kClearOfTrackM = 2;
  const std::vector<geo::Vec2> track = city_.transit.shared_track();
  for (uint32_t number = 0; number < city_.transit.stops.size(); ++number) {
    const city::TransitStop& stop = city_.transit.stops[number];
    if (stop.craft != Craft::tram && stop.craft != Craft::ferry) continue;
    const float side_m = city::spec_of(stop.craft).width_m / 2 + 0.8F;
    const auto aside_m = [&](const city::HouseDoor& spot) {
      return cross(stop.pose.forward, to_map(frame, spot.step) - stop.pose.at);
    };
    std::vector<city::HouseDoor> spots =
        footways_in(geo::Box::around(stop.pose.at, stop.craft == Craft::tram ? 14 : 35), 8, kPlatform, Outlook::any);
    std::vector<geo::Vec2> near;
    std::ranges::copy_if(track, std::back_inserter(near),
                         [box = geo::Box::around(stop.pose.at, 40)](geo::Vec2 at) { return box.contains(at); });
    const auto is_on_track = [&](city::Point point) {
      return std::ranges::any_of(near,
                                 [&](geo::Vec2 at) { return distance(at, to_map(frame, point)) < kClearOfTrackM; });
    };
    std::erase_if(spots, [&](const city::HouseDoor& spot) {
      return std::abs(aside_m(spot)) < side_m + 0.3F || is_on_track(spot.step);
    });
    if (spots.empty()) continue;
    city::HouseDoor door =
        std::ranges::min(spots, {}, [&](const city::HouseDoor& spot) { return std::abs(aside_m(spot)); });
    // Those who board take a last step or two toward the vehicle.
    const float step_m = std::copysign(std::min(std::abs(aside_m(door)) - side_m, 3.0F), -aside_m(door));
    const city::Point inside = to_ground(frame, to_map(frame, door.step) + right_of(stop.pose.forward) * step_m);
    if (is_clear(city_.ground, city::Level::top, door.step, inside, kPlatform) && !is_on_track(inside) &&
        !is_on_track(to_ground(frame, lerp(to_map(frame, door.step), to_map(frame, inside), 0.5F))))
      door.inside = inside;
    platforms_[static_cast<SiteId>(first_spot() + spots_.size())] = {number};
    spots_.push_back({door, SiteKind::stop, number});
  }
}

void Sites::find_platforms() {
  for (SiteId id = 0; id < city_.venues.all.size(); ++id) {
    const SiteKind kind = kind_of(id);
    if (kind != SiteKind::metro && kind != SiteKind::station) continue;
    const geo::Vec2 door = (*this)[id].at;
    for (uint32_t number = 0; number < city_.transit.stops.size(); ++number) {
      const city::TransitStop& stop = city_.transit.stops[number];
      const float within_m = stop.is_terminus != 0 ? 400 : 130;
      if (stop.craft == (kind == SiteKind::metro ? Craft::metro : Craft::train) &&
          distance(stop.pose.at, door) < within_m)
        platforms_[id].push_back(number);
    }
  }
}

std::span<const uint32_t> Sites::platforms_of(SiteId id) const {
  const auto found = platforms_.find(id);
  return found == platforms_.end() ? std::span<const uint32_t>() : found->second;
}

}  // namespace parisians::people
