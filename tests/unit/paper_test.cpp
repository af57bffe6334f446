#include "output/paper.hpp"

#include "catch.hpp"

namespace parisians {
namespace {

TEST_CASE("A poster is made more coarsely as memory runs short, and then not at all", "[poster]") {
  const auto dpi_of = [](const std::string& name, double available_mb) {
    return cli::Paper::named(name, false, 72).affordable_dpi(available_mb).value_or(0);
  };
  CHECK(dpi_of("A1", 1500) == 300);
  CHECK(dpi_of("A1", 650) == 200);
  CHECK(dpi_of("A1", 500) == 150);
  CHECK(dpi_of("A1", 400) == 0);
  CHECK(dpi_of("A5", 400) == 300);
  CHECK(dpi_of("60x60", 8000) == 200);
}

}  // namespace
}  // namespace parisians
