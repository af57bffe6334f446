#include <sstream>

#include "signs.hpp"

namespace parisians::bake {
namespace {

/// Coarse outlines of the lands that keep left, as longitude and latitude. Two points make a box. They
/// may be 50 km out at a land border.
constexpr std::array kLeftHandLands{
    "-11,49.5 -2,50.1 1,50.6 2.2,52 1,61.5 -11,59",  // Britain and Ireland
    "-2.8,49.1 -1.98,49.8",                          // The Channel Islands
    "14,35.7 14.7,36.2",                             // Malta
    "32,34.4 34.7,35.8",                             // Cyprus
    // Japan
    "122.7,23.8 132,24 143,26 146,43.4 145,44.5 141.5,45.7 138,41 132.5,36.5 129.3,34.75 128,33",
    // Hong Kong
    "113.83,22.15 114.45,22.15 114.45,22.55 114.15,22.53 113.88,22.43",
    "113.53,22.1 113.6,22.215",  // Macau
    // Pakistan to Bangladesh, Sri Lanka and the Maldives
    "61.7,24 63.2,27 61,29.6 66.3,29.8 66.4,31 69.3,32 71.1,34.1 71.5,36.6 75,37 79,34.5 79,31.3 86,28 92,28 "
    "96,29 97,27.5 95,26 93.3,23 92.3,20.7 94.3,6 72,-1.5",
    // Thailand
    "97.6,18.5 98.5,16.5 98.2,15 99.2,13 99.5,11.7 98,8.5 100,5 103,6 102.8,11.8 102.4,13.6 103,14.35 105.5,14.4 "
    "105.5,15.7 104.7,16.5 104.7,17.5 103.5,18.3 102.7,17.88 101,17.6 101.2,19.5 100,20.45 98,19.7",
    // Malaysia, Indonesia, New Guinea and Australia
    "94.5,6.5 103,7 117.3,7.4 119.3,5.2 119.3,4.2 128,4.8 163,-4 163,-13 155,-22 155,-45 112,-45 95,-12",
    "165,-48 180,-33",      // New Zealand
    "176,-21 180,-15",      // Fiji
    "-176,-22 -171.2,-13",  // Tonga and Samoa
    // Southern and eastern Africa
    "11,-17.3 22,-17.8 22,-13 24,-13 24,-11 27.5,-12.2 29.5,-13.2 28.4,-11.6 28.8,-8.5 30.6,-8.2 29.5,-4.8 "
    "30.9,-3.2 30.7,-1.1 29.6,-1.35 30,1 31.2,2.3 30.9,3.6 35.5,4.7 39.5,3.4 41,4 41,-1 42,-12 40,-22 33,-36 "
    "15,-36",
    "57,-21 64,-19",  // Mauritius
    "55,-5 56,-4",    // The Seychelles
    // Guyana and Suriname
    "-61.2,6 -59.8,8.5 -54.1,6.2 -54.1,5.4 -54.4,4 -54.2,2.3 -59.5,1.4 -59.8,4.5",
    "-81.6,17.5 -76,19.5",                                 // Jamaica and the Caymans
    "-79.4,27.4 -79.4,24 -73.6,20.8 -70.9,20.9 -76,27.4",  // The Bahamas
    "-65,32 -64.5,32.5",                                   // Bermuda
    "-61.95,10 -59,14.2",                                  // Trinidad to Barbados and Saint Lucia
    "-61.6,15.1 -61.1,15.7",                               // Dominica
    "-62.9,16.6 -61.5,17.45",                              // Antigua and Saint Kitts
    "-65.1,17.6 -64.2,18.8",                               // The Virgin Islands
};

bool holds(const char* land, geo::Vec2 at) {
  std::istringstream text(land);
  geo::Line outline;
  char comma = 0;
  for (geo::Vec2 corner; text >> corner.x >> comma >> corner.y;) outline.push_back(corner);
  return outline.size() == 2 ? geo::Box::spanning(outline[0], outline[1]).contains(at) : geo::encloses(outline, at);
}

}  // namespace

bool keeps_left(const Survey& survey) {
  if (survey.keeps_left) return *survey.keeps_left;
  // On a way, `driving_side` mostly marks a single exception, so it decides for the city only if most roads agree.
  std::array<int, 2> votes{};
  int roads = 0;
  for (const SurveyWay& way : survey.ways) {
    if (!way.tags.is("highway", {"primary", "secondary", "tertiary", "residential", "unclassified"})) continue;
    ++roads;
    if (way.tags.is("driving_side", {"left", "right"})) ++votes[way.tags["driving_side"] == "left" ? 1 : 0];
  }
  if (2 * std::max(votes[0], votes[1]) > roads) return votes[1] > votes[0];
  for (const SurveyPoint& point : survey.points) {
    if (point.tags.has("place") && point.tags.is("driving_side", {"left", "right"}))
      return point.tags["driving_side"] == "left";
  }
  const geo::Vec2 at{static_cast<float>(survey.about.centre.lon), static_cast<float>(survey.about.centre.lat)};
  return std::ranges::any_of(kLeftHandLands, [&](const char* land) { return holds(land, at); });
}

}  // namespace parisians::bake
