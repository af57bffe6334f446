#include "catch.hpp"
#include "files.hpp"
#include "parisians/geo/sun.hpp"
#include "parisians/view/map/theme_library.hpp"

namespace parisians::test {
namespace {

using paint::Colour;
using paint::Theme;

/// A folder for the user's themes, in front of those that come with the program.
struct Shelf {
  [[nodiscard]] Theme load(const std::string& name) const { return *themes.load(name); }
  [[nodiscard]] Theme of_text(const std::string& text) const { return load(folder.write("mine.json", text)); }

  TempFolder folder;
  view::ThemeLibrary themes{{folder.path(), assets() / "themes"}};
};

TEST_CASE_METHOD(Shelf, "The built-in themes load and differ, and parchment comes first", "[theme]") {
  const std::vector<std::string> names = themes.names();
  REQUIRE(names.size() >= 3);
  CHECK(names.front() == "parchment");
  for (size_t i = 1; i < names.size(); ++i) CHECK_FALSE(load(names[i]) == load(names[i - 1]));
  CHECK(load("parchment").ribbons);
  CHECK_FALSE(load("classic").ribbons);
  CHECK(load("night").lamps.a > 0);
  CHECK(load("night").windows.a > 0);
}

TEST_CASE_METHOD(Shelf, "A theme takes what it leaves out from its base, or else from parchment", "[theme]") {
  const auto with_red_water = [](Theme theme) {
    theme.water = {255, 0, 0, 255};
    return theme;
  };
  const Theme night = load("night");
  CHECK(of_text(R"({"water": {"colour": "#f00"}})") == with_red_water(load("parchment")));
  CHECK(of_text(R"({"water.colour": "#ff0000ff", "base": "night"})") == with_red_water(night));
  folder.write("night.json", R"({"base": "night", "water.colour": "#FF0000"})");
  CHECK(load("night") == with_red_water(night));
  CHECK(of_text(R"({"base": "night.json"})") == with_red_water(night));
}

TEST_CASE_METHOD(Shelf, "A bad theme names its file, the line and the key at fault", "[theme]") {
  const auto [entry, hint] = GENERATE(table<std::string, std::string>({
      {R"("water": {"colour": "blue"})", "water.colour"},
      {R"("water": {"colour": "#12345"})", "water.colour"},
      {R"("water": {"colour": 123456})", "water.colour"},
      {R"("water": {"color": "#123456"})", R"(Did you mean "water.colour")"},
      {R"("paper": {"grain": 7})", "paper.grain"},
      {R"("filters": {"blur": -1})", "filters.blur"},
      {R"("filters": {"sepia": "yes"})", "filters.sepia"},
      {R"("lettering": {"font": ""})", "lettering.font"},
      {R"("base": "nigth")", "nigth"},
  }));
  CAPTURE(entry);
  CHECK_THROWS_WITH(of_text("{\n\n" + entry + "\n}"), mentions("mine.json") && mentions("3") && mentions(hint));
}

TEST_CASE_METHOD(Shelf, "Bases that go round in a circle are refused", "[theme]") {
  folder.write("other.json", R"({"base": "mine"})");
  CHECK_THROWS_WITH(of_text(R"({"base": "other"})"), mentions("circle"));
}

TEST_CASE_METHOD(Shelf, "Colour filters reach the map and the people alike, and keep opacity", "[theme]") {
  const auto filtered = [&](const std::string& filter) {
    const Theme theme =
        of_text(R"({"water.colour": "#2060c080", "people.prints": "#2060c080", "filters.)" + filter + R"(": true})");
    CHECK(theme.prints == theme.water);
    CHECK(theme.lamps.a == 0);
    return theme.water;
  };
  CHECK(filtered("invert") == Colour{0xdf, 0x9f, 0x3f, 0x80});
  CHECK(filtered("grayscale") == Colour{88, 88, 88, 0x80});
  const Colour sepia = filtered("sepia");
  CHECK((sepia.r > sepia.g && sepia.g > sepia.b && sepia.a == 0x80));
}

TEST_CASE_METHOD(Shelf, "Day fades into night, but lettering changes at once and stays legible", "[theme]") {
  const Theme day = of_text(R"({"paper.colour": "#c8c8c8", "streets.lamps": "none"})");
  const Theme night = of_text(R"({"base": "night", "paper.colour": "#000000", "streets.lamps": "#ff8000c8"})");
  const Theme dusk = day.toward(night, 0.25F);
  CHECK(dusk.paper == Colour{150, 150, 150, 255});
  CHECK(dusk.lamps == Colour{255, 128, 0, 50});
  CHECK(dusk.lettering == day.lettering);
  CHECK(day.toward(night, 0.75F).lettering == night.lettering);
  CHECK(day.toward(night, 0).water == day.water);
  CHECK(day.toward(night, 1).water == night.water);
}

TEST_CASE("The sun stands where the seasons and the longitude put it", "[sun]") {
  constexpr geo::LatLon kParis{48.8566, 2.3522};
  constexpr double kJune21 = 1718928000;  // Midnight, UTC, in 2024.
  constexpr double kDecember21 = 1734739200;
  constexpr double kTilt = 23.44;
  const auto height = [](geo::LatLon place, double day, double hours) {
    return Approx(geo::sun_at(place, day + hours * 3600).height_deg).margin(0.5);
  };
  CHECK(height(kParis, kJune21, 11.87) == 90 - kParis.lat + kTilt);
  CHECK(height(kParis, kJune21, 23.87) == kParis.lat + kTilt - 90);
  CHECK(height(kParis, kDecember21, 11.82) == 90 - kParis.lat - kTilt);
  CHECK(height(kParis, kJune21, 19.97) == -0.83);  // Sunset is at two minutes to ten, summer time.
  CHECK(height({-33.87, 151.21}, kDecember21, 1.89) == 90 - 33.87 + kTilt);
  CHECK(height({90, 0}, kJune21, 5) == kTilt);
}

}  // namespace
}  // namespace parisians::test
