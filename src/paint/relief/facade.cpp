#include "house_parts.hpp"
#include "parisians/base/random.hpp"
#include "solids.hpp"

namespace parisians::paint {

using city::BuildingKind;
using geo::Vec2;
using geo::Vec3;

namespace {

/// The paints of doors, shutters and shopfronts.
constexpr std::array<uint32_t, 7> kJoinery{0xFF3F6654, 0xFF8E3B32, 0xFF39557A, 0xFF7A5234,
                                           0xFF3C4650, 0xFFB98A3E, 0xFF6E3A4C};

/// How strongly the lamps of a street light its walls at night, as a share of a floodlight.
constexpr float kLamplight = 0.2F;

/// Paints one wall. A place on it is a distance along it, and a rise.
class FacadePainter {
 public:
  FacadePainter(Oblique& oblique, const House& house, const HouseWall& wall)
      : oblique_(oblique),
        context_(oblique.context),
        theme_(*context_.theme),
        house_(house),
        wall_(wall),
        normal_{wall.outward(), 0},
        bays_(house, wall),
        style_(base::mix(house.mark, 11)),
        storey_m_((house.eaves_m - house.base_m) / (static_cast<float>(house.storeys) + 0.4F)),
        storey_px_(context_.px(storey_m_)),
        is_on_street_(!wall.is_party && house.base_m == 0 &&
                      city::kFootways.has(context_.city.ground.at(
                          theme_.mirrored(wall.at(wall.length_m / 2) + wall.outward() * 1.6F)))),
        flood_(std::max(house.flood, is_on_street_ ? kLamplight : kLamplight / 3)) {}

  void paint() {
    oblique_.use_plane({wall_.from, 0}, normal_, house_.base_m, house_.eaves_m);
    band(house_.base_m, house_.eaves_m);
    oblique_.fill(lit(wall_.is_party ? brightened(house_.wall, 0.95F) : house_.wall), Oblique::Mode::solid);
    const bool has_room = context_.px(bays_.pitch_m * std::abs(wall_.along.x)) > 1.3F && bays_.count > 0;
    if (!wall_.is_party && has_room && storey_px_ > 0.9F) paint_openings();
    if (const float shade = geo::smoothstep(0.5F, 0.2F, oblique_.exposure(normal_));
        shade > 0 && context_.px_per_m > 3) {
      band(house_.base_m, house_.eaves_m);
      oblique_.fill(theme_.wall.faded(0.16F * shade * theme_.roof_hatch), Oblique::Mode::decal,
                    &Patterns::shared().hatch);
    }
  }

 private:
  [[nodiscard]] Colour lit(Colour material) const { return oblique_.lit(material, normal_, flood_); }
  [[nodiscard]] Colour joinery(uint64_t choice) const {
    return lit(Colour::of_argb(kJoinery[choice % kJoinery.size()]));
  }
  [[nodiscard]] float floor_m(int storey) const {
    return house_.base_m + (storey == 0 ? 0 : storey_m_ * (static_cast<float>(storey) + 0.25F));
  }
  [[nodiscard]] float hair_m() const { return 0.55F * context_.weight / context_.px_per_m; }

  void panel(float from_m, float to_m, float low_m, float high_m) {
    const Vec2 a = wall_.at(from_m);
    const Vec2 b = wall_.at(to_m);
    context_.shapes.polygon(std::array{oblique_.project({a, low_m}), oblique_.project({b, low_m}),
                                       oblique_.project({b, high_m}), oblique_.project({a, high_m})});
  }
  void band(float low_m, float high_m) { panel(0, wall_.length_m, low_m, high_m); }
  void opening(Opening shape, float middle_m, float width_m, float low_m, float high_m) {
    if (shape == Opening::square || context_.px(width_m) < 3)
      return panel(middle_m - width_m / 2, middle_m + width_m / 2, low_m, high_m);
    Polygon outline;
    for (const Vec2 point : opening_outline(shape, width_m, low_m, high_m))
      outline.push_back({wall_.at(middle_m + point.x), point.y});
    oblique_.add(outline);
  }

  /// Calls `add(middle_m, floor_m, mark)` for each window from storey `first` up.
  template <class Add>
  void for_windows(int first, Add&& add) const {
    for (int bay = 0; bay < bays_.count; ++bay) {
      const float x = oblique_.project({wall_.at(bays_.middle_m(bay)), 0}).x;
      if (x < -context_.px(3) || x > kSidePx + context_.px(3)) continue;
      // Two neighbouring windows are one room's.
      for (int storey = first; storey < house_.storeys; ++storey)
        add(bays_.middle_m(bay), floor_m(storey),
            base::mix(house_.mark + wall_.next, static_cast<uint64_t>((bay + storey) / 2 * 256 + storey)));
    }
  }

  void paint_openings() {
    switch (house_.building.kind) {
      case BuildingKind::dwelling:
        return paint_dwelling();
      case BuildingKind::office:
        return paint_panes(0, 0.78F * bays_.pitch_m, 0.3F, 0.8F,
                           mixed_colour(theme_.relief.dark, theme_.relief.glass, 0.4F));
      case BuildingKind::shed:
        opening(Opening::square, wall_.length_m / 2, 1.1F, 0, 0.7F * house_.eaves_m);
        return oblique_.fill(joinery(style_).faded(wall_.next % 2 == 0 ? 0.7F : 0));
      case BuildingKind::hall:
      case BuildingKind::glasshouse:
        return paint_order(Opening::square, 1, 0.6F, mixed_colour(theme_.relief.dark, theme_.relief.glass, 0.55F));
      case BuildingKind::monument:
        return paint_order(Opening::round_headed, std::clamp(house_.storeys / 2, 1, 12), 0.4F, theme_.relief.dark);
      default:
        return paint_order(Opening::pointed, std::max(1, static_cast<int>((house_.eaves_m - house_.base_m) / 8)), 0.32F,
                           theme_.relief.dark);
    }
  }

  /// Tall openings between pilasters or buttresses, in `tiers` rows.
  void paint_order(Opening shape, int tiers, float share_of_bay, Colour glazing) {
    const float tier_m = (house_.eaves_m - house_.base_m) * 0.92F / static_cast<float>(tiers);
    for (int tier = 0; tier < tiers; ++tier) {
      const float low_m = house_.base_m + tier_m * static_cast<float>(tier);
      for (int bay = 0; bay < bays_.count; ++bay)
        opening(shape, bays_.middle_m(bay), share_of_bay * bays_.pitch_m, low_m + (tiers == 1 ? 0.3F : 0.16F) * tier_m,
                low_m + 0.86F * tier_m);
    }
    oblique_.fill(lit(glazing).faded(0.85F));
    if (storey_px_ < 3.5F) return;
    for (int tier = 1; tier <= tiers; ++tier) {
      const float top_m = house_.base_m + tier_m * static_cast<float>(tier);
      band(top_m - hair_m(), top_m);
    }
    for (int bay = 0; bay <= bays_.count; ++bay) {
      for (const float side_m : {-0.22F, 0.22F}) {
        const float at_m = std::clamp(bays_.middle_m(bay) - bays_.pitch_m / 2 + side_m, 0.0F, wall_.length_m);
        panel(at_m, at_m + hair_m(), house_.base_m, house_.eaves_m);
      }
    }
    oblique_.fill(theme_.wall.faded(0.4F));
  }

  /// Windows, from `sill` to `head` as shares of a storey. Some are lit at night.
  void paint_panes(int first, float width_m, float sill, float head, Colour glazing) {
    const auto add = [&](float middle_m, float floor_m, float wider_m) {
      panel(middle_m - width_m / 2 - wider_m, middle_m + width_m / 2 + wider_m, floor_m + sill * storey_m_ - wider_m,
            floor_m + head * storey_m_ + wider_m);
    };
    const float strength = 0.5F + 0.4F * geo::smoothstep(1.5F, 7, storey_px_);
    if (oblique_.is_coarse()) {
      // One stroke stands for a bay's windows.
      for (int bay = 0; bay < bays_.count; ++bay)
        opening(Opening::square, bays_.middle_m(bay), width_m, floor_m(first),
                floor_m(house_.storeys) - 0.2F * storey_m_);
    } else {
      for_windows(first, [&](float middle_m, float floor_m, uint64_t) { add(middle_m, floor_m, 0); });
    }
    oblique_.fill(lit(glazing).faded(strength));
    if (theme_.windows.a == 0) return;
    for (const auto& [wider_m, opacity] : {std::pair{0.3F, 0.14F}, {storey_px_ < 4 ? 0.12F : 0.0F, 1.0F}}) {
      if (opacity < 1 && storey_px_ < 4) continue;
      for_windows(first, [&, wider = wider_m](float middle_m, float floor_m, uint64_t mark) {
        if (is_window_lit(theme_, mark)) add(middle_m, floor_m, wider);
      });
      oblique_.fill(mixed_colour(theme_.windows, theme_.lamps, static_cast<float>(style_ % 5) / 5).faded(opacity));
    }
  }

  void paint_dwelling() {
    const bool has_shops = is_on_street_ && house_.storeys >= 3 && wall_.length_m > 4 && style_ / 7 % 10 < 7;
    const bool is_french = house_.vernacular == Vernacular::paris;
    const bool has_balconies = is_french && is_on_street_ && house_.storeys >= 4 && style_ / 70 % 5 < 3;
    const bool has_shutters =
        !has_balconies && (is_french || house_.vernacular == Vernacular::mediterranean) && style_ / 350 % 3 > 0;
    const float width_m = 0.34F * bays_.pitch_m;
    const float sill = is_french ? 0.12F : 0.26F;
    const int first = has_shops ? 1 : 0;
    if (storey_px_ > 4) paint_courses();
    if (storey_px_ > 6) {
      const float half_m = width_m / 2 + (has_shutters ? 0.42F * width_m : 0.1F);
      for_windows(first, [&](float middle_m, float floor_m, uint64_t) {
        panel(middle_m - half_m, middle_m + half_m, floor_m + sill * storey_m_,
              floor_m + (has_shutters ? 0.8F : 0.88F) * storey_m_);
      });
      const Colour paint =
          mixed_colour(Colour::of_argb(kJoinery[style_ % 3 * 2]), theme_.relief.plaster, is_french ? 0.68F : 0.25F);
      oblique_.fill(lit(has_shutters ? paint : brightened(theme_.relief.plaster, 1.03F)));
    }
    paint_panes(first, width_m, sill, 0.8F, theme_.relief.dark);
    if (storey_px_ > 13) paint_glazing_bars(first, width_m, sill);
    if (storey_px_ > 3.5F && is_french) paint_ironwork(has_balconies, width_m);
    if (has_shops && !oblique_.is_coarse()) paint_shops();
    if (house_.base_m == 0 && storey_px_ > 3 && (is_on_street_ || wall_.length_m > 7)) paint_door();
  }

  /// A darker ground floor, a string course at each floor, and the shadow of the cornice.
  void paint_courses() {
    band(house_.base_m, std::min(floor_m(1), house_.eaves_m));
    band(house_.eaves_m - 0.3F * storey_m_, house_.eaves_m - 0.14F * storey_m_);
    oblique_.fill(theme_.wall.faded(0.11F));
    for (int storey = 1; storey < house_.storeys; storey += style_ % 3 == 0 ? 9 : 1)
      band(floor_m(storey) - hair_m(), floor_m(storey));
    oblique_.fill(theme_.wall.faded(0.3F));
  }

  void paint_glazing_bars(int first, float width_m, float sill) {
    for_windows(first, [&](float middle_m, float floor_m, uint64_t) {
      panel(middle_m - 0.03F, middle_m + 0.03F, floor_m + sill * storey_m_, floor_m + 0.8F * storey_m_);
      panel(middle_m - width_m / 2, middle_m + width_m / 2, floor_m + 0.6F * storey_m_,
            floor_m + 0.6F * storey_m_ + 0.04F);
    });
    oblique_.fill(lit(theme_.relief.plaster).faded(0.85F));
  }

  /// Haussmann's balconies run the length of the second floor and the top one. Other windows have a rail each.
  void paint_ironwork(bool has_balconies, float width_m) {
    const float rail_m = 0.32F * storey_m_;
    const auto add_railing = [&](float from_m, float to_m, float floor_m) {
      panel(from_m, to_m, floor_m + rail_m - hair_m(), floor_m + rail_m);
      const float apart_m = std::max(0.16F, 2.4F / context_.px_per_m);
      for (int bar = 0; storey_px_ > 8 && from_m + static_cast<float>(bar) * apart_m < to_m; ++bar) {
        const float at_m = from_m + static_cast<float>(bar) * apart_m;
        panel(at_m, at_m + 0.8F * hair_m(), floor_m, floor_m + rail_m);
      }
    };
    for (const int storey : {2, house_.storeys - 1}) {
      if (!has_balconies) break;
      add_railing(0.2F, wall_.length_m - 0.2F, floor_m(storey));
      panel(0.2F, wall_.length_m - 0.2F, floor_m(storey) - 0.13F, floor_m(storey));
    }
    if (storey_px_ > 8) {
      for_windows(1, [&](float middle_m, float floor_m, uint64_t) {
        add_railing(middle_m - 0.65F * width_m, middle_m + 0.65F * width_m, floor_m + 0.06F * storey_m_);
      });
    }
    oblique_.fill(lit(brightened(theme_.relief.dark, 0.7F)).faded(0.8F));
  }

  void paint_shops() {
    const float top_m = floor_m(1) - 0.1F * storey_m_;
    base::Random random(house_.mark, wall_.next);
    for (int bay = 0; bay < bays_.count;) {
      const int end = std::min(bays_.count, bay + 2 + static_cast<int>(random.below(2)));
      const float from_m = bays_.middle_m(bay) - 0.44F * bays_.pitch_m;
      const float to_m = bays_.middle_m(end - 1) + 0.44F * bays_.pitch_m;
      const uint64_t mark = random.next();
      panel(from_m, to_m, 0, top_m);
      oblique_.fill(joinery(mark).faded(0.55F + 0.35F * geo::smoothstep(2, 7, storey_px_)));
      for (; bay < end; ++bay) {
        if (storey_px_ > 3 || theme_.windows.a > 0)
          opening(Opening::square, bays_.middle_m(bay), 0.68F * bays_.pitch_m, 0.18F * top_m, 0.7F * top_m);
      }
      const Colour glass = lit(mixed_colour(theme_.relief.glass, theme_.relief.dark, 0.3F));
      oblique_.fill(is_window_lit(theme_, mark)
                        ? mixed_colour(glass, theme_.windows, 0.9F * static_cast<float>(theme_.windows.a) / 255)
                        : glass);
    }
  }

  void paint_door() {
    const float middle_m = bays_.middle_m(static_cast<int>(style_ / 13 % static_cast<uint64_t>(bays_.count)));
    const float top_m = std::min(floor_m(1), house_.eaves_m) * 0.86F;
    const float width_m = house_.storeys > 3 ? 1.1F : 0.75F;
    panel(middle_m - 0.48F * bays_.pitch_m, middle_m + 0.48F * bays_.pitch_m, 0, top_m * 1.07F);
    oblique_.fill(lit(brightened(house_.wall, 0.95F)));
    opening(house_.storeys > 3 ? Opening::round_headed : Opening::square, middle_m, width_m, 0, top_m);
    oblique_.fill(joinery(style_ / 3 % 5));
  }

  Oblique& oblique_;
  TileContext& context_;
  const Theme& theme_;
  const House& house_;
  const HouseWall& wall_;
  Vec3 normal_;
  Bays bays_;
  uint64_t style_;
  float storey_m_;
  float storey_px_;
  bool is_on_street_;
  float flood_;
};

}  // namespace

Bays::Bays(const House& house, const HouseWall& wall) {
  const float usual_m = house.is(BuildingKind::dwelling) || house.is(BuildingKind::office)
                            ? 1.75F + static_cast<float>(house.mark % 8) * 0.09F
                        : house.is(BuildingKind::monument) ? 3.1F
                                                           : 4.4F;
  count = static_cast<int>((wall.length_m - 0.3F) / usual_m + 0.25F);
  pitch_m = std::min((wall.length_m - 0.3F) / static_cast<float>(std::max(count, 1)), 1.2F * usual_m);
  first_m = (wall.length_m - pitch_m * static_cast<float>(count - 1)) / 2;
}

bool is_window_lit(const Theme& theme, uint64_t mark) {
  return theme.windows.a > 0 && static_cast<float>(mark % 1024) < 1024 * theme.light.awake;
}

void paint_facade(Oblique& oblique, const House& house, const HouseWall& wall) {
  FacadePainter(oblique, house, wall).paint();
}

}  // namespace parisians::paint
