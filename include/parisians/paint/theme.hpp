#pragma once

#include <array>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "parisians/geo/climate.hpp"
#include "parisians/paint/light.hpp"
#include "parisians/paint/raster/image.hpp"

namespace parisians::paint {

/// Thrown for an unknown theme key or an invalid value.
struct ThemeError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct Model;

/// Trees are drawn in this many varieties, each of which keeps its own time through the year.
inline constexpr size_t kTreeVarieties = 7;

/// The part of the weather that is painted into the tiles. Each is from 0 to 1.
struct Sky {
  float overcast = 0;
  float wet = 0;
  float fog = 0;
  float snow_cover = 0;

  friend bool operator==(const Sky&, const Sky&) = default;
};

/// The colours and options that the city is painted with. docs/themes.md describes each key. A fully transparent colour
/// switches its part off.
struct Theme {
  /// The keys of the `relief` group. Its colours are multiplied together, so the filters apply only to the products.
  struct Relief {
    bool show = false;
    Colour stone, plaster, brick, zinc, slate, tile, copper, glass, iron, gold, dark;
    Colour sunlight, shade, dusk, floodlight;

    friend bool operator==(const Relief&, const Relief&) = default;
  };

  Colour paper, land, surround, ink, stain;
  float grain = 0;

  Colour pavement, carriageway, kerb, crossing, path, square, motorway, railway, far_street;
  Colour roof, roof_second, roof_third, landmark, roof_shade, roof_ink, wall, shadow, far_block;
  float roof_hatch = 0;
  Colour water, ripple, water_hatch, bank;
  Colour park, lawn, forest, sand, green_ink, tree, tree_shade, tree_ink;
  Colour blossom, autumn, autumn_second;
  Colour snow, weather_shade, rain, fog;
  Colour lamps, windows;
  Colour lettering, water_lettering, halo, rim;
  std::string font;

  bool amenities = false;
  Colour cafe, restaurant, theatre, hotel;

  Colour prints, specks, portrait, portrait_shade, portrait_ink, accent;
  bool ribbons = false;

  Colour car, car_second, car_third, bus, glass, vehicle_ink, headlamps, red_light, amber_light, green_light;
  Colour pigeon, gull, kestrel, bird_ink;

  Relief relief;

  bool sepia = false;
  bool grayscale = false;
  bool invert = false;
  float blur_px = 0;
  bool flip_across = false;
  bool flip_down = false;

  /// These seven are no keys. They come from the clock, the calendar, the weather, the screen and the files of models.
  Light light;
  Sky sky;
  bool has_garlands = false;
  std::array<geo::Foliage, kTreeVarieties> foliage{};
  float scale = 1;  ///< Of lettering and lines: 1 on a screen whose shorter side is 1080 pixels.
  /// The part of the map that a poster prints. A name that its edge would cut is left off.
  std::optional<geo::Box> printed_m;
  std::shared_ptr<const std::vector<Model>> models;

  friend bool operator==(const Theme&, const Theme&) = default;

  static std::vector<std::string> keys();
  /// Sets one of `keys()` from its text. Throws ThemeError if the value does not suit it.
  void set(std::string_view key, std::string_view value);
  /// Runs the colour filters over every colour. They commute with blending, so this is the same as filtering each
  /// pixel, and reaches the prints and portraits too. Call it once, after the last `set`.
  void apply_filters();
  /// `colour` after the greyscale, sepia and invert filters.
  [[nodiscard]] Colour filtered(Colour colour) const;

  /// A hash of the keys, the sky, the foliage and the scale, stable from one run to the next.
  [[nodiscard]] uint64_t fingerprint() const;

  /// Interpolates this theme's colours `share` of the way to `other`. The colours of people and lettering must stay
  /// legible, so they switch at once, halfway.
  [[nodiscard]] Theme toward(const Theme& other, float share) const;

  /// Applies the theme's flips to a point, from the map to the sheet or back: it is its own inverse.
  [[nodiscard]] geo::Vec2 mirrored(geo::Vec2 p) const { return {flip_across ? -p.x : p.x, flip_down ? -p.y : p.y}; }
};

}  // namespace parisians::paint
