#pragma once

#include <map>

#include "parisians/city/city.hpp"
#include "parisians/config/settings.hpp"
#include "parisians/sim/puppets/puppet.hpp"
#include "parisians/sim/traffic/road_state.hpp"
#include "parisians/sim/traffic/stretch_finder.hpp"

namespace parisians::sim {

/// The actors that are driven from outside, and what they are to the rest of the city.
class Puppets {
 public:
  explicit Puppets(const config::Settings& settings) { configure(settings); }
  void configure(const config::Settings& settings);

  /// `time` is the moment of the world that is about to be shown.
  void direct(const messages::PuppetInput& puppet_input, TimeMs time);

  /// The stretches of lanes and turns that they are on, or about to be, in order.
  [[nodiscard]] std::vector<Blockage> blockages(const city::City& city, const StretchFinder& stretches) const;
  /// One that is on or near the ground, within a circle.
  [[nodiscard]] std::optional<geo::Vec2> near(geo::Vec2 at, float within_m) const;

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

}  // namespace parisians::sim
