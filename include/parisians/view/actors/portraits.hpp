#pragma once

#include <map>
#include <span>
#include <vector>

#include "parisians/config/settings.hpp"
#include "parisians/messages/snapshot.hpp"
#include "parisians/view/actors/display_names.hpp"
#include "parisians/view/camera/camera.hpp"
#include "parisians/view/map/tile_streamer.hpp"

namespace parisians::view {

/// Name portraits. Each keeps a station beside its walker on a loose leash, moves to another when that one is crowded,
/// and fades out when there is none to be had.
class Portraits {
 public:
  struct Frame {
    const messages::Snapshot& snapshot;
    const Viewport& viewport;
    const ThemeHandle& theme;
    const config::Settings& settings;
    std::span<const geo::Box> keep_clear;  ///< Parts of the screen that panels cover.
    double dt_s = 0;
    bool settle = false;  ///< Put every portrait in its place at once, as if it had been there a while.
    std::span<const geo::Vec2> lettering;  ///< Points along the map's own labels.
  };

  /// A portrait as it shows.
  struct Shown {
    uint32_t id = 0;
    geo::Box box;
    float opacity = 0;
  };

  explicit Portraits(const DisplayNames& names) : names_(names) {}

  void update(const Frame& frame);
  void draw(Canvas& canvas, const Viewport& viewport);
  [[nodiscard]] std::vector<Shown> shown(const Viewport& viewport) const;

 private:
  struct Portrait {
    Texture picture;
    paint::Colour thread;
    geo::Vec2 half_px;
    geo::Vec2 feet_m;
    geo::Vec2 facing;     ///< On the screen; nothing while standing.
    geo::Vec2 offset_px;  ///< From the feet to the portrait's middle.
    geo::Vec2 pull_px;    ///< The end of the leash, likewise.
    geo::Vec2 velocity_px;
    size_t station = 0;
    uint64_t born = 0;
    int companions = 0;  ///< Whose feet it keeps clear of too.
    double until_choice_s = 0;
    float opacity = 0;
    bool wanted = true;
    bool present = true;
    bool marked = false;  ///< The one who is followed.
    bool featured = false;
    std::string name;

    /// Whether it shows however crowded the screen.
    [[nodiscard]] bool insists() const { return marked || featured; }
  };
  struct Choice {
    size_t station = 0;
    float cost = 0;
  };

  void track(Portrait& portrait, const messages::WalkerView& walker, const Frame& frame);
  void enlist(const messages::WalkerView& walker, bool marked, const Frame& frame);
  void recruit(const Frame& frame);
  void move(Portrait& portrait, const Frame& frame) const;
  void give_way(const Frame& frame);
  [[nodiscard]] Choice choose_station(const Portrait& portrait, const Frame& frame) const;
  [[nodiscard]] static geo::Vec2 resting_offset(const Portrait& portrait, size_t station, const Frame& frame);
  [[nodiscard]] static geo::Box box_of(const Portrait& portrait, geo::Vec2 offset_px, const Viewport& viewport);

  const DisplayNames& names_;
  ThemeHandle theme_;
  float text_px_ = 0;
  std::map<uint32_t, Portrait> portraits_;
  std::vector<geo::Vec2> feet_px_;
  uint64_t births_ = 0;
  size_t next_candidate_ = 0;
};

}  // namespace parisians::view
