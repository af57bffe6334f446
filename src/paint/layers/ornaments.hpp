#pragma once

#include "parisians/paint/text/typesetter.hpp"
#include "parisians/paint/theme.hpp"

namespace parisians::paint {

/// Draws the ornaments that the map's rim and a poster's margin share. A subclass supplies the surface: shapes are
/// gathered, in pixels, until `ink` colours them all at once.
class Ornaments {
 public:
  /// `theme` must outlive this. `fine_px` is the width of a hairline.
  Ornaments(const Theme& theme, float fine_px) : theme_(theme), fine_(fine_px) {}
  virtual ~Ornaments() = default;
  Ornaments(const Ornaments&) = delete;
  Ornaments& operator=(const Ornaments&) = delete;

 protected:
  /// A `sign` of -1 cuts the ring out of those already gathered.
  virtual void polygon(geo::LineView ring, float sign) = 0;
  virtual void stroke(geo::LineView line, float width_px) = 0;
  virtual void ink(Colour colour) = 0;

  void bar(geo::Vec2 from, geo::Vec2 to, float width_px);
  void letter(std::string_view text, Face face, geo::Vec2 middle, float size_px, Colour colour);
  void compass(geo::Vec2 middle, float radius_px);
  /// A bar of a round length, at most 44 `unit_px` long, with that length lettered under it.
  void scale_bar(geo::Vec2 middle, float unit_px, float px_per_m);

  const Theme& theme_;
  float fine_;
};

}  // namespace parisians::paint
