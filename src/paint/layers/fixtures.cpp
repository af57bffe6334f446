#include "fixtures.hpp"

#include "parisians/city/venue_sizes.hpp"
#include "signs.hpp"

namespace parisians::paint {

using city::Ground;
using city::PlaceKind;
using geo::Vec2;

namespace {

using Fronts = std::span<const Shopfront* const>;

/// The fixtures' opacity: 0 at zoom 1, rising to 1 at zoom 2.
float strength(const TileContext& context) { return geo::smoothstep(2.0F, 3.6F, context.px_per_m); }

bool has_terrace(const Shopfront& front) {
  return front.place->kind == PlaceKind::cafe || front.place->kind == PlaceKind::restaurant;
}

/// The canvas position `aside_m` along a shopfront and `out_m` in front of it.
Vec2 before(const TileContext& context, const Shopfront& front, float aside_m, float out_m) {
  return context.to_px(front.at + right_of(front.out) * aside_m + front.out * out_m);
}

void add_chair_back(TileContext& context, Vec2 seat, Vec2 facing) {
  constexpr float kRadiusM = 0.32F;
  std::array<Vec2, 7> back{};
  for (size_t i = 0; i < back.size(); ++i) {
    const Vec2 turn = geo::polar((static_cast<float>(i) - 3) * 0.5F);
    back[i] = context.to_px(seat + (right_of(facing) * turn.y - facing * turn.x) * kRadiusM);
  }
  context.shapes.stroke(back, 0.8F * context.weight);
}

/// Bistro tables and stools, seen from the side and a little above.
void stand_terraces(TileContext& context, std::span<const Vec2> tables, std::span<const Vec2> chairs,
                    const FixtureInks& inks) {
  const float opacity = strength(context);
  const auto stand = [&](std::span<const Vec2> feet, float height_m, float radius_m, Colour top) {
    const Vec2 up{0, -context.px(height_m)};
    const auto add_tops = [&](float wider_px) {
      for (const Vec2 foot : feet) {
        geo::Line oval = geo::circle({}, 1, 14);
        for (Vec2& at : oval)
          at = foot + up +
               Vec2{at.x * (context.px(radius_m) + wider_px), at.y * (context.px(0.55F * radius_m) + wider_px)};
        context.shapes.polygon(oval);
      }
    };
    for (const Vec2 foot : feet) {
      context.shapes.bar(foot, foot + up, 0.8F * context.weight);
      context.shapes.bar(foot - Vec2{context.px(0.5F * radius_m), 0}, foot + Vec2{context.px(0.5F * radius_m), 0},
                         0.7F * context.weight);
    }
    add_tops(0.6F * context.weight);
    context.ink(inks.line.faded(0.75F * opacity));
    add_tops(0);
    context.ink(top.faded(opacity));
  };
  stand(chairs, 0.38F, 0.2F, context.theme->restaurant);
  stand(tables, 0.72F, 0.42F, inks.light);
}

void paint_terraces(TileContext& context, Fronts fronts, const FixtureInks& inks) {
  constexpr float kTableM = 0.42F;
  const float opacity = strength(context);
  std::vector<Vec2> tables;
  std::vector<Vec2> chairs;
  for (const Shopfront* front : fronts) {
    if (!has_terrace(*front)) continue;
    const auto seats = context.city.venues.slots_of(*front->door);
    for (size_t pair = 0; pair + 1 < seats.size(); pair += 2) {
      Vec2 table;
      for (const city::Slot& seat : seats.subspan(pair, 2)) {
        const Vec2 at = to_map(context.city.ground.frame(), seat.at);
        const Vec2 facing = geo::direction(seat.facing);
        if (!context.theme->relief.show) add_chair_back(context, at, facing);
        chairs.push_back(context.to_px(at));
        table += (at + facing * city::kSeatToTableM) / 2;
      }
      tables.push_back(context.to_px(table));
    }
  }
  if (context.theme->relief.show) return stand_terraces(context, tables, chairs, inks);
  context.ink(inks.line.faded(0.6F * opacity));
  // A seat is only a faint tint, so that the prints on it stand out.
  for (const Vec2 chair : chairs) context.shapes.disc(chair, context.px(0.3F));
  context.ink(inks.line.faded(0.17F * opacity));
  const float radius_px = context.px(kTableM);
  const auto tops = [&](Vec2 shift, float wider_px, Colour colour) {
    for (const Vec2 table : tables) context.shapes.disc(table + shift, radius_px + wider_px);
    context.ink(colour.faded(opacity));
  };
  tops(kShadowward * context.px(0.2F), 0.3F * context.weight, context.theme->shadow);
  tops({}, 0.5F * context.weight, inks.line.faded(0.85F));
  tops({}, -0.4F * context.weight, inks.ground);
}

/// A bench: a slatted seat and its back, which in relief stand on legs.
void paint_benches(TileContext& context, Fronts fronts, const FixtureInks& inks) {
  const float rise = context.theme->relief.show ? context.px(1) : 0;
  const auto each = [&](Colour colour, auto&& add) {
    for (const Shopfront* front : fronts) {
      if (front->place->kind != PlaceKind::bench) continue;
      const auto seats = context.city.venues.slots_of(*front->door);
      const city::GroundFrame& frame = context.city.ground.frame();
      const Vec2 middle = lerp(to_map(frame, seats.front().at), to_map(frame, seats.back().at), 0.5F);
      const Vec2 out = geo::direction(seats.front().facing);
      add([&](float aside_m, float out_m, float height_m) {
        return context.to_px(middle + right_of(out) * aside_m + out * out_m) - Vec2{0, rise * height_m};
      });
    }
    context.ink(colour.faded(strength(context)));
  };
  each(context.theme->restaurant.faded(0.75F),
       [&](auto at) { context.shapes.bar(at(-1, 0, 0.4F), at(1, 0, 0.4F), context.px(0.4F)); });
  each(inks.line.faded(0.75F), [&](auto at) {
    context.shapes.bar(at(-1, -0.25F, 0.8F), at(1, -0.25F, 0.8F), 1.1F * context.weight);
    for (const float end : {-0.9F, 0.9F}) {
      context.shapes.stroke(
          std::array{at(end, -0.25F, 0.8F), at(end, -0.2F, 0.4F), at(end, 0.2F, 0.4F), at(end, 0.22F, 0)},
          0.7F * context.weight);
    }
  });
}

/// An awning's stripes, counted from the door.
struct Awning {
  const Shopfront* front;
  int first;
  int last;
};

/// Sizes an awning to span the whole terrace, as far as there is a wall to hang it from.
Awning awning_of(const TileContext& context, const Shopfront& front, float stripe_m) {
  const Vec2 along = right_of(front.out);
  std::array<float, 2> reach_m{2.4F, 2.4F};
  for (const city::Slot& seat : context.city.venues.slots_of(*front.door)) {
    const float aside_m = dot(to_map(context.city.ground.frame(), seat.at) - front.at, along);
    float& reach = reach_m[aside_m < 0 ? 0 : 1];
    if (has_terrace(front)) reach = std::max(reach, std::abs(aside_m) + 0.3F);
  }
  const auto stripes = [&](float side, float most_m) {
    constexpr city::GroundSet kHouse{Ground::building, Ground::wall, Ground::threshold};
    int count = 0;
    for (; static_cast<float>(count + 2) * stripe_m <= most_m + stripe_m / 2; count += 2) {
      const Vec2 end = front.at + along * (side * static_cast<float>(count + 2) * stripe_m);
      if (!kHouse.has(context.city.ground.at(end - front.out * 1.2F))) break;
    }
    return count;
  };
  return {&front, -stripes(-1, reach_m[0]), stripes(1, reach_m[1])};
}

/// On a flat map awnings are drawn back over the eaves, so that the pavement stays visible. In relief they slope down
/// from the first floor, and those behind a house are hidden.
void hang_awnings(TileContext& context, Fronts fronts, const FixtureInks& inks) {
  constexpr float kBackM = -1.35F;
  constexpr float kHemM = -0.1F;
  const float stripe_m = context.px_per_m < 6 ? 0.56F : 0.42F;
  const float opacity = strength(context);
  const bool is_relief = context.theme->relief.show;
  std::vector<Awning> awnings;
  for (const Shopfront* front : fronts) {
    const bool is_hidden = is_relief && context.theme->mirrored(front->out).y < -0.25F;
    if (front->walled && front->place->kind != PlaceKind::museum && !is_hidden)
      awnings.push_back(awning_of(context, *front, stripe_m));
  }
  std::erase_if(awnings, [](const Awning& awning) { return awning.last - awning.first < 4; });
  const auto add = [&](const Awning& awning, int stride, float wider_px) {
    for (int stripe = awning.first; stripe <= awning.last; stripe += stride) {
      const float aside_m = static_cast<float>(stripe) * stripe_m;
      const auto at = [&](float out_m, float rise_m) {
        return before(context, *awning.front, aside_m, out_m) - Vec2{0, context.px(rise_m)};
      };
      const Vec2 hem = is_relief ? at(0.45F, 1.35F) : at(kHemM, 0);
      const Vec2 back =
          is_relief ? at(-wider_px / context.px_per_m, 1.75F) : at(kBackM - wider_px / context.px_per_m, 0);
      context.shapes.stroke(std::array{back, hem}, context.px(stripe_m) + 2 * wider_px, {false, true});
    }
  };
  for (const Awning& awning : awnings) add(awning, 1, 0.7F * context.weight);
  context.ink(inks.dark.faded(0.9F * opacity));
  for (const Awning& awning : awnings) add(awning, 1, 0);
  context.ink(inks.light.faded((inks.light == inks.line ? 0.7F : 1.0F) * opacity));
  for (const PlaceKind kind : {PlaceKind::restaurant, PlaceKind::cafe, PlaceKind::bakery, PlaceKind::theatre}) {
    for (const Awning& awning : awnings) {
      if (awning.front->place->kind == kind) add(awning, 2, 0);
    }
    context.ink(livery(*context.theme, kind).faded(0.8F * opacity));
  }
}

/// Métro stairs: a stairwell that darkens as it goes down, railed on three sides, with a lamp on each side of its head.
void paint_stairs(TileContext& context, Fronts fronts, const FixtureInks& inks) {
  constexpr float kHalfM = 0.9F;
  constexpr float kFootM = -0.25F;
  constexpr float kHeadM = city::kStairsM - 0.1F;
  const float opacity = strength(context);
  const auto each = [&](Colour colour, auto&& add) {
    for (const Shopfront* front : fronts) {
      if (front->stairs) add([&](float aside_m, float out_m) { return before(context, *front, aside_m, out_m); });
    }
    context.ink(colour.faded(opacity));
  };
  const auto well = [&](float to_m, Colour colour) {
    each(colour, [&](auto at) { context.shapes.bar(at(0, kFootM), at(0, to_m), context.px(2 * kHalfM)); });
  };
  const int treads = context.px_per_m < 6 ? 4 : 7;
  const auto tread_m = [&](int tread) {
    return kFootM + (kHeadM - kFootM) * static_cast<float>(tread) / static_cast<float>(treads);
  };
  well(kHeadM, inks.light.faded(inks.light == inks.line ? 0.55F : 1.0F));
  for (int tread = 1; tread < treads; ++tread)
    well(tread_m(tread), inks.dark.faded(0.75F / static_cast<float>(treads)));
  each(inks.dark.faded(0.8F), [&](auto at) {
    for (int tread = 1; tread <= treads; ++tread)
      context.shapes.bar(at(-kHalfM, tread_m(tread)), at(kHalfM, tread_m(tread)), 0.75F * context.weight);
  });
  each(inks.line, [&](auto at) {
    const std::array rail{at(-kHalfM, kHeadM), at(-kHalfM, kFootM), at(kHalfM, kFootM), at(kHalfM, kHeadM)};
    context.shapes.stroke(rail, 1.4F * context.weight);
    for (const Vec2 post : {rail.front(), rail.back()})
      context.shapes.disc(post, context.px(0.15F) + 0.8F * context.weight);
  });
}

}  // namespace

std::vector<const Shopfront*> FixturePainter::fronts_on(const TileContext& context) {
  if (strength(context) == 0 || context.city.venues.all.empty()) return {};
  if (!fronts_) fronts_.emplace(context.city);
  fronts_->set_sheet(*context.theme, context.px_per_m);
  return fronts_->fronts_in(context.sheet_box());
}

void FixturePainter::paint_furniture(TileContext& context) {
  const std::vector<const Shopfront*> fronts = fronts_on(context);
  if (fronts.empty()) return;
  const FixtureInks inks(*context.theme);
  paint_terraces(context, fronts, inks);
  paint_benches(context, fronts, inks);
  paint_stairs(context, fronts, inks);
}

void FixturePainter::paint_awnings(TileContext& context) {
  if (const std::vector<const Shopfront*> fronts = fronts_on(context); !fronts.empty())
    hang_awnings(context, fronts, FixtureInks(*context.theme));
}

void FixturePainter::paint_signs(TileContext& context, const LabelLayout& map_labels) {
  if (fronts_on(context).empty()) return;
  const geo::Box box = context.sheet_box();
  for (const Sign& sign : fronts_->signs_in(box.grown(70))) {
    if (map_labels.is_on_landmark(sign.at, fronts_->sign_radius_px())) continue;
    const city::Place& place = *sign.front->place;
    const auto [sprite, is_new] = sprites_.try_emplace(place.kind);
    if (is_new) sprite->second = draw_sign(*context.theme, place.kind, fronts_->sign_radius_px(), strength(context));
    if (TileContext::shows(sign.at - box.min, 70)) context.canvas.stamp(sprite->second, sign.at - box.min);
  }
}

std::vector<Label> FixturePainter::names(const TileContext& context, LabelLayout& map_labels) const {
  constexpr float kLeastPxPerM = 7.5F;  // Zoom 4.
  if (!fronts_ || context.px_per_m < kLeastPxPerM) return {};
  return fronts_->names_in(context.sheet_box(), map_labels);
}

}  // namespace parisians::paint
