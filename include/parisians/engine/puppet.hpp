#pragma once

#include "parisians/messages/snapshot.hpp"
#include "parisians/sim/scheduler.hpp"

namespace parisians::engine {

/// One actor that goes where it is told. Its times are real seconds, on the clock of `Puppets`.
class Puppet {
 public:
  Puppet(uint32_t number, const messages::PuppetOrder& first, double given_s);

  void obey(const messages::PuppetOrder& order, double given_s);
  /// Moves it on to `now_s`, which is `time` in the world.
  void move(double now_s, sim::TimeMs time, double stay_s);

  [[nodiscard]] const messages::PuppetView& view() const { return view_; }
  /// With the way that it has come, for its prints.
  [[nodiscard]] messages::WalkerView as_walker(sim::TimeMs time) const;
  [[nodiscard]] bool is_gone() const { return view_.shown <= 0; }

 private:
  struct Place {
    geo::Vec2 at;
    float height_m = 0;
    geo::Heading heading = 0;
  };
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
