#include "parisians/view/actors/routes.hpp"

#include "parisians/geo/line.hpp"

namespace parisians::view {

using geo::Vec2;
using messages::StageView;

namespace {

/// Appends screen points `apart_px` apart along `line`. Spacing starts from the line's end, so that the dots stay still
/// while its start moves with the walker.
void add_dots(geo::LineView line, const Viewport& viewport, float apart_px, std::vector<Vec2>& dots) {
  const geo::Box screen = viewport.screen();
  float next_px = 0;
  for (size_t i = line.size(); i > 1; --i) {
    const Vec2 from = viewport.to_screen(line[i - 1]);
    const Vec2 to = viewport.to_screen(line[i - 2]);
    const float span_px = distance(from, to);
    const int count = std::max(0, geo::ceil_int((span_px - next_px) / apart_px));
    for (int dot = 0; dot < count && screen.touches(geo::Box::spanning(from, to)); ++dot)
      dots.push_back(lerp(from, to, (next_px + static_cast<float>(dot) * apart_px) / span_px));
    next_px += static_cast<float>(count) * apart_px - span_px;
  }
}

void draw_stage(Canvas& canvas, const Viewport& viewport, const paint::Theme& theme, const StageView& stage) {
  const auto px_per_m = static_cast<float>(viewport.px_per_m());
  geo::Line outline =
      stage.kind == StageView::Kind::waypoint ? geo::circle(stage.points[0], stage.distance_m, 48) : stage.points;
  if (stage.kind <= StageView::Kind::exit) outline.push_back(outline.front());
  std::vector<Vec2> dots;
  if (stage.kind != StageView::Kind::waiting_set)
    add_dots(outline, viewport, stage.kind == StageView::Kind::waypoint ? 7 : 1.5F, dots);
  const geo::LineView rings = stage.kind == StageView::Kind::exit ? geo::LineView() : stage.points;
  for (const Vec2 slot : rings) {
    const geo::Line ring = geo::circle(viewport.to_screen(slot), std::max(2.0F, 0.5F * px_per_m), 24);
    dots.insert(dots.end(), ring.begin(), ring.end());
  }
  canvas.dots(dots, 1.3F, theme.accent.faded(stage.active ? 0.9F : 0.35F));
}

}  // namespace

void draw_routes(Canvas& canvas, const Viewport& viewport, const paint::Theme& theme,
                 const messages::Snapshot& snapshot) {
  std::vector<Vec2> dots;
  for (const geo::Line& route : snapshot.routes) add_dots(route, viewport, 6, dots);
  canvas.dots(dots, 1.6F, theme.accent.faded(0.55F));
  for (const StageView& stage : snapshot.stages) draw_stage(canvas, viewport, theme, stage);
  if (!snapshot.errand) return;
  dots.clear();
  add_dots(snapshot.errand->route, viewport, 5, dots);
  canvas.dots(dots, 2.8F, theme.accent);
}

}  // namespace parisians::view
