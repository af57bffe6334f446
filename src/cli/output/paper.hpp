#pragma once

#include <optional>
#include <string>

#include "parisians/geo/vec.hpp"

namespace parisians::cli {

/// The size of a poster, on paper and in pixels.
struct Paper {
  /// A0 at 300 dpi has 139 million, and each takes four bytes.
  static constexpr double kMostPixels = 150e6;

  geo::Vec2 size_in;
  int dpi = 300;

  /// Reads the value of --paper. Throws UsageError if it is no size, or would have too many pixels at `dpi`.
  static Paper named(const std::string& name, bool is_landscape, int dpi);
  /// The finest usual resolution at which a second process can draw it while the wall goes on, if there is one.
  [[nodiscard]] std::optional<int> affordable_dpi(double available_mb) const;

  [[nodiscard]] int width_px() const { return geo::round_int(size_in.x * static_cast<float>(dpi)); }
  [[nodiscard]] int height_px() const { return geo::round_int(size_in.y * static_cast<float>(dpi)); }
  /// The poster's view::Viewport::paper_scale.
  [[nodiscard]] float scale() const;
};

/// Throws UsageError unless `title` fits in a cartouche.
void check_poster_title(const std::string& title);

}  // namespace parisians::cli
