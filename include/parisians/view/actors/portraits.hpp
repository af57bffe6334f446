#pragma once

#include <map>
#include <optional>
#include <span>
#include <vector>

#include "parisians/city/city.hpp"
#include "parisians/config/settings.hpp"
#include "parisians/messages/snapshot.hpp"
#include "parisians/people/renumbering.hpp"
#include "parisians/view/actors/display_names.hpp"
#include "parisians/view/actors/footprints.hpp"
#include "parisians/view/camera/camera.hpp"
#include "parisians/view/map/ground_cover.hpp"
#include "parisians/view/map/tile_streamer.hpp"

namespace parisians::view {

/// Places and draws portraits: the name labels that follow walkers. Each portrait trails on a slack leash from one of
/// eight positions ("stations") round its walker, switches station when crowded, and fades out if no station is free.
class Portraits {
 public:
  /// The inputs for updating one frame.
  struct Frame {
    const messages::Snapshot& snapshot;
    const Viewport& viewport;
    const ThemeHandle& theme;
    const config::Settings& settings;
    std::span<const geo::Box> keep_clear;  ///< Parts of the screen that panels cover.
    double dt_s = 0;
    bool settle = false;                   ///< Place all portraits at once and fully opaque, with no fade-in.
    std::span<const geo::Vec2> lettering;  ///< Points along the map's own labels.
    const GroundCover* cover = nullptr;
    const Footprints* prints = nullptr;
  };

  /// A portrait's walker id, screen rectangle and opacity, for hit testing.
  struct Shown {
    uint32_t id = 0;
    geo::Box box;
    float opacity = 0;
  };

  Portraits(const city::GroundMap& ground, const DisplayNames& names) : ground_(ground), names_(names) {}

  void update(const Frame& frame);
  /// Call it once the DisplayNames have the new ids. A portrait whose ink or standing has changed is dropped.
  void renumber(const people::Renumbering& ids);
  void draw(Canvas& canvas, const Viewport& viewport);
  [[nodiscard]] std::vector<Shown> shown(const Viewport& viewport) const;

 private:
  /// The texture and animation state of one portrait.
  struct Portrait {
    Texture picture;
    paint::Colour thread;  ///< Of the line from the portrait to the feet.
    geo::Vec2 half_px;
    geo::Vec2 feet_m;
    geo::Vec2 facing;     ///< In screen space; zero unless walking.
    geo::Vec2 ring_m;     ///< Glides from print to print.
    geo::Vec2 offset_px;  ///< From the feet to the portrait's middle.
    geo::Vec2 pull_px;    ///< The target of the spring, also relative to the feet.
    geo::Vec2 velocity_px;
    std::optional<geo::Vec2> perch_px;  ///< Takes the place of a station while the portrait rests on a house.
    size_t station = 0;
    uint64_t born = 0;   ///< Creation order. When portraits overlap, the older stays.
    int companions = 0;  ///< How many other party members (0 to 2) to leave room for.
    double until_choice_s = 0;
    float opacity = 0;
    bool wanted = true;
    bool present = true;
    bool marked = false;  ///< Whether the walker is the snapshot's `chosen` walker.
    bool featured = false;
    bool is_at_rest = false;  ///< Whether the walker is indoors, and in no party.
    std::string name;
    std::string note;  ///< DisplayNames::note_of
    std::optional<paint::Colour> own_ink;

    /// Whether the portrait is shown even when no station is free.
    [[nodiscard]] bool always_shown() const { return marked || featured; }
  };
  /// The best station for a portrait, and its cost (lower is better).
  struct Choice {
    size_t station = 0;
    float cost = 0;
  };

  void track(Portrait& portrait, const messages::WalkerView& walker, const Frame& frame);
  void enlist(const messages::WalkerView& walker, bool marked, const Frame& frame);
  void recruit(const Frame& frame);
  void move(Portrait& portrait, const Frame& frame) const;
  void stack_on_houses(const Frame& frame);
  void give_way(const Frame& frame);
  /// Whether an older portrait's walker is within `share` of the spacing that spreads `portrait.most` over the screen.
  /// In a bunch, portraits would hide the busiest part of the picture.
  [[nodiscard]] bool has_neighbour(geo::Vec2 feet_m, uint64_t born_before, float share, const Frame& frame) const;
  [[nodiscard]] Choice choose_station(const Portrait& portrait, const Frame& frame) const;
  [[nodiscard]] static geo::Vec2 resting_offset(const Portrait& portrait, size_t station, const Frame& frame);
  [[nodiscard]] static geo::Box box_of(const Portrait& portrait, geo::Vec2 offset_px, const Viewport& viewport);

  const city::GroundMap& ground_;
  const DisplayNames& names_;
  ThemeHandle theme_;
  float text_px_ = 0;
  float ring_px_ = 0;  ///< The radius of the ring in which a leader ends.
  std::map<uint32_t, Portrait> portraits_;
  std::vector<geo::Vec2> feet_px_;
  uint64_t births_ = 0;
  size_t next_candidate_ = 0;
};

}  // namespace parisians::view
