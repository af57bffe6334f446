#include "edges.hpp"
#include "layers.hpp"

namespace parisians::paint {

using city::Feature;
using city::Ground;
using geo::Vec2;

namespace {

constexpr float kParapetM = 0.5F;
/// A deck's edge has a parapet if no ground within this distance beyond it is level with it.
constexpr float kDropM = 2.2F;

struct Stonework {
  std::vector<geo::Line> parapets;
  std::vector<geo::Line> infills;  ///< The middle lines of strips, `kDropM` wide, that pave a slit beside a deck.
  std::vector<std::array<Vec2, 5>> cutwaters;
};

/// Adds parapets along a deck's sides, only where the ground raster shows a drop, because a bridge is often mapped as
/// several ways side by side, and ends in the middle of a street. Where there is a footway in place of a drop, the deck
/// is joined to it.
void survey_sides(const TileContext& context, const Feature& deck, Stonework& stonework) {
  constexpr city::GroundSet kFootway{Ground::pavement, Ground::path, Ground::square};
  constexpr city::GroundSet kRoad{Ground::carriageway, Ground::crossing};
  constexpr float kShortestParapetM = 3;
  const bool is_flyover = deck.rank == static_cast<uint8_t>(city::StreetClass::motorway);
  const auto others = neighbours_of(context, deck, {city::FeatureKind::deck}, 0);
  const city::GroundMap& ground = context.city.ground;
  const auto is_level = [&](Vec2 at) { return kFootway.has(ground.at(at)) || kRoad.has(ground.at(at)); };
  const auto drops = [&](Vec2 at, Vec2 outward) {
    return is_flyover || !(is_level(at + outward * (0.6F * kDropM)) || is_level(at + outward * kDropM) ||
                           is_within(context, others, at, kParapetM));
  };
  const auto adjoins = [&](Vec2 middle, Vec2 outward) {
    return !is_flyover && !kRoad.has(ground.at(middle)) && kFootway.has(ground.at(middle + outward * (kDropM / 2)));
  };
  const geo::LineView line = context.features->ring(deck);
  const float edge_m = (deck.size_m - kParapetM) / 2;
  for (const float side : {-1.0F, 1.0F}) {
    std::ranges::move(runs_beside(context, line, side * edge_m, kShortestParapetM, drops),
                      std::back_inserter(stonework.parapets));
    std::ranges::move(runs_beside(context, line, side * (edge_m + kDropM / 2), 0, adjoins),
                      std::back_inserter(stonework.infills));
  }
}

bool is_bastion(const TileContext& context, const Feature& deck, const Feature& other) {
  return other.kind == city::FeatureKind::pier &&
         geo::distance_to_line(context.features->ring(deck), other.box.centre()) < deck.size_m / 2 + 3;
}

/// The parapet leaves the deck's edge and runs round each bastion.
void survey_bastions(const TileContext& context, const Feature& deck, Stonework& stonework) {
  constexpr float kWidestM = 20;
  const geo::LineView line = context.features->ring(deck);
  for (const Feature* pier : context.of(city::FeatureKind::pier)) {
    if (length(pier->box.size()) > kWidestM || !is_bastion(context, deck, *pier)) continue;
    const geo::LineView ring = context.features->ring(*pier);
    const auto from_middle_m = [&](Vec2 point) { return geo::distance_to_line(line, point); };
    // Start the ring on the deck, so that the part over the water is in one piece.
    geo::Line edge(ring.begin(), ring.end());
    std::ranges::rotate(edge, std::ranges::min_element(edge, {}, from_middle_m));
    edge.push_back(edge.front());
    edge = geo::offset(edge, kParapetM / 2);
    geo::Line& parapet = stonework.parapets.emplace_back();
    const float length_m = geo::length(edge);
    for (int step = 0; static_cast<float>(step) * 0.25F < length_m; ++step) {
      const Vec2 at = pose_along(edge, static_cast<float>(step) * 0.25F).at;
      if (from_middle_m(at) > (deck.size_m - kParapetM) / 2 - 0.1F) parapet.push_back(context.to_px(at));
    }
  }
}

/// Adds cutwaters (the pointed ends of piers) wherever there is open water on both sides, unless the bridge's piers are
/// already mapped.
void survey_piers(const TileContext& context, const Feature& deck, Stonework& stonework) {
  constexpr float kSpanM = 24;
  const geo::LineView line = context.features->ring(deck);
  const float length_m = geo::length(line);
  const float size_m = std::clamp(deck.size_m * 0.12F, 0.9F, 2.0F);
  const int spans = geo::round_int(length_m / kSpanM);
  const auto stands_out = [&](const Feature* other) { return is_bastion(context, deck, *other); };
  if (spans < 2 || std::ranges::any_of(context.features->find(deck.box), stands_out)) return;
  for (int pier = 1; pier < spans; ++pier) {
    const geo::Pose pose = pose_along(line, length_m * static_cast<float>(pier) / static_cast<float>(spans));
    const auto at = [&](float side, float along, float out) {
      return pose.at +
             (pose.forward * (along * size_m) + right_of(pose.forward) * (deck.size_m / 2 + out * size_m)) * side;
    };
    const auto is_wet = [&](float side) {
      return std::ranges::all_of(std::array{at(side, -3, 1.5F), at(side, 3, 1.5F), at(side, 0, 4)},
                                 [&](Vec2 point) { return context.city.ground.at(point) == Ground::water; });
    };
    if (!is_wet(-1) || !is_wet(1)) continue;
    for (const float side : {-1.0F, 1.0F}) {
      const auto px = [&](float along, float out) { return context.to_px(at(side, along, out)); };
      stonework.cutwaters.push_back({px(1, -0.2F), px(1, 0.8F), px(0, 2), px(-1, 0.8F), px(-1, -0.2F)});
    }
  }
}

void paint_shadows(TileContext& context, std::span<const geo::Line> parapets) {
  for (const geo::Line& parapet : parapets) {
    // Cast the shadow only sideways, or it would fall across the street at the bridge's end.
    for (size_t i = 1; i < parapet.size(); ++i) {
      const auto cast = [&](size_t at) {
        const Vec2 across =
            right_of(unit(parapet[std::min(at + 1, parapet.size() - 1)] - parapet[at - (at > 0 ? 1 : 0)]));
        return parapet[at] + across * dot(kShadowward * context.px(2.4F), across);
      };
      const std::array strip{parapet[i - 1], parapet[i], cast(i), cast(i - 1)};
      context.shapes.polygon(strip, geo::signed_area(strip) < 0 ? -1 : 1);
    }
  }
  context.ink(context.theme->shadow);
  context.canvas.fill(context.mask, context.theme->shadow, Patterns::shared().hatch);
}

}  // namespace

void paint_decks(TileContext& context, uint8_t layer) {
  const Theme& theme = *context.theme;
  std::vector<const Feature*> decks;
  Stonework stonework;
  for (const Feature* deck : context.of(city::FeatureKind::deck)) {
    if (deck->layer != layer) continue;
    decks.push_back(deck);
    survey_sides(context, *deck, stonework);
    survey_bastions(context, *deck, stonework);
    if (!theme.relief.show) survey_piers(context, *deck, stonework);
  }
  if (decks.empty()) return;
  std::erase_if(stonework.parapets, [](const geo::Line& parapet) { return parapet.size() < 3; });
  if (!theme.relief.show) paint_shadows(context, stonework.parapets);

  for (const auto& cutwater : stonework.cutwaters) context.shapes.stroke(cutwater, 2.2F * context.weight);
  context.ink(theme.bank);
  for (const auto& cutwater : stonework.cutwaters) context.shapes.polygon(cutwater, context.handedness);
  context.ink(theme.land);
  // Paint the decks slightly too wide, to close the gaps between ways that run side by side.
  for (const Feature* deck : decks) context.add_line(*deck, context.px(deck->size_m + 0.3F));
  for (const geo::Line& infill : stonework.infills) context.shapes.stroke(infill, context.px(kDropM + 0.3F), kFlat);
  context.ink(theme.pavement);

  const bool close = context.px_per_m > 2.4F;
  for (const geo::Line& parapet : stonework.parapets)
    context.shapes.stroke(parapet, context.px(kParapetM) + (close ? 2.2F : 0.9F) * context.weight);
  context.ink(theme.bank);
  if (!close) return;
  for (const geo::Line& parapet : stonework.parapets) context.shapes.stroke(parapet, context.px(kParapetM));
  context.ink(theme.land);
}

}  // namespace parisians::paint
