#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "parisians/geo/line.hpp"

namespace parisians::paint {

enum class Face : uint8_t { roman, italic, capitals, spaced_capitals, spaced_italic };

/// A line of text as closed glyph outlines, in ems, which can be bent along a street and drawn at any size. The text
/// starts at x = 0, and y = 0 runs through the middle of the lowercase letters.
struct Lettering {
  float width = 0;
  std::vector<geo::Line> outlines;
};

/// Shapes text in any script, with fallback fonts for glyphs that `family` lacks. The text is never parsed as markup.
/// `typeset` and `measure_ems` are thread-safe.
std::shared_ptr<const Lettering> typeset(std::string_view text, const std::string& family, Face face);
float measure_ems(std::string_view text, const std::string& family, Face face);

/// A message naming the font packages to install if no installed font covers some of `text`; otherwise empty.
std::string advise_on_fonts(std::string_view text);

/// Whether a font family is installed.
bool has_font(const std::string& family);

/// The file of the installed font that is nearest to a family, upright or italic.
std::string font_file(const std::string& family, bool is_italic);

}  // namespace parisians::paint
