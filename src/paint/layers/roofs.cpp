#include "layers.hpp"

namespace parisians::paint {

using city::Feature;
using geo::clamp01;
using geo::Vec2;

namespace {

/// The roof plane that rises from one outer wall. Each pixel belongs to the lowest plane over it, which gives hips and
/// ridges to any outline. Party walls have no plane, so a roof runs on from house to house.
struct Slope {
  Vec2 start;
  Vec2 along;
  Vec2 inward;
  float length = 0;
  float spread_before = 0;  ///< How far the plane extends past each end of its wall, per pixel of rise.
  float spread_after = 0;
  float darkness = 0;  ///< 0 facing the light, 1 facing away.
};

/// Narrows `from` and `to` to the x for which `value + slope * x` is not negative.
void keep_positive(float value, float slope, float& from, float& to) {
  if (std::abs(slope) < 1e-6F) {
    if (value < 0) to = from;
  } else if (slope > 0) {
    from = std::max(from, -value / slope);
  } else {
    to = std::min(to, -value / slope);
  }
}

class Roofer {
 public:
  explicit Roofer(TileContext& context)
      : context_(context),
        spacing_px_(std::clamp(2.3F + 0.9F * context.weight, 3.0F, 4.6F)),
        hatch_(context.theme->roof_hatch * geo::smoothstep(0.7F, 2.8F, context.px_per_m)),
        lines_(geo::smoothstep(0.4F, 2.8F, context.px_per_m)) {}

  void roof(const Feature& building) {
    const geo::Box box = geo::Box::spanning(context_.to_px(building.box.min), context_.to_px(building.box.max));
    if (!box.touches({{}, {kSidePx, kSidePx}}) || box.size().x < 4 || box.size().y < 4) return;
    survey(building);
    // The slopes deepen with the span, or a large roof would be a bare slab with a thin rim.
    const float span_m = std::min(building.box.size().x, building.box.size().y);
    const float depth_m = building.is(Feature::kLandmark) ? std::clamp(span_m * 0.22F, 11.0F, 16.0F)
                                                          : std::clamp(span_m * 0.15F, 6.5F, 9.0F);
    depth_px_ = context_.px(building.is(Feature::kDome) ? 40 : depth_m);
    lattice_ = building.is(Feature::kLattice);
    break_px_ = context_.px_per_m > 5 && !building.is(Feature::kDome) ? context_.px(1.75F) : -10;
    for (int y = std::max(0, geo::floor_int(box.min.y)); y < std::min(kSidePx, geo::ceil_int(box.max.y)); ++y) {
      const float middle = static_cast<float>(y) + 0.5F;
      crossings_.clear();
      for (const auto& [a, b] : walls_) {
        if ((a.y > middle) != (b.y > middle)) crossings_.push_back(a.x + (b.x - a.x) * (middle - a.y) / (b.y - a.y));
      }
      std::sort(crossings_.begin(), crossings_.end());
      for (size_t i = 1; i < crossings_.size(); i += 2) {
        const int from = std::max(0, geo::round_int(crossings_[i - 1]));
        const int to = std::min(kSidePx, geo::round_int(crossings_[i]));
        if (from < to) roof_span(y, from, to);
      }
    }
  }

 private:
  void survey(const Feature& building) {
    walls_.clear();
    slopes_.clear();
    float longest_m = 0;
    for (uint32_t number = 0; number < building.ring_count; ++number) {
      const geo::LineView ring = context_.ring_px(building, number);
      const geo::LineView ring_m = context_.features->ring(building, number);
      const auto party = context_.features->party_walls(building, number);
      const size_t count = ring.size();
      const auto direction = [&](size_t i) {
        return context_.theme->mirrored(unit(ring_m[(i + 1) % count] - ring_m[i % count]));
      };
      // At an inside corner two slopes meet in a valley; at a party wall, one runs on until the wall stops it.
      const auto spread = [&](size_t in, size_t out) {
        if (party[in % count] != 0 || party[out % count] != 0) return 1.0F;
        const float turn = cross(direction(in), direction(out)) * context_.handedness;
        return turn < 0 ? std::min(-turn / std::max(1 + dot(direction(in), direction(out)), 0.1F), 2.0F) : 0.0F;
      };
      for (size_t i = 0; i < count; ++i) {
        walls_.emplace_back(ring[i], ring[(i + 1) % count]);
        if (const float wall_m = distance(ring_m[i], ring_m[(i + 1) % count]); wall_m > longest_m) {
          longest_m = wall_m;
          seams_ = direction(i);
        }
        if (party[i] != 0) continue;
        // Short walls spread less, or the side of a buttress would fan out over the whole roof.
        const float reach = geo::smoothstep(0.5F, 3, distance(ring_m[i], ring_m[(i + 1) % count]));
        const Vec2 inward = right_of(direction(i)) * context_.handedness;
        slopes_.push_back({ring[i], direction(i), inward, distance(ring[i], ring[(i + 1) % count]),
                           reach * spread(i + count - 1, i), reach * spread(i, i + 1),
                           0.5F - 0.5F * dot(inward, kShadowward)});
      }
    }
  }

  void roof_span(int y, int from, int to) {
    for (int x = from; x < to; ++x) {
      lowest_[x] = depth_px_;
      hip_[x] = kFarPx;
      east_[x] = 0;
      south_[x] = 0;
      darkness_[x] = kLevel;
      along_[x] =
          dot(Vec2{static_cast<float>(x) + 0.5F, static_cast<float>(y) + 0.5F} - walls_.front().first, seams_) / 2;
    }
    for (const Slope& slope : slopes_) raise(slope, y, from, to);

    const float weight = context_.weight;
    const float lattice = lattice_ ? 1 : 0;
    for (int x = from; x < to; ++x) {
      const float dark = darkness_[x] > kLevel ? darkness_[x] : 0.36F;
      const float steep = clamp01(break_px_ - lowest_[x] + 0.5F);
      const float ridge = clamp01(0.4F * weight + 0.5F - std::sqrt(hip_[x]));
      const float crease = clamp01(0.25F * weight + 0.5F - std::abs(lowest_[x] - break_px_)) * 0.7F;
      // Hatch lines are wider on the side away from the light, and in the steep part of a mansard.
      const float cut = (0.1F + 0.62F * dark * dark + 0.2F * steep) * weight;
      const float hatch = clamp01(cut / 2 + 0.5F - off_line(along_[x], spacing_px_)) * std::min(cut * 2, 1.0F) * hatch_;
      const float bars =
          clamp01(0.8F - std::min(off_line(lowest_[x], 2 * spacing_px_), off_line(along_[x], 2 * spacing_px_))) *
          lattice;
      ink_[x] =
          static_cast<uint8_t>(255 * std::max(std::max(ridge, std::max(crease, bars)) * lines_, hatch * (1 - lattice)));
      shade_[x] = static_cast<uint8_t>(255 * dark * (0.35F + 0.45F * dark + 0.2F * steep));
    }
    context_.canvas.blend(y, from, to, shade_.data(), context_.theme->roof_shade);
    context_.canvas.blend(y, from, to, ink_.data(), context_.theme->roof_ink);
  }

  void raise(const Slope& slope, int y, int from, int to) {
    const Vec2 origin = Vec2{0.5F, static_cast<float>(y) + 0.5F} - slope.start;
    const float rise = dot(origin, slope.inward);
    const float along = dot(origin, slope.along);
    auto first = static_cast<float>(from);
    auto end = static_cast<float>(to);
    keep_positive(rise + 1, slope.inward.x, first, end);
    keep_positive(depth_px_ + 2 - rise, -slope.inward.x, first, end);
    if (first >= end) return;
    keep_positive(along + rise * slope.spread_before, slope.along.x + slope.inward.x * slope.spread_before, first, end);
    keep_positive(slope.length - along + rise * slope.spread_after, slope.inward.x * slope.spread_after - slope.along.x,
                  first, end);
    if (first >= end) return;
    const Slope here = slope;
    for (int x = geo::ceil_int(first), last = geo::ceil_int(end); x < last; ++x) {
      const float height = rise + here.inward.x * static_cast<float>(x);
      const float lowest = lowest_[x];
      const bool is_lower = height < lowest;
      // `hip` is the squared distance to the line where the two planes meet. Nearly parallel planes have no hip.
      const Vec2 fold = here.inward - Vec2{east_[x], south_[x]};
      const float hip =
          dot(fold, fold) < 0.03F ? hip_[x] : (height - lowest) * (height - lowest) / (dot(fold, fold) + 1e-6F);
      hip_[x] = is_lower ? hip : std::min(hip, hip_[x]);
      east_[x] = is_lower ? here.inward.x : east_[x];
      south_[x] = is_lower ? here.inward.y : south_[x];
      darkness_[x] = is_lower ? here.darkness : darkness_[x];
      along_[x] = is_lower ? along + here.along.x * static_cast<float>(x) : along_[x];
      lowest_[x] = std::min(height, lowest);
    }
  }

  /// How far a value is from the nearest multiple of `spacing`.
  static float off_line(float value, float spacing) {
    const float lines = std::abs(value) / spacing;
    return std::abs(lines - static_cast<float>(nearest_whole(lines))) * spacing;
  }

  static constexpr float kLevel = -1;
  static constexpr float kFarPx = 1e6F;

  TileContext& context_;
  float spacing_px_;
  float hatch_;
  float lines_;
  float depth_px_ = 0;
  float break_px_ = 0;
  bool lattice_ = false;
  Vec2 seams_;  ///< The longest wall's direction. The seams of a flat zinc top are perpendicular to it.
  std::vector<std::pair<Vec2, Vec2>> walls_;
  std::vector<Slope> slopes_;
  std::vector<float> crossings_;
  std::array<float, kSidePx> lowest_{};
  std::array<float, kSidePx> hip_{};
  std::array<float, kSidePx> east_{};
  std::array<float, kSidePx> south_{};
  std::array<float, kSidePx> darkness_{};
  std::array<float, kSidePx> along_{};
  std::array<uint8_t, kSidePx> shade_{};
  std::array<uint8_t, kSidePx> ink_{};
};

}  // namespace

void paint_roofs(TileContext& context) {
  Roofer roofer(context);
  for (const Feature* building : context.of(city::FeatureKind::building)) roofer.roof(*building);
}

}  // namespace parisians::paint
