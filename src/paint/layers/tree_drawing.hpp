#pragma once

#include "parisians/base/random.hpp"
#include "parisians/paint/theme.hpp"
#include "raster/pen.hpp"

namespace parisians::paint {

/// What tells one tree's sprite from another's of the same size.
struct TreeSort {
  uint8_t variety = 0;  ///< Below kTreeVarieties.
  bool is_evergreen = false;
  bool is_conifer = false;

  friend auto operator<=>(const TreeSort&, const TreeSort&) = default;

  [[nodiscard]] geo::Foliage foliage_in(const Theme& theme) const {
    return is_evergreen ? geo::Foliage() : theme.foliage.at(variety);
  }
};

/// Draws one tree as an engraver would, in the theme's season.
class TreeDrawing {
 public:
  /// From the foot of a standing tree to the middle of its crown, in radii of the crown.
  static constexpr float kCrownRise = 1.5F;

  TreeDrawing(const Pen& pen, const Theme& theme, TreeSort sort, float radius_px, geo::Vec2 shadowward);

  void draw_from_above(geo::Vec2 centre);
  void draw_standing(geo::Vec2 foot);

 private:
  /// A straight piece of a bough. `order` counts the forks below it.
  struct Limb {
    geo::Vec2 from;
    geo::Vec2 to;
    int order = 0;
  };

  void choose_colours();
  void trace_lobe(geo::Vec2 from, geo::Vec2 to) const;
  void trace_crown(geo::Vec2 centre, float scale) const;
  void draw_crown(geo::Vec2 centre);
  void draw_tufts(geo::Vec2 centre);
  void draw_leaves(geo::Vec2 centre);
  void draw_boughs(geo::Vec2 fork, geo::Vec2 centre, bool from_above);
  void draw_litter(geo::Vec2 foot);
  void draw_fir(geo::Vec2 foot) const;
  void draw_fir_from_above(geo::Vec2 centre) const;

  const Pen& pen_;
  const Theme& theme_;
  TreeSort sort_;
  geo::Foliage foliage_;
  float radius_;
  float line_px_;
  geo::Vec2 shadowward_;
  base::Random random_;
  geo::Line notches_;  ///< Between the lobes of the crown, from its middle.
  Colour lit_;
  Colour shade_;
  Colour ink_;
  Colour bark_;
  float blossom_ = 0;
};

}  // namespace parisians::paint
