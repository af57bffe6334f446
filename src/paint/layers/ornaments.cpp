#include "ornaments.hpp"

namespace parisians::paint {

using geo::Vec2;

void Ornaments::bar(Vec2 from, Vec2 to, float width_px) {
  const Vec2 half = right_of(unit(to - from)) * (width_px / 2);
  polygon(std::array{from - half, to - half, to + half, from + half}, 1);
}

void Ornaments::letter(std::string_view text, Face face, Vec2 middle, float size_px, Colour colour) {
  const auto lettering = typeset(text, theme_.font, face);
  for (geo::Line ring : lettering->outlines) {
    for (Vec2& point : ring) point = middle + (point - Vec2{lettering->width / 2, 0}) * size_px;
    polygon(ring, 1);
  }
  ink(colour);
}

void Ornaments::compass(Vec2 middle, float radius_px) {
  for (const float share : {0.62F, 0.66F, 0.74F}) {
    polygon(geo::circle(middle, radius_px * share + fine_ / 2, 120), 1);
    polygon(geo::circle(middle, radius_px * share - fine_ / 2, 120), -1);
  }
  for (const Vec2 mark : geo::circle({}, radius_px, 64)) bar(middle + mark * 0.66F, middle + mark * 0.74F, fine_);
  ink(theme_.rim);
  for (const auto& [points, reach, turn] :
       {std::tuple{8, 0.5F, 1.0F / 8}, std::tuple{4, 0.72F, 0.25F}, std::tuple{4, 1.0F, 0.0F}}) {
    const auto for_points = [&, points = points, reach = reach, turn = turn](auto&& draw) {
      for (int i = 0; i < points; ++i) {
        const Vec2 out = geo::polar(geo::kPi * (turn + 2 * static_cast<float>(i) / static_cast<float>(points))) *
                         (radius_px * reach);
        draw(middle + out, middle + (out - right_of(out)) * 0.13F, middle + (out + right_of(out)) * 0.13F);
      }
    };
    for_points([&](Vec2 tip, Vec2 left, Vec2 right) { polygon(std::array{middle, left, tip, right}, 1); });
    ink(theme_.paper);
    for_points([&](Vec2 tip, Vec2 left, Vec2 right) {
      polygon(std::array{middle, tip, right}, 1);
      stroke(std::array{middle, left, tip, right}, fine_);
    });
    ink(theme_.ink);
  }
  letter("N", Face::roman, middle + theme_.mirrored({0, -1.17F * radius_px}), radius_px * 0.27F, theme_.rim);
}

void Ornaments::scale_bar(Vec2 middle, float unit_px, float px_per_m) {
  const float most_m = 44 * unit_px / px_per_m;
  const float decade_m = std::pow(10.0F, std::floor(std::log10(most_m)));
  const float length_m = decade_m * (most_m >= 5 * decade_m ? 5 : (most_m >= 2 * decade_m ? 2.0F : 1));
  const Vec2 tenth{length_m * px_per_m / 10, 0};
  const Vec2 left = middle - tenth * 5;
  bar(left - Vec2{fine_, 0}, left + tenth * 10 + Vec2{fine_, 0}, 0.8F * unit_px + 2 * fine_);
  ink(theme_.rim);
  for (const float i : {1.0F, 3.0F, 5.0F, 7.0F, 9.0F}) bar(left + tenth * i, left + tenth * (i + 1), 0.8F * unit_px);
  ink(theme_.paper);
  letter(std::to_string(geo::round_int(length_m)) + " m", Face::italic, middle + Vec2{0, 4 * unit_px}, 3.8F * unit_px,
         theme_.rim);
}

}  // namespace parisians::paint
