// Director: the tour's scenes.

#include "parisians/view/actors/footprints.hpp"
#include "parisians/view/camera/director.hpp"

namespace parisians::view {

using geo::Vec2;
using messages::Happening;
using messages::WalkerView;

namespace {

constexpr double kScoutingS = 0.5;
constexpr size_t kScenesToAnOverview = 9;

bool is_out(const WalkerView& walker) { return walker.state <= messages::WalkerState::waiting; }
/// Whether someone is indoors by their day's plan, and so for a long while.
bool is_in(const WalkerView& walker) { return walker.members != 0 && !is_out(walker); }

/// Whether one very tall building stands across much of the picture.
bool is_filled_by_tower(const city::City& city, const Viewport& viewport) {
  constexpr float kLeastTowerM = 80;
  constexpr float kFurthestTowerM = 250;
  constexpr float kRise = 0.8F;  // About how far up the sheet a metre of height goes.
  constexpr float kMostShare = 0.28F;
  const auto fills = [&](const city::Feature* feature) {
    if ((feature->kind != city::FeatureKind::building && feature->kind != city::FeatureKind::building_part) ||
        feature->size_m < kLeastTowerM)
      return false;
    geo::Box box = geo::Box::spanning(viewport.to_screen(feature->box.min), viewport.to_screen(feature->box.max));
    box.min.y -= kRise * feature->size_m * static_cast<float>(viewport.px_per_m());
    const Vec2 seen = overlap(box, viewport.screen()).size();
    return seen.x > 0 && seen.x * seen.y > kMostShare * viewport.size.x * viewport.size.y;
  };
  geo::Box feet = viewport.box_m();
  feet.add(viewport.centre() + Vec2{0, kFurthestTowerM * viewport.mirror.y});
  return std::ranges::any_of(city.features.scales[0].find(feet), fills);
}

}  // namespace

std::optional<uint32_t> Director::scouting() const {
  // At a low frame rate the scouting must still last for a frame or two.
  const bool is_ending = settings_.camera.mode == config::CameraMode::tour &&
                         left_s_ < std::max(kScoutingS, 2 * frame_s_) && !camera_.is_flying();
  return is_ending && (takes_.empty() || shot_ == Shot::manual) ? std::optional(scouted_) : std::nullopt;
}

void Director::set_pins(const std::vector<people::Pin>& pins) {
  const std::vector<Stop> earlier = std::exchange(stops_, {});
  for (const people::Pin& pin : pins) {
    const auto known = std::ranges::find(earlier, pin.at, &Stop::at);
    if (pin.every_s > 0) stops_.push_back({pin.at, pin.every_s, known != earlier.end() ? known->due_s : age_s_});
  }
}

void Director::cut_tour(const messages::Snapshot& snapshot) {
  const bool has_scouted = scouting().has_value();
  // The user may have left the camera zoomed too far out to see walkers, so a new scene flies down.
  const bool is_opening =
      shot_ == Shot::manual && scenes_ == 0 && !takes_.empty() && takes_.front().shot == Shot::drift;
  if (camera_.viewport().zoom < kLeastZoomForPrints && !is_opening) takes_.clear();
  // A close-up needs a subject that has been seen about here.
  while (!takes_.empty() && takes_.front().shot == Shot::close_up &&
         !subjects_.find(takes_.front().subject, camera_.viewport().centre()) &&
         (scenes_ > 0 || !subjects_.find(Subject::crowd, camera_.viewport().centre())))
    takes_.pop_front();
  empty_s_ = 0;
  // A scene that ends early holds its last shot until the next has been scouted.
  if (takes_.empty() && !has_scouted) return void(left_s_ = kScoutingS);
  if (takes_.empty()) return open_scene(snapshot);
  const Take take = takes_.front();
  takes_.pop_front();
  subject_ = take.subject;
  left_s_ = take.length * settings_.camera.shot_s * random_.between(0.85F, 1.15F);
  begin(take.shot, snapshot);
}

/// In order: a pin that is due, the whole city now and then, a featured person, and otherwise the
/// best of what is happening.
void Director::open_scene(const messages::Snapshot& snapshot) {
  followed_.reset();
  is_led_ = is_pinned_ = false;
  indoors_s_ = 0;
  velocity_px_ = {};
  subject_ = Subject::crowd;
  const auto stop = std::ranges::min_element(stops_, {}, &Stop::due_s);
  if (stop != stops_.end() && stop->due_s <= age_s_) {
    stop->due_s = age_s_ + stop->every_s;
    picker_.forget_best();
    return fly_to_hold(stop->at, street_zoom(), 0.8);
  }
  ++scenes_;
  const bool has_featured = !snapshot.featured.empty();
  if (scenes_ % kScenesToAnOverview == (has_featured ? 2 : 1)) {
    left_s_ = 0.4 * settings_.camera.shot_s + kScoutingS;
    picker_.forget_best();
    return begin(Shot::overview, snapshot);
  }
  if (const WalkerView* person = next_featured(snapshot)) {
    picker_.forget_best();
    fly_to_hold(person->at, street_zoom() / (is_in(*person) ? 2 : 1), is_in(*person) ? 0.4 : 1.2);
    followed_ = person->id;
    return;
  }
  if (const auto happening = picker_.take()) return fly_to_happening(*happening);
  left_s_ = 0;
  takes_ = {{Shot::drift, 1}};
  plan_more_takes(2);
  begin(Shot::flight, snapshot);
}

/// The featured person whose scene this is, if any. A larger family gets two scenes in three. Those who are indoors
/// get only one in nine, or the tour would spend the day on their roofs.
const WalkerView* Director::next_featured(const messages::Snapshot& snapshot) {
  const size_t count = snapshot.featured.size();
  if (scenes_ % 3 != 1 && (count <= 2 || scenes_ % 3 != 0)) return nullptr;
  for (size_t skipped = 0; skipped < count; ++skipped) {
    const WalkerView& person = snapshot.featured[(visits_ + skipped) % count];
    if (person.state == messages::WalkerState::away || (is_in(person) && scenes_ % kScenesToAnOverview != 1)) continue;
    visits_ += skipped + 1;
    return &person;
  }
  return nullptr;
}

void Director::fly_to_hold(Vec2 at, double zoom, double length) {
  shot_ = Shot::flight;
  is_pinned_ = true;
  target_ = at;
  left_s_ = length * settings_.camera.shot_s + kScoutingS;
  camera_.fly_to(at, zoom, 1);
}

void Director::fly_to_happening(const Happening& happening) {
  using Kind = Happening::Kind;
  constexpr double kFlightS = 30;
  const double length = random_.between(0.7F, 1.6F);
  if (happening.kind == Kind::ride) {
    fly_to_hold(happening.at, riding_zoom(happening.walker), length);
    unseen_s_ = 0;
  } else if (happening.kind == Kind::spectacle) {
    constexpr float kSkywardM = 130;
    return fly_to_hold(happening.at - Vec2{0, kSkywardM * camera_.viewport().mirror.y}, street_zoom() / 4,
                       1.5 * length);
  } else if (happening.kind == Kind::sight) {
    // A monument rises up the screen from where it stands, so the frame is set above the crowd at its foot.
    const double zoom = street_zoom() / 2;
    const auto raise_m = static_cast<float>(0.12 * camera_.viewport().size.y * geo::kMapPixelM / zoom);
    fly_to_hold(lerp(happening.at, happening.backdrop, 0.75F) - Vec2{0, raise_m * camera_.viewport().mirror.y}, zoom,
                length);
  } else {
    const bool is_close =
        happening.kind != Kind::passer_by && happening.kind != Kind::park && happening.kind != Kind::night_shift;
    fly_to_hold(happening.at, is_close ? close_zoom() : street_zoom(), happening.kind == Kind::meeting ? 1.8 : length);
    is_pinned_ = happening.kind == Kind::gathering;
  }
  if (happening.is_moving) followed_ = happening.walker;
  // The shot ends while its subject is still there.
  left_s_ = std::min(left_s_, std::max(happening.lasts_s / settings_.pace - kFlightS, 1.0));
  // No footprints show in flight, so a scene stays long enough to be worth one.
  plan_more_takes(1 + static_cast<int>(random_.below(3)));
}

void Director::plan_more_takes(int count) {
  std::vector<Take> choices{{Shot::drift, 0.9},
                            {Shot::follow, 1},
                            {Shot::close_up, 0.6, Subject::crowd},
                            {Shot::close_up, 0.6, Subject::queue},
                            {Shot::close_up, 0.6, Subject::crossing},
                            {Shot::close_up, 0.7, Subject::flock}};
  for (; count > 0; --count) {
    const auto choice = choices.begin() + random_.below(choices.size());
    takes_.push_back({choice->shot, choice->length * random_.between(0.6F, 1.4F), choice->subject});
    choices.erase(choice);
  }
}

/// When the last person is about to leave the frame, the camera goes with them. If there is nobody, or a tower hides
/// the street, it draws back, even from a flight that is coming down.
void Director::keep_people_in_frame(const messages::Snapshot& snapshot, double dt_s) {
  constexpr double kLongestEmptyS = 0.6;
  constexpr double kLongestEmptyDescentS = 1.6;
  constexpr double kLongestIndoorsS = 2;
  constexpr double kDrawBackS = 3;
  const Viewport& viewport = camera_.viewport();
  const double drawn_back_zoom = street_zoom() / 4;
  if (shot_ == Shot::manual || is_led_ || camera_.resting_zoom() < 2 * kLeastZoomForPrints ||
      camera_.resting_zoom() <= drawn_back_zoom)
    return;
  const bool is_flying = camera_.is_flying();
  if (is_flying && (viewport.zoom < 2 * kLeastZoomForPrints || camera_.foresee(dt_s).zoom < viewport.zoom)) return;
  const WalkerView* nearest = nullptr;
  float least = 1;  // Of the way from the middle of the frame to its edge.
  for (const WalkerView& walker : snapshot.walkers) {
    const Vec2 off = viewport.to_screen(walker.at) - viewport.size / 2;
    const float out = 2 * std::max(std::abs(off.x) / viewport.size.x, std::abs(off.y) / viewport.size.y);
    if (!is_out(walker) || out >= least) continue;
    nearest = &walker;
    least = out;
  }
  empty_s_ = nearest == nullptr ? empty_s_ + dt_s : 0;
  if (empty_s_ > (is_flying ? kLongestEmptyDescentS : kLongestEmptyS) ||
      (scenes_ > 0 && is_filled_by_tower(city_, viewport))) {
    camera_.zoom_to(drawn_back_zoom, kDrawBackS);
    takes_.clear();
    left_s_ = is_pinned_ ? std::max(left_s_, kDrawBackS) : kDrawBackS;
  } else if (nearest != nullptr && !is_pinned_ && !is_flying &&
             (followed_ ? indoors_s_ > kLongestIndoorsS : least > 0.7F)) {
    followed_ = nearest->leader;
    shot_ = Shot::follow;
  }
}

}  // namespace parisians::view
