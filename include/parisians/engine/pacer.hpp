#pragma once

namespace parisians::engine {

/// Turns real time into the simulated time that the world should have reached. Time that the world cannot keep up with
/// is dropped, so a slow machine gets a slow city and never a backlog. It reads no clock.
class Pacer {
 public:
  /// Lets `real_s` pass. `reached_s` is how far the world has been simulated.
  void advance(double real_s, double pace, double reached_s);

  /// In simulated seconds since the world began. It never falls.
  [[nodiscard]] double target_s() const { return target_s_; }
  /// The share of the wanted pace that the world has kept over the last few seconds, from 0 to 1.
  [[nodiscard]] double speed() const { return speed_; }
  [[nodiscard]] bool is_overloaded() const { return speed_ < 0.9; }

 private:
  double target_s_ = 0;
  double speed_ = 1;
};

}  // namespace parisians::engine
