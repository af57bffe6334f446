#include "parisians/sim/world.hpp"
#include "subjects.hpp"

namespace parisians::cli {

/// Times the look kernel against the reference implementation. Both take the same looks, sight line included, in the
/// order in which the world takes them.
void bench_looks(const city::City& city, config::Settings settings, Stats& stats) {
  settings.walkers = 50000;
  settings.vehicles = settings.birds = 0;
  settings.company.share = 0;
  settings.errand.flaneurs = 1;
  sim::World world(city, settings, 1);
  // Those who start side by side lie side by side in memory, until they have had time to scatter.
  world.run_until(world.now() + (sim::natural_population(city) > 10000 ? 300000 : 10000));
  const sim::Wander& wander = world.walkers().wander();
  const sim::LookTables& tables = wander.tables();
  base::Random random(1);
  std::vector<sim::Look> looks;
  std::vector<const sim::Walker*> by_tick;
  for (const sim::Walker& walker : world.walkers().leaders()) by_tick.push_back(&walker);
  std::ranges::stable_sort(by_tick, {},
                           [&](const sim::Walker* walker) { return (walker->leg.end() - world.now()) / sim::kTickMs; });
  for (const sim::Walker* walker : by_tick) {
    if (walker->activity == sim::Activity::strolling) looks.push_back(wander.look_ahead(*walker, random.next()));
  }

  std::vector<std::optional<sim::Point>> fast(looks.size());
  std::vector<std::optional<sim::Point>> plain(looks.size());
  sim::LookScratch scratch(tables);
  const auto each_ns = [&](auto&& take) {
    return 1e9 / static_cast<double>(std::max<size_t>(looks.size(), 1)) * time_s([&] {
             for (size_t i = 0; i < looks.size(); ++i) {
               const sim::Look& later = looks[std::min(i + 4, looks.size() - 1)];
               sim::prefetch_tables(city.ground, later.from, later.level, tables.weights.radius);
               const sim::Look& soon = looks[std::min(i + 2, looks.size() - 1)];
               sim::prefetch_window(city.ground, soon.from, soon.level, tables.weights.radius);
               take(i);
             }
           });
  };
  const double look_ns = each_ns([&](size_t i) { fast[i] = sim::look(city.ground, tables, looks[i], scratch); });
  const double reference_ns = each_ns([&](size_t i) { plain[i] = sim::reference_look(city.ground, tables, looks[i]); });
  if (fast != plain)
    throw std::runtime_error("the kernel and the reference chose differently. Please report this, with the city.");
  stats["look_speedup"] = reference_ns / look_ns;
  stats["look_ns"] = look_ns;
  stats["reference_look_ns"] = reference_ns;
  for (size_t i = looks.size(); i > 1; --i) std::swap(looks[i - 1], looks[random.below(i)]);
  stats["shuffled_look_ns"] = each_ns([&](size_t i) { fast[i] = sim::look(city.ground, tables, looks[i], scratch); });
  stats["instruction_set"] = sim::instruction_sets().front();
}

}  // namespace parisians::cli
