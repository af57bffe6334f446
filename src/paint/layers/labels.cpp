#include "labels.hpp"

namespace parisians::paint {

using geo::Vec2;

namespace {

/// The glyph outlines of a row of text, bent along its path, in canvas pixels.
std::vector<geo::Line> set_row(const Label& label, const Label::Row& row, const std::string& font, Vec2 corner) {
  const auto lettering = typeset(row.text, font, label.face);
  constexpr int kPoses = 48;
  const float length_px = geo::length(row.path);
  std::array<geo::Pose, kPoses + 1> poses{};
  for (int i = 0; i <= kPoses; ++i) poses[i] = pose_along(row.path, length_px * static_cast<float>(i) / kPoses);
  std::vector<geo::Line> outlines = lettering->outlines;
  for (geo::Line& outline : outlines) {
    for (Vec2& point : outline) {
      const float along = point.x / lettering->width * kPoses;
      const int i = std::clamp(static_cast<int>(along), 0, kPoses - 1);
      const float share = along - static_cast<float>(i);
      const Vec2 down = right_of(lerp(poses[i].forward, poses[i + 1].forward, share));
      point = lerp(poses[i].at - corner, poses[i + 1].at - corner, share) + down * (point.y * label.size_px);
    }
  }
  return outlines;
}

/// Sets `halo` to `letters` dilated by two pixels, with a soft edge.
void spread(const Mask& letters, Mask& halo) {
  halo.clear();
  letters.for_runs([&](int y, int from, int to) {
    const int left = std::max(from - 2, 2);
    const int right = std::min(to + 2, kSidePx - 2);
    const uint8_t* in = letters.row(y);
    for (int down = std::max(-2, -y); down <= std::min(2, kSidePx - 1 - y); ++down) {
      uint8_t* out = halo.row(y + down);
      const int weight = 4 - std::abs(down);
      for (int x = left; x < right; ++x) {
        const int sum = in[x - 2] + 2 * (in[x - 1] + in[x] + in[x + 1]) + in[x + 2];
        out[x] = static_cast<uint8_t>(std::min(255, out[x] + sum * weight / 4));
      }
      halo.touch(y + down, left, right);
    }
  });
}

/// Leaves the glyphs in `context.mask`, and their halo in `context.spare`.
void rasterise_with_halo(TileContext& context, std::span<const geo::Line> glyphs) {
  // The dilation cannot reach further than a tile's margin, so larger lettering gets the rest of its halo as a stroke.
  const float stroke_px = 3 * (context.theme->scale - 1);
  if (stroke_px > 0) {
    for (geo::Line outline : glyphs) {
      outline.push_back(outline.front());
      context.shapes.stroke(outline, stroke_px);
    }
    spread(context.take(), context.spare);
  }
  for (const geo::Line& outline : glyphs) context.shapes.polygon(outline);
  context.take();
  if (stroke_px <= 0) spread(context.mask, context.spare);
}

/// In relief a shop's name lies over windows and chimneys, where a halo is not enough. It gets a signboard.
void paint_boards(TileContext& context, std::span<const Label> names) {
  const Theme& theme = *context.theme;
  if (names.empty() || theme.lettering.a == 0) return;
  const Vec2 corner = context.sheet_box().min;
  Colour board = theme.halo;
  board.a = 255;
  for (const auto& [rim_px, colour] : {std::pair{0.9F * theme.scale, theme.lettering.faded(0.75F)}, {0.0F, board}}) {
    for (const Label& name : names) {
      const geo::Line& path = name.rows.front().path;
      const Vec2 margin{0.3F * name.size_px + rim_px, 0};
      context.shapes.bar(path.front() - corner - margin, path.back() - corner + margin,
                         1.2F * name.size_px + 2 * rim_px);
    }
    context.ink(colour);
  }
}

}  // namespace

std::vector<Vec2> LabelPainter::paint(TileContext& context, std::span<const Label> more) {
  const Theme& theme = *context.theme;

  const Vec2 corner = context.sheet_box().min;
  std::vector<const Label*> labels = layout().shown_in(context.sheet_box());
  labels.reserve(labels.size() + more.size());
  for (const Label& label : more) labels.push_back(&label);
  if (theme.relief.show) paint_boards(context, more);
  for (const bool on_water : {true, false}) {
    const Colour colour = on_water ? theme.water_lettering : theme.lettering;
    std::vector<geo::Line> glyphs;
    for (const Label* label : labels) {
      const bool names_water = label->feature != nullptr && label->feature->kind == city::FeatureKind::water_name;
      if (names_water != on_water || colour.a == 0) continue;
      for (const Label::Row& row : label->rows)
        std::ranges::move(set_row(*label, row, theme.font, corner), std::back_inserter(glyphs));
    }
    rasterise_with_halo(context, glyphs);
    context.canvas.fill(context.spare, on_water ? theme.water.faded(0.85F) : theme.halo);
    // Fill twice, because a book typeface is too thin at these sizes.
    context.canvas.fill(context.mask, colour);
    context.canvas.fill(context.mask, colour.faded(0.55F));
  }
  std::vector<Vec2> beads;
  for (const Label* label : labels) {
    for (const Vec2 bead : label->beads) beads.push_back(bead - corner - Vec2{kMarginPx, kMarginPx});
  }
  return beads;
}

}  // namespace parisians::paint
