#include "parisians/paint/poster/margin.hpp"

#include <fmt/core.h>

#include "layers/ornaments.hpp"
#include "raster/pen.hpp"

namespace parisians::paint {

using geo::Box;
using geo::Vec2;

namespace {

/// These are in hundredths of the poster's shorter side. A frame or a printer may take the outer four.
constexpr float kSideMargin = 6.5F;
constexpr float kFootMargin = 20.5F;

float hundredth_of(Vec2 size_px) { return std::min(size_px.x, size_px.y) / 100; }

/// The outline of a tablet whose corners are bitten off by arcs about the corners of `box`, `inset` inside it.
geo::Line tablet(const Box& box, float bite, float inset) {
  constexpr int kSteps = 16;
  const float spare = std::asin(inset / (bite + inset));
  geo::Line ring;
  float from = geo::kPi / 2;
  for (const Vec2 corner : box.corners()) {
    for (int step = 0; step <= kSteps; ++step) {
      const float angle = from - spare - (geo::kPi / 2 - 2 * spare) * static_cast<float>(step) / kSteps;
      ring.push_back(corner + geo::polar(angle) * (bite + inset));
    }
    from += geo::kPi / 2;
  }
  return ring;
}

class MarginPainter : Ornaments {
 public:
  MarginPainter(Image& poster, const Theme& theme)
      : Ornaments(theme, std::max(0.05F * hundredth_of(size_of(poster)), 0.8F)),
        pen_(poster),
        size_(size_of(poster)),
        unit_(hundredth_of(size_)),
        map_(poster_map_box(size_)) {}

  void paint(const PosterLegend& legend) {
    frame({{}, size_}, map_);
    ink(theme_.paper);
    border();
    const float middle_y = map_.max.y + 8.6F * unit_;
    cartouche({size_.x / 2, middle_y}, legend);
    const Vec2 scale_at{map_.min.x + 8.5F * unit_, middle_y};
    scale_bar(scale_at, 0.36F * unit_, legend.px_per_m);
    letter(ratio_of(legend), Face::roman, scale_at - Vec2{0, 1.5F * unit_}, 1.3F * unit_, theme_.rim);
    compass({map_.max.x - 8.5F * unit_, middle_y + 0.5F * unit_}, 4.3F * unit_);
    // The credit must be legible on the smallest sheet, so it is never under 6 points.
    const float credit_px = std::max(0.95F * unit_, static_cast<float>(legend.dpi) * 6 / 72);
    fit(legend.credit, Face::italic, {size_.x / 2, map_.max.y + 15.4F * unit_}, {map_.size().x, credit_px}, theme_.rim);
  }

 private:
  static Vec2 size_of(const Image& image) {
    return {static_cast<float>(image.width), static_cast<float>(image.height)};
  }

  /// Such as "1 : 1400", to three figures.
  static std::string ratio_of(const PosterLegend& legend) {
    const double ratio = legend.dpi / 0.0254 / legend.px_per_m;
    const double step = std::pow(10, std::floor(std::log10(ratio)) - 2);
    return fmt::format("1 : {:.0f}", std::round(ratio / step) * step);
  }

  void polygon(geo::LineView ring, float sign) override {
    sign > 0 ? pen_.ring(ring) : pen_.ring(geo::Line(ring.rbegin(), ring.rend()));
  }
  void stroke(geo::LineView line, float width_px) override {
    strokes_.emplace_back(geo::Line(line.begin(), line.end()), width_px);
  }
  void ink(Colour colour) override {
    pen_.fill(colour);
    for (const auto& [line, width_px] : std::exchange(strokes_, {})) {
      for (const Vec2 point : line) pen_.line(point);
      pen_.stroke(colour, width_px);
    }
  }

  void frame(const Box& outer, const Box& inner) {
    polygon(outer.corners(), 1);
    polygon(inner.corners(), -1);
  }
  void rule(float out, float width_px) { frame(map_.grown(out * unit_ + width_px), map_.grown(out * unit_)); }

  /// Letters `text` at the height of `room`, or smaller if it would be wider than that.
  void fit(const std::string& text, Face face, Vec2 middle, Vec2 room, Colour colour) {
    letter(text, face, middle, std::min(room.y, room.x / std::max(measure_ems(text, theme_.font, face), 1.0F)), colour);
  }

  /// A graduated band between hairlines, as on a chart, inside a thick rule and a thin one.
  void border() {
    const auto corners = map_.grown(0.3F * unit_).corners();
    for (size_t side = 0; side < corners.size(); ++side) {
      const Vec2 from = corners[side];
      const Vec2 to = corners[(side + 1) % corners.size()];
      const int count = geo::round_int(distance(from, to) / (2.4F * unit_)) | 1;
      const auto at = [&](int step) { return lerp(from, to, static_cast<float>(step) / static_cast<float>(count)); };
      for (int step = 1; step < count; step += 2) bar(at(step), at(step + 1), 0.24F * unit_);
    }
    ink(theme_.rim);
    rule(0, 1.6F * fine_);
    rule(0.55F, fine_);
    rule(1.3F, 4.5F * fine_);
    rule(1.8F, fine_);
    ink(theme_.ink);
  }

  /// A spiral that leaves `start` level, toward `side`, and curls toward `down`. Its line thins as it winds in.
  void volute(Vec2 start, float side, float down, float radius) {
    constexpr int kSteps = 70;
    const Vec2 eye = start + Vec2{side * 0.7F * radius, down * radius};
    Vec2 last = start;
    for (int step = 0; step <= kSteps; ++step) {
      const float share = static_cast<float>(step) / kSteps;
      const Vec2 out = geo::polar(3.6F * geo::kPi * share - geo::kPi / 2) * (radius * std::exp(-2.1F * share));
      const Vec2 next = eye + Vec2{side * out.x, down * out.y};
      stroke(std::array{last, next}, fine_ * (1.2F + 2.6F * std::sin(geo::kPi * std::sqrt(share))));
      last = next;
    }
    polygon(geo::circle(last, 0.1F * radius, 24), 1);
  }

  void cartouche(Vec2 middle, const PosterLegend& legend) {
    const Vec2 half = Vec2{21.5F, 4.7F} * unit_;
    const Box box = Box::around(middle, half);
    const float bite = 1.3F * unit_;
    polygon(tablet(Box::around(middle + Vec2{0.22F, 0.3F} * unit_, half), bite, 0), 1);
    ink(theme_.portrait_shade);
    pen_.ring(tablet(box, bite, 0));
    pen_.fill_and_stroke(theme_.portrait, theme_.portrait_ink, 2.6F * fine_);
    pen_.ring(tablet(box, bite, 0.45F * unit_));
    pen_.stroke(theme_.portrait_ink, 0.8F * fine_);
    for (const float side : {-1.0F, 1.0F}) {
      for (const float down : {-1.0F, 1.0F})
        volute(middle + Vec2{side * half.x, down * 0.25F * unit_}, side, down, 1.6F * unit_);
      const Vec2 tip = middle + Vec2{side * (half.x + 3.9F * unit_), 0};
      const Vec2 back{-side * 0.9F * unit_, 0};
      const Vec2 aside{0, side * 0.35F * unit_};
      polygon(std::array{tip, tip + back + aside, tip + back * 2, tip + back - aside}, 1);
    }
    ink(theme_.rim);
    const float room_px = 2 * half.x - 5 * unit_;
    fit(legend.title, Face::spaced_capitals, middle - Vec2{0, 0.7F * unit_}, {room_px, 4.6F * unit_},
        theme_.portrait_ink);
    fit(legend.subtitle, Face::italic, middle + Vec2{0, 2.5F * unit_}, {room_px, 1.6F * unit_}, theme_.portrait_ink);
  }

  Pen pen_;
  Vec2 size_;
  float unit_;
  Box map_;
  std::vector<std::pair<geo::Line, float>> strokes_;
};

}  // namespace

Box poster_map_box(Vec2 size_px) {
  const float side_px = std::round(kSideMargin * hundredth_of(size_px));
  return {{side_px, side_px}, size_px - Vec2{side_px, std::round(kFootMargin * hundredth_of(size_px))}};
}

void paint_poster_margin(Image& poster, const Theme& theme, const PosterLegend& legend) {
  MarginPainter(poster, theme).paint(legend);
}

}  // namespace parisians::paint
