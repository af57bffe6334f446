#pragma once

#include <string>
#include <vector>

#include "parisians/paint/text/typesetter.hpp"
#include "parisians/paint/theme.hpp"

/// What is drawn over the map: prints, portraits and panels.
namespace parisians::paint {

inline constexpr int kPrintHeadings = 48;
/// The longest print for which all the headings fit in a Pi 3's largest texture, which is 2048 pixels wide.
inline constexpr float kLongestPrintPx = 39;

/// Shoe prints in white, to be tinted: a column for each heading, clockwise from north, the left foot above the right.
/// They are rotated in advance, so they stay sharp and cost nothing to rotate when drawn.
Image draw_prints(float length_px);
/// As `draw_prints`, for a dog.
Image draw_paws(float length_px);

/// A portrait: `name` on a band with scrolled ends if `theme.ribbons` is set, or else in a box. `variety` seeds the
/// band's wave, so that portraits differ.
Image draw_portrait(const Theme& theme, const std::string& name, float text_px, uint64_t variety, Colour ink);

/// One line of a panel: `left` from the margin, and `right`, if there is any, in a second column.
struct PanelLine {
  std::string left;
  std::string right;
  Face face = Face::roman;
  float size = 1;  ///< A multiple of the panel's text size.

  friend bool operator==(const PanelLine&, const PanelLine&) = default;
};

/// The height of a line of size 1, and the margin around the lines, in ems of the panel's text.
inline constexpr float kPanelLeading = 1.5F;
inline constexpr float kPanelMargin = 1.1F;

/// The size of the card that `draw_panel` makes, in ems of the panel's text.
geo::Vec2 measure_panel_ems(const Theme& theme, const std::vector<PanelLine>& lines);

/// A framed card of text. Lines with one column are centred.
Image draw_panel(const Theme& theme, const std::vector<PanelLine>& lines, float text_px);

/// Small lettering on a slip of bare paper, for the map's credit.
Image draw_caption(const Theme& theme, const std::string& text, float text_px);

}  // namespace parisians::paint
