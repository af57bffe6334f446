#include "parisians/platform/stop_deadline.hpp"

#include <condition_variable>
#include <cstdlib>

#include "parisians/platform/draft.hpp"
#include "parisians/platform/log.hpp"
#include "parisians/platform/signals.hpp"

namespace parisians::platform {

StopDeadline::StopDeadline()
    : watcher_([](const std::stop_token& finished) {
        using namespace std::chrono_literals;
        std::mutex mutex;
        std::unique_lock lock(mutex);
        std::condition_variable_any never_notified;
        const auto finishes_within = [&](std::chrono::milliseconds time) {
          return never_notified.wait_for(lock, finished, time, [&] { return finished.stop_requested(); });
        };
        while (!stop_requested()) {
          if (finishes_within(40ms)) return;
        }
        // Give the work time to stop by itself, so that it can report what it has kept.
        if (finishes_within(300ms)) return;
        const auto discarded = Draft::discard_all();
        say(kStoppedMessage);
        std::_Exit(1);
      }) {}

}  // namespace parisians::platform
