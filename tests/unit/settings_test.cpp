#include "parisians/config/settings.hpp"

#include <algorithm>

#include "catch.hpp"
#include "files.hpp"
#include "parisians/base/text.hpp"
#include "parisians/config/forms.hpp"
#include "parisians/geo/projection.hpp"

namespace parisians::test {
namespace {

using config::Settings;

Settings loaded(const std::string& bytes) {
  const TempFolder folder;
  Settings result = config::defaults();
  config::load(result, folder.write("settings.json", bytes));
  return result;
}

std::string utf16(std::u16string_view text, bool big_endian) {
  std::string bytes;
  for (const char16_t unit : text) {
    bytes += static_cast<char>(big_endian ? unit >> 8 : unit);
    bytes += static_cast<char>(big_endian ? unit : unit >> 8);
  }
  return bytes;
}

TEST_CASE("Every setting has a key of its own, and some help", "[settings]") {
  const auto table = config::table();
  for (size_t i = 0; i < table.size(); ++i) {
    CAPTURE(table[i].key);
    CHECK_FALSE(table[i].help.empty());
    CHECK(std::none_of(table.begin(), table.begin() + static_cast<ptrdiff_t>(i),
                       [&](const config::Entry& other) { return other.key == table[i].key; }));
  }
}

TEST_CASE("Each word of a setting is its own enumerator, and reads back as it was typed", "[settings]") {
  Settings settings = config::defaults();
  for (const config::Entry& entry : config::table()) {
    if (!std::holds_alternative<config::EnumPointer>(entry.value_in(settings))) continue;
    for (const std::string_view word : base::split(entry.form, '|')) {
      config::set(settings, entry.key, word);
      CHECK(config::json_of(settings, entry.key) == '"' + std::string(word) + '"');
    }
  }
  CHECK((settings.traffic.lights == config::LightTiming::fixed && settings.traffic.side == config::DrivingSide::left));
  CHECK((settings.view.cursor == config::CursorMode::hidden && settings.view.renderer == config::Renderer::software));
  CHECK((settings.camera.mode == config::CameraMode::tour && settings.input.lock == config::InputLock::all));
  CHECK(degrees_of(settings.view.rotate) == 270);
}

TEST_CASE("A settings file is read however it was saved", "[settings]") {
  constexpr std::u16string_view kWide = u"\uFEFF{\"pace\": 3,\r\n\"walk.radius\": 9, \"city\": \"Orléans\"}";
  const std::string bytes = GENERATE_COPY(
      as<std::string>{}, R"({"pace": 3, "walk.radius": 9, "city": "Orléans"})",
      R"({"version": 1, "pace": "3", "walk": {"radius": 9.0,}, "city": "Orléans", "seed": null,})",
      "// One\n{ /* two,\n */ \"pace\": 3, # \"three\"\n\"walk.radius\": 9, \"city\": \"Orléans\", // four\n}",
      "\xEF\xBB\xBF{\r\n\"pace\": 3,\r\n\"walk.radius\": 9, // note\r\n\"city\": \"Orléans\"\r\n}\r\n",
      "{\"pace\": 3, // note\r\"walk.radius\": 9,\r\"city\": \"Orléans\"}",
      "{\"pace\": 3, \"walk.radius\": 9, \"city\": \"Orl\351ans\"}", utf16(kWide, false), utf16(kWide, true));
  Settings expected = config::defaults();
  expected.pace = 3;
  expected.walk.radius = 9;
  expected.city = "Orléans";
  CAPTURE(bytes);
  CHECK((loaded(bytes) == expected));
}

TEST_CASE("An empty file changes nothing, a list is a place, and text is never a comment", "[settings]") {
  CHECK((loaded("") == config::defaults()));
  CHECK((loaded("// Nothing yet.") == config::defaults()));
  CHECK(loaded(R"({"view": {"center": [48.5, 2.25]}})").view.center == "48.5,2.25");
  CHECK(loaded(R"({"city": "a//b /* \" # ,}"})").city == R"(a//b /* " # ,})");
}

TEST_CASE("A mistake in a file is told with its line and its cure", "[settings]") {
  const auto refuses = [](const std::string& third_line, const std::string& hint) {
    CAPTURE(third_line);
    CHECK_THROWS_WITH(loaded("{ /* A\r\ncomment */ \"seed\": 1,\r\n" + third_line + "\r\n}"),
                      mentions("settings.json, line 3") && mentions(hint));
  };
  refuses(R"("walk": {"raduis": 9})", R"("walk.raduis". Did you mean "walk.radius"?)");
  refuses(R"("walk.radius": 101)", R"(walk.radius cannot be "101". Give a whole number from 2 to 100)");
  refuses(R"("camera.mode": "shaky")", "still or drift or follow or tour");
  refuses(R"("seed": 2)", "seed is given twice");
  refuses(R"("pace": 2 "walkers": 1)", "missing comma");
  refuses("“pace”: 2", "curly quotes");
  refuses(R"("pace": 1e999)", "too large");
  refuses(R"("version": 2)", "version 1");
  CHECK_THROWS_WITH(loaded("[1, 2]"), mentions("one object"));
}

TEST_CASE("A file that is refused changes nothing, wherever it is cut short", "[settings]") {
  const TempFolder folder;
  const std::string whole = R"({"pace": 3, /* a */ "city": "a\"b", "walk": {"radius": 9}})";
  for (size_t size = 1; size < whole.size(); ++size) {
    Settings result = config::defaults();
    CAPTURE(size);
    CHECK_THROWS_AS(config::load(result, folder.write("cut.json", whole.substr(0, size))), config::SettingError);
    CHECK((result == config::defaults()));
  }
}

TEST_CASE("Values are held to their type and range", "[settings]") {
  Settings result = config::defaults();
  for (const char* value : {"", "nan", "inf", "2x", "2.5", "1", "101"}) {
    CAPTURE(value);
    CHECK_THROWS_AS(config::set(result, "walk.radius", value), config::SettingError);
  }
  CHECK_THROWS_AS(config::set(result, "view.fullscreen", "maybe"), config::SettingError);
  CHECK((result == config::defaults()));
  config::set(result, " walk.radius ", " 1e2 ");
  config::set(result, "seed", "8999999999999999999");
  config::set(result, "view.fullscreen", "yes");
  CHECK(result.walk.radius == 100);
  CHECK(result.seed == 8999999999999999999);
  CHECK(result.view.fullscreen);
}

TEST_CASE("Sizes and places have their forms", "[settings]") {
  CHECK((config::parse_size("1920x1080") == std::pair(1920, 1080)));
  CHECK((geo::parse_lat_lon("-33.5, 151.25") == geo::LatLon{-33.5, 151.25}));
  for (const char* size : {"1920", "63x64", "64x12001", "x", "100x100x100"})
    CHECK_FALSE(config::parse_size(size).has_value());
  for (const char* place : {"48.8", "91,0", "0,181", "nan,0", "48,8,2,3"})
    CHECK_FALSE(geo::parse_lat_lon(place).has_value());
}

}  // namespace
}  // namespace parisians::test
