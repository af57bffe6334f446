#include "parisians/paint/sprites/figures.hpp"

#include "raster/pen.hpp"

namespace parisians::paint {
namespace {

void trace_oval(cairo_t* context, double x, double y, double across, double down) {
  cairo_save(context);
  cairo_translate(context, x, y);
  cairo_scale(context, across, down);
  cairo_new_sub_path(context);
  cairo_arc(context, 0, 0, 1, 0, 2 * geo::kPi);
  cairo_restore(context);
}

/// Traces one row's figure, facing up, with shoulders 1 unit wide.
void trace_figure(cairo_t* context, FigureRow row) {
  if (row == FigureRow::halo) return trace_oval(context, 0, 0, 0.6, 0.44);
  if (row == FigureRow::hat) return trace_oval(context, 0, -0.03, 0.135, 0.15);
  trace_oval(context, 0, 0.06, 0.5, 0.22);
  trace_oval(context, 0, -0.03, 0.25, 0.27);
  for (const double side : {-1.0, 1.0}) {
    if (row == FigureRow::seated) {
      trace_oval(context, side * 0.36, -0.16, 0.09, 0.28);  // Forearms on the table.
    } else {
      trace_oval(context, side * 0.19, -0.27, 0.085, 0.15);  // The toes of the shoes.
    }
  }
}

}  // namespace

Image draw_figures(float shoulders_px) {
  constexpr int kRows = static_cast<int>(FigureRow::count);
  const int side = geo::ceil_int(shoulders_px * 1.25F) + 2;
  const Pen pen(side * kFigureHeadings, side * kRows);
  cairo_t* const context = pen.context();
  cairo_set_fill_rule(context, CAIRO_FILL_RULE_WINDING);
  for (int row = 0; row < kRows; ++row) {
    for (int heading = 0; heading < kFigureHeadings; ++heading) {
      cairo_save(context);
      cairo_translate(context, (heading + 0.5) * side, (row + 0.5) * side);
      cairo_rotate(context, 2.0 * geo::kPi * heading / kFigureHeadings);
      cairo_scale(context, shoulders_px, shoulders_px);
      trace_figure(context, static_cast<FigureRow>(row));
      cairo_restore(context);
      pen.fill({255, 255, 255, 255});
    }
  }
  return pen.image();
}

}  // namespace parisians::paint
