#include "parisians/platform/signals.hpp"

#include <atomic>
#include <csignal>
#include <stdexcept>

namespace parisians::platform {
namespace {

std::atomic<bool> stopping = false;
std::atomic<bool> reloading = false;

}  // namespace

void catch_stop_signals() {
  for (const int number : {SIGINT, SIGTERM}) std::signal(number, [](int) { stopping = true; });
}

bool stop_requested() { return stopping; }

void stop_if_requested() {
  if (stopping) throw std::runtime_error(kStoppedMessage);
}

void catch_reload_signal() {
  std::signal(SIGHUP, [](int) { reloading = true; });
}

bool reload_requested() { return reloading.exchange(false); }

}  // namespace parisians::platform
