#include "outlines.hpp"

#include <array>
#include <limits>

namespace parisians::bake::osm {

using geo::Box;
using geo::Line;
using geo::Vec2;

namespace {

/// Matching loose ends takes cubic time, and an outline in more pieces than this is beyond repair.
constexpr size_t kMostLoosePieces = 200;

/// How far water extends past the frame: further than ripples reach, so that its edge never shows as a bank.
constexpr float kOverlapM = 100;

bool is_ring(const Line& piece) { return piece.front() == piece.back(); }

/// How far inside each side of a box a point is, clockwise from the top.
std::array<float, 4> depths(Vec2 at, const Box& box) {
  return {at.y - box.min.y, box.max.x - at.x, box.max.y - at.y, at.x - box.min.x};
}

size_t nearest_side(Vec2 at, const Box& box) {
  const auto all = depths(at, box);
  return static_cast<size_t>(std::min_element(all.begin(), all.end()) - all.begin());
}

/// Joins loose ends, the closest pair first, wherever their gap is at most the sum of `reach_m` at the two ends.
template <class Reach>
std::vector<Line> join_ends(std::vector<Line> pieces, Reach reach_m) {
  std::erase_if(pieces, [](const Line& piece) { return piece.size() < 2; });
  const auto first_loose =
      static_cast<size_t>(std::stable_partition(pieces.begin(), pieces.end(), is_ring) - pieces.begin());
  const auto end_at = [&](size_t end) { return end % 2 == 0 ? pieces[end / 2].front() : pieces[end / 2].back(); };
  while (pieces.size() - first_loose <= kMostLoosePieces) {
    float nearest_m = std::numeric_limits<float>::max();
    std::pair<size_t, size_t> pair;
    for (size_t a = 2 * first_loose; a < 2 * pieces.size(); ++a) {
      for (size_t b = a + 1; b < 2 * pieces.size() && !is_ring(pieces[a / 2]); ++b) {
        const float gap_m = distance(end_at(a), end_at(b));
        if (is_ring(pieces[b / 2]) || gap_m >= nearest_m || gap_m > reach_m(end_at(a)) + reach_m(end_at(b))) continue;
        nearest_m = gap_m;
        pair = {a, b};
      }
    }
    const auto [a, b] = pair;
    if (a == b) break;
    Line& first = pieces[a / 2];
    Line& second = pieces[b / 2];
    if (&first == &second) {
      first.push_back(first.front());
      continue;
    }
    if (a % 2 == 0) std::reverse(first.begin(), first.end());
    if (b % 2 == 1) std::reverse(second.begin(), second.end());
    first.insert(first.end(), second.begin(), second.end());
    pieces.erase(pieces.begin() + static_cast<ptrdiff_t>(b / 2));
  }
  return pieces;
}

/// Splits `frame` into two regions, so that every piece has one on each side, and returns either of them.
Region split_frame(std::vector<Line> pieces, const Box& frame) {
  pieces = join_ends(std::move(pieces),
                     [&](Vec2 at) { return std::max(0.0F, depths(at, frame)[nearest_side(at, frame)]) / 2; });
  Line all = geo::rectangle(frame);
  for (const Line& piece : pieces) all.insert(all.end(), piece.begin(), piece.end());
  const Box outer = geo::bounds(all).grown(2 * kOverlapM);
  const Line corners = geo::rectangle(outer);
  const auto outward = [&](Vec2 at, size_t side) {
    return side % 2 == 0 ? Vec2{at.x, corners[side].y} : Vec2{corners[side].x, at.y};
  };
  for (Line& piece : pieces) {
    if (is_ring(piece)) continue;
    const Vec2 start = piece.front();
    size_t side = nearest_side(piece.back(), frame);
    piece.push_back(outward(piece.back(), side));
    while (side != nearest_side(start, frame)) piece.push_back(corners[side = (side + 1) % 4]);
    piece.push_back(outward(start, side));
  }
  return common(alternated(pieces), {geo::rectangle(frame.grown(kOverlapM))});
}

/// Up to a few hundred points of `box` that lie just on the sea side of a coast.
Line points_offshore(const std::vector<Line>& coasts, const Box& box) {
  constexpr size_t kEnough = 200;
  Line all;
  for (const Line& coast : coasts) {
    for (size_t i = 1; i < coast.size(); ++i) {
      const Vec2 middle = lerp(coast[i - 1], coast[i], 0.5F);
      const Vec2 at = box.contains(middle) ? middle : geo::nearest_on_segment(coast[i - 1], coast[i], box.centre());
      if (box.contains(at)) all.push_back(at + right_of(unit(coast[i] - coast[i - 1])) * 0.2F);
    }
  }
  Line some;
  for (size_t i = 0; i < all.size(); i += 1 + all.size() / kEnough) some.push_back(all[i]);
  return some;
}

/// Whether `at` is on the sea side of the nearest stretch of coast.
bool is_at_sea(const std::vector<Line>& coasts, Vec2 at) {
  float nearest_m = std::numeric_limits<float>::max();
  bool is_right = false;
  for (const Line& coast : coasts) {
    for (size_t i = 1; i < coast.size(); ++i) {
      // Each stretch is shortened a little, so that of two that share the nearest corner, the one that faces `at` wins.
      const Vec2 along = unit(coast[i] - coast[i - 1]);
      const Vec2 out = at - geo::nearest_on_segment(coast[i - 1] + along * 0.1F, coast[i] - along * 0.1F, at);
      if (length(out) < nearest_m) is_right = dot(out, right_of(along)) > 0;
      nearest_m = std::min(nearest_m, length(out));
    }
  }
  return is_right;
}

}  // namespace

std::vector<Line> close_gaps(std::vector<Line> pieces, geo::LineView on_holes) {
  const std::vector<Line> rings = join_ends(std::move(pieces), [](Vec2) { return 1e9F; });
  const auto is_hole = [&](const Line& ring) { return std::ranges::find_first_of(ring, on_holes) != ring.end(); };
  std::vector<Line> outers;
  std::vector<Line> holes;
  std::ranges::partition_copy(rings, std::back_inserter(holes), std::back_inserter(outers), is_hole);
  return holes.empty() ? rings : without(alternated(outers), alternated(holes));
}

Region recover_water(std::vector<Line> pieces, const Box& frame, geo::LineView land) {
  const Region one = split_frame(std::move(pieces), frame);
  const auto drowned = std::count_if(land.begin(), land.end(), [&](Vec2 at) { return covers(one, at); });
  return 2 * drowned <= std::ssize(land) ? one : without({geo::rectangle(frame.grown(kOverlapM))}, one);
}

std::vector<Region> fill_sea(std::vector<Line> coasts, const Box& frame, bool has_land) {
  const Box whole = frame.grown(kOverlapM);
  const Line offshore = points_offshore(coasts, whole);
  if (offshore.empty() && (has_land || !is_at_sea(coasts, frame.centre()))) return {};
  std::erase_if(coasts, [&](const Line& coast) { return coast.empty() || !geo::bounds(coast).touches(whole); });
  const Region land = offshore.empty() ? Region() : recover_water(std::move(coasts), frame, offshore);
  const Region sea = without({geo::rectangle(whole)}, land);
  constexpr float kSideM = 600;
  std::vector<Region> squares;
  for (int row = 0; static_cast<float>(row) * kSideM < whole.size().y; ++row) {
    for (int column = 0; static_cast<float>(column) * kSideM < whole.size().x; ++column) {
      const Vec2 corner = whole.min + Vec2{static_cast<float>(column), static_cast<float>(row)} * kSideM;
      std::ranges::move(pieces(common(sea, {geo::rectangle({corner, corner + Vec2{kSideM, kSideM}})})),
                        std::back_inserter(squares));
    }
  }
  return squares;
}

}  // namespace parisians::bake::osm
