// A house on every lot: a main range along the street, with wings round a courtyard behind it.

#include "houses.hpp"

#include "geometry/region.hpp"
#include "lots.hpp"

namespace parisians::bake::sketch {

using geo::Line;
using geo::Vec2;

namespace {

constexpr float kThinnestHouseM = 3.5F;
constexpr float kLeastHouseM2 = 24;
constexpr float kThinnestCourtM = 3.2F;

/// Chamfers the lot's street corners (the "pan coupé"), and blunts any sharp wedge.
Lot with_cut_corners(const Lot& lot, base::Random& random) {
  Lot cut = lot;
  for (size_t i = 0; i < lot.size(); ++i) {
    const size_t before = (i + lot.size() - 1) % lot.size();
    const Vec2 in = heading_of(lot, before);
    const Vec2 out = heading_of(lot, i);
    const bool on_street = lot[before].fronts_street && lot[i].fronts_street;
    const float straightness = dot(in, out);
    if (lot[before].fronts_street != lot[i].fronts_street) continue;
    if (straightness > (on_street ? 0.4F : -0.85F) || (straightness > -0.3F && random.chance(0.25))) continue;
    const float face_m = on_street ? random.between(3.2F, 5.5F) : 2;
    const Vec2 inward = unit(out - in);
    const float back_m = face_m / 2 * std::sqrt((1 - straightness) / std::max(1 + straightness, 0.01F));
    cut = part_of(cut, lot[i].at + inward * back_m, inward, on_street);
  }
  return cut;
}

class Builder {
 public:
  Builder(const Quarter& quarter, base::Random& random, std::vector<SurveyArea>& areas)
      : quarter_(quarter), random_(random), areas_(areas) {}

  void build_on(const Lot& lot) {
    if (lot_m2(lot) < kLeastHouseM2 || thickness_m(lot) < kThinnestHouseM) return;
    const auto front = longest_front(lot);
    if (!front && (random_.chance(1.6F - 1.4F * quarter_.density) || thickness_m(lot) < 9)) return build_behind(lot);
    if (front && !random_.chance(quarter_.density * 1.5F - 0.1F)) return build_detached(lot);

    // The courtyard is tracked twice. `court` stays within the lot, to judge its size. `cutter` runs past the lot's
    // open sides, so that subtracting it leaves no sliver of wall there.
    Lot court = lot;
    Lot cutter;
    for (const Vec2 at : geo::circle(lot[0].at, 500, 4)) cutter.push_back({at});
    const auto build_along = [&](size_t side, float range_m, float least_court_m) {
      const Vec2 inward = right_of(heading_of(lot, side));
      Lot smaller = part_of(court, lot[side].at + inward * range_m, inward);
      if (thickness_m(smaller) < least_court_m || lot_m2(smaller) < 16) return false;
      court = std::move(smaller);
      cutter = part_of(cutter, lot[side].at + inward * range_m, inward);
      return true;
    };
    const float range_m = random_.between(9.5F, 13) + (quarter_.frontage_m - 15) * 0.3F;
    for (size_t i = 0; i < lot.size(); ++i) {
      if (lot[i].fronts_street && !build_along(i, range_m, kThinnestCourtM)) return add_house({outline_of(lot)}, 1);
    }
    // The rear wing comes first, since it is what closes the courtyard.
    const float density = quarter_.density;
    const size_t first = random_.below(lot.size());
    for (const bool rear : {true, false}) {
      for (size_t n = 0; n < lot.size(); ++n) {
        const size_t i = (first + n) % lot.size();
        const float facing = dot(heading_of(lot, i), heading_of(lot, front.value_or(first)));
        if (lot[i].fronts_street || side_m(lot, i) < 6 || rear != (std::abs(facing) > 0.7F)) continue;
        if (!random_.chance(rear ? 2.3F * density - 1.35F : density * density * 0.72F)) continue;
        // A long wing as thin as a short one would look like a wall.
        const float wing_m =
            (rear ? random_.between(6, 10) : random_.between(4.6F, 7)) * std::clamp(side_m(lot, i) / 26, 1.0F, 1.7F);
        if (!build_along(i, wing_m, 4) && side_m(lot, i) < 32) build_along(i, 4.4F, kThinnestCourtM);
      }
    }
    add_house(without({outline_of(lot)}, {outline_of(cutter)}), front ? 1 : 0.7F);
    if (thickness_m(court) > 10 && random_.chance(0.4)) add_garden(court, 2);
  }

 private:
  /// Puts a workshop or a garden on a lot in the middle of a block.
  void build_behind(const Lot& lot) {
    if (thickness_m(lot) > 11 && random_.chance(0.42)) return add_garden(lot, 1);
    const size_t side = random_.below(lot.size());
    const Vec2 inward = right_of(heading_of(lot, side));
    const float range_m = random_.between(0.6F, 1.1F) * quarter_.frontage_m;
    const Lot house = part_of(lot, lot[side].at + inward * range_m, -inward);
    if (thickness_m(house) > kThinnestHouseM + 1) add_house({outline_of(house)}, 0.6F);
  }

  void build_detached(const Lot& lot) {
    const size_t front = *longest_front(lot);
    const Vec2 inward = right_of(heading_of(lot, front));
    const Vec2 back = lot[front].at + inward * random_.between(13, 19);
    if (random_.chance(0.45)) add_garden(part_of(lot, back, inward), 1.5F);
    Lot house = part_of(lot, back, -inward);
    for (size_t i = 0; i < lot.size(); ++i) {
      const Vec2 away = right_of(heading_of(lot, i));
      house = part_of(house, lot[i].at + away * random_.between(2, 4), away);
    }
    if (thickness_m(house) > 6) add_house({outline_of(house)}, 0.55F);
  }

  void add_garden(const Lot& lot, float margin_m) {
    Lot bed = lot;
    for (size_t i = 0; i < lot.size(); ++i) {
      const Vec2 inward = right_of(heading_of(lot, i));
      bed = part_of(bed, lot[i].at + inward * margin_m, inward);
    }
    if (thickness_m(bed) > 5) areas_.push_back({{outline_of(bed)}, {{"leisure", "garden"}}});
  }

  void add_house(const Region& house, float tallness) {
    const int height_m = geo::round_int(random_.between(14, 23) * tallness);
    for (Region& piece : pieces(house)) {
      if (area_m2(piece) < kLeastHouseM2) continue;
      areas_.push_back({std::move(piece), {{"building", "inferred"}, {"height", std::to_string(height_m)}}});
    }
  }

  const Quarter& quarter_;
  base::Random& random_;
  std::vector<SurveyArea>& areas_;
};

}  // namespace

void build_houses(Line block, const Quarter& quarter, base::Random& random, std::vector<SurveyArea>& areas) {
  block.push_back(block.front());
  Line plain = geo::simplify(block, 0.45F);
  plain.pop_back();
  Builder builder(quarter, random, areas);
  for (const Lot& lot : cut_lots(plain, quarter.frontage_m, random)) builder.build_on(with_cut_corners(lot, random));
}

}  // namespace parisians::bake::sketch
