#include "parisians/paint/sprites/occasions.hpp"

#include "parisians/base/random.hpp"
#include "parisians/paint/raster/blending.hpp"
#include "raster/pen.hpp"

namespace parisians::paint {
namespace {

using config::Show;
using geo::Vec2;

/// Draws in units of a person's height, with y upward.
class TableauPen {
 public:
  TableauPen(const Pen& pen, const Theme& theme, int variety, float height_px)
      : pen_(pen),
        theme_(theme),
        variety_(static_cast<size_t>(variety)),
        line_(std::max(0.03F, 0.85F / height_px)),
        is_dark_((theme.prints.g > theme.pavement.g) != theme.invert),
        ink_(is_dark_ ? theme.land : theme.prints),
        white_(is_dark_ ? theme.prints : theme.portrait),
        dyes_{theme.cafe, theme.hotel, theme.restaurant, mixed_colour(theme.green_light, theme.bus, 0.35F),
              theme.theatre} {}

  void stall() const {
    constexpr int kStripes = 7;
    person({variety_ % 2 == 0 ? -0.25F : 0.3F, 0.14F}, white_, variety_ % 2 == 1);
    for (const float x : {-0.84F, 0.84F}) stroke({x, 0.04F}, {x, 1.25F}, ink_, 1.2F);
    shape({{-0.9F, 0.12F}, {0.9F, 0.12F}, {0.9F, 0.42F}, {-0.9F, 0.42F}}, mixed_colour(white_, dye(variety_), 0.3F));
    for (size_t crate = 0; crate < 4; ++crate) {
      const float left = -0.86F + 0.43F * static_cast<float>(crate);
      shape({{left, 0.42F}, {left + 0.43F, 0.42F}, {left + 0.41F, 0.62F}, {left + 0.02F, 0.62F}},
            mixed_colour(dye(2 * crate + variety_ + (crate + variety_) / 3), white_, 0.15F));
    }
    for (int stripe = 0; stripe < kStripes; ++stripe) {
      const float left = -1 + 2 * static_cast<float>(stripe) / kStripes;
      const float right = left + 2.0F / kStripes;
      pen_.move({0.84F * left, 1.68F});
      pen_.line({left, 1.3F});
      pen_.curve({left, 1.14F}, {right, 1.14F}, {right, 1.3F});
      pen_.line({0.84F * right, 1.68F});
      cairo_close_path(pen_.context());
      pen_.fill_and_stroke(stripe % 2 == 0 ? mixed_colour(dye(variety_), white_, 0.12F) : white_, ink_.faded(0.8F),
                           0.7F * line_);
    }
  }

  /// An accordionist, whose bellows open with the variety, and a hat for the coins.
  void busker() const {
    person({0, 0.15F}, dye(1), false);
    const float half = 0.17F + 0.035F * static_cast<float>(variety_);
    shape({{-half, 0.58F}, {half, 0.56F}, {half + 0.03F, 0.84F}, {-half - 0.03F, 0.86F}}, white_);
    for (const float share : {-0.5F, 0.0F, 0.5F})
      stroke({share * half, 0.57F}, {share * (half + 0.03F), 0.85F}, ink_, 0.6F);
    for (const float side : {-1.0F, 1.0F})
      shape({{side * half, 0.55F},
             {side * (half + 0.1F), 0.56F},
             {side * (half + 0.13F), 0.87F},
             {side * (half + 0.03F), 0.87F}},
            dye(0));
    shape({{0.35F, 0.16F}, {0.65F, 0.16F}, {0.6F, 0.05F}, {0.4F, 0.05F}}, ink_);
    for (const Vec2 note : {Vec2{0.42F, 1.22F}, Vec2{-0.5F, 1.34F}}) {
      const Vec2 head = note + Vec2{0, 0.02F * static_cast<float>(variety_) * (note.x > 0 ? 1.0F : -1.0F)};
      pen_.disc(head, 0.05F);
      pen_.fill(theme_.prints);
      stroke(head + Vec2{0.045F, 0}, head + Vec2{0.045F, 0.24F}, theme_.prints, 1);
      stroke(head + Vec2{0.045F, 0.24F}, head + Vec2{0.14F, 0.16F}, theme_.prints, 1);
    }
  }

  void wedding() const {
    scatter(60, 1.7F, 0.45F, 0.025F);
    for (size_t guest = 0; guest < 8; ++guest) {
      const float x = (guest % 2 == 0 ? -1.0F : 1.0F) * (1.45F - 0.14F * static_cast<float>(guest - guest % 2));
      person({x, 0.25F + 0.22F * (1.45F - std::abs(x))}, dye(guest), guest % 3 == 0);
    }
    shape({{-0.22F, 1.12F}, {-0.62F, 0.12F}, {-0.2F, 0.12F}}, white_);
    person({-0.18F, 0.1F}, white_, true);
    person({0.16F, 0.1F}, mixed_colour(ink_, dye(1), 0.25F), false);
    pen_.disc({-0.06F, 0.62F}, 0.07F);
    pen_.fill_and_stroke(theme_.blossom, ink_, 0.6F * line_);
  }

  /// Bunting on two poles, balloons, and a cake on a table.
  void party() const {
    constexpr size_t kFlags = 9;
    const auto cord = [](float share) { return Vec2{-1.5F + 3 * share, 1.75F - 1.3F * share * (1 - share)}; };
    for (size_t flag = 0; flag < kFlags; ++flag) {
      const Vec2 from = cord(static_cast<float>(flag) / kFlags);
      const Vec2 to = cord(static_cast<float>(flag + 1) / kFlags);
      shape({from, to, lerp(from, to, 0.5F) - Vec2{0, 0.32F}}, mixed_colour(dye(flag), white_, 0.12F));
    }
    for (const float side : {-1.0F, 1.0F}) {
      stroke({1.5F * side, 0.05F}, {1.5F * side, 1.8F}, ink_, 1.3F);
      for (size_t balloon = 0; balloon < 3; ++balloon) {
        const Vec2 at{1.5F * side + 0.2F * (static_cast<float>(balloon) - 1) + 0.012F * static_cast<float>(variety_),
                      balloon == 1 ? 2.3F : 2.12F};
        stroke({1.5F * side, 1.8F}, at, ink_, 0.5F);
        pen_.disc(at, 0.14F);
        pen_.fill_and_stroke(dye(balloon + (side > 0 ? 2 : 0)), ink_, 0.7F * line_);
      }
    }
    shape({{-0.55F, 0.08F}, {0.55F, 0.08F}, {0.5F, 0.45F}, {-0.5F, 0.45F}}, white_);
    shape({{-0.24F, 0.45F}, {0.24F, 0.45F}, {0.24F, 0.66F}, {-0.24F, 0.66F}}, theme_.blossom);
    for (const float x : {-0.13F, 0.0F, 0.13F}) stroke({x, 0.66F}, {x, 0.8F}, dye(2), 1.3F);
  }

 private:
  [[nodiscard]] Colour dye(size_t number) const { return dyes_[number % dyes_.size()]; }
  void shape(const geo::Line& ring, Colour colour) const {
    pen_.ring(ring);
    pen_.fill_and_stroke(colour, ink_, 0.8F * line_);
  }
  void stroke(Vec2 from, Vec2 to, Colour colour, float weight) const {
    pen_.move(from);
    pen_.line(to);
    pen_.stroke(colour, weight * line_);
  }
  void person(Vec2 feet, Colour coat, bool has_gown) const {
    for (const float x : {-0.055F, 0.055F}) stroke(feet + Vec2{x, 0.45F}, feet + Vec2{x, 0.03F}, ink_, 0.075F / line_);
    const Vec2 hem = has_gown ? Vec2{0.2F, 0.06F} : Vec2{0.12F, 0.4F};
    shape({feet + hem, feet + Vec2{0.09F, 0.56F}, feet + Vec2{0.12F, 0.74F}, feet + Vec2{0, 0.8F},
           feet + Vec2{-0.12F, 0.74F}, feet + Vec2{-0.09F, 0.56F}, feet + Vec2{-hem.x, hem.y}},
          coat);
    pen_.disc(feet + Vec2{0, 0.89F}, 0.09F);
    pen_.fill_and_stroke(is_dark_ ? theme_.prints : theme_.portrait_shade, ink_, line_);
  }
  /// Confetti on the ground.
  void scatter(int count, float half_width, float depth, float radius) const {
    base::Random random(3);
    for (int piece = 0; piece < count; ++piece) {
      pen_.disc({half_width * random.bell() / 3, 0.04F + depth * random.unit()}, std::max(radius, 0.8F * line_));
      pen_.fill(piece % 2 == 0 ? theme_.blossom : dye(static_cast<size_t>(piece)).faded(0.6F));
    }
  }

  const Pen& pen_;
  const Theme& theme_;
  size_t variety_;
  float line_;
  bool is_dark_;
  Colour ink_;
  Colour white_;
  std::array<Colour, 5> dyes_;
};

}  // namespace

Image draw_tableau(const Theme& theme, Show show, int variety, float height_px) {
  const Vec2 size =
      (show == Show::party ? Vec2{3.9F, 2.5F} : (show == Show::wedding ? Vec2{3.6F, 1.5F} : Vec2{2.1F, 1.75F})) *
      height_px;
  const Pen pen(2 * geo::ceil_int(size.x / 2) + 2, geo::ceil_int(size.y) + 2);
  cairo_translate(pen.context(), geo::ceil_int(size.x / 2) + 1, geo::ceil_int(size.y) + 1);
  cairo_scale(pen.context(), height_px, -height_px);
  const TableauPen tableau(pen, theme, variety, height_px);
  constexpr std::array kDrawings{&TableauPen::party, &TableauPen::stall, &TableauPen::busker, &TableauPen::wedding};
  (tableau.*kDrawings.at(static_cast<size_t>(show)))();
  return pen.image();
}

Image draw_spark(float radius_px) {
  const int side = 2 * geo::ceil_int(3 * radius_px);
  Image spark{side, side, {}};
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      const float away = length(Vec2{static_cast<float>(2 * x + 1 - side), static_cast<float>(2 * y + 1 - side)}) / 2;
      const float halo = geo::clamp01(1 - away / (3 * radius_px));
      const float light = std::max(geo::clamp01(radius_px + 0.4F - away), 0.5F * halo * halo);
      spark.pixels.push_back(static_cast<uint32_t>(255 * light) << 24U | 0xFFFFFFU);
    }
  }
  return spark;
}

}  // namespace parisians::paint
