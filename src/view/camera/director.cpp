#include "parisians/view/camera/director.hpp"

#include <utility>

#include "parisians/view/actors/footprints.hpp"
#include "parisians/view/ui/whereabouts.hpp"

namespace parisians::view {

using geo::Vec2;
using Shot = Director::Shot;

namespace {

constexpr double kCloseUpZoom = 8;

/// How much closer a large screen must be, to show the same ground as one of 1920x1080. It is in the camera's steps.
double screen_zoom(const Viewport& viewport) {
  return std::exp2(std::max(0.0, std::round(2.0 * std::log2(viewport.ui_scale()))) / 2);
}

}  // namespace

double home_zoom(const config::Settings& settings, const Viewport& viewport) {
  return settings.view.zoom * (settings.view.is_zoom_set ? 1 : screen_zoom(viewport));
}

Director::Director(const city::City& city, const config::Settings& settings, Camera& camera, uint64_t seed)
    : city_(city),
      settings_(settings),
      camera_(camera),
      random_(seed, base::hash_text("camera")),
      home_(camera.viewport().centre()),
      subjects_(city.ground),
      picker_(seed, 2 * std::max(city.about.extent.half_m.x, city.about.extent.half_m.y)),
      // The first scene is the opening view, and has a short shot of every kind.
      takes_{{Shot::drift, 0.7},
             {Shot::close_up, 0.45, Subject::queue},
             {Shot::close_up, 0.5, Subject::crossing},
             {Shot::follow, 0.8},
             {Shot::close_up, 0.6, Subject::flock}} {
  for (const city::Feature& name : city.features.names.all()) {
    const bool is_sight = name.kind == city::FeatureKind::landmark_name && name.size_m > 70;
    const bool is_bridge = name.kind == city::FeatureKind::street_name && length(name.box.size()) < 400 &&
                           city.ground.at(name.box.centre() + Vec2{25, 25}) == city::Ground::water;
    if ((is_sight || is_bridge || name.kind == city::FeatureKind::square_name) &&
        city.about.extent.contains(name.box.centre() * 1.15F)) {
      sights_.push_back(name.box.centre());
    }
  }
}

double Director::street_zoom() const {
  const double zoom = home_zoom(settings_, camera_.viewport());
  return zoom >= kLeastZoomForPrints ? zoom : 4;
}

double Director::close_zoom() const { return std::max(kCloseUpZoom * screen_zoom(camera_.viewport()), street_zoom()); }

void Director::yield() {
  if (shot_ != Shot::manual) camera_.steady();
  followed_.reset();
  velocity_px_ = {};
  shot_ = Shot::manual;
  picker_.forget_best();
  left_s_ = settings_.camera.idle_s;
}

void Director::wait_for_user() {
  if (!followed_) return yield();
  left_s_ = std::max(left_s_, settings_.camera.idle_s);
}

void Director::follow(uint32_t id) {
  camera_.steady();
  followed_ = id;
  is_led_ = true;
  unseen_s_ = 0;
  comes_down_ = camera_.resting_zoom() < kLeastZoomForPrints;
  shot_ = Shot::follow;
  left_s_ = 3 * settings_.camera.idle_s;
}

void Director::go_home() {
  yield();
  camera_.fly_to(home_, home_zoom(settings_, camera_.viewport()), 8);
}

void Director::look_at(Vec2 at) {
  yield();
  camera_.fly_to(at, camera_.resting_zoom() < kLeastZoomForPrints ? street_zoom() : camera_.resting_zoom(), 8);
}

void Director::renumber(const people::Renumbering& ids) {
  picker_.forget_best();
  if (!followed_) return;
  followed_ = ids(*followed_);
  if (!followed_) start_afresh();
}

void Director::update(const messages::Snapshot& snapshot, double dt_s) {
  // A puppet may be removed while it is followed.
  if (followed_ >= messages::kFirstPuppet &&
      std::ranges::find(snapshot.puppets, followed_, &messages::PuppetView::number) == snapshot.puppets.end())
    start_afresh();
  // Follow the first puppet with a portrait as soon as it appears, unless the user has the camera.
  const bool has_puppet = !snapshot.featured.empty() && snapshot.featured.back().id >= messages::kFirstPuppet;
  const bool is_free = shot_ != Shot::manual && (settings_.camera.mode == config::CameraMode::tour ||
                                                 settings_.camera.mode == config::CameraMode::follow);
  if (is_free && has_puppet && !had_puppet_) {
    follow(snapshot.featured.back().id);
    left_s_ = settings_.camera.shot_s;
  }
  had_puppet_ = has_puppet && (had_puppet_ || is_free);
  age_s_ += dt_s;
  frame_s_ = dt_s;
  const bool has_subject = snapshot.chosen && snapshot.chosen->id == followed_;
  // Someone who comes up from the Métro is far from where they went down, and is flown to afterwards.
  if (has_subject && distance(snapshot.chosen->at, std::exchange(target_, snapshot.chosen->at)) < 30)
    camera_.redirect(target_);
  if (snapshot.ridden) {
    if (snapshot.ridden_for == followed_) followed_ = snapshot.ridden->id;
    if (snapshot.ridden->id == followed_) camera_.redirect(snapshot.ridden->at);
  }
  if (camera_.is_flying() && settings_.camera.mode == config::CameraMode::tour) keep_people_in_frame(snapshot, dt_s);
  if (camera_.is_flying()) return;  // A shot's timer starts when the camera arrives.
  if (shot_ == Shot::flight && left_s_ > 0) shot_ = followed_ ? Shot::follow : Shot::close_up;
  const bool has_gone_in = has_subject && snapshot.chosen->members != 0 && snapshot.chosen->waypoint_count == 0;
  indoors_s_ = has_gone_in ? indoors_s_ + dt_s : 0;
  if (settings_.camera.mode == config::CameraMode::tour) {
    constexpr float kFlightAndShotS = 42;
    subjects_.update(snapshot, dt_s);
    keep_people_in_frame(snapshot, dt_s);
    picker_.consider(snapshot.happenings,
                     {camera_.viewport().centre(), kFlightAndShotS * static_cast<float>(settings_.pace), warmth});
    ++scouted_;
  }
  left_s_ -= dt_s;
  if (left_s_ <= 0 && settings_.camera.mode != config::CameraMode::still && dt_s > 0) cut(snapshot);
  if (camera_.is_flying()) return;
  if (shot_ == Shot::follow && followed_ && messages::is_transit(*followed_)) {
    ride(snapshot, dt_s);
  } else if (shot_ == Shot::follow && snapshot.chosen && snapshot.chosen->id == followed_) {
    const Viewport& viewport = camera_.viewport();
    const bool far_off =
        !viewport.screen().grown(length(viewport.size) / 2).contains(viewport.to_screen(snapshot.chosen->at));
    if (far_off || std::exchange(comes_down_, false))
      return camera_.fly_to(snapshot.chosen->at, std::max(camera_.resting_zoom(), street_zoom()), 3);
    steer_toward(snapshot.chosen->at, 2000, 3.5F, dt_s);
  } else if (shot_ == Shot::close_up) {
    if (subject_ == Subject::flock) await_take_off(snapshot);
    steer_toward(target_, 90, 3, dt_s);
  } else if (shot_ == Shot::drift) {
    if (distance(camera_.viewport().centre(), target_) < 25) target_ = next_sight(120, 600);
    steer_toward(target_, static_cast<float>(settings_.camera.drift_px_s), 1, dt_s);
  }
}

/// A train is seen from further off, so that the map does not race by.
double Director::riding_zoom(uint32_t id) const {
  return street_zoom() / (city_.transit.services[messages::service_of(id)].craft == city::Craft::train ? 4 : 2);
}

void Director::ride(const messages::Snapshot& snapshot, double dt_s) {
  constexpr double kLongestUnseenS = 5;
  constexpr float kLagS = 2;
  const auto& vehicle = snapshot.ridden;
  const bool is_seen = vehicle && vehicle->id == followed_ && vehicle->state != messages::VehicleView::State::away;
  // When a line is asked for and none of its vehicles is out, the camera waits for the next.
  const bool awaits_next = followed_ == messages::transit_id(messages::service_of(followed_.value_or(0)), 0);
  unseen_s_ = is_seen || awaits_next ? 0 : unseen_s_ + dt_s;
  if (unseen_s_ > kLongestUnseenS) return is_led_ ? yield() : void(left_s_ = 0);
  Vec2 wanted;
  if (is_seen) {
    const Viewport& viewport = camera_.viewport();
    if (!viewport.screen().contains(viewport.to_screen(vehicle->at)) || std::exchange(comes_down_, false))
      return camera_.fly_to(vehicle->at, riding_zoom(vehicle->id), 3);
    // The camera takes up the vehicle's own velocity, as one that only closed the gap would be left far behind.
    const bool is_running = std::exchange(ridden_at_, vehicle->at) != vehicle->at;
    const auto px_per_s =
        static_cast<float>(is_running ? vehicle->speed_m_s * settings_.pace * viewport.px_per_m() : 0);
    wanted = viewport.turn_to_screen(vehicle->facing) * px_per_s +
             (viewport.to_screen(vehicle->at) - viewport.size / 2) / kLagS;
  }
  velocity_px_ = lerp(wanted, velocity_px_, static_cast<float>(std::exp(-4 * dt_s / kLagS)));
  camera_.glide(velocity_px_);
}

void Director::cut(const messages::Snapshot& snapshot) {
  if (settings_.camera.mode == config::CameraMode::tour) return cut_tour(snapshot);
  Shot shot = settings_.camera.mode == config::CameraMode::drift ? Shot::drift : Shot::follow;
  // The user may have left the camera zoomed too far out to see walkers, so fly down first.
  if (shot == Shot::follow && camera_.viewport().zoom < kLeastZoomForPrints) shot = Shot::flight;
  if (shot == Shot::follow && followed_ && indoors_s_ < settings_.camera.shot_s) return;
  left_s_ = shot == Shot::flight ? 0 : settings_.camera.shot_s * random_.between(0.85F, 1.15F);
  begin(shot, snapshot);
}

void Director::begin(Shot shot, const messages::Snapshot& snapshot) {
  const Vec2 here = camera_.viewport().centre();
  followed_.reset();
  is_led_ = is_pinned_ = false;
  indoors_s_ = 0;
  if (shot == Shot::follow) {
    const bool visits = !snapshot.featured.empty() && settings_.camera.mode != config::CameraMode::tour;
    followed_ = visits ? snapshot.featured[visits_++ % snapshot.featured.size()].id : nearest_walker(snapshot, here);
  }
  shot_ = shot == Shot::follow && !followed_ ? Shot::drift : shot;
  switch (shot_) {
    case Shot::close_up:
      target_ = subjects_.find(subject_, here).value_or(subjects_.find(Subject::crowd, here).value_or(here));
      birds_resting_ = 0;
      velocity_px_ = {};
      return camera_.fly_to(target_, close_zoom(), 1.2);
    case Shot::overview:
      velocity_px_ = {};
      return camera_.fly_to({}, camera_.whole_city_zoom(), 1);
    case Shot::flight:
      velocity_px_ = {};
      return camera_.fly_to(next_sight(500, 3000), street_zoom(), 1);
    default:
      target_ = next_sight(120, 600);
      return camera_.zoom_to(shot_ == Shot::drift ? home_zoom(settings_, camera_.viewport()) : street_zoom(), 5);
  }
}

void Director::steer_toward(Vec2 target_m, float most_px_per_s, float lag_s, double dt_s) {
  const Viewport& viewport = camera_.viewport();
  // Reduce the lag at a high pace or zoom, where walkers cross the screen faster.
  lag_s /= static_cast<float>(std::max(1.0, settings_.pace * viewport.zoom / 16));
  const Vec2 wanted = (viewport.to_screen(target_m) - viewport.size / 2) / lag_s;
  const Vec2 allowed = wanted * (most_px_per_s / std::max(most_px_per_s, length(wanted)));
  velocity_px_ =
      lerp(allowed, velocity_px_, static_cast<float>(std::exp(-dt_s / (shot_ == Shot::drift ? 2.5 : lag_s / 4))));
  camera_.glide(velocity_px_);
}

/// Picks a random landmark, square, bridge or busy corner, preferably `least_m` to `most_m` from the camera.
Vec2 Director::next_sight(float least_m, float most_m) {
  const Vec2 here = camera_.viewport().centre();
  Vec2 best = home_;
  float least_miss = std::numeric_limits<float>::max();
  for (int tries = 0; tries < 200; ++tries) {
    const Vec2 at =
        sights_.empty() || tries % 4 == 3 ? lively_place(city_, random_) : sights_[random_.below(sights_.size())];
    const float away_m = distance(here, at);
    // Staying near home, other things being equal, keeps a drift in the heart of the city.
    const float miss = 4 * std::max({least_m - away_m, away_m - most_m, 0.0F}) + distance(at, home_) * 0.2F +
                       random_.between(0, 2 * most_m);
    if (miss < least_miss) best = at;
    least_miss = std::min(least_miss, miss);
  }
  return best;
}

/// Ends the shot shortly after the flock takes off. The director never startles the birds itself, because the
/// simulation must not depend on the camera.
void Director::await_take_off(const messages::Snapshot& snapshot) {
  using State = messages::BirdView::State;
  const size_t resting =
      pigeons_near(snapshot, target_, State::resting) - pigeons_near(snapshot, target_, State::beating);
  if (std::exchange(birds_resting_, resting) < resting + 6) return;
  subject_ = Subject::crowd;
  left_s_ = 0.3 * settings_.camera.shot_s;
}

}  // namespace parisians::view
