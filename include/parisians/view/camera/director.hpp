#pragma once

#include <optional>
#include <vector>

#include "parisians/base/random.hpp"
#include "parisians/city/city.hpp"
#include "parisians/config/settings.hpp"
#include "parisians/messages/snapshot.hpp"
#include "parisians/people/pins.hpp"
#include "parisians/people/renumbering.hpp"
#include "parisians/view/camera/camera.hpp"
#include "parisians/view/camera/scene_picker.hpp"
#include "parisians/view/camera/subject_tracker.hpp"

namespace parisians::view {

/// The zoom that the camera starts at and returns to: `view.zoom`, whose default grows with the screen.
double home_zoom(const config::Settings& settings, const Viewport& viewport);

/// Drives the camera while the user is idle: still, drift, follow or tour, according to `camera.mode`. The tour is a
/// series of scenes, each a flight to something that is happening and a few shots there.
class Director {
 public:
  enum class Shot : uint8_t { manual, drift, follow, close_up, overview, flight };

  Director(const city::City& city, const config::Settings& settings, Camera& camera, uint64_t seed);

  void update(const messages::Snapshot& snapshot, double dt_s);
  /// For ViewQuery::scouting: set for the last moments of a scene, while the next is being chosen.
  [[nodiscard]] std::optional<uint32_t> scouting() const;
  /// A pin that is new is due at once.
  void set_pins(const std::vector<people::Pin>& pins);
  void renumber(const people::Renumbering& ids);

  /// Gives the camera to the user until there has been no input for `camera.idle_s`. Stops following.
  void yield();
  /// Like `yield`, but keeps following the current walker, if any.
  void wait_for_user();
  /// Follows a walker, a puppet, a boat, a tram or a train, as when the user taps one.
  void follow(uint32_t id);
  void go_home();
  /// Flies to a place, coming down far enough to see who is there.
  void look_at(geo::Vec2 at);
  /// Ends the current shot, so that the next `update` starts a new shot for `camera.mode`.
  void start_afresh() {
    yield();
    left_s_ = 0;
  }

  [[nodiscard]] std::optional<uint32_t> followed() const { return followed_; }
  [[nodiscard]] Shot shot() const { return shot_; }
  /// The subject of the current shot, if the shot is a close-up.
  [[nodiscard]] Subject subject() const { return subject_; }

  float warmth = 0;  ///< Of the light, as paint::Light has it.

 private:
  /// One shot of a scene.
  struct Take {
    Shot shot = Shot::drift;
    double length = 1;  ///< As a share of `camera.shot_s`.
    Subject subject = Subject::crowd;
  };
  /// A pin that the tour returns to.
  struct Stop {
    geo::Vec2 at;
    double every_s = 0;
    double due_s = 0;
  };

  // The tour (tour.cpp).
  void cut_tour(const messages::Snapshot& snapshot);
  void open_scene(const messages::Snapshot& snapshot);
  void fly_to_happening(const messages::Happening& happening);
  const messages::WalkerView* next_featured(const messages::Snapshot& snapshot);
  void fly_to_hold(geo::Vec2 at, double zoom, double length);
  void plan_more_takes(int count);
  void keep_people_in_frame(const messages::Snapshot& snapshot, double dt_s);

  [[nodiscard]] double close_zoom() const;
  [[nodiscard]] double street_zoom() const;
  void ride(const messages::Snapshot& snapshot, double dt_s);
  [[nodiscard]] double riding_zoom(uint32_t id) const;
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
  ScenePicker picker_;
  std::deque<Take> takes_;  ///< What is left of the scene.
  std::vector<Stop> stops_;
  size_t scenes_ = 0;
  uint32_t scouted_ = 0;
  double age_s_ = 0;
  double frame_s_ = 0;
  double empty_s_ = 0;      ///< For how long the picture has had nobody in it.
  double indoors_s_ = 0;    ///< For how long `followed_` has been indoors for the rest of an outing.
  double unseen_s_ = 0;     ///< For how long the vehicle that is followed has been out of sight.
  bool is_led_ = false;     ///< The user or a puppet chose whom to follow, so the tour leaves the shot alone.
  bool is_pinned_ = false;  ///< The shot is of a place, and stays there whoever comes or goes.
  size_t visits_ = 0;
  bool had_puppet_ = false;
  std::optional<uint32_t> followed_;
  bool comes_down_ = false;  ///< Fly down to street zoom once a snapshot gives the position of `followed_`.
  geo::Vec2 target_;
  geo::Vec2 ridden_at_;  ///< In the last frame, to tell a world that is paused.
  geo::Vec2 velocity_px_;
};

}  // namespace parisians::view
