#include "parisians/view/ui/line_names.hpp"

#include <fmt/core.h>

#include "parisians/base/text.hpp"

namespace parisians::view {
namespace {

std::string craft_noun(city::Craft craft) {
  constexpr std::array kNouns{"Rowing boat", "Launch", "Sightseeing boat", "Barge", "Ferry", "Tram", "Métro", "Train"};
  return kNouns.at(static_cast<size_t>(craft));
}

}  // namespace

std::string line_name_of(const city::Transit& transit, uint32_t id) {
  const city::Service& service = transit.services[messages::service_of(id)];
  return service.name != 0 ? std::string(transit.name(service.name)) : craft_noun(service.craft);
}

std::string next_stop_of(const city::Transit& transit, const messages::TransitView& vehicle) {
  const city::Service& service = transit.services[messages::service_of(vehicle.id)];
  const auto calls = transit.calls_of(service);
  const bool stands = vehicle.speed_m_s == 0;
  for (const city::Call& call : calls) {
    const city::TransitStop& stop = transit.stops[call.stop];
    const bool is_there = stands && distance(stop.pose.at, vehicle.at) < 2;
    if (!is_there && call.along_m < vehicle.along_m) continue;
    if (stop.name != 0) return fmt::format("{} {}", is_there ? "At" : "Next stop:", transit.name(stop.name));
    if (is_boat(service.craft)) return is_there ? "At the landing" : "Making for the next landing";
    return is_there ? "At a stop" : "On its way to the next stop";
  }
  const bool has_left_stop = !calls.empty() && transit.stops[calls.back().stop].name != 0;
  return has_left_stop ? fmt::format("From {}", transit.name(transit.stops[calls.back().stop].name)) : "";
}

std::optional<uint32_t> find_line(const city::Transit& transit, const std::string& name) {
  const std::string wanted = base::folded(name);
  for (const bool by_sort : {false, true}) {
    for (uint32_t number = 0; number < transit.services.size(); ++number) {
      const uint32_t id = messages::transit_id(number, 0);
      const city::Craft craft = transit.services[number].craft;
      if (wanted == base::folded(by_sort ? craft_noun(craft) : line_name_of(transit, id)) ||
          (by_sort && wanted == "boat" && is_boat(craft)))
        return id;
    }
  }
  return std::nullopt;
}

}  // namespace parisians::view
