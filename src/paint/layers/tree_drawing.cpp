#include "tree_drawing.hpp"

#include "parisians/paint/outdoors.hpp"
#include "parisians/paint/raster/blending.hpp"

namespace parisians::paint {

using geo::Vec2;

namespace {

/// With less leaf than this, a crown is drawn as boughs and tufts.
constexpr float kWholeCrown = 0.7F;

}  // namespace

TreeDrawing::TreeDrawing(const Pen& pen, const Theme& theme, TreeSort sort, float radius_px, Vec2 shadowward)
    : pen_(pen),
      theme_(theme),
      sort_(sort),
      foliage_(sort.foliage_in(theme)),
      radius_(radius_px),
      line_px_(std::clamp(0.2F * std::sqrt(radius_px) + 0.1F, 0.4F, 1.5F)),
      shadowward_(shadowward),
      random_(sort.variety, 7),
      lit_(theme.tree),
      shade_(theme.tree_shade),
      ink_(theme.tree_ink),
      bark_(in_tone_of(theme.kerb, theme.tree_ink, 1.2F)) {
  const int lobes = std::clamp(geo::round_int(4 + std::sqrt(radius_) * 1.7F), 5, 15);
  const float start = random_.between(0, geo::kPi);
  for (int i = 0; i < lobes; ++i) {
    const float angle =
        start + 2 * geo::kPi * (static_cast<float>(i) + random_.between(-0.22F, 0.22F)) / static_cast<float>(lobes);
    notches_.push_back(geo::polar(angle) * (radius_ * random_.between(0.76F, 0.9F)));
  }
  choose_colours();
}

void TreeDrawing::choose_colours() {
  const auto turn_to = [&](Colour hue, float lighter, float share) {
    if (hue.a == 0) return;
    lit_ = mixed_colour(lit_, in_tone_of(hue, theme_.tree, lighter), share);
    shade_ = mixed_colour(shade_, in_tone_of(hue, theme_.tree_shade, lighter), share);
    ink_ = mixed_colour(ink_, in_tone_of(hue, theme_.tree_ink, 1.15F), share);
  };
  if (sort_.is_evergreen && theme_.foliage[0] != geo::Foliage()) turn_to(theme_.tree_shade, 0.84F, 1);
  if (sort_.is_conifer) turn_to(mixed_colour(theme_.tree_shade, theme_.ripple, 0.35F), 0.8F, 1);
  const float redness = static_cast<float>(sort_.variety * 2U % 5) / 4;
  turn_to(mixed_colour(theme_.autumn, theme_.autumn_second, redness), 1.02F - 0.16F * redness, 0.92F * foliage_.autumn);
  blossom_ = sort_.variety % 3 == 1 && theme_.blossom.a > 0 ? foliage_.spring : 0;
  turn_to(mixed_colour(theme_.tree, theme_.autumn, 0.16F), 1.09F, foliage_.spring);
  turn_to(theme_.blossom, sort_.variety == 1 ? 1.17F : 1.27F, blossom_);
  if (!theme_.relief.show) return;
  for (Colour* leaves : {&lit_, &shade_})
    *leaves = mixed_colour(*leaves, theme_.filtered(brightened(theme_.relief.dusk, 0.72F)), 0.3F * theme_.light.warmth);
}

void TreeDrawing::trace_lobe(Vec2 from, Vec2 to) const {
  const Vec2 out = -right_of(to - from) * 0.48F;
  pen_.curve(from + out, to + out, to);
}

void TreeDrawing::trace_crown(Vec2 centre, float scale) const {
  pen_.move(centre + notches_.back() * scale);
  for (size_t i = 0, j = notches_.size() - 1; i < notches_.size(); j = i++)
    trace_lobe(centre + notches_[j] * scale, centre + notches_[i] * scale);
}

/// A scalloped edge, plain on the lit side and shaded with curls on the other.
void TreeDrawing::draw_crown(Vec2 centre) {
  trace_crown(centre, 1);
  pen_.fill(shade_);
  cairo_save(pen_.context());
  trace_crown(centre, 1);
  cairo_clip(pen_.context());
  trace_crown(centre - shadowward_ * (radius_ * 0.24F), 0.9F);
  pen_.fill(lit_);
  trace_crown(centre - Vec2{0, radius_ * 0.55F}, 0.85F);
  pen_.fill(theme_.snow.faded(0.9F * theme_.sky.snow_cover));
  for (int i = 0; radius_ > 6 && i < geo::round_int(radius_ * 1.3F); ++i) {
    const Vec2 outward = geo::polar(random_.between(0, 2 * geo::kPi));
    const float out = std::sqrt(random_.unit()) * 0.74F;
    const Vec2 at = centre + outward * (radius_ * out);
    const Vec2 half = right_of(outward) * (std::sqrt(radius_) * random_.between(0.35F, 0.6F));
    if (random_.unit() > 0.3F + dot(outward, shadowward_) * out * 1.3F) continue;
    pen_.move(at - half);
    trace_lobe(at - half, at + half);
    pen_.stroke(ink_.faded(0.75F), line_px_ * 0.7F);
  }
  cairo_restore(pen_.context());
  trace_crown(centre, 1);
  pen_.stroke(ink_.faded(1 - 0.3F * blossom_), line_px_);
}

/// The first leaves, or the last, as dabs of colour among the boughs.
void TreeDrawing::draw_tufts(Vec2 centre) {
  const float dab_px = std::max(0.1F * radius_ + 0.5F, 0.9F);
  const int dabs = geo::round_int(1.7F * foliage_.leaf * radius_ * radius_ / (dab_px * dab_px));
  for (int i = 0; i < dabs; ++i) {
    const Vec2 outward = geo::polar(random_.between(0, 2 * geo::kPi));
    const float out = 0.92F * std::sqrt(random_.unit());
    pen_.disc(centre + outward * (radius_ * out), dab_px * random_.between(0.7F, 1.2F));
    const bool is_shaded = random_.unit() < 0.35F + 0.5F * dot(outward, shadowward_) * out;
    pen_.fill_and_stroke(is_shaded ? shade_ : lit_, ink_.faded(0.35F), 0.6F * line_px_);
  }
}

void TreeDrawing::draw_leaves(Vec2 centre) { foliage_.leaf < kWholeCrown ? draw_tufts(centre) : draw_crown(centre); }

/// Boughs that fork again and again toward the edge of the crown, in a haze of twigs too fine to draw.
void TreeDrawing::draw_boughs(Vec2 fork, Vec2 centre, bool from_above) {
  trace_crown(centre, 0.97F);
  pen_.fill(mixed_colour(bark_, theme_.pavement, 0.35F).faded(radius_ < 5 ? 0.42F : 0.17F));
  const int orders = radius_ < 4 ? 1 : (radius_ < 8 ? 2 : (radius_ < 22 ? 3 : 4));
  std::vector<Limb> limbs;
  const auto grow = [&](auto& self, Vec2 from, float first, float span, int order) -> void {
    const float reach =
        order + 1 == orders ? random_.between(0.86F, 1.02F) : 1.3F / static_cast<float>(orders - order + 1);
    const Vec2 edge = centre + geo::polar(first + span * random_.between(0.3F, 0.7F)) * radius_;
    limbs.push_back({from, lerp(from, edge, reach * random_.between(0.85F, 1.05F)), order});
    const Vec2 tip = limbs.back().to;
    for (int half = 0; half < 2 && order + 1 < orders; ++half)
      self(self, tip, first + static_cast<float>(half) * span / 2, span / 2, order + 1);
  };
  const int boughs = from_above ? 6 : 5;
  const float span = (from_above ? 2 : 1.36F) * geo::kPi / static_cast<float>(boughs);
  for (int bough = 0; bough < boughs; ++bough) {
    // The outer boughs of a standing tree leave the trunk lowest.
    const float up = from_above ? 0 : 0.16F * static_cast<float>(2 - std::abs(bough - 2));
    const Vec2 from = fork - Vec2{0, up * radius_};
    if (bough == 2) limbs.push_back({fork, from, -1});
    grow(grow, from, 0.82F * geo::kPi + static_cast<float>(bough) * span, span, 0);
  }
  const auto stroke = [&](Colour colour, float lift) {
    for (const auto& [from, to, order] : limbs) {
      const float width = std::max(0.085F * radius_ * std::pow(0.6F, static_cast<float>(order)), 0.5F);
      const Vec2 up{0, -lift * (0.5F * width + 0.5F)};
      pen_.move(from + up);
      pen_.curve(lerp(from, to, 0.4F) + up + Vec2{0.07F * (to.x - from.x), 0.07F * std::abs(to.x - from.x)},
                 lerp(from, to, 0.8F) + up, to + up);
      pen_.stroke(colour, width + lift * 0.5F);
    }
  };
  if (theme_.sky.snow_cover > 0) stroke(theme_.snow.faded(theme_.sky.snow_cover), 1);
  stroke(bark_, 0);
}

/// Fallen leaves.
void TreeDrawing::draw_litter(Vec2 foot) {
  const float fallen = foliage_.autumn * (1.15F - foliage_.leaf) * (1 - theme_.sky.snow_cover);
  for (int i = 0; radius_ > 6 && i < geo::round_int(fallen * 3 * radius_); ++i) {
    const Vec2 outward = geo::polar(random_.between(0, 2 * geo::kPi));
    const Vec2 off = outward * (1.15F * radius_ * std::sqrt(random_.unit()));
    pen_.disc(foot + Vec2{off.x, 0.4F * off.y - 0.35F * radius_}, 0.5F + 0.025F * radius_);
    pen_.fill(i % 2 == 0 ? shade_ : lit_);
  }
}

void TreeDrawing::draw_fir(Vec2 foot) const {
  const int tiers = radius_ < 5 ? 2 : 4;
  const float lit_side = shadowward_.x > 0 ? -1 : 1;
  for (int tier = 0; tier < tiers; ++tier) {
    const float up = static_cast<float>(tier) / static_cast<float>(tiers);
    const Vec2 hem = foot - Vec2{0, radius_ * (0.4F + 1.85F * up)};
    const Vec2 tip = hem - Vec2{0, radius_ * (tiers == 2 ? 1.2F : 1.05F - 0.42F * up)};
    const Vec2 half{radius_ * (0.86F - 0.66F * up), 0};
    const auto trace = [&](float left, float right, float down) {
      const Vec2 middle = lerp(tip, hem, down);
      const Vec2 sag{0, 0.16F * half.x * down};
      pen_.ring(std::array{tip, middle + half * (right * down), middle + half * (0.5F * right * down) + sag,
                           middle + sag * 0.3F, middle + half * (0.5F * left * down) + sag,
                           middle + half * (left * down)});
    };
    trace(-1, 1, 1);
    pen_.fill(shade_);
    trace(lit_side, -0.15F * lit_side, 1);
    pen_.fill(lit_);
    trace(-1, 1, 0.78F);
    pen_.fill(theme_.snow.faded(theme_.sky.snow_cover));
    trace(-1, 1, 1);
    pen_.stroke(ink_, line_px_);
  }
}

void TreeDrawing::draw_fir_from_above(Vec2 centre) const {
  const Colour snowy = mixed_colour(lit_, theme_.snow, 0.85F * theme_.sky.snow_cover);
  for (const auto& [scale, colour] : {std::pair{1.0F, shade_}, {0.58F, snowy}}) {
    geo::Line star;
    for (size_t i = 0, j = notches_.size() - 1; i < notches_.size(); j = i++) {
      star.push_back(centre + lerp(notches_[j], notches_[i], 0.5F) * (0.72F * scale));
      star.push_back(centre + notches_[i] * (1.1F * scale));
    }
    pen_.ring(star);
    pen_.fill_and_stroke(colour, ink_, line_px_ * scale);
  }
}

void TreeDrawing::draw_from_above(Vec2 centre) {
  trace_crown(centre + shadowward_ * (radius_ * 0.36F), sort_.is_conifer ? 0.75F : 0.98F);
  pen_.fill(theme_.shadow.faded(0.25F + 0.75F * foliage_.leaf));
  if (sort_.is_conifer && foliage_.leaf >= kWholeCrown) return draw_fir_from_above(centre);
  if (foliage_.leaf < kWholeCrown) draw_boughs(centre, centre, true);
  draw_leaves(centre);
}

void TreeDrawing::draw_standing(Vec2 foot) {
  const float half = std::max(0.1F * radius_, 0.45F);
  const bool is_bare = foliage_.leaf < kWholeCrown;
  const Vec2 fork = foot - Vec2{0, radius_ * (is_bare ? 0.8F : 1)};
  const Vec2 centre = foot - Vec2{0, kCrownRise * radius_};
  const Vec2 neck{(is_bare ? 0.7F : 0.8F) * half, 0};
  draw_litter(foot);
  pen_.ring(std::array{foot - Vec2{1.5F * half, 0}, foot - Vec2{half, 0.15F * radius_}, fork - neck, fork + neck,
                       foot + Vec2{half, -0.15F * radius_}, foot + Vec2{1.5F * half, 0}});
  pen_.fill(bark_);
  if (sort_.is_conifer && !is_bare) return draw_fir(foot);
  if (is_bare) draw_boughs(fork, centre, false);
  draw_leaves(centre);
}

}  // namespace parisians::paint
