#pragma once

#include <optional>
#include <vector>

#include "parisians/base/random.hpp"
#include "parisians/city/city.hpp"
#include "parisians/config/settings.hpp"
#include "parisians/messages/snapshot.hpp"
#include "parisians/view/camera/camera.hpp"
#include "parisians/view/camera/subject_tracker.hpp"

namespace parisians::view {

/// The zoom that the camera starts at and returns to: `view.zoom`, whose default grows with the screen.
double home_zoom(const config::Settings& settings, const Viewport& viewport);

/// Drives the camera while the user is idle: still, drift, follow or tour, according to `camera.mode`.
class Director {
 public:
  enum class Shot : uint8_t { manual, drift, follow, close_up, overview, flight };

  Director(const city::City& city, const config::Settings& settings, Camera& camera, uint64_t seed);

  void update(const messages::Snapshot& snapshot, double dt_s);

  /// Gives the camera to the user until there has been no input for `camera.idle_s`. Stops following.
  void yield();
  /// Like `yield`, but keeps following the current walker, if any.
  void wait_for_user();
  /// Follows a walker or puppet, as when the user taps one.
  void follow(uint32_t id);
  void go_home();
  /// Ends the current shot, so that the next `update` starts a new shot for `camera.mode`.
  void start_afresh() {
    yield();
    left_s_ = 0;
  }

  [[nodiscard]] std::optional<uint32_t> followed() const { return followed_; }
  [[nodiscard]] Shot shot() const { return shot_; }
  /// The subject of the current shot, if the shot is a close-up.
  [[nodiscard]] Subject subject() const { return subject_; }

 private:
  [[nodiscard]] double street_zoom() const;
  void cut(const messages::Snapshot& snapshot);
  void begin(Shot shot, const messages::Snapshot& snapshot);
  void steer_toward(geo::Vec2 target_m, float most_px_per_s, float lag_s, double dt_s);
  [[nodiscard]] geo::Vec2 next_sight(float least_m, float most_m);
  void await_take_off(const messages::Snapshot& snapshot);

  const city::City& city_;
  const config::Settings& settings_;
  Camera& camera_;
  base::Random random_;
  geo::Vec2 home_;
  std::vector<geo::Vec2> sights_;
  Shot shot_ = Shot::manual;
  SubjectTracker subjects_;
  Subject subject_ = Subject::crowd;
  size_t birds_resting_ = 0;  ///< Pigeons on the ground near `target_` in the last frame, to detect take-off.
  double left_s_ = 0;
  size_t shots_taken_ = 0;
  size_t visits_ = 0;
  bool had_puppet_ = false;
  std::optional<uint32_t> followed_;
  bool comes_down_ = false;  ///< Fly down to street zoom once a snapshot gives the position of `followed_`.
  geo::Vec2 target_;
  geo::Vec2 velocity_px_;
};

}  // namespace parisians::view
