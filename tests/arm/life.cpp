// Lives as `parisians simulate` does, with none of the libraries that the whole program needs.

#include <dlfcn.h>
#include <sys/auxv.h>

#include <cinttypes>
#include <cstdio>
#include <string>

#include "parisians/config/settings.hpp"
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
  if (argc != 4) {
    std::fputs("Usage: parisians_life CITY SEED SECONDS. It prints the instruction set and the state hash.\n", stderr);
    return 2;
  }
  const city::City city = city::City::open(argv[1]);
  sim::World world(city, config::defaults(), std::stoull(argv[2]));
  world.run_until(world.began() + 1000 * std::stoll(argv[3]));
  const std::vector<std::string> sets = sim::instruction_sets();
  std::printf("%s %016" PRIx64 "\n", sets.empty() ? "none" : sets.front().c_str(), world.state_hash());
}
