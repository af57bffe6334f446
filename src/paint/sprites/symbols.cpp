#include "parisians/paint/sprites/symbols.hpp"

#include "parisians/base/random.hpp"
#include "raster/pen.hpp"

namespace parisians::paint {

using geo::Vec2;

namespace {

/// A right shoe, 1 unit long, centred and pointing up: a sole that swells toward the big toe, and a separate heel.
void trace_shoe(const Pen& pen) {
  pen.move({-0.10F, 0.07F});
  pen.curve({-0.11F, -0.02F}, {-0.20F, -0.12F}, {-0.18F, -0.28F});
  pen.curve({-0.16F, -0.44F}, {-0.09F, -0.51F}, {-0.03F, -0.50F});
  pen.curve({0.08F, -0.49F}, {0.19F, -0.33F}, {0.19F, -0.16F});
  pen.curve({0.19F, -0.06F}, {0.16F, 0.02F}, {0.14F, 0.09F});
  cairo_close_path(pen.context());
  pen.move({-0.125F, 0.22F});
  pen.line({0.145F, 0.235F});
  pen.curve({0.16F, 0.40F}, {0.11F, 0.50F}, {0, 0.50F});
  pen.curve({-0.11F, 0.50F}, {-0.15F, 0.39F}, {-0.125F, 0.22F});
}

/// A paw, 1 unit long, centred and pointing up: a heart-shaped pad under four toes.
void trace_paw(const Pen& pen) {
  pen.move({0, -0.04F});
  pen.curve({0.18F, -0.04F}, {0.36F, 0.3F}, {0.26F, 0.42F});
  pen.curve({0.16F, 0.52F}, {-0.16F, 0.52F}, {-0.26F, 0.42F});
  pen.curve({-0.36F, 0.3F}, {-0.18F, -0.04F}, {0, -0.04F});
  for (const Vec2 toe : {Vec2{-0.39F, -0.08F}, Vec2{-0.16F, -0.35F}, Vec2{0.16F, -0.35F}, Vec2{0.39F, -0.08F}})
    pen.disc(toe, 0.125F);
}

Image draw_box(const Theme& theme, const Lettering& text, float text_px, Colour ink) {
  const Vec2 size{std::ceil((text.width + 0.9F) * text_px), std::ceil(1.45F * text_px)};
  const Pen pen(static_cast<int>(size.x), static_cast<int>(size.y));
  pen.rectangle(geo::Box{{}, size}.grown(-0.5F));
  pen.fill_and_stroke(theme.portrait, ink, 1);
  pen.letter(text, {0.45F * text_px, size.y / 2}, text_px, ink);
  return pen.image();
}

/// Draws a portrait as a gently waving band, folded back under itself at each end into a curled, notched tail.
class Ribbon {
 public:
  Ribbon(const Theme& theme, const Lettering& text, float text_px, uint64_t variety, Colour ink)
      : theme_(theme),
        text_(text),
        ink_(ink),
        em_(text_px),
        half_{(text.width / 2 + 0.5F) * em_, 0.66F * em_},
        middle_{std::ceil(half_.x + 1.45F * em_), std::ceil(1.3F * em_)},
        line_px_(std::max(0.9F, em_ / 17)),
        lean_(variety % 2 == 0 ? 1 : -1),
        phase_(static_cast<float>(variety / 2 % 5) * 0.22F - 0.44F),
        pen_(2 * static_cast<int>(middle_.x), 2 * static_cast<int>(middle_.y)) {}

  Image draw() {
    band(kShadowShift * em_);
    pen_.fill(theme_.shadow);
    for (const float side : {-1.0F, 1.0F}) tail(side, side * lean_);
    band({});
    pen_.fill_and_stroke(theme_.portrait, ink_, line_px_);
    for (const float side : {-1.0F, 1.0F}) {
      // A few strokes of shading, where the band turns away.
      for (const float in : {0.1F, 0.22F}) {
        const float x = side * (half_.x - in * em_);
        pen_.move(at(x, -half_.y * (1 - 2 * in)));
        pen_.line(at(x, half_.y * (1 - 2 * in)));
      }
      pen_.stroke(ink_.faded(0.35F), line_px_ * 0.6F);
    }
    pen_.letter(text_, middle_ - Vec2{text_.width * em_ / 2, 0}, em_, ink_,
                [&](float x) { return wave(x - middle_.x); });
    return pen_.image();
  }

 private:
  static constexpr Vec2 kShadowShift{0.1F, 0.17F};

  [[nodiscard]] float wave(float x) const { return -lean_ * 0.15F * em_ * std::sin(x / half_.x * 2.5F + phase_); }
  [[nodiscard]] Vec2 at(float x, float y) const { return middle_ + Vec2{x, y + wave(x)}; }

  void band(Vec2 shift) const {
    constexpr int kSteps = 20;
    geo::Line outline;
    for (const float side : {1.0F, -1.0F}) {
      for (int i = -kSteps / 2; i <= kSteps / 2; ++i)
        outline.push_back(at(side * half_.x * static_cast<float>(2 * i) / kSteps, -side * half_.y) + shift);
      outline.push_back(at(side * (half_.x + 0.05F * em_), 0) + shift);
    }
    pen_.ring(outline);
  }

  /// `side` is -1 on the left, and `drop` is 1 for a tail that hangs below the band.
  void tail(float side, float drop) const {
    const Vec2 end = at(side * half_.x, 0);
    const auto p = [&](float out, float down) { return end + Vec2{side * out, drop * down} * em_; };
    pen_.move(p(-0.5F, -0.2F));
    pen_.curve(p(0.1F, -0.12F), p(0.6F, -0.42F), p(1.3F, -0.34F));
    pen_.curve(p(1.1F, -0.1F), p(0.95F, 0.08F), p(0.78F, 0.3F));
    pen_.curve(p(0.98F, 0.45F), p(1.15F, 0.62F), p(1.34F, 0.86F));
    pen_.curve(p(0.7F, 0.74F), p(0.2F, 1.1F), p(-0.42F, 1.04F));
    cairo_close_path(pen_.context());
    pen_.fill_and_stroke(theme_.portrait_shade, ink_, line_px_);
    // The scroll: the back of the band, seen where it rolls under.
    pen_.move(p(0, 0.6F));
    pen_.curve(p(0, 0.86F), p(-0.3F, 0.8F), p(-0.42F, 1.04F));
    pen_.curve(p(-0.68F, 1.02F), p(-0.7F, 0.7F), p(-0.5F, 0.5F));
    cairo_close_path(pen_.context());
    pen_.fill_and_stroke(ink_.faded(0.7F), ink_, line_px_);
  }

  const Theme& theme_;
  const Lettering& text_;
  Colour ink_;
  float em_;
  Vec2 half_;
  Vec2 middle_;
  float line_px_;
  float lean_;
  float phase_;
  Pen pen_;
};

Image draw_turned(float length_px, void (*trace)(const Pen&)) {
  const int side = (geo::ceil_int(length_px) + 4) / 4 * 4;  // A multiple of 4, as pixels are blended in fours.
  const Pen pen(side * kPrintHeadings, side * 2);
  for (int foot = 0; foot < 2; ++foot) {
    for (int heading = 0; heading < kPrintHeadings; ++heading) {
      cairo_t* cr = pen.context();
      cairo_identity_matrix(cr);
      cairo_translate(cr, (heading + 0.5) * side, (foot + 0.5) * side);
      cairo_rotate(cr, 2 * std::numbers::pi * heading / kPrintHeadings);
      cairo_scale(cr, foot == 0 ? -length_px : length_px, length_px);
      cairo_rotate(cr, 0.13);  // Toes turn out.
      trace(pen);
      pen.fill({255, 255, 255, 255});
    }
  }
  return pen.image();
}

}  // namespace

Image draw_prints(float length_px) { return draw_turned(length_px, trace_shoe); }
Image draw_paws(float length_px) { return draw_turned(length_px, trace_paw); }

Image draw_portrait(const Theme& theme, const std::string& name, float text_px, uint64_t variety, Colour ink) {
  const auto text = typeset(name, theme.font, theme.ribbons ? Face::italic : Face::roman);

  return theme.ribbons ? Ribbon(theme, *text, text_px, base::mix(variety), ink).draw()
                       : draw_box(theme, *text, text_px, ink);
}

namespace {

/// A panel's column widths and overall size, in ems of its text.
struct PanelMeasure {
  float left_column = 0;
  float right_column = 0;
  Vec2 size;
};

PanelMeasure measure_columns(const Theme& theme, const std::vector<PanelLine>& lines) {
  PanelMeasure measure;
  float single = 0;
  float height = 0;
  for (const PanelLine& line : lines) {
    float& widest = line.right.empty() ? single : measure.left_column;
    widest = std::max(widest, measure_ems(line.left, theme.font, line.face) * line.size);
    if (!line.right.empty())
      measure.right_column =
          std::max(measure.right_column, measure_ems(line.right, theme.font, Face::italic) * line.size + 1);
    height += line.size * kPanelLeading;
  }
  measure.size = {std::max(single, measure.left_column + measure.right_column) + 2.6F * kPanelMargin,
                  height + 2 * kPanelMargin};
  return measure;
}

}  // namespace

Vec2 measure_panel_ems(const Theme& theme, const std::vector<PanelLine>& lines) {
  return measure_columns(theme, lines).size;
}

Image draw_panel(const Theme& theme, const std::vector<PanelLine>& lines, float text_px) {
  const PanelMeasure measure = measure_columns(theme, lines);
  const Vec2 size{std::ceil(measure.size.x * text_px), std::ceil(measure.size.y * text_px)};
  const Pen pen(static_cast<int>(size.x), static_cast<int>(size.y));
  pen.rectangle(geo::Box{{}, size}.grown(-1));
  pen.fill_and_stroke(theme.portrait, theme.portrait_ink, 2);
  // An inner rule with hollowed corners, as on a cartouche.
  const geo::Box rule = geo::Box{{}, size}.grown(-std::round(0.25F * text_px) - 0.5F);
  const std::array corners = rule.corners();
  for (size_t i = 0; i < corners.size(); ++i) {
    const double quarter = std::numbers::pi / 2;
    cairo_arc_negative(pen.context(), corners[i].x, corners[i].y, 0.45 * text_px, static_cast<double>(i + 1) * quarter,
                       static_cast<double>(i) * quarter);
  }
  cairo_close_path(pen.context());
  pen.stroke(theme.portrait_ink.faded(0.7F), 0.8F);

  const float column = (size.x + (measure.left_column - measure.right_column) * text_px) / 2;
  float y = kPanelMargin * text_px;
  for (const PanelLine& line : lines) {
    const float middle = y + line.size * kPanelLeading * text_px / 2;
    const float own_px = measure_ems(line.left, theme.font, line.face) * line.size * text_px;
    const float x = line.right.empty() ? (size.x - own_px) / 2 : column - own_px;
    pen.letter(*typeset(line.left, theme.font, line.face), {x, middle}, line.size * text_px, theme.portrait_ink);
    pen.letter(*typeset(line.right, theme.font, Face::italic), {column + text_px, middle}, line.size * text_px,
               theme.portrait_ink);
    y += line.size * kPanelLeading * text_px;
  }
  return pen.image();
}

Image draw_caption(const Theme& theme, const std::string& text, float text_px) {
  const auto lettering = typeset(text, theme.font, Face::italic);
  const Vec2 size{std::ceil((lettering->width + 1) * text_px), std::ceil(1.4F * text_px)};
  const Pen pen(static_cast<int>(size.x), static_cast<int>(size.y));
  pen.rectangle({{}, size});
  pen.fill(theme.portrait.faded(0.8F));
  pen.letter(*lettering, {text_px / 2, size.y / 2}, text_px, theme.portrait_ink.faded(0.85F));
  return pen.image();
}

}  // namespace parisians::paint
