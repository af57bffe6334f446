#include "parisians/sim/errands/venue_services.hpp"

namespace parisians::sim {
namespace {

constexpr TimeMs kGlanceMs = 2000;
constexpr TimeMs kDoorsOpenMs = 45000;
/// The distance at which a visitor chooses the shorter of a venue's two queues.
constexpr float kChoiceM = 40;
/// Half the side of the square in which a visitor has reached a door. A stall has no inside, so its customers stand
/// about it; on one point they would hold up all who come after them.
constexpr float kDoorMatM = 0.3F;
constexpr float kStallMatM = 2.5F;
/// A door with no slots counts as this many. That is as many parties as it lets in during an errand's walk, with room
/// left for those who come out.
constexpr float kSlotsOfDoor = 200;

}  // namespace

VenueServices::VenueServices(const city::City& city, Journeys& journeys, TimeMs now)
    : city_(city), journeys_(journeys), all_(city.venues.all.size()), scheduler_(now), origin_(now) {}

const VenueServices::Service& VenueServices::open(uint32_t venue, TimeMs now) {
  Service& service = all_[venue];
  if (service.journey != Service::kNotYet) return service;
  const city::GroundFrame& frame = city_.ground.frame();
  const auto doors = city_.venues.doors_of(city_.venues.all[venue]);
  if (doors[0].slot_count > 0) service.wait = profile_of(city_.places.all[city_.venues.all[venue].place].kind).wait;
  const size_t door_count = doors.size() > 1 && doors[1].slot_count > 0 && service.wait == Wait::queue ? 2 : 1;

  std::vector<StageId> stages;
  std::vector<Transition> transitions;
  for (size_t door = 0; door < door_count; ++door) {
    const float mat_m = doors[door].leads_in() ? kDoorMatM : kStallMatM;
    const geo::Box mat = geo::Box::around(to_map(frame, doors[door].step), mat_m);
    service.waits[door] = service.exits[door] = stages.emplace_back(journeys_.add_exit(mat.corners()));
    if (service.wait == Wait::none) continue;
    geo::Line slots;
    const auto spots = city_.venues.slots_of(doors[door]);
    for (size_t i = 0; i < spots.size(); i += spots_to_a_slot(service.wait))
      slots.push_back(to_map(frame, spots[i].at));
    const StageId wait = service.wait == Wait::queue ? journeys_.add_queue(slots) : journeys_.add_waiting_set(slots);
    service.waits[door] = stages.emplace_back(wait);
    transitions.push_back({wait, Transition::Rule::fixed, {{service.exits[door]}}});
    if (service.wait != Wait::queue && service.wait != Wait::gather) continue;
    scheduler_.wake(static_cast<uint32_t>(counters_.size()), now + static_cast<TimeMs>(base::mix(venue) % kGlanceMs));
    counters_.push_back({venue, wait, now - static_cast<TimeMs>(base::mix(venue) % 30000)});
  }
  service.first = service.waits[0];
  if (door_count == 2) {
    service.first = stages.emplace_back(journeys_.add_waypoint(to_map(frame, doors[0].step), kChoiceM));
    transitions.push_back({service.first, Transition::Rule::least_targeted, {{service.waits[0]}, {service.waits[1]}}});
  }
  service.journey = journeys_.add_journey(stages, transitions);
  return service;
}

float VenueServices::pressure(uint32_t venue) const {
  const Service& service = all_[venue];
  if (service.journey == Service::kNotYet) return 0;
  const float slots =
      service.wait == Wait::none ? kSlotsOfDoor : static_cast<float>(journeys_.points_of(service.waits[0]).size());
  const auto bound_for = [&](StageId stage) { return static_cast<float>(journeys_.targeting(stage)); };
  if (service.first == service.waits[0]) return bound_for(service.first) / slots;
  return (bound_for(service.first) + bound_for(service.waits[0]) + bound_for(service.waits[1])) / (2 * slots);
}

/// Service is slower when the queue is short and faster when it is long, so there is nearly always a queue but never a
/// mob.
void VenueServices::serve(Counter& counter, TimeMs now, double serve_s) {
  const uint32_t waiting = journeys_.waiting(counter.stage);
  if (waiting == 0) {
    counter.since = now;
    return;
  }
  const double fullness = waiting / static_cast<double>(journeys_.points_of(counter.stage).size());
  const double haste = fullness <= 0.5 ? 0.6 + 0.8 * fullness : 1 + 8 * (fullness - 0.5);
  longest_service_ms_ = std::max(longest_service_ms_, now - counter.since);
  if (static_cast<double>(now - counter.since) * haste < 1000 * serve_s) return;
  journeys_.pop(counter.stage, 1);
  counter.since = now;
}

void VenueServices::step(TimeMs now, const config::ErrandSettings& settings) {
  for (const uint32_t number : scheduler_.take_tick()) {
    Counter& counter = counters_[number];
    if (all_[counter.venue].wait == Wait::queue) {
      serve(counter, now, settings.serve_s);
    } else {
      const auto period_ms = static_cast<uint64_t>(settings.curtain_s * 1000);
      const uint64_t into_ms =
          (static_cast<uint64_t>(now - origin_) + base::mix(counter.venue) % period_ms) % period_ms;
      journeys_.set_active(counter.stage, into_ms >= kDoorsOpenMs);
    }
    scheduler_.wake(number, now + kGlanceMs);
  }
}

}  // namespace parisians::sim
