#include "parisians/config/saving.hpp"

#include <fstream>

#include "catch.hpp"
#include "files.hpp"
#include "parisians/config/settings.hpp"

namespace parisians::test {
namespace {

TEST_CASE("Saved numbers read back, and every comment and other key stays", "[settings]") {
  const std::string text = GENERATE("", "// kept", "{}", "/* kept */ {\"walkers\": 7}", "{ // kept\n}",
                                    "{ /* kept\n */ \"walkers\": 7 }", "{\"pace\": 3, // kept\r\n\"walkers\": 7,}",
                                    "\xEF\xBB\xBF{\"flock\": {\"fear\": 1, \"wiggle\": 9 /* kept */}, \"walkers\": 7}",
                                    "{\"flock\": {}, \"pace\": null, \"flock.wiggle\": \"4\"} // kept \"pace\": 8");
  CAPTURE(text);
  const TempFolder folder;
  const auto file = folder.path() / "settings.json";
  if (!text.empty()) std::ofstream(file) << text;
  config::Settings expected = config::defaults();
  if (!text.empty()) config::load(expected, file);
  expected.pace = 1.5;
  expected.flock.wiggle = 12;

  const std::string saved = config::with_numbers(file, {{"pace", 1.5}, {"flock.wiggle", 12}});
  CAPTURE(saved);
  std::ofstream(file) << saved;
  config::Settings read = config::defaults();
  config::load(read, file);
  CHECK(read == expected);
  CHECK((saved.find("kept") == std::string::npos) == (text.find("kept") == std::string::npos));
}

TEST_CASE("A settings file that is wrong is not saved over", "[settings]") {
  const TempFolder folder;
  std::ofstream(folder.path() / "settings.json") << "{\"pace\": ";
  CHECK_THROWS_WITH(config::with_numbers(folder.path() / "settings.json", {{"pace", 1}}), mentions("settings.json"));
}

}  // namespace
}  // namespace parisians::test
