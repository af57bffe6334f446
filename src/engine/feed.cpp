#include "parisians/engine/feed.hpp"

#include <utility>

namespace parisians::engine {

struct Feed::Mailbox {
  /// Runs on the engine's thread.
  void answer(const Simulation& simulation) {
    std::unique_lock lock(mutex);
    messages::ViewQuery taken = query;
    taken.time_ms = observable_time(simulation, simulated_s);
    is_waiting = false;
    const uint64_t number = asked;
    // Once collected, `latest` holds the viewer's previous snapshot, whose memory can be used again.
    messages::Snapshot draft = collected == answered ? std::move(latest) : messages::Snapshot();
    lock.unlock();
    simulation.observe(taken, draft);
    lock.lock();
    latest = std::move(draft);
    answered = number;
    has_answered.notify_one();
  }

  std::mutex mutex;  // Guards the members below.
  std::condition_variable has_answered;
  messages::ViewQuery query;
  double simulated_s = 0;
  bool is_waiting = false;  ///< Whether a job is queued that will answer `query`.
  messages::Snapshot latest;
  // Queries are numbered from 1.
  uint64_t asked = 0;
  uint64_t answered = 0;
  uint64_t collected = 0;
};

Feed::Feed(Engine& engine) : engine_(engine), mailbox_(std::make_shared<Mailbox>()) {}

void Feed::ask(const messages::ViewQuery& query) {
  {
    const std::lock_guard lock(mailbox_->mutex);
    mailbox_->query = query;
    mailbox_->simulated_s = engine_.simulated_s();
    ++mailbox_->asked;
    if (std::exchange(mailbox_->is_waiting, true)) return;
  }
  engine_.post([mailbox = mailbox_](const Simulation& simulation) { mailbox->answer(simulation); });
}

bool Feed::take(messages::Snapshot& snapshot, double wait_s) {
  Mailbox& mailbox = *mailbox_;
  std::unique_lock lock(mailbox.mutex);
  mailbox.has_answered.wait_for(lock, std::chrono::duration<double>(wait_s),
                                [&] { return mailbox.answered == mailbox.asked; });
  if (std::exchange(mailbox.collected, mailbox.answered) == mailbox.answered) return false;
  std::swap(snapshot, mailbox.latest);
  return true;
}

}  // namespace parisians::engine
