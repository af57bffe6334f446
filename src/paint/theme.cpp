#include "parisians/paint/theme.hpp"

#include <fmt/core.h>

#include <variant>
#include "parisians/base/parse.hpp"
#include "parisians/base/random.hpp"
#include "parisians/paint/raster/blending.hpp"

namespace parisians::paint {
namespace {

/// Maps a key of a theme file to its member of Theme. `most` is the upper limit of a numeric value.
struct Key {
  std::string_view name;
  std::variant<Colour Theme::*, float Theme::*, bool Theme::*, std::string Theme::*, Colour Theme::Relief::*,
               bool Theme::Relief::*>
      member;
  float most = 1;
};

template <class Whole, class Value>
auto& value_in(Whole& theme, Value Theme::*member) {
  return theme.*member;
}
template <class Whole, class Value>
auto& value_in(Whole& theme, Value Theme::Relief::*member) {
  return theme.relief.*member;
}

const std::vector<Key>& key_table() {
  using T = Theme;
  using R = Theme::Relief;
  static const std::vector<Key> keys{
      {"paper.colour", &T::paper},
      {"paper.land", &T::land},
      {"paper.surround", &T::surround},
      {"paper.ink", &T::ink},
      {"paper.stain", &T::stain},
      {"paper.grain", &T::grain},
      {"paper.rim", &T::rim},
      {"streets.pavement", &T::pavement},
      {"streets.carriageway", &T::carriageway},
      {"streets.kerb", &T::kerb},
      {"streets.crossing", &T::crossing},
      {"streets.path", &T::path},
      {"streets.square", &T::square},
      {"streets.motorway", &T::motorway},
      {"streets.railway", &T::railway},
      {"streets.far", &T::far_street},
      {"streets.lamps", &T::lamps},
      {"buildings.roof", &T::roof},
      {"buildings.second_roof", &T::roof_second},
      {"buildings.third_roof", &T::roof_third},
      {"buildings.landmark", &T::landmark},
      {"buildings.shade", &T::roof_shade},
      {"buildings.ink", &T::roof_ink},
      {"buildings.hatch", &T::roof_hatch},
      {"buildings.wall", &T::wall},
      {"buildings.shadow", &T::shadow},
      {"buildings.far", &T::far_block},
      {"buildings.windows", &T::windows},
      {"water.colour", &T::water},
      {"water.ripple", &T::ripple},
      {"water.hatch", &T::water_hatch},
      {"water.bank", &T::bank},
      {"green.park", &T::park},
      {"green.lawn", &T::lawn},
      {"green.forest", &T::forest},
      {"green.sand", &T::sand},
      {"green.ink", &T::green_ink},
      {"green.tree", &T::tree},
      {"green.tree_shade", &T::tree_shade},
      {"green.tree_ink", &T::tree_ink},
      {"green.blossom", &T::blossom},
      {"green.autumn", &T::autumn},
      {"green.second_autumn", &T::autumn_second},
      {"weather.snow", &T::snow},
      {"weather.shade", &T::weather_shade},
      {"weather.rain", &T::rain},
      {"weather.fog", &T::fog},
      {"lettering.font", &T::font},
      {"lettering.colour", &T::lettering},
      {"lettering.water", &T::water_lettering},
      {"lettering.halo", &T::halo},
      {"amenities.show", &T::amenities},
      {"amenities.cafe", &T::cafe},
      {"amenities.restaurant", &T::restaurant},
      {"amenities.theatre", &T::theatre},
      {"amenities.hotel", &T::hotel},
      {"people.prints", &T::prints},
      {"people.specks", &T::specks},
      {"people.ribbons", &T::ribbons},
      {"people.banner", &T::portrait},
      {"people.banner_shade", &T::portrait_shade},
      {"people.banner_ink", &T::portrait_ink},
      {"people.accent", &T::accent},
      {"traffic.car", &T::car},
      {"traffic.second_car", &T::car_second},
      {"traffic.third_car", &T::car_third},
      {"traffic.bus", &T::bus},
      {"traffic.glass", &T::glass},
      {"traffic.ink", &T::vehicle_ink},
      {"traffic.headlamps", &T::headlamps},
      {"traffic.red", &T::red_light},
      {"traffic.amber", &T::amber_light},
      {"traffic.green", &T::green_light},
      {"birds.pigeon", &T::pigeon},
      {"birds.gull", &T::gull},
      {"birds.kestrel", &T::kestrel},
      {"birds.ink", &T::bird_ink},
      {"relief.show", &R::show},
      {"relief.stone", &R::stone},
      {"relief.plaster", &R::plaster},
      {"relief.brick", &R::brick},
      {"relief.zinc", &R::zinc},
      {"relief.slate", &R::slate},
      {"relief.tile", &R::tile},
      {"relief.copper", &R::copper},
      {"relief.glass", &R::glass},
      {"relief.iron", &R::iron},
      {"relief.gold", &R::gold},
      {"relief.dark", &R::dark},
      {"relief.sunlight", &R::sunlight},
      {"relief.shade", &R::shade},
      {"relief.dusk", &R::dusk},
      {"relief.floodlight", &R::floodlight},
      {"filters.sepia", &T::sepia},
      {"filters.grayscale", &T::grayscale},
      {"filters.invert", &T::invert},
      {"filters.blur", &T::blur_px, 4},
      {"filters.flip_horizontal", &T::flip_across},
      {"filters.flip_vertical", &T::flip_down},
  };
  return keys;
}

[[noreturn]] void refuse(const Key& key, std::string_view value, std::string_view wanted) {
  throw ThemeError(fmt::format(R"({} cannot be "{:.40}". Give {}.)", key.name, value, wanted));
}

void read(const Key& key, std::string_view value, Colour& colour) {
  if (value == "none") {
    colour = {};
    return;
  }
  std::string digits(value.starts_with('#') ? value.substr(1) : "");
  if (digits.size() == 3) digits = {digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]};
  if (digits.size() == 6) digits += "ff";
  const auto parsed = base::parse<uint32_t, 16>(digits);
  if (digits.size() != 8 || !parsed) refuse(key, value, R"(a colour as "#rrggbb" or "#rrggbbaa", or "none")");
  const uint32_t rgba = parsed.value_or(0);
  colour = {static_cast<uint8_t>(rgba >> 24U), static_cast<uint8_t>(rgba >> 16U), static_cast<uint8_t>(rgba >> 8U),
            static_cast<uint8_t>(rgba)};
}

void read(const Key& key, std::string_view value, float& number) {
  number = base::parse<float>(value).value_or(-1);
  if (number < 0 || number > key.most) {
    refuse(key, value, fmt::format("a number from 0 to {}", key.most));
  }
}

void read(const Key& key, std::string_view value, bool& flag) {
  if (value != "true" && value != "false") refuse(key, value, "true or false");
  flag = value == "true";
}

void read(const Key& key, std::string_view value, std::string& text) {
  if (value.empty() || value.size() > 200) refuse(key, value, "the name of a font family");
  text = value;
}

}  // namespace

std::vector<std::string> Theme::keys() {
  std::vector<std::string> names;
  for (const Key& key : key_table()) names.emplace_back(key.name);
  return names;
}

void Theme::set(std::string_view key, std::string_view value) {
  for (const Key& known : key_table()) {
    if (known.name == key)
      return std::visit([&](auto member) { read(known, value, value_in(*this, member)); }, known.member);
  }
  throw ThemeError(fmt::format(R"(a theme has no key "{:.60}".)", key));
}

uint64_t Theme::fingerprint() const {
  std::string all;
  const auto append = [&]<class Value>(const Value& value) {
    if constexpr (std::is_same_v<Value, Colour>) {
      all += fmt::format("{} {} {} {};", value.r, value.g, value.b, value.a);
    } else {
      all += fmt::format("{};", value);
    }
  };
  for (const Key& key : key_table()) std::visit([&](auto member) { append(value_in(*this, member)); }, key.member);
  for (const float value : {scale, sky.overcast, sky.wet, sky.fog, sky.snow_cover}) append(value);
  append(has_garlands);
  for (const geo::Vec2 corner : printed_m.value_or(geo::Box{}).corners())
    all += fmt::format("{} {};", corner.x, corner.y);
  for (const auto& [leaf, spring, turned] : foliage) all += fmt::format("{} {} {};", leaf, spring, turned);
  return base::hash_text(all);
}

Theme Theme::toward(const Theme& other, float share) const {
  Theme between = share < 0.5F ? *this : other;
  const auto channel = [share](uint8_t from, uint8_t to) {
    return static_cast<uint8_t>(geo::round_int(std::lerp(from, to, share)));
  };
  const auto blend = [&](auto member) {
    if constexpr (std::is_same_v<decltype(value_in(between, member)), Colour&>) {
      // A colour that one theme lacks (alpha 0) takes the other theme's RGB, so that only its alpha fades.
      const Colour theirs = value_in(other, member);
      const Colour from = value_in(*this, member).a > 0 ? value_in(*this, member) : theirs.faded(0);
      const Colour to = theirs.a > 0 ? theirs : from.faded(0);
      value_in(between, member) = {channel(from.r, to.r), channel(from.g, to.g), channel(from.b, to.b),
                                   channel(from.a, to.a)};
    }
  };
  for (const Key& key : key_table()) {
    if (!key.name.starts_with("people.") && !key.name.starts_with("lettering.")) std::visit(blend, key.member);
  }
  return between;
}

Colour Theme::filtered(Colour colour) const {
  const auto byte = [](float value) { return static_cast<uint8_t>(std::min(value + 0.5F, 255.0F)); };
  const float luma = luma_of(colour);
  if (grayscale) colour = {byte(luma), byte(luma), byte(luma), colour.a};
  if (sepia) colour = {byte(24 + luma * 0.9F), byte(10 + luma * 0.86F), byte(luma * 0.74F), colour.a};
  if (invert)
    colour = {static_cast<uint8_t>(~colour.r), static_cast<uint8_t>(~colour.g), static_cast<uint8_t>(~colour.b),
              colour.a};
  return colour;
}

void Theme::apply_filters() {
  for (const Key& key : key_table()) {
    if (const auto* colour = std::get_if<Colour Theme::*>(&key.member)) this->** colour = filtered(this->**colour);
  }
}

}  // namespace parisians::paint
