#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "parisians/geo/line.hpp"

namespace parisians::paint {

enum class Face : uint8_t { roman, italic, capitals, spaced_capitals, spaced_italic };

/// A line of text as closed outlines, in ems. It starts at x = 0, and y = 0 runs through the middle of its small
/// letters. Outlines can be bent along a street and drawn at any size.
struct Lettering {
  float width = 0;
  std::vector<geo::Line> outlines;
};

/// Shapes text in any script, with other fonts standing in where the family lacks a letter. The text is never read as
/// markup. Both may be called from any thread.
std::shared_ptr<const Lettering> typeset(std::string_view text, const std::string& family, Face face);
float measure_ems(std::string_view text, const std::string& family, Face face);

/// Advice on what to install if no font has some of these letters; else nothing.
std::string advise_on_fonts(std::string_view text);

/// Whether a font family is installed.
bool has_font(const std::string& family);

}  // namespace parisians::paint
