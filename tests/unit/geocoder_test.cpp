#include "parisians/city/geocoder.hpp"

#include "catch.hpp"
#include "written_map.hpp"

namespace parisians::test {
namespace {

const city::City& addressed_town() {
  static const BakedCity baked = [] {
    WrittenMap map;
    map.way({{-600, 0}, {0, 0}, {600, 0}}, "highway=residential|name=Rue de l’Église|name:br=Straed an Iliz")
        .way({{0, -600}, {0, -300}, {0, 0}, {0, 300}, {0, 600}}, "highway=residential|name=Jülicher Straße")
        .way({{0, 300}, {200, 300}}, "highway=residential|name=Rue du 4 Septembre")
        .way({{0, -300}, {200, -300}}, "highway=residential|name=Boulevard Saint-Ouen")
        .way({{-900, -100}, {-900, 100}}, "highway=residential|name=Grande Rue")
        .way({{900, -100}, {900, 100}}, "highway=residential|name=Grande Rue")
        .point({-880, 0}, "place=village|name=Couchant")
        .point({880, 0}, "place=village|name=Levant")
        .point({-300, 300}, "amenity=cafe|name=Le Balto")
        .point({300, -200}, "amenity=cafe|name=Le Balto")
        .point({-200, -200}, "tourism=museum|name=Musée des Lanternes|name:en=Lantern Museum")
        .point({100, 310}, "addr:housenumber=5")
        .point({12, -100}, "addr:housenumber=7|addr:street=Jülicher Straße");
    const auto house = [&](geo::Vec2 at, const std::string& number) {
      map.area(rectangle(at.x - 4, at.y - 4, at.x + 4, at.y + 4),
               "building=yes|addr:street=Rue de l’Église|addr:housenumber=" + number);
    };
    house({100, 15}, "2");
    house({200, 15}, "12");
    house({230, 15}, "12 bis");
    house({300, 15}, "20-24");
    house({400, 15}, "30;32");
    house({50, -15}, "1");
    house({450, -15}, "9");
    return BakedCity(map, 1000);
  }();
  return baked.city;
}

geo::Vec2 located(const std::string& text) {
  return addressed_town().projection.to_map(city::Geocoder(addressed_town()).locate(text));
}

}  // namespace

TEST_CASE("An address is found however it is written", "[geocoder]") {
  const std::string text =
      GENERATE("12 Rue de l'Église", "rue de l eglise 12", "12, RUE DE L’ÉGLISE", "12 r. de l'Eglise, 75004 Paris",
               "12 rue de l'église 75004", "12 église", "Straed an Iliz 12");
  CAPTURE(text);
  CHECK(distance(located(text), {200, 15}) < 1);
}

TEST_CASE("House numbers have suffixes, ranges and lists, and missing ones lie between their neighbours",
          "[geocoder]") {
  const auto [text, at] = GENERATE(table<std::string, geo::Vec2>({{"12 bis rue de l'Église", {230, 15}},
                                                                  {"12bis rue de l'Église", {230, 15}},
                                                                  {"22 rue de l'Église", {300, 15}},
                                                                  {"20-24 rue de l'Église", {300, 15}},
                                                                  {"32 rue de l'Église", {400, 15}},
                                                                  {"6 rue de l'Église", {140, 15}},
                                                                  {"5 rue de l'Église", {250, -15}},
                                                                  {"5 rue du 4 Septembre", {100, 310}},
                                                                  {"Rue du 4 Septembre 5", {100, 310}},
                                                                  {"Juelicher Str. 7", {12, -100}},
                                                                  {"julicherstrasse 7", {12, -100}}}));
  CAPTURE(text);
  CHECK(distance(located(text), at) < 1);
}

TEST_CASE("A name is found by a part, an abbreviation or a translation", "[geocoder]") {
  CHECK(distance(located("lanternes"), {-200, -200}) < 1);
  CHECK(distance(located("Lantern Museum"), {-200, -200}) < 1);
  CHECK(located("bd St Ouen").y == Approx(-300).margin(1));
  CHECK(city::Geocoder(addressed_town()).find("3 bd St Ouen").front().is_whole_street);
}

TEST_CASE("An ambiguous or unknown place is refused with the candidates", "[geocoder]") {
  const auto refusal = [](const std::string& text) -> std::string {
    try {
      located(text);
    } catch (const city::PlaceError& error) {
      return error.what();
    }
    return "";
  };
  CHECK(refusal("Grande Rue").find("Grande Rue, Couchant") != std::string::npos);
  CHECK(refusal("Grande Rue").find("Grande Rue, Levant") != std::string::npos);
  CHECK(located("Grande Rue, Levant").x == Approx(900).margin(1));
  CHECK(refusal("balto").find("could be") != std::string::npos);
  CHECK(refusal("12 rue de l'Elgise").find(R"(Did you mean "Rue de l’Église")") != std::string::npos);
  CHECK(refusal("900 rue de l'Église").find("Rue de l’Église") != std::string::npos);
  CHECK(refusal(std::string(5000, 'a')).find("300 bytes") != std::string::npos);
  for (const std::string text : {"", ",,,", "12", "-", "\xFF\xFE"}) CHECK_FALSE(refusal(text).empty());
}

}  // namespace parisians::test
