#include "shopfronts.hpp"

#include <array>

#include "parisians/city/venue_sizes.hpp"

namespace parisians::paint {

using city::PlaceKind;
using geo::Vec2;

namespace {

constexpr float kWidestNamePx = 190;
constexpr float kSameNameApartPx = 420;
/// How far up the sheet the roof of a usual church reaches beyond its plan.
constexpr float kChurchRiseM = 20;

/// The kinds of place that get a shopfront, highest priority first.
constexpr std::array kShownKinds{PlaceKind::metro,  PlaceKind::station, PlaceKind::museum,     PlaceKind::theatre,
                                 PlaceKind::bakery, PlaceKind::cafe,    PlaceKind::restaurant, PlaceKind::bench};

std::optional<Shopfront> front_of(const city::GroundMap& ground, const city::Place& place, const city::Door& door) {
  const Vec2 step = to_map(ground.frame(), door.step);
  const Vec2 inside = to_map(ground.frame(), door.inside);
  const bool enters = door.leads_in();
  const bool walled = enters && ground.at(city::Level::top, door.inside.cell()) == city::Ground::building;
  const bool stairs = enters && !walled;
  // Cafés and restaurants are on every corner, so only those with a terrace are drawn.
  const bool serves = place.kind == PlaceKind::cafe || place.kind == PlaceKind::restaurant;
  if ((serves && door.slot_count == 0) || (place.kind == PlaceKind::station && !stairs)) return std::nullopt;
  const Vec2 out = enters ? unit(step - inside) : unit(step - place.at);
  return Shopfront{&place, &door, walled ? inside + out * city::kInsideM : inside, out, walled, stairs};
}

}  // namespace

Shopfronts::Shopfronts(const city::City& city) : city_(city) {
  std::vector<geo::Box> boxes;
  for (const PlaceKind kind : kShownKinds) {
    for (const city::Venue& venue : city.venues.all) {
      if (venue.place >= city.places.all.size() || city.places.all[venue.place].kind != kind) continue;
      for (const city::Door& door : city.venues.doors_of(venue)) {
        const auto front = front_of(city.ground, city.places.all[venue.place], door);
        if (!front) continue;
        fronts_.push_back(*front);
        boxes.push_back({front->at, front->at});
      }
    }
  }
  index_ = geo::BoxIndex(boxes, city.about.extent.box(), 60);
}

void Shopfronts::set_sheet(const Theme& theme, float px_per_m) {
  theme_ = &theme;
  px_per_m_ = px_per_m;
  radius_px_ =
      theme.scale * std::clamp((theme.relief.show ? 3.3F : 4.3F) * std::sqrt(px_per_m / theme.scale), 7.0F, 24.0F);
}

std::vector<const Shopfront*> Shopfronts::fronts_in(const geo::Box& box_px) const {
  const geo::Box box_m =
      geo::Box::spanning(theme_->mirrored(box_px.min) / px_per_m_, theme_->mirrored(box_px.max) / px_per_m_)
          .grown(kReachM);
  std::vector<const Shopfront*> found;
  for (const uint32_t number : index_.view().find(box_m)) {
    if (box_m.contains(fronts_[number].at)) found.push_back(&fronts_[number]);
  }
  return found;
}

/// Whether a church rises over `at_px` in relief.
bool Shopfronts::is_behind_church(Vec2 at_px) const {
  const Vec2 at_m = theme_->mirrored(at_px) / px_per_m_;
  const Vec2 toward_viewer_m = theme_->mirrored({0, kChurchRiseM});
  const city::FeatureSet& features = city_.features.scales.front();
  return std::ranges::any_of(features.find(geo::Box::spanning(at_m, at_m + toward_viewer_m)), [&](const auto* feature) {
    if (feature->kind != city::FeatureKind::building ||
        city_.features.building_of(*feature).kind != city::BuildingKind::church)
      return false;
    return std::ranges::any_of(std::array{0.25F, 0.5F, 0.75F, 1.0F}, [&](float share) {
      return geo::encloses(features.ring(*feature), at_m + toward_viewer_m * share);
    });
  });
}

/// Places a sign where nobody stands: on the roof behind the awning, or beyond the foot of the stairs.
std::optional<Sign> Shopfronts::sign_of(const Shopfront& front) const {
  const PlaceKind kind = front.place->kind;
  if (kind == PlaceKind::restaurant || kind == PlaceKind::station || kind == PlaceKind::bench) return std::nullopt;
  // In relief, a café behind its house would leave a cup adrift on the roof.
  if (kind == PlaceKind::cafe && theme_->relief.show && theme_->mirrored(front.out).y < 0.3F) return std::nullopt;
  const float back_m = (front.stairs || kind == PlaceKind::museum ? 0.2F : 1.25F) + radius_px_ / px_per_m_;
  Vec2 at = to_sheet(front.at - front.out * back_m);
  // On a façade that is seen, the sign hangs straight above the awning.
  if (theme_->relief.show && front.walled && theme_->mirrored(front.out).y > 0.3F)
    at = to_sheet(front.at) - Vec2{0, 1.9F * px_per_m_ + radius_px_};
  // A museum may be in the church itself, but a croissant or a cup would seem to lie on its roof.
  const bool serves_food = kind == PlaceKind::bakery || kind == PlaceKind::cafe;
  if (serves_food && theme_->relief.show && is_behind_church(at)) return std::nullopt;
  return Sign{&front, {std::floor(at.x), std::floor(at.y)}};
}

std::vector<Sign> Shopfronts::signs_in(const geo::Box& box_px) const {
  const float apart_px = 2 * radius_px_ + 3;
  std::vector<Sign> wanted;
  std::vector<Sign> shown;
  for (const Shopfront* front : fronts_in(box_px.grown(2 * apart_px))) {
    const auto sign = sign_of(*front);
    if (!sign) continue;
    const auto crowds = [&](const Sign& other) { return distance(other.at, sign->at) < apart_px; };
    if (box_px.grown(radius_px_ + 2).contains(sign->at) && std::ranges::none_of(wanted, crowds)) shown.push_back(*sign);
    wanted.push_back(*sign);
  }
  return shown;
}

/// Whether a name in `box_px` would leave the signs, doors, slots and the map's own labels clear.
bool Shopfronts::is_free(const geo::Box& box_px, LabelLayout& map_labels) const {
  const geo::Box wide = box_px.grown(0.9F * px_per_m_);
  if (map_labels.is_cut_off(wide.min, 0) || map_labels.is_cut_off(wide.max, 0)) return false;
  const auto hides = [&](city::Point point) { return wide.contains(to_sheet(to_map(city_.ground.frame(), point))); };
  for (const Shopfront* front : fronts_in(box_px)) {
    if (hides(front->door->step) || wide.contains(to_sheet(front->at)) ||
        std::ranges::any_of(city_.venues.slots_of(*front->door), hides, &city::Slot::at))
      return false;
  }
  for (const Label* label : map_labels.shown_in(box_px.grown(8))) {
    const geo::Box near = box_px.grown(label->size_px * 0.7F + 4);
    if (std::ranges::any_of(label->beads, [&](Vec2 bead) { return near.contains(bead); })) return false;
  }
  return signs_in(box_px).empty();
}

/// Places a venue's name beside its sign, on the free side that is furthest from the street.
std::optional<Label> Shopfronts::name_of(const Sign& sign, LabelLayout& map_labels) const {
  const city::Place& place = *sign.front->place;
  const std::string text(city_.places.name(place));
  if (place.kind == PlaceKind::cafe || text.empty() || map_labels.is_on_landmark(sign.at, radius_px_))
    return std::nullopt;
  Label label{.face = Face::italic,
              .size_px = theme_->scale * std::clamp(10 + 0.36F * px_per_m_ / theme_->scale, 12.5F, 19.0F)};
  const Vec2 half{measure_ems(text, theme_->font, label.face) * label.size_px / 2, label.size_px * 0.45F};
  if (half.x < 1 || 2 * half.x > kWidestNamePx * theme_->scale) return std::nullopt;
  std::array<Vec2, 4> sides{{{0, 1}, {0, -1}, {1, 0}, {-1, 0}}};
  const Vec2 out = theme_->mirrored(sign.front->out);
  std::ranges::stable_sort(sides, {}, [&](Vec2 side) { return dot(side, out); });
  const float gap_px = radius_px_ + 5 + (theme_->relief.show ? 0.25F * label.size_px : 0);
  for (const Vec2 side : sides) {
    const Vec2 middle = sign.at + Vec2{side.x * (half.x + gap_px), side.y * (half.y + gap_px)};
    if (!is_free(geo::Box::around(middle, half), map_labels)) continue;
    label.add_row(text, {middle - Vec2{half.x, 0}, middle + Vec2{half.x, 0}});
    return label;
  }
  return std::nullopt;
}

std::vector<Label> Shopfronts::names_in(const geo::Box& box_px, LabelLayout& map_labels) const {
  const float name_reach_px = kWidestNamePx * theme_->scale + 2 * radius_px_ + 30;
  std::vector<Label> wanted;
  std::vector<Label> shown;
  for (const Sign& sign : signs_in(box_px.grown(2 * name_reach_px + kSameNameApartPx))) {
    const auto name = name_of(sign, map_labels);
    if (!name) continue;
    const auto crowds = [&](const Label& other) {
      const bool repeats = other.rows.front().text == name->rows.front().text;
      return other.box.touches(name->box) ||
             (repeats && distance(other.box.centre(), name->box.centre()) < kSameNameApartPx);
    };
    if (name->box.touches(box_px) && std::ranges::none_of(wanted, crowds)) shown.push_back(*name);
    wanted.push_back(*name);
  }
  return shown;
}

}  // namespace parisians::paint
