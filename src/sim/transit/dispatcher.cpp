#include "parisians/sim/transit/dispatcher.hpp"

#include "parisians/base/random.hpp"
#include "parisians/messages/transit.hpp"

namespace parisians::sim {

using city::Craft;

int64_t departure_before(const city::Service& service, TimeMs time) {
  const TimeMs since = time - time_of_departure(service, 0);
  const TimeMs headway = TimeMs{1000} * service.headway_s;
  return (since < 0 ? since - headway + 1 : since) / headway;
}

Dispatcher::Dispatcher(const city::Transit& transit, const config::WorldSettings& settings, const geo::Weather& weather)
    : transit_(transit), weather_(weather), serials_(transit.services.size()), calls_(transit.stops.size()) {
  std::array<float, 2> at_once{};
  for (const city::Service& service : transit.services) {
    const float run_s = service.craft == Craft::tram ? transit.path_of(service).length_m() / kUsualTramSpeedMS
                                                     : static_cast<float>(service.run.count);
    at_once[is_boat(service.craft) ? 0 : 1] += run_s / static_cast<float>(service.headway_s);
  }
  for (size_t i = 0; i < fleets_.size(); ++i) {
    const int64_t wanted = i == 0 ? settings.boats : settings.trains;
    fleets_[i].most = wanted >= 0 ? wanted : (settings.vehicles == 0 ? 0 : INT64_MAX);
    fleets_[i].share = std::min(1.0F, static_cast<float>(fleets_[i].most) / std::max(at_once[i], 1.0F));
  }
}

float Dispatcher::demand_for(Craft craft, float hour) const {
  const auto between = [hour](float opens_h, float closes_h, float by_night) {
    return by_night +
           (1 - by_night) * geo::smoothstep(opens_h - 1, opens_h, hour) * geo::smoothstep(closes_h + 1, closes_h, hour);
  };
  // After the trains of an ordinary Métro line on a weekday, hour by hour from midnight.
  constexpr std::array<float, 24> kRails{0.25F, 0,    0,     0,     0, 0.3F, 0.55F, 1,    1,     0.95F, 0.75F, 0.75F,
                                         0.75F, 0.7F, 0.75F, 0.85F, 1, 1,    0.85F, 0.7F, 0.45F, 0.45F, 0.45F, 0.4F};
  switch (craft) {
    case Craft::rowboat:
      return weather_.temperature_c < 9 || weather_.rain > 0 ? 0 : between(10, 17.5F, 0);
    case Craft::launch:
      return between(5.5F, 20.5F, 0.06F);
    case Craft::sightseer:
      return between(6.5F, 22.9F, 0.1F);
    case Craft::barge:
      return between(5, 20, 0.3F);
    case Craft::ferry:
      return between(6, 22.9F, 0);
    default:
      return kRails[std::min(static_cast<size_t>(hour), kRails.size() - 1)];
  }
}

bool Dispatcher::is_wanted(uint32_t service, int64_t departure, double hour) const {
  const Craft craft = transit_.services[service].craft;
  // Successive multiples of the golden ratio spread those that run evenly among those that do not.
  const uint64_t rank = static_cast<uint64_t>(departure) * base::kGoldenRatio + base::mix(service + 1);
  const auto of_day = static_cast<float>(hour - 24 * std::floor(hour / 24));
  return static_cast<float>(rank >> 40U) * 0x1p-24F < fleet_of(craft).share * demand_for(craft, of_day);
}

uint32_t Dispatcher::enter(uint32_t service) {
  ++fleets_[is_boat(transit_.services[service].craft) ? 0 : 1].count;
  serials_[service] = static_cast<uint16_t>(serials_[service] % UINT16_MAX + 1);
  return messages::transit_id(service, serials_[service]);
}

void Dispatcher::retire(uint32_t id) {
  --fleets_[is_boat(transit_.services[messages::service_of(id)].craft) ? 0 : 1].count;
}

void Dispatcher::note_call(uint32_t stop, TimeMs now) {
  if (!is_standing_at(stop, now)) calls_[stop].arrived = now;
  calls_[stop].seen = now;
}

}  // namespace parisians::sim
