#include "parisians/paint/outdoors.hpp"

#include "parisians/paint/raster/blending.hpp"

namespace parisians::paint {
namespace {

/// Moves `colour` toward `to`, unless that is switched off.
void tinge(Colour& colour, Colour to, float share) {
  colour = mixed_colour(colour, to, share * static_cast<float>(to.a) / 255);
}

/// `colour`, darkened if need be, so that it is not much lighter than the pavement and pale prints still show on it.
Colour no_glare(Colour colour, const Theme& theme, float most_over_pavement) {
  return brightened(colour, std::min(1.0F, (luma_of(theme.pavement) + most_over_pavement) / (luma_of(colour) + 1)));
}

void lay_snow(Theme& theme, float cover) {
  const Colour snow = theme.snow;
  const Colour shaded = mixed_colour(snow, theme.weather_shade, 0.14F);
  for (Colour* ground : {&theme.pavement, &theme.path, &theme.square, &theme.far_street})
    tinge(*ground, snow, (ground == &theme.far_street && theme.lamps.a > 0 ? 0.15F : 0.92F) * cover);
  for (Colour* ground : {&theme.land, &theme.park, &theme.lawn, &theme.sand, &theme.forest})
    tinge(*ground, shaded, 0.9F * std::min(1.0F, 1.5F * cover));
  // Traffic turns it to slush.
  for (Colour* road : {&theme.carriageway, &theme.motorway})
    tinge(*road, mixed_colour(snow, theme.weather_shade, 0.36F), 0.62F * cover);
  for (Colour* roof : {&theme.roof, &theme.roof_second, &theme.roof_third, &theme.landmark})
    tinge(*roof, shaded, 0.72F * cover);
  tinge(theme.far_block, mixed_colour(snow, theme.weather_shade, 0.4F), 0.6F * cover);
  for (Colour* shade : {&theme.green_ink, &theme.roof_shade}) tinge(*shade, theme.weather_shade, 0.7F * cover);
  tinge(theme.water, in_tone_of(theme.weather_shade, theme.water, 0.88F), 0.55F * cover);
  theme.roof_hatch *= 1 - 0.7F * cover;
  theme.stain = theme.stain.faded(1 - 0.55F * cover);
}

}  // namespace

Colour in_tone_of(Colour hue, Colour tone, float lighter) {
  const float wanted = std::min(lighter * luma_of(tone), 245.0F);
  const float own = luma_of(hue);
  Colour result = wanted <= own ? brightened(hue, wanted / std::max(own, 1.0F))
                                : mixed_colour(hue, {255, 255, 255}, (wanted - own) / (255 - own));
  result.a = hue.a == 0 ? 0 : tone.a;
  return result;
}

void suit_to_season(Theme& theme, double latitude, int day) {
  const auto eighths = [](float share) { return std::round(share * 8) / 8; };
  float bare = 0;
  float turned = 0;
  for (size_t variety = 0; variety < kTreeVarieties; ++variety) {
    // Not in order, as the largest trees are drawn in only the first two varieties.
    const float hardiness = static_cast<float>((variety * 3 + 2) % kTreeVarieties) / (kTreeVarieties - 1);
    const auto [leaf, spring, autumn] = geo::foliage_on(latitude, day, hardiness);
    theme.foliage[variety] = {eighths(leaf), eighths(spring), eighths(autumn)};
    bare += (1 - eighths(leaf)) / kTreeVarieties;
    turned += eighths(leaf) * eighths(autumn) / kTreeVarieties;
  }
  tinge(theme.forest, in_tone_of(theme.autumn, theme.forest), 0.55F * turned);
  tinge(theme.forest, in_tone_of(theme.kerb, theme.forest, 1.04F), 0.6F * bare);
  tinge(theme.park, in_tone_of(theme.autumn, theme.park), 0.3F * turned);
  for (Colour* grass : {&theme.park, &theme.lawn}) tinge(*grass, in_tone_of(theme.kerb, *grass, 1.02F), 0.35F * bare);
}

void suit_to_weather(Theme& theme, const geo::Weather& weather) {
  const float overcast = geo::smoothstep(0.55F, 1, std::max(weather.cloud, 0.5F + 0.55F * weather.fog));
  theme.sky = {overcast, geo::smoothstep(0, 0.5F, weather.rain), weather.fog, weather.snow_cover};
  theme.light.strength *= 1 - 0.8F * overcast;
  theme.light.warmth *= 1 - 0.7F * overcast;
  theme.snow = no_glare(theme.snow, theme, 36);
  theme.fog = no_glare(theme.fog, theme, 12);
  theme.weather_shade = no_glare(theme.weather_shade, theme, -45);
  if (!theme.relief.show) theme.shadow = theme.shadow.faded(1 - 0.5F * overcast);
  // Wet ground is darker, and takes the colour of the sky.
  for (Colour* ground : {&theme.carriageway, &theme.motorway})
    tinge(*ground, theme.weather_shade, 0.3F * theme.sky.wet);
  for (Colour* ground : {&theme.pavement, &theme.path, &theme.square, &theme.land, &theme.water})
    tinge(*ground, in_tone_of(theme.weather_shade, *ground, 0.9F), 0.25F * overcast + 0.2F * theme.sky.wet);
  if (weather.snow_cover > 0) lay_snow(theme, weather.snow_cover);
}

}  // namespace parisians::paint
