#include "parisians/view/ui/panel.hpp"

#include "parisians/base/text.hpp"

namespace parisians::view {

using geo::Box;
using geo::Vec2;
using paint::PanelLine;

namespace {

/// The least gap between two panels, and between a full-width panel and the screen's edge. Leaves room for the shadow.
constexpr float kPanelGapPx = 6;
constexpr Vec2 kPanelShadowPx{3, 4};

}  // namespace

std::vector<PanelLine> even_lines(std::string_view text, size_t line_bytes, paint::Face face, float size) {
  const size_t even_bytes = text.size() / (text.size() / line_bytes + 1);
  std::vector<PanelLine> lines{{"", "", face, size}};
  for (const std::string_view word : base::split(text, ' ')) {
    if (text.size() > line_bytes && lines.back().left.size() >= even_bytes) lines.push_back({"", "", face, size});
    lines.back().left.append(lines.back().left.empty() ? "" : " ").append(word);
  }
  return lines;
}

PanelLayout::PanelLayout(const Viewport& viewport, Vec2 wander_px)
    : screen_px_(viewport.size),
      text_px_(std::round(19 * viewport.ui_scale())),
      safe_(Box::around(viewport.size / 2 + wander_px, viewport.size / 2).grown(-1.4F * text_px_)) {}

/// The best position is either `wanted` or adjacent to a taken rectangle, so only those positions are tried.
std::optional<Box> PanelLayout::nearest_free(const Box& wanted) const {
  const Vec2 size = wanted.size();
  std::vector<float> lefts{wanted.min.x};
  std::vector<float> tops{wanted.min.y};
  for (const Box& other : taken_) {
    lefts.insert(lefts.end(), {other.min.x - kPanelGapPx - size.x, other.max.x + kPanelGapPx});
    tops.insert(tops.end(), {other.min.y - kPanelGapPx - size.y, other.max.y + kPanelGapPx});
  }
  const Box screen{{}, screen_px_};
  std::optional<Box> nearest;
  for (const float top : tops) {
    for (const float left : lefts) {
      const Box box{{left, top}, Vec2{left, top} + size};
      const auto is_in_the_way = [&](const Box& other) { return other.grown(kPanelGapPx - 1).touches(box); };
      if (!screen.contains(box.min) || !screen.contains(box.max) || std::ranges::any_of(taken_, is_in_the_way))
        continue;
      if (!nearest || distance(box.min, wanted.min) < distance(nearest->min, wanted.min)) nearest = box;
    }
  }
  return nearest;
}

float Panel::fit(const Canvas& canvas, const std::vector<PanelLine>& lines, const ThemeHandle& theme, float text_px) {
  if (lines != lines_ || theme != theme_) {
    lines_ = lines;
    theme_ = theme;
    size_ems_ = paint::measure_panel_ems(*theme, lines);
    picture_ = {};
  }
  const Vec2 room = canvas.size() - Vec2{2, 2} * kPanelGapPx;
  return std::max(1.0F, std::min({text_px, room.x / size_ems_.x, room.y / size_ems_.y}));
}

Box Panel::box_on(const Canvas& canvas, const Placement& placement) const {
  const Vec2 size{std::ceil(size_ems_.x * placement.text_px), std::ceil(size_ems_.y * placement.text_px)};
  const auto start = [](float at, float anchor, float length, float screen_length) {
    return std::round(std::max(0.0F, std::min(at - length * anchor, screen_length - length)));
  };
  const Vec2 corner{start(placement.at.x, placement.anchor.x, size.x, canvas.size().x),
                    start(placement.at.y, placement.anchor.y, size.y, canvas.size().y)};
  return {corner, corner + size};
}

void Panel::draw_at(Canvas& canvas, const Box& box, float text_px) {
  if (picture_.image.width == 0 || text_px != text_px_) picture_ = {paint::draw_panel(*theme_, lines_, text_px), {}};
  text_px_ = text_px;
  canvas.fill({box.min + kPanelShadowPx, box.max + kPanelShadowPx}, theme_->shadow);
  canvas.draw(picture_, box.min);
}

Box Panel::draw(Canvas& canvas, const std::vector<PanelLine>& lines, const ThemeHandle& theme, Placement placement) {
  placement.text_px = fit(canvas, lines, theme, placement.text_px);
  const Box box = box_on(canvas, placement);
  draw_at(canvas, box, placement.text_px);
  return box;
}

std::optional<Box> Panel::draw_if_room(Canvas& canvas, PanelLayout& layout, const std::vector<PanelLine>& lines,
                                       const ThemeHandle& theme, Placement placement) {
  const float fitting_px = fit(canvas, lines, theme, placement.text_px);
  for (const float share : {1.0F, 0.85F, 0.72F, 0.6F}) {
    placement.text_px = share * fitting_px;
    const std::optional<Box> box = layout.nearest_free(box_on(canvas, placement));
    if (!box) continue;
    draw_at(canvas, *box, placement.text_px);
    layout.take(*box);
    return box;
  }
  return std::nullopt;
}

Box Panel::draw_dialog(Canvas& canvas, PanelLayout& layout, const std::vector<PanelLine>& lines,
                       const ThemeHandle& theme, Placement placement) {
  if (const auto box = draw_if_room(canvas, layout, lines, theme, placement)) return *box;
  const Box box = draw(canvas, lines, theme, placement);
  layout.take(box);
  return box;
}

}  // namespace parisians::view
