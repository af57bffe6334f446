#include "lots.hpp"

namespace parisians::bake::sketch {

using geo::Vec2;

namespace {

constexpr float kLeastLotM2 = 60;
constexpr float kLeastLotM = 5.5F;

bool is_usable(const Lot& lot) { return lot_m2(lot) > kLeastLotM2 && thickness_m(lot) > kLeastLotM; }

/// Splits a lot, which need not be convex, along the ray from `corner` in the direction `heading`.
std::optional<std::pair<Lot, Lot>> split_at(const Lot& lot, size_t corner, Vec2 heading) {
  const size_t count = lot.size();
  const Vec2 start = lot[corner].at;
  Vec2 end = start + heading * 2000;
  size_t hit = 0;
  for (size_t i = 1; i + 1 < count; ++i) {
    const auto share = meet(start, end, lot[(corner + i) % count].at, lot[(corner + i + 1) % count].at);
    if (!share) continue;
    end = lerp(start, end, *share);
    hit = i;
  }
  if (hit == 0) return std::nullopt;
  Lot first;
  Lot second{{end, lot[(corner + hit) % count].fronts_street}};
  for (size_t i = 0; i < count; ++i) (i <= hit ? first : second).push_back(lot[(corner + i) % count]);
  first.push_back({end, false});
  second.push_back({start, false});
  return std::pair(std::move(first), std::move(second));
}

void drop_doubles(Lot& lot) {
  for (size_t i = 0; i < lot.size();) {
    if (side_m(lot, i) < 0.03F) {
      lot.erase(lot.begin() + static_cast<ptrdiff_t>(i));
    } else {
      ++i;
    }
  }
}

class Divider {
 public:
  Divider(float frontage_m, base::Random& random) : frontage_m_(frontage_m), random_(random) {}

  /// Splits `piece` into convex parts, and again wherever its street bends, so that every row of lots is straight.
  void straighten(Lot piece, int depth) {
    drop_doubles(piece);
    if (piece.size() < 3 || depth > 60) return;
    for (const bool inward_corners : {true, false}) {
      for (size_t i = 0; i < piece.size(); ++i) {
        const size_t before = (i + piece.size() - 1) % piece.size();
        const Vec2 in = heading_of(piece, before);
        const Vec2 out = heading_of(piece, i);
        const bool bend = piece[before].fronts_street && piece[i].fronts_street && dot(in, out) > 0.8F &&
                          std::min(side_m(piece, before), side_m(piece, i)) > 9;
        if (inward_corners ? cross(in, out) > -0.002F : !bend) continue;
        const Vec2 along_longer = side_m(piece, before) > side_m(piece, i) ? in : -out;
        auto halves = split_at(piece, i, dot(in, out) > 0.5F ? right_of(unit(in + out)) : along_longer);
        if (!halves && inward_corners) return;
        if (!halves || (!inward_corners && !(is_usable(halves->first) && is_usable(halves->second)))) continue;
        straighten(std::move(halves->first), depth + 1);
        straighten(std::move(halves->second), depth + 1);
        return;
      }
    }
    peel(std::move(piece));
  }

  std::vector<Lot> lots;

 private:
  /// Repeatedly takes a row of lots off the longest frontage, until no frontage is left.
  void peel(Lot piece) {
    for (auto front = longest_front(piece); front && side_m(piece, *front) > 4; front = longest_front(piece)) {
      const Vec2 along = heading_of(piece, *front);
      const Vec2 inward = right_of(along);
      const float whole_m = depth_m(piece, *front);
      bool street_behind = false;
      for (size_t i = 0; i < piece.size(); ++i)
        street_behind |= piece[i].fronts_street && side_m(piece, i) > 8 && dot(heading_of(piece, i), along) < -0.6F;
      float row_m = std::min(random_.between(1.05F, 1.5F) * (frontage_m_ + 9), 42.0F);
      if (street_behind && whole_m < 2 * row_m + 10) row_m = whole_m * random_.between(0.45F, 0.55F);
      const Vec2 back = piece[*front].at + inward * row_m;
      Lot rest = part_of(piece, back, inward);
      if (row_m < 9 || !is_usable(rest) || (!street_behind && whole_m < row_m + 9))
        return slice(std::move(piece), along);
      slice(part_of(piece, back, -inward), along);
      piece = std::move(rest);
    }
    divide_middle(piece);
  }

  void slice(Lot row, Vec2 along) {
    if (row.size() < 3) return;
    Vec2 at = std::ranges::min_element(row, {}, [&](const Corner& corner) { return dot(corner.at, along); })->at;
    for (;;) {
      at += along * (frontage_m_ * (random_.chance(0.14) ? random_.between(1.4F, 2.6F) : random_.between(0.65F, 1.3F)));
      Lot rest = part_of(row, at, along);
      if (!is_usable(rest) || thickness_m(rest) < std::min(frontage_m_ * 0.55F, thickness_m(row) * 0.6F)) break;
      Lot lot = part_of(row, at, -along);
      if (!is_usable(lot)) continue;
      lots.push_back(std::move(lot));
      row = std::move(rest);
    }
    lots.push_back(std::move(row));
  }

  void divide_middle(const Lot& piece) {
    if (piece.size() < 3) return;
    if (lot_m2(piece) < 2.8F * frontage_m_ * (frontage_m_ + 8)) return lots.push_back(piece);
    size_t longest = 0;
    for (size_t i = 0; i < piece.size(); ++i) longest = side_m(piece, i) > side_m(piece, longest) ? i : longest;
    const Vec2 along = heading_of(piece, longest);
    const Vec2 at = piece[longest].at + along * (side_m(piece, longest) * random_.between(0.38F, 0.62F));
    divide_middle(part_of(piece, at, along));
    divide_middle(part_of(piece, at, -along));
  }

  float frontage_m_;
  base::Random& random_;
};

}  // namespace

std::vector<Lot> cut_lots(const geo::Line& block, float frontage_m, base::Random& random) {
  Lot whole;
  for (const Vec2 at : block) whole.push_back({at, true});
  Divider divider(frontage_m, random);
  divider.straighten(std::move(whole), 0);
  return std::move(divider.lots);
}

Lot part_of(const Lot& lot, Vec2 through, Vec2 towards, bool cut_fronts_street) {
  Lot part;
  part.reserve(lot.size() + 1);
  for (size_t i = 0; i < lot.size(); ++i) {
    const Vec2 next = lot[(i + 1) % lot.size()].at;
    const float here_m = dot(lot[i].at - through, towards);
    const float next_m = dot(next - through, towards);
    if (here_m >= 0) part.push_back(lot[i]);
    if ((here_m >= 0) != (next_m >= 0))
      part.push_back(
          {lerp(lot[i].at, next, here_m / (here_m - next_m)), here_m >= 0 ? cut_fronts_street : lot[i].fronts_street});
  }
  drop_doubles(part);
  return part;
}

geo::Line outline_of(const Lot& lot) {
  geo::Line ring;
  ring.reserve(lot.size());
  for (const Corner& corner : lot) ring.push_back(corner.at);
  return ring;
}

float lot_m2(const Lot& lot) {
  float twice = 0;
  for (size_t i = 2; i < lot.size(); ++i) twice += cross(lot[i - 1].at - lot[0].at, lot[i].at - lot[0].at);
  return twice / 2;
}

float side_m(const Lot& lot, size_t side) { return distance(lot[side].at, lot[(side + 1) % lot.size()].at); }
Vec2 heading_of(const Lot& lot, size_t side) { return unit(lot[(side + 1) % lot.size()].at - lot[side].at); }

float depth_m(const Lot& lot, size_t side) {
  const Vec2 along = heading_of(lot, side);
  float deepest = 0;
  for (const Corner& corner : lot) deepest = std::max(deepest, cross(along, corner.at - lot[side].at));
  return deepest;
}

float thickness_m(const Lot& lot) {
  float least = lot.size() < 3 ? 0 : std::numeric_limits<float>::max();
  for (size_t i = 0; i < lot.size(); ++i) least = std::min(least, depth_m(lot, i));
  return least;
}

std::optional<size_t> longest_front(const Lot& lot) {
  std::optional<size_t> longest;
  for (size_t i = 0; i < lot.size(); ++i) {
    if (lot[i].fronts_street && (!longest || side_m(lot, i) > side_m(lot, *longest))) longest = i;
  }
  return longest;
}

}  // namespace parisians::bake::sketch
