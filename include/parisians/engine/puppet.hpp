#pragma once

#include "parisians/messages/snapshot.hpp"
#include "parisians/sim/scheduler.hpp"

namespace parisians::engine {

/// An externally controlled actor, interpolated between the positions in its orders. Times ending in `_s` are real
/// seconds, on the clock of `Puppets`.
class Puppet {
 public:
  Puppet(uint32_t number, const messages::PuppetOrder& first, double given_s);

  void obey(const messages::PuppetOrder& order, double given_s);
  /// Advances the puppet to real time `now_s`, which is simulation time `time`. With no new order, the puppet fades out
  /// `stay_s` after arriving, or never if `stay_s` is 0.
  void move(double now_s, sim::TimeMs time, double stay_s);

  [[nodiscard]] const messages::PuppetView& view() const { return view_; }
  /// The puppet as a WalkerView, with its recent track, from which the view lays footprints.
  [[nodiscard]] messages::WalkerView as_walker(sim::TimeMs time) const;
  [[nodiscard]] bool is_gone() const { return view_.shown <= 0; }

 private:
  /// A pose: one end of the interpolation.
  struct Place {
    geo::Vec2 at;
    float height_m = 0;
    geo::Heading heading = 0;
  };
  /// One sample of the recent track, in simulation time.
  struct Footfall {
    geo::Vec2 at;
    sim::TimeMs time = 0;
  };

  [[nodiscard]] Place place_at(double time_s) const;
  void leave_track(sim::TimeMs time);

  messages::PuppetView view_;
  Place from_;
  Place to_;
  double given_s_;
  double travel_s_ = 0;
  double last_gap_s_ = 0;
  std::optional<double> removed_s_;
  std::vector<Footfall> track_;
};

}  // namespace parisians::engine
