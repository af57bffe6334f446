#include "parisians/base/text.hpp"

#include "catch.hpp"
#include "parisians/base/parse.hpp"

namespace parisians::test {
namespace {

TEST_CASE("Folding drops capitals and accents, however the accents are encoded", "[text]") {
  CHECK(base::folded("Éloi ZOÉ") == "eloi zoe");
  CHECK(base::folded("Zoe\u0301") == "zoe");
  CHECK(base::folded_letters("Saint-Étienne") == "saintetienne");
  CHECK(base::folded_letters("Łódź") == "lodz");
  CHECK(base::folded_letters("København") == "kobenhavn");
  CHECK(base::folded_letters("Sacré-Cœur") == base::folded_letters("sacre coeur"));
  CHECK(base::folded_letters("東京") != base::folded_letters("京都"));
  CHECK(base::folded("a\xff").starts_with('a'));
}

TEST_CASE("A number is all of its text, and finite", "[text]") {
  CHECK(base::parse<double>("-1.5e2") == -150);
  CHECK(base::parse<uint32_t, 16>("ff") == 255U);
  for (const char* text : {"", " 1", "1 ", "1,5", "nan", "inf", "1e999"}) CHECK_FALSE(base::parse<double>(text));
  CHECK_FALSE(base::parse<uint8_t>("256"));
  size_t length = 0;
  CHECK(base::parse_prefix<int>("30 mph", &length) == 30);
  CHECK(length == 2);
}

}  // namespace
}  // namespace parisians::test
