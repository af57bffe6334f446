// Lives as `parisians simulate` does, with none of the libraries that the whole program needs.

#include <dlfcn.h>
#include <sys/auxv.h>

#include <cinttypes>
#include <cstdio>
#include <string>

#include "parisians/config/settings.hpp"
#include "parisians/geo/climate.hpp"
#include "parisians/platform/folders.hpp"
#include "parisians/sim/walkers/look.hpp"
#include "parisians/sim/world.hpp"

#ifdef __aarch64__
/// A Pi 3 or 4 has no AES instructions, and every processor that qemu offers does, so they are hidden from Highway.
extern "C" unsigned long getauxval(unsigned long type) noexcept {
  const unsigned long value = reinterpret_cast<decltype(&getauxval)>(dlsym(RTLD_NEXT, "getauxval"))(type);
  return type == AT_HWCAP ? value & ~static_cast<unsigned long>(HWCAP_AES) : value;
}
#endif

int main(int argc, char** argv) {
  using namespace parisians;
  if (argc != 5) {
    std::fputs("Usage: parisians_life CITY SEED SECONDS ROUTINES. It prints the instruction set and the state hash.\n",
               stderr);
    return 2;
  }
  const city::City city = city::City::open(argv[1]);
  config::Settings settings = config::defaults();
  config::set(settings, "life.routines", argv[4]);
  sim::Residents residents;
  if (settings.life.routines) {
    const people::Names names(platform::Folders::find().assets / "names", 0, {}, {}, people::Names::Crowd::households);
    residents.census = std::make_shared<const people::Census>(
        city, names, people::Census::Brief{sim::population_of(city, settings, 0), {}, city.about.home_m});
  }
  residents.occasions = people::occasions_in(city, platform::Folders::find().assets / "occasions.json", {});
  const float normal_c = geo::normal_temperature_c(city.about.centre.lat, config::time_after(settings, 0).day);
  sim::World world(city, settings, std::stoull(argv[2]), residents, {.temperature_c = std::round(normal_c)});
  world.run_until(world.began() + 1000 * std::stoll(argv[3]));
  const std::vector<std::string> sets = sim::instruction_sets();
  std::printf("%s %016" PRIx64 "\n", sets.empty() ? "none" : sets.front().c_str(), world.state_hash());
}
