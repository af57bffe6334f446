#pragma once

#include <memory>

#include "parisians/city/city.hpp"
#include "parisians/paint/theme.hpp"

namespace parisians::paint {

inline constexpr int kTilePx = 920;

inline double m_per_px(double zoom) { return geo::kMapPixelM / zoom; }

/// Paints map tiles. Each thread needs its own painter, as it holds some megabytes of scratch buffers.
class TilePainter {
 public:
  /// Increase this whenever a tile would come out differently, so that cached tiles are repainted.
  static constexpr int kVersion = 17;

  explicit TilePainter(const city::City& city);
  ~TilePainter();
  TilePainter(const TilePainter&) = delete;
  TilePainter& operator=(const TilePainter&) = delete;

  /// Tile (0, 0) has its top left corner on the city's centre.
  Image paint(const Theme& theme, double zoom, int column, int row);

 private:
  struct Studio;
  std::unique_ptr<Studio> studio_;
};

}  // namespace parisians::paint
