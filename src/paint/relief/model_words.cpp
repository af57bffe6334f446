#include "model_words.hpp"

#include <fmt/format.h>

#include <utility>

#include "parisians/base/parse.hpp"
#include "parisians/base/text.hpp"
#include "parisians/config/forms.hpp"
#include "solids.hpp"

namespace parisians::paint {

ModelWords::ModelWords(std::string_view line) : left_(base::trim(line)) {
  // A colour also starts with #, but has no space after it.
  left_ = left_.starts_with('#') ? "" : base::trim(left_.substr(0, std::min(left_.find("# "), left_.find("#\t"))));
}

void ModelWords::finish() const {
  if (!is_done())
    throw ModelError(fmt::format(R"("{}" is too much for this line. Remove it.)", base::shortened(left_)));
}

std::string_view ModelWords::next(std::string_view wanted) {
  if (is_done()) throw ModelError(fmt::format("the line ends too soon. Add {}.", wanted));
  last_ = left_.substr(0, left_.find_first_of(" \t"));
  left_ = base::trim(left_.substr(last_.size()));
  return last_;
}

void ModelWords::refuse(std::string_view wanted) const {
  throw ModelError(fmt::format(R"("{}" will not do here. Give {}.)", base::shortened(last_), wanted));
}

std::array<float, 3> ModelWords::numbers(size_t count, std::string_view wanted) {
  constexpr double kGreatestM = 1000;
  const std::vector<std::string_view> parts = base::split(next(wanted), '/');
  if (parts.size() != count) refuse(wanted);
  std::array<float, 3> values{};
  for (size_t i = 0; i < count; ++i) {
    const auto value = config::parse_number(parts[i]);
    if (!value) refuse(wanted);
    if (std::abs(*value) > kGreatestM) refuse("a number from -1000 to 1000");
    values.at(i) = static_cast<float>(*value);
  }
  return values;
}

std::string ModelWords::keyword() { return base::lower_case(next("a solid, such as box")); }

std::string_view ModelWords::rest() { return std::exchange(left_, {}); }

Material ModelWords::material() {
  constexpr std::array<std::string_view, 11> kNames{"stone",  "plaster", "brick", "zinc", "slate", "tile",
                                                    "copper", "glass",   "iron",  "gold", "dark"};
  const std::string wanted = fmt::format("a colour as #rrggbb, or one of {}", fmt::join(kNames, ", "));
  const std::string word = base::lower_case(next(wanted));
  if (const auto* const name = std::ranges::find(kNames, word); name != kNames.end())
    return {static_cast<Material::Name>(name - kNames.begin() + 1)};
  const auto rgb = word.size() == 7 && word[0] == '#' ? base::parse<uint32_t, 16>(word.substr(1)) : std::nullopt;
  if (!rgb) refuse(wanted);
  return {Material::Name::own, Colour::of_argb(*rgb | 0xFF000000U)};
}

geo::LatLon ModelWords::place() {
  constexpr std::string_view kWanted = "LAT,LON in degrees";
  std::string text(next(kWanted));
  if (text.ends_with(',')) text += next(kWanted);
  const auto at = geo::parse_lat_lon(text);
  if (!at) refuse(kWanted);
  return *at;
}

float ModelWords::number() { return numbers(1, "a number")[0]; }

float ModelWords::size() {
  const float value = number();
  if (value <= 0) refuse("a number above 0");
  return value;
}

int ModelWords::count(int most) {
  const std::string wanted = fmt::format("a whole number from 1 to {}", most);
  const int value = base::parse<int>(next(wanted)).value_or(0);
  if (value < 1 || value > most) refuse(wanted);
  return value;
}

std::pair<float, float> ModelWords::heights() {
  const float low = number();
  const float high = number();
  if (high <= low) refuse(fmt::format("a height above {}", low));
  return {low, high};
}

geo::Vec2 ModelWords::point() {
  const auto [x, y, unused] = numbers(2, "two numbers, such as 40/-12");
  return {x, y};
}

geo::Vec3 ModelWords::point_in_space() {
  const auto [x, y, z] = numbers(3, "three numbers, such as 40/-12/8");
  return {{x, y}, z};
}

geo::Line ModelWords::rectangle() {
  const geo::Vec2 corner = point();
  return rectangle_between(corner, point());
}

geo::Line ModelWords::points(size_t least) {
  constexpr size_t kMostPoints = 200;
  geo::Line line;
  while (line.size() < least || (!is_done() && line.size() < kMostPoints)) line.push_back(point());
  return line;
}

}  // namespace parisians::paint
