#include "masonry.hpp"

namespace parisians::paint {

void add_either_way(Rasteriser& shapes, geo::LineView ring) {
  shapes.polygon(ring, geo::signed_area(ring) < 0 ? -1 : 1);
}

void paint_masonry(Oblique& oblique, std::span<const Hanging> walls, Colour stone, float flood) {
  TileContext& context = oblique.context;
  // Walls are sorted into a few tones, so that each tone is one fill.
  constexpr int kTones = 5;
  const auto tone_of = [](const Hanging& wall) { return geo::round_int((wall.outward.x + 1) * (kTones - 1) / 2); };
  for (int tone = 0; tone < kTones; ++tone) {
    if (std::ranges::none_of(walls, [&](const Hanging& wall) { return tone_of(wall) == tone; })) continue;
    for (const Hanging& wall : walls) {
      if (tone_of(wall) == tone)
        add_either_way(context.shapes, std::array{wall.from, wall.to, wall.at(1, 1), wall.at(0, 1)});
    }
    const float x = 0.9F * (2 * static_cast<float>(tone) / (kTones - 1) - 1);
    context.ink(oblique.lit(stone, {{x, std::sqrt(1 - x * x)}, 0}, flood));
  }
}

}  // namespace parisians::paint
