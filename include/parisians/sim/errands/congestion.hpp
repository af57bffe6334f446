#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "parisians/sim/journeys/router.hpp"

namespace parisians::sim {

/// What people have lately lost on each link of the walking network, by crowds or by waiting to cross. Routes count it
/// as extra length, so that a jam sheds its traffic onto other ways until it clears.
class Congestion {
 public:
  Congestion(const city::GroundMap& ground, const city::Walkways& ways)
      : ground_(ground), ways_(ways), delays_(ways.links.size()) {}

  /// Sets, by link, the delay below which none fades. If it is empty, all fade to nothing.
  void set_least(std::vector<uint8_t> least);
  /// Adds `metres` to both directions of the link that is nearest to `at`.
  void note(city::Point at, city::Level level, uint32_t metres);
  /// Call it once a tick. Each delay halves in about three minutes.
  void fade();
  /// For Toll::delays.
  [[nodiscard]] std::span<const uint8_t> delays() const { return delays_; }
  /// The share of the links that have a delay which will fade.
  [[nodiscard]] double share_delayed() const {
    return static_cast<double>(delayed_.size()) / static_cast<double>(std::max<size_t>(delays_.size(), 1));
  }

 private:
  [[nodiscard]] uint8_t least_of(uint32_t link) const { return least_.empty() ? 0 : least_[link]; }

  const city::GroundMap& ground_;
  const city::Walkways& ways_;
  std::vector<uint8_t> delays_;
  std::vector<uint8_t> least_;
  std::vector<uint32_t> delayed_;  ///< The links whose delay is above their least.
  uint32_t ticks_ = 0;
};

}  // namespace parisians::sim
