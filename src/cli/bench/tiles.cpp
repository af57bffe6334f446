#include "parisians/paint/tiles.hpp"

#include "parisians/view/map/live_theme.hpp"
#include "subjects.hpp"

namespace parisians::cli {
namespace {

/// Milliseconds to paint the slowest of the four tiles that meet nearest the city's home.
double tile_ms(const city::City& city, paint::TilePainter& painter, const paint::Theme& theme, double zoom) {
  const geo::Vec2 home = city.about.home_m / static_cast<float>(paint::m_per_px(zoom) * paint::kTilePx);
  double slowest_s = 0;
  for (int i = 0; i < 4; ++i) {
    slowest_s = std::max(slowest_s, time_s([&] {
                           painter.paint(theme, zoom, geo::round_int(home.x) - i % 2, geo::round_int(home.y) - i / 2);
                         }));
  }
  return slowest_s * 1000;
}

/// The share of the pavement within 600 m of the city's home that houses hide. Trees and landmarks are left out.
double hidden_pavement(const city::City& city, paint::TilePainter& painter, paint::Theme theme) {
  constexpr double kZoom = 2;
  constexpr int kCells = paint::kTilePx / paint::Image::kCoverPx;
  theme.tree = {};
  theme.models = nullptr;
  const auto tile_m = static_cast<float>(paint::m_per_px(kZoom) * paint::kTilePx);
  const geo::Box centre = geo::Box::around(theme.mirrored(city.about.home_m), 600);
  double cells = 0;
  double hidden = 0;
  for (int row = geo::floor_int(centre.min.y / tile_m); static_cast<float>(row) * tile_m < centre.max.y; ++row) {
    for (int column = geo::floor_int(centre.min.x / tile_m); static_cast<float>(column) * tile_m < centre.max.x;
         ++column) {
      const auto cover = painter.paint(theme, kZoom, column, row).cover;
      for (int cell = 0; cover && cell < kCells * kCells; ++cell) {
        const int cell_row = cell / kCells;
        const geo::Vec2 within{static_cast<float>(cell % kCells) + 0.5F, static_cast<float>(cell_row) + 0.5F};
        const geo::Vec2 at =
            (geo::Vec2{static_cast<float>(column), static_cast<float>(row)} + within / kCells) * tile_m;
        if (city.ground.at(theme.mirrored(at)) != city::Ground::pavement) continue;
        ++cells;
        hidden += (*cover)[static_cast<size_t>(cell)] / 255.0;
      }
    }
  }
  return hidden / std::max(cells, 1.0);
}

}  // namespace

void bench_tiles(const city::City& city, const config::Settings& settings, Stats& stats) {
  const view::ThemeHandle theme = view::LiveTheme(settings, city.about.centre).theme();
  paint::TilePainter painter(city);
  const auto slowest = [&](std::initializer_list<double> zooms) {
    double ms = 0;
    for (const double zoom : zooms) ms = std::max(ms, tile_ms(city, painter, *theme, zoom));
    return ms;
  };
  stats["street_tile_ms"] = slowest({2, 4, 8});
  stats["district_tile_ms"] = slowest({0.5, 0.7071, 1});
  stats["far_tile_ms"] = slowest({0.25, 0.125, 0.0625, 0.03125});
  stats["pavement_hidden_percent"] = 100 * hidden_pavement(city, painter, *theme);
}

}  // namespace parisians::cli
