#include "parisians/platform/file_watch.hpp"

#include <fstream>

#include "catch.hpp"
#include "files.hpp"

namespace parisians::test {
namespace {

namespace fs = std::filesystem;

TEST_CASE("A file is changed by new bytes, and not by a new inode alone", "[watch]") {
  const TempFolder folder;
  const fs::path file = folder.path() / "settings.json";
  const auto replace = [&](const char* text) {
    std::ofstream(folder.path() / "new") << text;
    fs::last_write_time(folder.path() / "new", fs::file_time_type());
    fs::rename(folder.path() / "new", file);
  };
  platform::FileWatch watch({file});
  replace("one");
  CHECK(watch.changed());
  replace("one");
  CHECK_FALSE(watch.changed());
  replace("two");
  CHECK_FALSE(watch.settled());
  CHECK(watch.settled());
  CHECK_FALSE(watch.settled());
  fs::remove(file);
  CHECK(watch.changed());
}

}  // namespace
}  // namespace parisians::test
