#pragma once

#include <map>
#include <optional>

#include "parisians/city/city.hpp"
#include "parisians/config/settings.hpp"
#include "parisians/messages/snapshot.hpp"
#include "parisians/paint/theme.hpp"
#include "parisians/people/renumbering.hpp"
#include "parisians/view/actors/display_names.hpp"
#include "parisians/view/actors/print_dimmer.hpp"
#include "parisians/view/actors/trail.hpp"
#include "parisians/view/camera/camera.hpp"
#include "parisians/view/effects/snow_prints.hpp"
#include "parisians/view/map/ground_cover.hpp"
#include "parisians/view/render/canvas.hpp"

namespace parisians::view {

/// Below this zoom a parisian is drawn as a speck (a dot) instead of footprints.
inline constexpr double kLeastZoomForPrints = 0.9;
/// In relief, the smallest prints are lost among the roofs, so specks lead them up to this zoom.
inline constexpr double kMostZoomForSpecks = 1.9;

/// Draws one footprint from `shoes`, the sprite atlas made by paint::draw_prints.
void draw_print(Canvas& canvas, Texture& shoes, geo::Vec2 at_px, geo::Vec2 facing, bool left, paint::Colour ink);

/// Draws every visible walker: as footprints, as a figure when seated or queuing, or as a speck when zoomed far out.
class Footprints {
 public:
  Footprints(const city::City& city, const DisplayNames& names, const GroundCover& cover)
      : ground_(city.ground), names_(names), cover_(cover), dimmer_(city.features.scales[0]) {}

  /// A footprint's length on screen. Prints are larger than life, with a minimum size: at true scale a shoe would be
  /// two pixels long.
  static float length_px(const Viewport& viewport, const config::Settings& settings);

  /// The height of someone who is drawn as a figure.
  static int figure_px(const Viewport& viewport, const config::Settings& settings);

  /// How far off screen a walker can be and still have footprints on screen.
  [[nodiscard]] float trail_m() const { return 32 * static_cast<float>(fade_share_); }

  void update(const messages::Snapshot& snapshot, const Viewport& viewport, const config::Settings& settings,
              double dt_s);
  void renumber(const people::Renumbering& ids) { ids.apply_to(trails_); }
  void draw(Canvas& canvas, const Viewport& viewport, const messages::Snapshot& snapshot, const paint::Theme& theme,
            const config::Settings& settings, std::span<const geo::Vec2> lettering);
  /// Replaces `draw` below `kLeastZoomForPrints`.
  void draw_specks(Canvas& canvas, const Viewport& viewport, const messages::Snapshot& snapshot,
                   const paint::Theme& theme, std::span<const geo::Vec2> lettering, float opacity);
  [[nodiscard]] std::optional<geo::Vec2> newest_print(uint32_t id) const;
  /// The grid of the frame last drawn.
  [[nodiscard]] const PrintDimmer& dimmer() const { return dimmer_; }

  /// How plainly the snow keeps the prints after their ink has faded, from 0 to 1.
  float snow = 0;

 private:
  /// A visible Ghost, queued for drawing in this frame.
  struct Print {
    geo::Vec2 at_px;
    const Ghost* ghost = nullptr;
    paint::Colour ink;
    messages::Build build = messages::Build::adult;
  };

  Texture& shoes_of(messages::Build build);
  void draw_impressions(Canvas& canvas, const Viewport& viewport, const paint::Theme& theme);
  /// False behind a house, and on lettering.
  [[nodiscard]] bool has_room_for_speck(geo::Vec2 px) const;
  void draw_leading_specks(Canvas& canvas, const Viewport& viewport, const messages::Snapshot& snapshot,
                           const paint::Theme& theme);
  void draw_figures(Canvas& canvas, const Viewport& viewport, const messages::Snapshot& snapshot,
                    const paint::Theme& theme, const config::Settings& settings);
  [[nodiscard]] paint::Colour ink_of(uint32_t id, uint32_t leader, const messages::Snapshot& snapshot,
                                     const paint::Theme& theme) const;

  const city::GroundMap& ground_;
  const DisplayNames& names_;
  const GroundCover& cover_;
  PrintDimmer dimmer_;
  std::vector<Print> prints_;
  std::map<uint32_t, Trail> trails_;
  SnowPrints snow_prints_;
  double now_s_ = 0;
  double fade_s_ = 1;
  double fade_share_ = 1;  ///< Scales `ghost.fade_s`, from 0.3 in a dense crowd to 1.
  double until_update_s_ = 0;
  int shoes_size_ = 0;
  std::array<Texture, 3> shoes_;  ///< By messages::Build.
  int figures_size_ = 0;
  std::array<Texture, 2> figures_;  ///< Adults, and children.
  std::vector<const messages::WalkerView*> waiting_;
  std::vector<geo::Vec2> specks_;
};

}  // namespace parisians::view
