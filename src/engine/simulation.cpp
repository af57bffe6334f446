#include "parisians/engine/simulation.hpp"

#include "parisians/platform/clock.hpp"

namespace parisians::engine {

Simulation::Simulation(const city::City& city, const config::Settings& settings, const Population& population,
                       const geo::Weather& weather)
    : world(city, settings, population.seed, population.residents, weather), puppets_(settings.puppet) {
  world.time_passes_with(platform::uptime_s);
}

void Simulation::configure(const config::Settings& settings) {
  world.submit(static_cast<const config::WorldSettings&>(settings));
  puppets_.configure(settings.puppet);
}

void Simulation::move_puppets(const messages::PuppetInput& puppet_input, sim::TimeMs time) {
  const bool had_puppets = puppets_.size() > 0;
  puppets_.move(puppet_input, time);
  if (had_puppets || puppets_.size() > 0) world.submit(messages::PlacePuppets{puppets_.view_all()});
}

void Simulation::observe(const messages::ViewQuery& query, messages::Snapshot& snapshot) const {
  world.observe(query, snapshot);
  puppets_.observe(query, snapshot);
}

}  // namespace parisians::engine
