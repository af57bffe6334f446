#include "parisians/paint/tiles.hpp"

#include <set>

#include "catch.hpp"
#include "parisians/paint/text/label_layout.hpp"
#include "parisians/view/map/theme_library.hpp"
#include "written_map.hpp"

namespace parisians::test {
namespace {

using geo::Vec2;
using paint::kTilePx;
using paint::Label;

paint::Theme built_in(const std::string& name) { return *view::ThemeLibrary({assets() / "themes"}).load(name); }

float px_per_m(double zoom) { return static_cast<float>(1 / paint::m_per_px(zoom)); }

/// The four tiles that meet at the city's centre, each from a painter that has seen no other.
class FourTiles {
 public:
  FourTiles(const paint::Theme& theme, double zoom) {
    for (int i = 0; i < 4; ++i) tiles_[i] = paint::TilePainter(slanted_town()).paint(theme, zoom, i % 2 - 1, i / 2 - 1);
  }

  [[nodiscard]] uint32_t at(int x, int y) const {
    const paint::Image& tile = tiles_[(x < 0 ? 0 : 1) + (y < 0 ? 0 : 2)];
    return tile.pixels[(y + kTilePx) % kTilePx * kTilePx + (x + kTilePx) % kTilePx];
  }

  /// The mean change from one column of pixels to another, or from one row to another.
  [[nodiscard]] double step(bool columns, int from, int to) const {
    double sum = 0;
    for (int along = -kTilePx; along < kTilePx; ++along) {
      const uint32_t a = columns ? at(from, along) : at(along, from);
      const uint32_t b = columns ? at(to, along) : at(along, to);
      for (const unsigned shift : {0U, 8U, 16U}) sum += std::abs(int(a >> shift & 255U) - int(b >> shift & 255U));
    }
    return sum / (6 * kTilePx);
  }

 private:
  std::array<paint::Image, 4> tiles_;
};

TEST_CASE("The picture changes no more across the edge of a tile than beside it", "[paint]") {
  const auto [name, zoom, blur_px] = GENERATE(table<std::string, double, float>({{"parchment", 4, 0},
                                                                                 {"parchment", 0.25, 0},
                                                                                 {"night", 2, 0},
                                                                                 {"classic", 1, 2},
                                                                                 {"relief", 4, 0},
                                                                                 {"relief", 0.5, 0},
                                                                                 {"relief", 0.25, 0},
                                                                                 {"relief-night", 2, 0}}));
  CAPTURE(name, zoom);
  paint::Theme theme = built_in(name);
  theme.blur_px = blur_px;
  // Grain and the stems of letters would drown a faint seam.
  theme.grain = 0;
  theme.lettering = theme.water_lettering = {};
  const FourTiles tiles(theme, zoom);
  for (const bool columns : {true, false}) {
    double beside = 0;
    for (const int from : {-4, -3, -2, 0, 1, 2}) beside = std::max(beside, tiles.step(columns, from, from + 1));
    CHECK(tiles.step(columns, -1, 0) < 1.15 * beside);
    // The measure is keen enough to see a tile that is out by two pixels.
    CHECK(tiles.step(columns, -1, 2) > 1.15 * beside);
  }
}

/// The tile south-east of a map's centre, with `marked` of the theme's colours made pure blue.
class MarkedTile {
 public:
  MarkedTile(const WrittenMap& map, paint::Colour paint::Theme::*marked) {
    paint::Theme theme = built_in("classic");
    theme.*marked = {0, 0, 255, 255};
    tile_ = paint::TilePainter(BakedCity(map).city).paint(theme, kZoom, 0, 0);
  }

  /// How many separate bands of the colour a north-south line crosses.
  [[nodiscard]] int bands(float x_m, float from_m, float to_m) const {
    int count = 0;
    bool was_marked = false;
    for (int y = geo::round_int(from_m * px_per_m(kZoom)); y < geo::round_int(to_m * px_per_m(kZoom)); ++y) {
      const uint32_t pixel = tile_.pixels[y * kTilePx + geo::round_int(x_m * px_per_m(kZoom))];
      const bool is_marked = (pixel & 255U) > (pixel >> 8U & 255U) + 150;
      count += is_marked && !was_marked ? 1 : 0;
      was_marked = is_marked;
    }
    return count;
  }

 private:
  static constexpr double kZoom = 6;
  paint::Image tile_;
};

TEST_CASE("Paths side by side are painted as one, unless there is real ground between them", "[paint]") {
  const auto [apart_m, bands] = GENERATE(table<float, int>({{4.5F, 1}, {7, 2}}));
  WrittenMap map;
  for (const float y : {30.0F, 30 + apart_m}) map.way({{-100, y}, {100, y}}, "highway=footway|width=3");
  CHECK(MarkedTile(map, &paint::Theme::path).bands(40, 20, 50) == bands);
}

TEST_CASE("A bridge that is mapped as two overlapping ways has one parapet on each side", "[paint]") {
  WrittenMap map;
  map.area(rectangle(10, -200, 70, 200), "natural=water");
  map.way({{-100, 30}, {0, 30}}, "highway=footway").way({{80, 30}, {110, 30}}, "highway=footway");
  map.way({{0, 30}, {80, 30}}, "highway=footway|bridge=yes|width=8");
  map.way({{0, 33}, {80, 33}}, "highway=footway|bridge=yes|width=3.6");
  // A parapet's top has the land's colour.
  CHECK(MarkedTile(map, &paint::Theme::land).bands(22, 20, 45) == 2);
}

TEST_CASE("A tile is the same whatever its painter did before", "[paint]") {
  const paint::Theme theme = built_in("parchment");
  paint::TilePainter painter(slanted_town());
  const paint::Image first = painter.paint(theme, 2, 0, -1);
  CHECK((first.width == kTilePx && first.height == kTilePx));
  painter.paint(built_in("night"), 0.5, -1, -1);
  painter.paint(theme, 2, -1, -1);
  const bool same = painter.paint(theme, 2, 0, -1).pixels == first.pixels;
  CHECK(same);
}

TEST_CASE("A name that runs over the edge of a tile is whole", "[paint][labels]") {
  constexpr double kZoom = 1;
  paint::Theme theme = built_in("parchment");
  theme.lettering = theme.water_lettering = {0, 0, 255, 255};
  const FourTiles tiles(theme, kZoom);
  const auto is_inked_near = [&](Vec2 bead, float reach_px) {
    for (int y = geo::round_int(bead.y - reach_px); y <= geo::round_int(bead.y + reach_px); ++y) {
      for (int x = geo::round_int(bead.x - reach_px); x <= geo::round_int(bead.x + reach_px); ++x) {
        if ((tiles.at(x, y) & 255U) > (tiles.at(x, y) >> 16U & 255U) + 80) return true;
      }
    }
    return false;
  };
  paint::LabelLayout layout(slanted_town(), theme, px_per_m(kZoom));
  int straddling = 0;
  for (const Label* label : layout.shown_in(geo::Box::around({}, 600))) {
    const Vec2 first = label->beads.front();
    const Vec2 last = label->beads.back();
    straddling += first.x * last.x < 0 || first.y * last.y < 0 ? 1 : 0;
    CAPTURE(label->rows[0].text);
    CHECK(std::all_of(label->beads.begin(), label->beads.end(),
                      [&](Vec2 bead) { return is_inked_near(bead, label->size_px); }));
  }
  CHECK(straddling >= 2);
}

TEST_CASE("No name is cut by the edge of a poster", "[labels]") {
  paint::Theme theme = built_in("parchment");
  theme.flip_across = GENERATE(false, true);
  const geo::Box printed_m{{-130, -90}, {70, 110}};
  const geo::Box printed_px =
      geo::Box::spanning(theme.mirrored(printed_m.min) * px_per_m(2), theme.mirrored(printed_m.max) * px_per_m(2));
  const auto count_whole_and_cut = [&] {
    paint::LabelLayout layout(slanted_town(), theme, px_per_m(2));
    const auto shown = layout.shown_in(printed_px);
    const auto whole = std::ranges::count_if(shown, [&](const Label* label) {
      return std::ranges::all_of(label->beads, [&](Vec2 bead) { return printed_px.contains(bead); });
    });
    return std::pair(whole, std::ssize(shown) - whole);
  };
  const auto [whole_on_screen, cut_on_screen] = count_whole_and_cut();
  REQUIRE(cut_on_screen > 0);
  theme.printed_m = printed_m;
  const auto [whole, cut] = count_whole_and_cut();
  CHECK(cut == 0);
  CHECK(whole > whole_on_screen / 2);
}

float gap_px(const Label& a, const Label& b) {
  float least = std::numeric_limits<float>::max();
  for (const Label::Row& row : a.rows) {
    for (const Vec2 bead : b.beads) least = std::min(least, geo::distance_to_line(row.path, bead));
  }
  return least;
}

TEST_CASE("Names keep apart and read from the left, at every zoom and on a mirrored map", "[labels]") {
  const double zoom = GENERATE(0.25, 0.5, 1.0, 2.0, 4.0);
  paint::Theme theme = built_in("parchment");
  theme.flip_across = GENERATE(false, true);
  CAPTURE(zoom, theme.flip_across);
  paint::LabelLayout layout(slanted_town(), theme, px_per_m(zoom));
  const std::vector<const Label*> labels = layout.shown_in(geo::Box::around({}, 500 * px_per_m(zoom)));
  REQUIRE(labels.size() >= 3);
  int collisions = 0;
  int backward_steps = 0;
  for (const Label* label : labels) {
    for (const Label* other : labels) {
      if (other == label || !other->box.touches(label->box)) continue;
      collisions += gap_px(*label, *other) < 0.55F * (label->size_px + other->size_px) ? 1 : 0;
    }
    for (const Label::Row& row : label->rows) {
      backward_steps += row.path.back().x < row.path.front().x ? 1 : 0;
      for (size_t i = 1; i < row.path.size(); ++i)
        backward_steps += unit(row.path[i] - row.path[i - 1]).x < -0.11F ? 1 : 0;
    }
  }
  CHECK(collisions == 0);
  CHECK(backward_steps == 0);
}

TEST_CASE("A street's name follows it, and each tile alone picks the names that the whole map would", "[labels]") {
  const paint::Theme theme = built_in("parchment");
  const city::FeatureSet& names = slanted_town().features.names;
  paint::LabelLayout whole(slanted_town(), theme, px_per_m(1));
  const std::vector<const Label*> all = whole.shown_in(geo::Box::around({}, 2000));
  for (const Label* label : all) {
    if (label->feature->kind != city::FeatureKind::street_name) continue;
    for (const Vec2 bead : {label->beads.front(), label->beads[label->beads.size() / 2], label->beads.back()})
      CHECK(geo::distance_to_line(names.ring(*label->feature), bead / px_per_m(1)) < 2);
  }
  for (int i = 0; i < 16; ++i) {
    const geo::Box part = geo::Box::around(Vec2{i % 4 - 1.5F, std::floor(i / 4.0F) - 1.5F} * 400, 200);
    std::set<std::pair<float, float>> expected;
    std::set<std::pair<float, float>> found;
    for (const Label* label : all) {
      if (label->box.touches(part)) expected.emplace(label->beads[0].x, label->beads[0].y);
    }
    paint::LabelLayout alone(slanted_town(), theme, px_per_m(1));
    for (const Label* label : alone.shown_in(part)) found.emplace(label->beads[0].x, label->beads[0].y);
    CHECK(found == expected);
  }
}

TEST_CASE("From afar the river and the quarter are named, and close to, the lesser streets", "[labels]") {
  const paint::Theme theme = built_in("parchment");
  const auto names_at = [&](double zoom) {
    paint::LabelLayout layout(slanted_town(), theme, px_per_m(zoom));
    std::string text;
    for (const Label* label : layout.shown_in(geo::Box::around({}, 500 * px_per_m(zoom))))
      text.append(slanted_town().features.names.name(*label->feature)).append("\n");
    return text;
  };
  CHECK_THAT(names_at(0.25), mentions("La Bièvre") && mentions("Quartier") && !mentions("Rue"));
  CHECK_THAT(names_at(2), mentions("Rue") && mentions("Jardin") && mentions("Notre-Dame") && !mentions("Quartier"));
}

}  // namespace
}  // namespace parisians::test
