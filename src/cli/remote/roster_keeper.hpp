#pragma once

#include "wall_link.hpp"

namespace parisians::cli {

/// Changes the roster, one change at a time, and off the main thread. It also knows the trackers' tokens.
class RosterKeeper {
 public:
  using Edit = std::function<void(config::Roster&, const Wall::State&)>;

  explicit RosterKeeper(WallLink& link) : link_(link) {}

  /// The roster with a record for each entry of the owner's files.
  config::Roster current();
  /// Makes the new population, stores the roster, and then gives both to the wall. If it throws, nothing has changed.
  config::Roster edit(const Edit& change);

  /// Call it with each roster that comes into force.
  void learn_tokens(const config::Roster& roster);
  /// The name of the person whose tracker has this token.
  [[nodiscard]] std::optional<std::string> tracked_by(const std::string& token) const;

 private:
  void commit(const config::Roster& roster, const Wall::State& basis);

  WallLink& link_;
  std::mutex editing_;
  mutable std::mutex tokens_mutex_;
  std::vector<std::pair<std::string, std::string>> names_by_token_;
};

}  // namespace parisians::cli
