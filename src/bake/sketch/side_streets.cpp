// Cuts each face in two, again and again, until it is the size of a block. A cut leaves a street at about a right
// angle, so the side streets take their directions from the boulevards about them and no two quarters line up.

#include <utility>

#include "plan.hpp"

namespace parisians::bake::sketch {

using geo::Line;
using geo::Vec2;
using Kind = Street::Kind;

namespace {

struct Grain {
  float block_m = 0;
  float crookedness = 0;
  bool paths = false;
};

/// A point on a face's outline, where a cut starts or ends.
struct Foot {
  size_t side = 0;
  Vec2 at;
};

struct Cut {
  Foot from;
  Foot to;
  Line line;
  std::optional<uint32_t> carries_on;  ///< The side street that it continues.
  float cost = 0;
};

std::vector<std::string> side_street_names(const Script& script) {
  std::vector<std::string> names;
  for (const Entry* entry : script.all({Word::names})) {
    for (std::string_view rest = entry->name; !rest.empty();) {
      const size_t end = std::min(rest.find(", "), rest.size());
      names.push_back("Rue " + std::string(rest.substr(0, end)));
      rest.remove_prefix(std::min(end + 2, rest.size()));
    }
  }
  return names;
}

class Cutter {
 public:
  explicit Cutter(Plan& plan)
      : plan_(plan), network_(plan.network), random_(plan.script.seed), names_(side_street_names(plan.script)) {}

  /// Cuts `face` in two, and returns a side of the cut, whose twin bounds the other half. Nothing if it stays whole.
  std::optional<Side> divide(const Face& face) {
    sides_ = network_.face(face.side);
    ring_ = network_.outline(sides_);
    area_m2_ = geo::signed_area(ring_);
    grain_ = grain_of(face.use);
    axis_ = face.axis;
    const float largest_m2 = grain_.block_m * grain_.block_m * random_.between(0.8F, 2.6F);
    if (grain_.block_m == 0 || area_m2_ < largest_m2) return std::nullopt;
    clearings_ = plan_.clearings_in(geo::bounds(ring_));
    std::optional<Cut> best;
    const auto consider = [&](std::optional<Cut> cut) {
      if (cut && (!best || cut->cost < best->cost)) best = std::move(cut);
    };
    for (size_t i = 0; i < sides_.size(); ++i) consider(carry_on(i));
    const Line outline = closed(ring_);
    const float perimeter_m = geo::length(outline);
    for (int tries = 0; tries < 12 || (!best && tries < 60); ++tries)
      consider(start_afresh(random_.unit() * perimeter_m));
    if (!best) return std::nullopt;
    return make(*best, face.use);
  }

 private:
  [[nodiscard]] Grain grain_of(Use use) const {
    switch (use) {
      case Use::houses: {
        const Quarter quarter = plan_.quarter_at(geo::centroid(ring_));
        return {quarter.block_m, quarter.crookedness};
      }
      case Use::park:
        return {75, 1.6F, true};
      case Use::wood:
        return {150, 1.1F, true};
      case Use::garden:
        return {72, 0, true};
      case Use::cemetery:
        return {65, 0.15F, true};
      case Use::rails:
      case Use::verge:
        return {260, 0};
      default:
        return {};
    }
  }

  [[nodiscard]] Vec2 corner(size_t i) const { return ring_[i % ring_.size()]; }
  [[nodiscard]] bool is_junction(size_t i) const {
    return network_.nodes[network_.start(sides_[i % sides_.size()])].leaving.size() > 2;
  }

  Vec2 swerved(Vec2 heading, float radians) {
    const Vec2 turn = geo::polar(random_.bell() * radians);
    return heading * turn.x + right_of(heading) * turn.y;
  }

  /// A cut that continues the street which ends at corner `i` from outside the face.
  std::optional<Cut> carry_on(size_t i) {
    const std::vector<Side>& arms = network_.nodes[network_.start(sides_[i])].leaving;
    if (arms.size() != 3) return std::nullopt;
    for (const Side arm : arms) {
      if (cross(network_.heading(sides_[i]), -network_.heading(arm)) < 0.75F) continue;
      if (arm == (sides_[(i + sides_.size() - 1) % sides_.size()] ^ 1U)) continue;
      auto cut = aim({i, ring_[i]}, swerved(-network_.heading(arm), 0.08F * grain_.crookedness));
      if (!cut) continue;
      cut->cost -= 0.55F - 0.25F * grain_.crookedness;
      if (network_.street(arm).invented) cut->carries_on = network_.edges[arm / 2].street;
      return cut;
    }
    return std::nullopt;
  }

  std::optional<Cut> start_afresh(float along_m) {
    size_t i = 0;
    for (; i + 1 < sides_.size() && along_m > network_.length_m(sides_[i]); ++i)
      along_m -= network_.length_m(sides_[i]);
    const Vec2 forward = network_.heading(sides_[i]);
    const bool diagonal = !grain_.paths && area_m2_ > 60000 && random_.chance(0.15);
    return aim(snapped({i, ring_[i] + forward * along_m}, 5),
               swerved(right_of(forward), diagonal ? 0.5F : 0.2F * grain_.crookedness));
  }

  /// Snaps `foot` to a nearby corner, or to a junction within `junction_reach_m`, so that streets meet in crossroads.
  [[nodiscard]] Foot snapped(Foot foot, float junction_reach_m) const {
    for (const size_t i : {foot.side, (foot.side + 1) % ring_.size()}) {
      if (distance(corner(i), foot.at) < (is_junction(i) ? junction_reach_m : 4)) return {i, corner(i)};
    }
    return foot;
  }

  std::optional<Cut> aim(Foot from, Vec2 heading) {
    if (axis_ != Vec2{}) {
      const Vec2 way = std::abs(dot(heading, axis_)) > 0.7F ? axis_ : right_of(axis_);
      heading = dot(heading, way) > 0 ? way : -way;
    }
    const Vec2 start = from.at + heading * 0.5F;
    if (!geo::encloses(ring_, start)) return std::nullopt;
    std::optional<Foot> to;
    Vec2 end = start + heading * 2500;
    for (size_t i = 0; i < ring_.size(); ++i) {
      const auto share = meet(start, end, corner(i), corner(i + 1));
      if (!share) continue;
      end = lerp(start, end, *share);
      to = {i, end};
    }
    if (!to) return std::nullopt;
    const float squareness = std::abs(cross(heading, network_.heading(sides_[to->side])));
    Cut cut{from, snapped(*to, std::min(16.0F, distance(start, end) * (0.04F + 0.15F * grain_.crookedness) + 3))};
    const float length_m = distance(cut.from.at, cut.to.at);
    if (sides_[cut.from.side] / 2 == sides_[cut.to.side] / 2 || squareness < 0.55F || length_m < 25)
      return std::nullopt;

    Line half{cut.from.at};
    for (size_t i = cut.from.side; i != cut.to.side; i = (i + 1) % ring_.size()) half.push_back(corner(i + 1));
    half.push_back(cut.to.at);
    const float share = geo::signed_area(half) / area_m2_;
    if (std::min(share, 1 - share) * area_m2_ < 0.22F * grain_.block_m * grain_.block_m) return std::nullopt;
    cut.line = bent(cut.from.at, cut.to.at);
    if (!has_room(cut.line)) return std::nullopt;
    // Long cuts are wanted in large faces, where they make the streets that run right through a quarter.
    const float shortness = area_m2_ > 8 * grain_.block_m * grain_.block_m ? 0.5F : 0.8F;
    cut.cost = shortness * length_m / std::sqrt(area_m2_) + 2.2F * std::abs(share - 0.5F) + 1.5F * (1 - squareness) +
               crowding(cut.from.at) + crowding(cut.to.at) + 0.25F * random_.unit();
    return cut;
  }

  /// The cost of ending a cut at `at`: a junction just beside another makes an awkward jog.
  [[nodiscard]] float crowding(Vec2 at) const {
    for (size_t i = 0; i < ring_.size(); ++i) {
      if (ring_[i] != at && distance(ring_[i], at) < 24 && is_junction(i)) return 0.7F;
    }
    return 0;
  }

  Line bent(Vec2 from, Vec2 to) {
    const float length_m = distance(from, to);
    const bool winding = grain_.paths && grain_.crookedness > 0.5F;
    const int bends =
        winding ? 2 : static_cast<int>(length_m / 110 * grain_.crookedness + random_.unit() * grain_.crookedness);
    Line line{from};
    for (int i = 1; i <= bends; ++i) {
      const float stretch = 1 / static_cast<float>(bends + 1);
      const float aside_m = random_.bell() * length_m * stretch * (winding ? 0.2F : 0.075F) * grain_.crookedness;
      line.push_back(lerp(from, to, (static_cast<float>(i) + random_.between(-0.2F, 0.2F)) * stretch) +
                     right_of(unit(to - from)) * aside_m);
    }
    line.push_back(to);
    return winding ? geo::smooth(line, 2) : line;
  }

  /// Whether a cut along `line` clears the landmarks, and leaves room for a house between it and the outline.
  [[nodiscard]] bool has_room(const Line& line) const {
    const float length_m = geo::length(line);
    const float room_m = std::min(34.0F, grain_.block_m * 0.33F);
    for (size_t i = 0; i < ring_.size(); ++i) {
      const float to_end_m = std::min(distance(ring_[i], line.front()), distance(ring_[i], line.back()));
      const float kept_m = room_m + std::max(0.0F, network_.street(sides_[i]).width_m - 12) / 2;
      if (geo::distance_to_line(line, ring_[i]) < std::min(kept_m, to_end_m * 0.55F)) return false;
    }
    const Line inner = geo::slice(line, 0.5F, length_m - 0.5F);
    const auto crosses = [&](const Line& ring) {
      for (size_t i = 0; i < ring.size(); ++i) {
        for (size_t j = 1; j < inner.size(); ++j) {
          if (meet(inner[j - 1], inner[j], ring[i], ring[(i + 1) % ring.size()])) return true;
        }
      }
      return false;
    };
    const auto blocks = [&](const Line& ring) { return crosses(ring) || geo::encloses(ring, inner[0]); };
    return geo::encloses(ring_, inner[0]) && !crosses(ring_) && std::ranges::none_of(clearings_, blocks) &&
           !ends_in_cutting(inner);
  }

  /// A street may bridge a cutting, but not end in one.
  [[nodiscard]] bool ends_in_cutting(const Line& line) const {
    const Region cuttings = plan_.cuttings_in(geo::bounds(line));
    return !cuttings.empty() && (covers(cuttings, line.front()) || covers(cuttings, line.back()));
  }

  uint32_t street_for(const Cut& cut, Use use) {
    const float length_m = geo::length(cut.line);
    if (grain_.paths) return network_.add_street({Kind::path, use == Use::garden || length_m > 250 ? 6.0F : 3.5F});
    if (cut.carries_on) return *cut.carries_on;
    const float width_m = random_.between(10.5F, 14.5F) - 4.0F * grain_.crookedness + (length_m > 450 ? 5.0F : 0.0F);
    const bool on_foot = use == Use::houses && length_m < 110 && random_.chance(0.16F * grain_.crookedness);
    // Names are used in rotation, which keeps two streets of the same name far apart.
    std::string name = names_.empty() || use != Use::houses ? "" : names_[dealt_++ % names_.size()];
    return network_.add_street({on_foot ? Kind::walk : Kind::road, on_foot ? 6.5F : width_m, std::move(name), true});
  }

  Side make(const Cut& cut, Use use) {
    const uint32_t street = street_for(cut, use);
    uint32_t from = network_.node_on({sides_[cut.from.side] / 2, cut.from.at}, 0.1F);
    const uint32_t last = network_.node_on({sides_[cut.to.side] / 2, cut.to.at}, 0.1F);
    for (size_t i = 1; i + 1 < cut.line.size(); ++i)
      from = network_.end(network_.link(from, network_.add_node(cut.line[i]), street));
    return network_.link(from, last, street);
  }

  Plan& plan_;
  Network& network_;
  base::Random random_;
  std::vector<std::string> names_;
  size_t dealt_ = 0;

  // The face that is being divided.
  std::vector<Side> sides_;
  Line ring_;
  float area_m2_ = 0;
  Grain grain_;
  Vec2 axis_;
  Region clearings_;
};

/// Here and there a block is left open: a small one as a square with trees, and a large one, where the town thins out,
/// as a park or a playing field. Woods get glades.
Use use_of_block(const Plan& plan, const Face& face, base::Random& random) {
  const Line ring = plan.network.outline(plan.network.face(face.side));
  const float area_m2 = geo::signed_area(ring);
  if (face.use == Use::wood && area_m2 < 45000 && random.chance(0.2)) return Use::glade;
  if (face.use != Use::houses || distance(ring[0], plan.survey.home_m.value_or(Vec2{})) < 250) return face.use;
  if (!common({ring}, plan.cuttings_in(geo::bounds(ring))).empty()) return face.use;
  if (area_m2 > 1200 && area_m2 < 6000 && random.chance(ring.size() == 3 ? 0.2 : 0.06)) return Use::green;
  const Vec2 middle = geo::centroid(ring);
  const bool by_ring_road = std::ranges::any_of(
      plan.road_cuttings, [&](const Clearing& stretch) { return stretch.box.grown(130).contains(middle); });
  const float openness = 0.2F * (0.9F - plan.quarter_at(ring[0]).density) + (by_ring_road ? 0.2F : 0.0F);
  if (area_m2 < 6000 || area_m2 > 40000 || !plan.clearings_in(geo::bounds(ring)).empty() || !random.chance(openness))
    return face.use;
  return ring.size() > 3 && random.chance(by_ring_road ? 0.6 : 0.2) ? Use::pitch : Use::park;
}

}  // namespace

void cut_side_streets(Plan& plan) {
  constexpr size_t kMostFaces = 60000;
  Cutter cutter(plan);
  std::vector<Face> waiting = std::exchange(plan.faces, {});
  base::Random random(plan.script.seed, 1);
  while (!waiting.empty()) {
    const Face face = waiting.back();
    waiting.pop_back();
    if (const auto side = plan.faces.size() + waiting.size() < kMostFaces ? cutter.divide(face) : std::nullopt) {
      waiting.push_back({*side, face.use, face.axis});
      waiting.push_back({*side ^ 1U, face.use, face.axis});
      continue;
    }
    const Use use = use_of_block(plan, face, random);
    if (use != Use::park || face.use == Use::park) {
      plan.faces.push_back({face.side, use});
      continue;
    }
    plan.add_area({plan.network.outline(plan.network.face(face.side))}, {{"leisure", "park"}});
    waiting.push_back({face.side, Use::park});
  }
}

}  // namespace parisians::bake::sketch
