#include "paper.hpp"

#include <fmt/core.h>

#include <map>

#include "parisians/base/text.hpp"
#include "parisians/config/forms.hpp"
#include "parisians/config/usage_error.hpp"

namespace parisians::cli {
namespace {

using geo::Vec2;

constexpr float kMmPerIn = 25.4F;
constexpr float kLeastIn = 4;
constexpr float kMostIn = 60;

std::optional<Vec2> inches_of(std::string_view name) {
  const std::map<std::string_view, Vec2> millimetres{
      {"a0", {841, 1189}},         {"a1", {594, 841}},           {"a2", {420, 594}}, {"a3", {297, 420}},
      {"a4", {210, 297}},          {"a5", {148, 210}},           {"a6", {105, 148}}, {"letter", {215.9F, 279.4F}},
      {"legal", {215.9F, 355.6F}}, {"tabloid", {279.4F, 431.8F}}};
  if (const auto known = millimetres.find(name); known != millimetres.end()) return known->second / kMmPerIn;
  if (name.ends_with("in")) name.remove_suffix(2);
  const std::vector<std::string_view> sides = base::split(name, 'x');
  if (sides.size() != 2) return std::nullopt;
  const Vec2 size{static_cast<float>(config::parse_number(sides[0]).value_or(0)),
                  static_cast<float>(config::parse_number(sides[1]).value_or(0))};
  if (std::min(size.x, size.y) < kLeastIn || std::max(size.x, size.y) > kMostIn) return std::nullopt;
  return size;
}

}  // namespace

Paper Paper::named(const std::string& name, bool is_landscape, int dpi) {
  const std::optional<Vec2> size = inches_of(base::lower_case(base::trim(name)));
  if (!size)
    throw config::UsageError(fmt::format(
        R"(--paper: "{}" will not do. Give A0 to A6, letter, legal, tabloid, or inches from {} to {} such as 24x36.)",
        base::shortened(name), kLeastIn, kMostIn));
  const int most_dpi = static_cast<int>(std::sqrt(kMostPixels / (size->x * size->y)));
  if (dpi > most_dpi)
    throw config::UsageError(
        fmt::format("--paper {} at {} dpi would have over {:.0f} million pixels. Give --dpi {} or less.", name, dpi,
                    kMostPixels / 1e6, most_dpi));
  return {is_landscape && size->x < size->y ? Vec2{size->y, size->x} : *size, dpi};
}

void check_poster_title(const std::string& title) {
  constexpr size_t kMostLetters = 60;
  if (!base::is_one_line(title) || base::letter_count(title) > kMostLetters)
    throw config::UsageError(fmt::format("--title: give one line of at most {} letters, in UTF-8.", kMostLetters));
}

/// On A2, a pixel of a 1920x1080 screen becomes a 135th of an inch. A larger sheet is read from further away.
std::optional<int> Paper::affordable_dpi(double available_mb) const {
  constexpr double kWorldMb = 350;  // The second world, and room for the pages of the city that the wall has mapped.
  constexpr double kBytesPerPixel = 7.5;  // The picture, and the JPEG encoder's copy of it.
  const double spare_bytes = (available_mb - kWorldMb) * 1024 * 1024;
  for (const int usual_dpi : {300, 200, 150}) {
    const double pixels = static_cast<double>(size_in.x * size_in.y) * usual_dpi * usual_dpi;
    if (pixels <= kMostPixels && pixels * kBytesPerPixel < spare_bytes) return usual_dpi;
  }
  return std::nullopt;
}

float Paper::scale() const {
  constexpr float kA2WidthIn = 420 / kMmPerIn;
  return static_cast<float>(dpi) / 135 * std::pow(std::min(size_in.x, size_in.y) / kA2WidthIn, 0.4F);
}

}  // namespace parisians::cli
