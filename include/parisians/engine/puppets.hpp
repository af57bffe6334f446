#pragma once

#include <map>

#include "parisians/config/groups.hpp"
#include "parisians/engine/puppet.hpp"

namespace parisians::engine {

/// All the actors that are driven from outside the program. They move in real time, whatever the world's pace.
class Puppets {
 public:
  explicit Puppets(const config::PuppetSettings& settings) { configure(settings); }
  void configure(const config::PuppetSettings& settings);

  /// Obeys the orders and moves every puppet on. `time` is the world's time that is about to be shown.
  void move(const messages::PuppetInput& puppet_input, sim::TimeMs time);

  void observe(const messages::ViewQuery& query, messages::Snapshot& snapshot) const;
  [[nodiscard]] std::vector<messages::PuppetView> view_all() const;
  [[nodiscard]] size_t size() const { return all_.size(); }

 private:
  std::map<std::string, Puppet> all_;
  uint32_t made_ = 0;
  double now_s_ = 0;
  double stay_s_ = 0;
  size_t most_ = 0;
};

}  // namespace parisians::engine
