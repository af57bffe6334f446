#pragma once

#include <memory>

#include "parisians/engine/engine.hpp"

namespace parisians::engine {

/// One viewer's line to an Engine: queries go in, and the latest snapshot comes out. An engine can have any number.
class Feed {
 public:
  /// `engine` must outlast it.
  explicit Feed(Engine& engine);

  /// Asks about the engine's present moment, whatever `query.time_ms` says. It replaces a query that is still waiting.
  void ask(const messages::ViewQuery& query);
  /// Swaps in the newest answer, and returns whether there was one. If the last query is not yet answered, it first
  /// waits for up to `wait_s`. With no new answer, `snapshot` stays as it is.
  bool take(messages::Snapshot& snapshot, double wait_s);

 private:
  struct Mailbox;

  Engine& engine_;
  std::shared_ptr<Mailbox> mailbox_;  ///< Shared with the job that answers, which may outlive the feed.
};

}  // namespace parisians::engine
