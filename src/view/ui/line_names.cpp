#include "parisians/view/ui/line_names.hpp"

#include "parisians/base/text.hpp"
#include "parisians/base/translation.hpp"

namespace parisians::view {
namespace {

std::string craft_noun(city::Craft craft) {
  constexpr std::array kNouns{N_("Rowing boat"), N_("Launch"), N_("Sightseeing boat"),
                              N_("Barge"),       N_("Ferry"),  N_("Tram"),
                              N_("Métro"),       N_("Train")};
  return kNouns.at(static_cast<size_t>(craft));
}

}  // namespace

std::string line_name_of(const city::Transit& transit, uint32_t id) {
  const city::Service& service = transit.services[messages::service_of(id)];
  return service.name != 0 ? std::string(transit.name(service.name)) : base::tr(craft_noun(service.craft));
}

std::string next_stop_of(const city::Transit& transit, const messages::TransitView& vehicle) {
  const city::Service& service = transit.services[messages::service_of(vehicle.id)];
  const auto calls = transit.calls_of(service);
  const bool stands = vehicle.speed_m_s == 0;
  for (const city::Call& call : calls) {
    const city::TransitStop& stop = transit.stops[call.stop];
    const bool is_there = stands && distance(stop.pose.at, vehicle.at) < 2;
    if (!is_there && call.along_m < vehicle.along_m) continue;
    if (stop.name != 0)
      return base::tr(is_there ? N_("At {stop}") : N_("Next stop: {stop}"), {{"stop", transit.name(stop.name)}});
    if (is_boat(service.craft)) return is_there ? base::tr("At the landing") : base::tr("Making for the next landing");
    return is_there ? base::tr("At a stop") : base::tr("On its way to the next stop");
  }
  const bool has_left_stop = !calls.empty() && transit.stops[calls.back().stop].name != 0;
  return has_left_stop ? base::tr("From {stop}", {{"stop", transit.name(transit.stops[calls.back().stop].name)}}) : "";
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
