#include "parisians/view/actors/portraits.hpp"

#include <ranges>

#include "parisians/paint/sprites/symbols.hpp"

namespace parisians::view {

using geo::Box;
using geo::Vec2;

namespace {

constexpr double kLeastZoom = 1.9;
constexpr double kFadeS = 0.7;
/// A passer-by's portrait is smaller than that of somebody featured or followed, so that the prints stay the subject.
constexpr float kPasserByScale = 0.86F;
/// The directions from a walker to its portrait, best first. Above and below lead because a portrait is wide, so there
/// its centre is nearest the walker.
constexpr std::array<Vec2, 8> kStations{
    {{0, -1}, {0, 1}, {0.75F, -1}, {-0.75F, -1}, {0.75F, 1}, {-0.75F, 1}, {1, 0}, {-1, 0}}};
/// A station with this cost or more is unusable.
constexpr float kCrowded = 1;

float gap_px(const Portraits::Frame& frame, int companions) {
  return 6 * frame.viewport.ui_scale() +
         Footprints::length_px(frame.viewport, frame.settings) * (1 + 0.5F * static_cast<float>(companions));
}
float slack_px(const Portraits::Frame& frame) {
  return static_cast<float>(frame.settings.portrait.leash_px) * frame.viewport.ui_scale() / 4;
}

bool is_in_view(const messages::WalkerView& walker, const Portraits::Frame& frame) {
  return walker.state != messages::WalkerState::away && frame.viewport.box_m(60).contains(walker.at);
}

/// Whether others walk so close to `walker`'s party that a portrait could be taken for theirs.
bool is_among_strangers(const messages::WalkerView& walker, const Portraits::Frame& frame) {
  constexpr float kClosePrints = 3;
  const auto close_m = static_cast<float>(kClosePrints * Footprints::length_px(frame.viewport, frame.settings) /
                                          frame.viewport.px_per_m());
  const auto is_close = [&](const messages::WalkerView& other) { return distance(other.at, walker.at) < close_m; };
  return std::ranges::count_if(frame.snapshot.walkers, is_close) > walker.party_size;
}

/// Whether `walker` is passing under a bridge or through a subway, where they leave no prints.
bool is_below(const messages::WalkerView& walker) { return !walker.track().empty() && walker.track().back().under; }

/// The newest print is up to a stride behind the walker, so a ring about the walker would often be empty.
Vec2 place_of_ring(const messages::WalkerView& walker, const Portraits::Frame& frame) {
  if (frame.prints == nullptr || walker.stance != messages::Stance::standing || is_below(walker) ||
      frame.viewport.zoom < kLeastZoomForPrints)
    return walker.at;
  return frame.prints->newest_print(walker.id).value_or(walker.at);
}

/// Whether a label, a tree, a wall or a landmark hides any of the ground within `ring_px` of `walker`, where their
/// prints are.
bool is_partly_hidden(const messages::WalkerView& walker, float ring_px, const Portraits::Frame& frame) {
  const Vec2 feet = frame.viewport.to_screen(place_of_ring(walker, frame));
  if (std::ranges::any_of(frame.lettering, [&](Vec2 bead) { return distance(bead, feet) < 2 * ring_px; })) return true;
  return frame.cover != nullptr &&
         std::min(frame.cover->clear_along(feet, {ring_px, 0}), frame.cover->clear_along(feet, {0, ring_px})) < 1;
}

/// Whether two themes draw the same portraits. The theme changes with every step of the sun, and they must not blink.
bool letters_alike(const paint::Theme& a, const paint::Theme& b) {
  const auto style = [](const paint::Theme& theme) {
    return std::tie(theme.portrait, theme.portrait_shade, theme.portrait_ink, theme.accent, theme.prints, theme.ribbons,
                    theme.font);
  };
  return style(a) == style(b);
}

Vec2 station_offset(Vec2 half_px, size_t station, float gap) {
  return {kStations[station].x * (half_px.x + gap), kStations[station].y * (half_px.y + gap)};
}

/// Pushes a portrait off its own walker's feet, by the shortest way.
Vec2 clear_of_feet(Vec2 offset, Vec2 half_px, float gap) {
  const Vec2 into{half_px.x + gap - std::abs(offset.x), half_px.y + gap - std::abs(offset.y)};
  if (into.x <= 0 || into.y <= 0) return offset;
  return offset +
         (into.x < into.y ? Vec2{std::copysign(into.x, offset.x), 0} : Vec2{0, std::copysign(into.y, offset.y)});
}

}  // namespace

Box Portraits::box_of(const Portrait& portrait, Vec2 offset_px, const Viewport& viewport) {
  return Box::around(viewport.to_screen(portrait.feet_m) + offset_px, portrait.half_px);
}

Vec2 Portraits::resting_offset(const Portrait& portrait, size_t station, const Frame& frame) {
  const Vec2 trailing =
      station_offset(portrait.half_px, station, gap_px(frame, portrait.companions)) - portrait.facing * slack_px(frame);
  return clear_of_feet(trailing, portrait.half_px, gap_px(frame, portrait.companions));
}

Portraits::Choice Portraits::choose_station(const Portrait& portrait, const Frame& frame) const {
  const Viewport& viewport = frame.viewport;
  Choice best{0, 1e9F};
  for (size_t station = 0; station < kStations.size(); ++station) {
    const Vec2 offset = resting_offset(portrait, station, frame);
    const Box box = box_of(portrait, offset, viewport);
    const bool is_own = portrait.opacity > 0 && station == portrait.station;
    // Hysteresis: changing station has a cost, and crossing to the walker's other side costs more. A new station also
    // needs a wider margin than the current one.
    float cost = is_own ? 0 : 0.25F + 0.01F * static_cast<float>(station);
    if (portrait.opacity > 0 && dot(kStations[station], kStations[portrait.station]) <= 0) cost += 0.5F;
    const Box roomy = box.grown(is_own ? 7.0F : 16.0F);
    if (!viewport.screen().contains(box.min) || !viewport.screen().contains(box.max)) cost += kCrowded;
    // Penalise stations behind the walker, where the portrait would hide the walker's trail.
    cost += 0.2F * std::max(0.0F, -dot(unit(offset), portrait.facing));
    for (const Box& panel : frame.keep_clear) cost += panel.touches(box) ? kCrowded : 0;
    // Open ground and water are better to cover than a statue or a tree.
    if (frame.cover != nullptr) {
      const float clear = std::min(frame.cover->clear_along(box.centre(), {0.7F * portrait.half_px.x, 0}),
                                   frame.cover->clear_along(box.centre(), {0, portrait.half_px.y}));
      cost += 0.6F * (1 - clear);
    }
    // Over the road it would hide one car after another.
    for (const float aside : {-0.6F, 0.0F, 0.6F}) {
      const Vec2 under = viewport.to_map(box.centre() + Vec2{aside * portrait.half_px.x, 0});
      cost += ground_.at(under) == city::Ground::carriageway ? 0.07F : 0;
    }
    const Box over_letters = box.grown(6);
    if (std::any_of(frame.lettering.begin(), frame.lettering.end(),
                    [&](Vec2 bead) { return over_letters.contains(bead); }))
      cost += is_own ? 0.45F : 0.8F;
    // Avoid covering stopped vehicles, puppet vehicles and birds on the ground. Moving traffic soon passes.
    const auto is_hidden = [&](const messages::VehicleView& vehicle) {
      return (vehicle.is_puppet || vehicle.state == messages::VehicleView::State::stopped) &&
             over_letters.contains(viewport.to_screen(vehicle.at));
    };
    const auto is_under = [&](const messages::BirdView& bird) {
      return bird.height_m == 0 && over_letters.contains(viewport.to_screen(bird.at));
    };
    if (std::ranges::any_of(frame.snapshot.all<messages::VehicleView>(), is_hidden) ||
        std::ranges::any_of(frame.snapshot.all<messages::BirdView>(), is_under))
      cost += is_own ? 0.45F : 0.8F;
    for (const Vec2 feet : feet_px_) {
      // Feet near the portrait favour another station. Feet covered by the portrait make this station unusable.
      if (box.grown(is_own ? 3.0F : 9.0F).contains(feet))
        cost += is_own && !box.grown(-4).contains(feet) ? 0.6F : kCrowded;
    }
    for (const auto& [id, other] : portraits_) {
      if (&other == &portrait || (portrait.always_shown() && !other.always_shown())) continue;
      const bool meets =
          box_of(other, other.offset_px, viewport).touches(roomy) ||
          (other.wanted && box_of(other, resting_offset(other, other.station, frame), viewport).touches(roomy));
      cost += meets ? (other.born < portrait.born || !is_own ? kCrowded : 0.6F) : 0;
      // A family that walks together must all be shown, so a tight fit is better than an overlap.
      if (portrait.always_shown() && box_of(other, resting_offset(other, other.station, frame), viewport).touches(box))
        cost += 3 * kCrowded;
    }
    if (cost < best.cost) best = {station, cost};
  }
  return best;
}

void Portraits::track(Portrait& portrait, const messages::WalkerView& walker, const Frame& frame) {
  // Keep the portrait fixed on the map while the feet move; `move` then pulls it along.
  const Vec2 moved_px = frame.viewport.to_screen(walker.at) - frame.viewport.to_screen(portrait.feet_m);
  portrait.offset_px -= moved_px;
  portrait.pull_px -= moved_px;
  portrait.feet_m = walker.at;
  portrait.facing =
      walker.state == messages::WalkerState::walking ? frame.viewport.turn_to_screen(walker.facing) : Vec2{};
  const double lag = frame.settle || portrait.opacity == 0 ? 0 : std::exp(-5 * frame.settings.pace * frame.dt_s);
  portrait.ring_m = lerp(place_of_ring(walker, frame), portrait.ring_m, static_cast<float>(lag));
  portrait.present = walker.shown > 0.6F && (walker.members == 0 || walker.state != messages::WalkerState::away) &&
                     (portrait.always_shown() || !is_below(walker));
  portrait.is_at_rest = walker.members != 0 && walker.waypoint_count == 0;
}

void Portraits::move(Portrait& portrait, const Frame& frame) const {
  const Vec2 station = station_offset(portrait.half_px, portrait.station, gap_px(frame, portrait.companions));
  const Vec2 stretch = portrait.pull_px - station;
  if (length(stretch) > slack_px(frame)) portrait.pull_px = station + unit(stretch) * slack_px(frame);
  portrait.pull_px = clear_of_feet(portrait.pull_px, portrait.half_px, gap_px(frame, portrait.companions));
  if (portrait.perch_px) portrait.pull_px = *portrait.perch_px;
  // A critically damped spring, solved exactly, so that it neither overshoots nor depends on the frame rate.
  const auto stiffness = static_cast<float>(2.2 * std::max(1.0, frame.settings.pace * frame.viewport.zoom / 8));
  const auto dt = static_cast<float>(frame.dt_s);
  const Vec2 off = portrait.offset_px - portrait.pull_px;
  const Vec2 push = (portrait.velocity_px + off * stiffness) * dt;
  const float decay = std::exp(-stiffness * dt);
  portrait.offset_px = portrait.pull_px + (off + push) * decay;
  portrait.velocity_px = (portrait.velocity_px - push * stiffness) * decay;
  const bool shows = portrait.wanted && portrait.present;
  portrait.opacity = geo::clamp01(portrait.opacity + static_cast<float>(frame.dt_s / kFadeS) * (shows ? 1 : -1.6F));
}

/// Stacks the portraits of those who are in the same house, above the mark that a home has.
void Portraits::stack_on_houses(const Frame& frame) {
  constexpr float kMarkPx = 36;
  for (auto entry = portraits_.begin(); entry != portraits_.end(); ++entry) {
    Portrait& portrait = entry->second;
    portrait.perch_px.reset();
    if (!portrait.is_at_rest || !portrait.always_shown()) continue;
    const auto below = std::count_if(std::next(entry), portraits_.end(), [&](const auto& other) {
      return other.second.is_at_rest && other.second.always_shown() && other.second.feet_m == portrait.feet_m;
    });
    portrait.perch_px =
        Vec2{0, -kMarkPx * frame.viewport.ui_scale() - portrait.half_px.y * static_cast<float>(1 + 2 * below)};
    if (frame.settle || portrait.opacity < 0.02F) portrait.offset_px = portrait.pull_px = *portrait.perch_px;
  }
}

/// Where two portraits still overlap, quickly fades out the newer, or the one that is neither featured nor chosen.
void Portraits::give_way(const Frame& frame) {
  for (auto& [id, portrait] : portraits_) {
    const Box box = box_of(portrait, portrait.offset_px, frame.viewport);
    for (const auto& [other_id, other] : portraits_) {
      const bool senior = !portrait.always_shown() && (other.always_shown() || other.born < portrait.born);
      if (id != other_id && senior && other.wanted &&
          box.grown(4).touches(box_of(other, other.offset_px, frame.viewport))) {
        portrait.wanted = false;
        portrait.opacity = std::max(0.0F, portrait.opacity - static_cast<float>(3 * frame.dt_s / kFadeS));
      }
    }
  }
}

bool Portraits::has_neighbour(Vec2 feet_m, uint64_t born_before, float share, const Frame& frame) const {
  // People keep to the streets, so portraits must come closer than they would on an even grid.
  constexpr double kOfGrid = 0.46;
  const Vec2 size = frame.viewport.size;
  const double grid_px = std::sqrt(size.x * size.y / std::max(1.0, static_cast<double>(frame.settings.portrait.most)));
  const double apart_m = share * kOfGrid * grid_px / frame.viewport.px_per_m();
  return std::ranges::any_of(portraits_ | std::views::values, [&](const Portrait& other) {
    return other.wanted && other.born < born_before && distance(other.feet_m, feet_m) < apart_m;
  });
}

void Portraits::enlist(const messages::WalkerView& walker, bool marked, const Frame& frame) {
  Portrait portrait{.feet_m = walker.at,
                    .born = ++births_,
                    .companions = std::min(walker.party_size - 1, 2),
                    .marked = marked,
                    .featured = names_.is_featured(walker.id),
                    .name = names_.of_party(walker),
                    .note = names_.note_of(walker.id),
                    .own_ink = names_.ink_of(walker.id, theme_->portrait)};
  // A household's parties come and go, and a portrait that stays for good must not name those who have left.
  if (portrait.always_shown() && walker.members != 0) portrait.name = names_.of(walker.id);
  const auto is_namesake = [&](const auto& other) { return other.second.name == portrait.name; };
  if (!portrait.always_shown() && std::any_of(portraits_.begin(), portraits_.end(), is_namesake)) return;
  const float ems = paint::measure_ems(portrait.name + portrait.note, theme_->font,
                                       theme_->ribbons ? paint::Face::italic : paint::Face::roman);
  const float text_px = portrait.always_shown() ? text_px_ : std::ceil(kPasserByScale * text_px_);
  portrait.half_px = Vec2{ems / 2 + (theme_->ribbons ? 1.7F : 0.5F), 0.95F} * text_px;
  track(portrait, walker, frame);
  const Choice choice = choose_station(portrait, frame);
  if (choice.cost >= kCrowded && !portrait.always_shown()) return;
  const paint::Colour ink = portrait.own_ink.value_or(portrait.always_shown() ? theme_->accent : theme_->portrait_ink);
  portrait.picture = {paint::draw_portrait(*theme_, portrait.name + portrait.note, text_px, walker.id, ink), {}};
  portrait.thread = portrait.always_shown() ? ink : theme_->prints;
  portrait.station = choice.station;
  portrait.offset_px = portrait.pull_px = resting_offset(portrait, choice.station, frame);
  portrait.opacity = frame.settle ? 1 : 0.01F;
  portraits_[walker.id] = std::move(portrait);
}

void Portraits::recruit(const Frame& frame) {
  const auto& chosen = frame.snapshot.chosen;
  if (chosen && !(portraits_.contains(chosen->id) && portraits_[chosen->id].always_shown()))
    enlist(*chosen, true, frame);
  // There may be hundreds of puppets, so limit their portraits to two new ones a frame, and to what a screen can hold.
  constexpr size_t kMostInsisting = 48;
  size_t lettered = 0;
  for (const messages::WalkerView& walker : frame.snapshot.featured) {
    const auto found = portraits_.find(walker.id);
    const bool is_puppet = walker.id >= messages::kFirstPuppet;
    const bool wants = found == portraits_.end() ? !is_puppet || portraits_.size() < kMostInsisting
                                                 : (is_puppet && found->second.name != names_.of(walker.id)) ||
                                                       found->second.note != names_.note_of(walker.id);
    if (wants && is_in_view(walker, frame) && (frame.settle || ++lettered <= 2)) enlist(walker, false, frame);
  }

  const std::vector<messages::WalkerView>& walkers = frame.snapshot.walkers;
  const double screens = frame.viewport.screens();
  const double room = std::min(1.0, frame.viewport.zoom / 4) * std::max(0.3, screens);
  // In a crowd it is harder to tell whose a name is, so there are fewer.
  constexpr double kRoomyWalkers = 85;
  const double calm = std::clamp(kRoomyWalkers * screens / static_cast<double>(walkers.size() + 1), 0.4, 1.0);
  const auto most = static_cast<size_t>(std::ceil(static_cast<double>(frame.settings.portrait.most) * room * calm));
  // Rendering a portrait's text takes much of a millisecond, so try only one candidate per frame.
  size_t tries = frame.settle ? walkers.size() : 1;
  for (size_t i = 0; i < walkers.size() && tries > 0 && portraits_.size() < most && frame.viewport.zoom >= kLeastZoom;
       ++i) {
    const messages::WalkerView& walker = walkers[next_candidate_++ % walkers.size()];
    if (portraits_.contains(walker.id) || (walker.party_size > 1 && walker.id != walker.leader) ||
        !frame.viewport.screen().grown(-30).contains(frame.viewport.to_screen(walker.at)))
      continue;
    --tries;
    if (has_neighbour(walker.at, births_ + 1, 1, frame) || is_among_strangers(walker, frame) ||
        is_partly_hidden(walker, ring_px_, frame) || is_below(walker))
      continue;
    enlist(walker, false, frame);
  }
}

void Portraits::renumber(const people::Renumbering& ids) {
  ids.apply_to(portraits_);
  std::erase_if(portraits_, [&](const auto& entry) {
    const auto& [id, portrait] = entry;
    return portrait.featured != names_.is_featured(id) || portrait.own_ink != names_.ink_of(id, theme_->portrait);
  });
}

void Portraits::update(const Frame& frame) {
  const auto text_px = static_cast<float>(std::round(17 * frame.viewport.ui_scale() * frame.settings.portrait.size));
  if (!theme_ || !letters_alike(*frame.theme, *theme_) || text_px != text_px_) portraits_.clear();
  theme_ = frame.theme;
  text_px_ = text_px;
  ring_px_ = 0.78F * Footprints::length_px(frame.viewport, frame.settings);

  feet_px_.clear();
  for (auto& [id, portrait] : portraits_) portrait.present = false;
  const auto see = [&](const messages::WalkerView& walker) {
    if (const auto found = portraits_.find(walker.id); found != portraits_.end()) track(found->second, walker, frame);
  };
  for (const messages::WalkerView& walker : frame.snapshot.walkers) {
    feet_px_.push_back(frame.viewport.to_screen(walker.at));
    // Also avoid a point just ahead of the walker, so that a portrait moves away before it covers the feet.
    if (walker.state == messages::WalkerState::walking)
      feet_px_.push_back(feet_px_.back() + frame.viewport.turn_to_screen(walker.facing) * 14);
    see(walker);
  }
  if (frame.snapshot.chosen) see(*frame.snapshot.chosen);
  for (const messages::WalkerView& walker : frame.snapshot.featured) {
    if (is_in_view(walker, frame)) see(walker);
  }

  for (auto& [id, portrait] : portraits_) {
    const bool chosen = frame.snapshot.chosen && frame.snapshot.chosen->id == id;
    portrait.until_choice_s -= frame.dt_s;
    if (portrait.until_choice_s <= 0 && portrait.wanted) {
      portrait.until_choice_s = frame.settings.portrait.watch_s * (0.75 + 0.05 * (id % 11));
      const Choice choice = choose_station(portrait, frame);
      portrait.station = choice.station;
      const bool has_room = choice.cost < kCrowded && frame.viewport.zoom >= kLeastZoom &&
                            !has_neighbour(portrait.feet_m, portrait.born, 0.5F, frame);
      portrait.wanted = (portrait.featured && names_.is_featured(id)) || (portrait.marked ? chosen : has_room);
    }
    move(portrait, frame);
  }
  give_way(frame);
  std::erase_if(portraits_, [](const auto& entry) {
    return entry.second.opacity == 0 && !(entry.second.wanted && entry.second.present);
  });
  recruit(frame);
  stack_on_houses(frame);
}

void Portraits::draw(Canvas& canvas, const Viewport& viewport) {
  std::vector<Vec2> thread;
  for (auto& [id, portrait] : portraits_) {
    const float opacity = geo::smoothstep(0, 1, portrait.opacity);
    const Vec2 feet = viewport.to_screen(portrait.feet_m);
    const float reach = std::max(0.0F, portrait.half_px.x - 2.4F * portrait.half_px.y);
    const Vec2 knot = portrait.offset_px - Vec2{std::clamp(portrait.offset_px.x, -reach, reach), 0};
    // A leader runs from under the portrait to a ring about the walker's feet.
    const Vec2 prints = viewport.to_screen(portrait.ring_m);
    const Vec2 toward = unit(feet + knot - prints);
    const Vec2 end = prints + toward * ring_px_;
    thread.clear();
    for (int px = 0; px < std::min(geo::floor_int(distance(end, feet + knot)), 400); ++px)
      thread.push_back(end + toward * static_cast<float>(px));
    // The portrait of someone who is indoors rests on the house, and there are no feet to ring.
    if (portrait.is_at_rest) thread.clear();
    if (!portrait.is_at_rest)
      std::ranges::copy(geo::circle(prints, ring_px_, geo::ceil_int(5 * ring_px_)), std::back_inserter(thread));
    canvas.dots(thread, 3 * viewport.ui_scale(), theme_->portrait.faded(0.25F * opacity));
    canvas.dots(thread, 1.3F * viewport.ui_scale(), portrait.thread.faded(0.8F * opacity));
    canvas.draw(portrait.picture, feet + portrait.offset_px - portrait.picture.size() / 2, opacity);
  }
}

std::vector<Portraits::Shown> Portraits::shown(const Viewport& viewport) const {
  std::vector<Shown> all;
  all.reserve(portraits_.size());
  for (const auto& [id, portrait] : portraits_)
    all.push_back({id, box_of(portrait, portrait.offset_px, viewport), portrait.opacity});
  return all;
}

}  // namespace parisians::view
