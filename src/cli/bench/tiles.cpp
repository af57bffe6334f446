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
  stats["district_tile_ms"] = slowest({0.42, 0.5, 1});
  stats["far_tile_ms"] = slowest({0.25, 0.125, 0.0625, 0.03125});
}

}  // namespace parisians::cli
