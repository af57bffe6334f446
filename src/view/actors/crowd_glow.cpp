#include "parisians/view/actors/crowd_glow.hpp"
#include "disc_cells.hpp"

namespace parisians::view {

using geo::Vec2;

namespace {

constexpr float kGlowFadeS = 1.2F;

/// Whether the crowd is large enough for the glow. Specks look better while at least a quarter of the walkers in view
/// get one.
bool outnumbers_specks(const messages::Snapshot& snapshot) {
  return snapshot.walkers_in_box > 2000 && snapshot.walkers_in_box > 4 * snapshot.specks.size();
}

/// A colour ramp (ARGB) indexed by density: from a faint `theme.accent` where sparse to `theme.specks` where dense.
/// `usual` is the density at the middle of the ramp.
std::array<uint32_t, 1024> inks_of(const paint::Theme& theme, float usual) {
  std::array<uint32_t, 1024> inks{};
  for (size_t level = 1; level < inks.size(); ++level) {
    const float depth = static_cast<float>(level) / (static_cast<float>(level) + usual);
    const float heat = geo::smoothstep(0.4F, 0.92F, depth);
    const auto channel = [&](float thin, float thick) { return static_cast<uint32_t>(thin + (thick - thin) * heat); };
    inks[level] = static_cast<uint32_t>(245 * geo::smoothstep(0.02F, 0.85F, depth)) << 24U |
                  channel(theme.accent.r, theme.specks.r) << 16U | channel(theme.accent.g, theme.specks.g) << 8U |
                  channel(theme.accent.b, theme.specks.b);
  }
  return inks;
}

}  // namespace

void CrowdGlow::fill_query(messages::ViewQuery& query, bool at_once) const {
  if (query.tracks) return;
  if (opacity_ == 1 && !at_once) query.most /= 16;  // Specks are hidden, and a few suffice for `outnumbers_specks`.
  query.crowd_parts = at_once ? 1 : (step_ && *step_ < kParts ? kParts : 0);
  query.crowd_part = at_once ? 0 : step_.value_or(0);
}

void CrowdGlow::begin_round(const Viewport& viewport) {
  counted_ = viewport.snapped();
  width_ = geo::round_int(viewport.size.x) + 2;
  counts_.assign(static_cast<size_t>(width_) * static_cast<size_t>(geo::round_int(viewport.size.y) + 2), 0);
  people_ = pixels_ = 0;
  leftmost_ = rightmost_ = width_ / 2 - 1;
  step_ = 0;
}

void CrowdGlow::count(std::span<const messages::CrowdPoint> crowd) {
  const Vec2 scale = counted_.mirror * static_cast<float>(counted_.px_per_m());
  const Vec2 origin = counted_.to_screen({});
  for (const messages::CrowdPoint& knot : crowd) {
    const Vec2 px{origin.x + knot.at.x * scale.x, origin.y + knot.at.y * scale.y};
    if (px.x < 0 || px.y < 0 || px.x >= counted_.size.x || px.y >= counted_.size.y) continue;
    uint8_t& people =
        counts_[(static_cast<size_t>(px.y) + 1) * static_cast<size_t>(width_) + static_cast<size_t>(px.x) + 1];
    leftmost_ = std::min(leftmost_, static_cast<int>(px.x));
    rightmost_ = std::max(rightmost_, static_cast<int>(px.x));
    pixels_ += people == 0 ? 1 : 0;
    people_ += knot.people;
    people = static_cast<uint8_t>(std::min<uint32_t>(people + knot.people, 255));
  }
}

/// Fades the counts round map labels, so that the glow does not hide the names of districts.
void CrowdGlow::clear_labels(std::span<const Vec2> lettering, const Viewport& viewport) {
  const float radius = 9 * viewport.ui_scale();
  const int rows = static_cast<int>(counts_.size()) / width_;
  for (const Vec2 bead : lettering) {
    const Vec2 middle = counted_.to_screen(viewport.to_map(bead)) + Vec2{0.5F, 0.5F};
    for_cells_round(middle, radius, width_, rows, [&](size_t cell, float away_px) {
      const float kept = geo::smoothstep(0.3F * radius, radius, away_px);
      counts_[cell] = static_cast<uint8_t>(geo::round_int(static_cast<float>(counts_[cell]) * kept));
    });
  }
}

void CrowdGlow::build_strip(uint32_t number, const paint::Theme& theme, const Viewport& viewport,
                            const GroundCover& cover) {
  // The counts are blurred with a 3x3 kernel whose weights sum to 24.
  const float mean = static_cast<float>(people_) / static_cast<float>(pixels_ + 1);
  const auto inks = inks_of(theme, std::max(4.6F * mean - 3, 4.0F));
  const auto rows = static_cast<uint32_t>(counts_.size() / static_cast<size_t>(width_) - 2);
  const auto top = static_cast<int>(rows * number / kStrips);
  const int height = static_cast<int>(rows * (number + 1) / kStrips) - top;
  const int left = std::max(leftmost_ - 1, 0);
  paint::Image image{std::max(std::min(rightmost_ + 2, width_ - 2) - left, 1), height};
  image.pixels.resize(static_cast<size_t>(image.width) * static_cast<size_t>(image.height));
  const Vec2 corner_m = counted_.to_map({static_cast<float>(left), static_cast<float>(top)});
  const Vec2 first_px = viewport.to_screen(corner_m) + Vec2{0.5F, 0.5F};
  std::vector<uint16_t> levels(static_cast<size_t>(image.width));
  for (int y = 0; y < image.height; ++y) {
    const uint8_t* const above = &counts_[static_cast<size_t>(top + y) * static_cast<size_t>(width_) + left];
    const uint8_t* const row = above + width_;
    const uint8_t* const below = row + width_;
    for (size_t x = 0; x < levels.size(); ++x) {
      const auto light =
          static_cast<uint16_t>(12 * row[x + 1] + 2 * (row[x] + row[x + 2] + above[x + 1] + below[x + 1]) + above[x] +
                                above[x + 2] + below[x] + below[x + 2]);
      levels[x] = static_cast<uint16_t>(std::min<int16_t>(static_cast<int16_t>(light / 4), inks.size() - 1));
    }
    for (size_t x = 0; x < levels.size(); ++x) {
      if (levels[x] > 0 && cover.clear_at(first_px + Vec2{static_cast<float>(x), static_cast<float>(y)}) < 0.4F)
        levels[x] = 0;
    }
    std::ranges::transform(levels, &image.pixels[static_cast<size_t>(y) * levels.size()],
                           [&](uint16_t level) { return inks[level]; });
  }
  strips_.resize(std::max<size_t>(strips_.size(), number + 1));
  strips_[number] = {{std::move(image), {}}, corner_m};
}

void CrowdGlow::show(Canvas& canvas, const Viewport& viewport) {
  for (Strip& strip : strips_) {
    if (opacity_ > 0 && strip.picture.image.height > 0)
      canvas.draw(strip.picture, viewport.to_screen(strip.corner_m), opacity_);
  }
}

void CrowdGlow::draw(Canvas& canvas, const Viewport& viewport, const messages::Snapshot& snapshot,
                     const paint::Theme& theme, const Obstructions& obstructions, bool is_wanted, double dt_s) {
  const bool is_same_sheet =
      viewport.zoom == counted_.zoom && viewport.size == counted_.size && viewport.mirror == counted_.mirror;
  // The glow image is valid for one zoom only. When a zoom starts, the glow fades out while it still roughly lines up.
  if (!is_wanted || !outnumbers_specks(snapshot) || (step_ && !is_same_sheet)) {
    const auto misfit = static_cast<float>(std::abs(viewport.zoom / counted_.zoom - 1) * 80);
    opacity_ = std::min(opacity_ - static_cast<float>(dt_s) / kGlowFadeS, 1 - misfit);
    step_.reset();
    if (opacity_ <= 0) *this = {};
    return show(canvas, viewport);
  }
  if (!step_ || *step_ == kParts + kStrips) {
    if (!is_same_sheet) *this = {};
    begin_round(viewport);
  } else if (*step_ >= kParts || snapshot.crowd_part == step_) {  // A late snapshot holds an earlier part.
    *step_ < kParts ? count(snapshot.crowd) : build_strip(*step_ - kParts, theme, viewport, obstructions.cover);
    if (++*step_ == kParts) clear_labels(obstructions.lettering, viewport);
  }
  if (strips_.size() == kStrips) opacity_ = std::min(1.0F, opacity_ + static_cast<float>(dt_s) / kGlowFadeS);
  show(canvas, viewport);
}

void CrowdGlow::draw_at_once(Canvas& canvas, const Viewport& viewport, const messages::Snapshot& snapshot,
                             const paint::Theme& theme, const Obstructions& obstructions) {
  opacity_ = !snapshot.crowd.empty() && outnumbers_specks(snapshot) ? 1 : 0;
  if (opacity_ == 0) return;
  begin_round(viewport);
  count(snapshot.crowd);
  clear_labels(obstructions.lettering, viewport);
  for (uint32_t number = 0; number < kStrips; ++number) build_strip(number, theme, viewport, obstructions.cover);
  show(canvas, viewport);
}

}  // namespace parisians::view
