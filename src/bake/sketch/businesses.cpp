// Cafés, bakeries and the rest, whose names are all invented; Métro entrances; and the names of districts.

#include <array>

#include "plan.hpp"

namespace parisians::bake::sketch {

using geo::Vec2;
using Kind = Street::Kind;

namespace {

struct Trade {
  std::string_view key;
  std::string_view value;
  std::string_view sign;
  float share;
};

constexpr std::array<Trade, 10> kTrades{{
    {"amenity", "cafe", "Café", 0.25F},
    {"amenity", "restaurant", "Bistrot", 0.18F},
    {"amenity", "restaurant", "Brasserie", 0.12F},
    {"shop", "bakery", "Boulangerie", 0.13F},
    {"tourism", "hotel", "Hôtel", 0.09F},
    {"amenity", "theatre", "Théâtre", 0.012F},
    {"shop", "books", "Librairie", 0.06F},
    {"shop", "cheese", "Fromagerie", 0.06F},
    {"amenity", "school", "École", 0.04F},
    {"shop", "convenience", "Épicerie", 1},
}};

constexpr std::array<std::string_view, 16> kEmblems{
    "du Merle",  "du Héron",   "du Renard",   "du Hibou", "du Cerf",    "du Lièvre", "du Cygne",     "du Moulin",
    "du Cadran", "du Tambour", "du Chaudron", "du Coq",   "du Griffon", "du Pinson", "du Bouvreuil", "du Carrosse"};
constexpr std::array<std::string_view, 12> kEpithets{"Bleu",  "Doré",    "Gris",   "Vert",   "Endormi",  "Bavard",
                                                     "Perdu", "Matinal", "Rêveur", "Volant", "d'Argent", "d'Étain"};

struct NamedPoint {
  Word word;
  std::string_view key;
  std::string_view value;
};

constexpr std::array<NamedPoint, 5> kNamedPoints{{
    {Word::cafe, "amenity", "cafe"},
    {Word::bakery, "shop", "bakery"},
    {Word::theatre, "amenity", "theatre"},
    {Word::museum, "tourism", "museum"},
    {Word::district, "place", "suburb"},
}};

Tags invent_business(base::Random& random) {
  float draw = random.unit();
  const Trade& trade = *std::ranges::find_if(kTrades, [&](const Trade& t) { return (draw -= t.share) < 0; });
  std::string name(trade.sign);
  name.append(" ").append(kEmblems[random.below(kEmblems.size())]);
  name.append(" ").append(kEpithets[random.below(kEpithets.size())]);
  return {{trade.key, trade.value}, {"name", name}};
}

void open_shops(Plan& plan) {
  constexpr float kShopFrontM = 14;
  constexpr float kIndoorsM = 2.5F;
  const Network& network = plan.network;
  base::Random random(plan.script.seed, 2);
  const Vec2 heart = plan.survey.home_m.value_or(Vec2{});
  for (const Face& face : plan.faces) {
    if (face.use != Use::houses) continue;
    const std::vector<Side> sides = network.face(face.side);
    const geo::Line outline = network.outline(sides);
    if (geo::signed_area(outline) < 1500 || !plan.clearings_in(geo::bounds(outline)).empty()) continue;
    for (const Side side : sides) {
      const Street& street = network.street(side);
      // Shops keep to some streets and leave others quiet.
      const bool shopping = !street.invented || base::mix(network.edges[side / 2].street) % 5 == 0;
      const float share =
          (shopping ? 0.3F : 0.06F) * (1.05F - 0.9F * geo::smoothstep(800, 5500, distance(outline[0], heart)));
      const Vec2 forward = network.heading(side);
      for (int front = 1; front < static_cast<int>(network.length_m(side) / kShopFrontM); ++front) {
        if (!random.chance(share)) continue;
        const Vec2 at = network.start_at(side) + forward * (static_cast<float>(front) * kShopFrontM) +
                        right_of(forward) * (street.width_m / 2 + kIndoorsM);
        if (geo::encloses(outline, at)) plan.survey.points.push_back({0, at, invent_business(random)});
      }
    }
  }
}

/// Adds a Métro entrance on each pavement of the street nearest `station`, a little back from the junction.
void open_metro(Plan& plan, const Entry& station) {
  const Network& network = plan.network;
  const auto spot = network.nearest(station.points[0], 300, [&](uint32_t edge) {
    const Kind kind = network.street(2 * edge).kind;
    return (kind == Kind::road || kind == Kind::quay) && network.length_m(2 * edge) > 44;
  });
  if (!spot) return;
  const Side side = 2 * spot->edge;
  const Vec2 forward = network.heading(side);
  const float along_m = std::clamp(distance(network.start_at(side), spot->at), 22.0F, network.length_m(side) - 22);
  for (const float hand : {-0.4F, 0.4F}) {
    const Vec2 at =
        network.start_at(side) + forward * along_m + right_of(forward) * (hand * network.street(side).width_m);
    plan.survey.points.push_back({0, at, {{"railway", "subway_entrance"}, {"name", station.name}}});
  }
}

}  // namespace

void open_businesses(Plan& plan) {
  open_shops(plan);
  for (const Entry& entry : plan.script.entries) {
    if (entry.word == Word::metro) open_metro(plan, entry);
    for (const auto& [word, key, value] : kNamedPoints) {
      if (entry.word == word) plan.survey.points.push_back({0, entry.points[0], {{key, value}, {"name", entry.name}}});
    }
  }
}

}  // namespace parisians::bake::sketch
