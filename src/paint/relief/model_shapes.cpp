#include "model_shapes.hpp"

#include <utility>

#include "solids.hpp"

namespace parisians::paint {

using geo::Vec2;
using geo::Vec3;

namespace {

void read_box(ModelWords& words, Material material, Mesh& mesh) {
  const auto [low, high] = words.heights();
  const geo::Line plan = words.rectangle();
  add_frustum(mesh, at_height(plan, low), at_height(words.is_done() ? plan : words.rectangle(), high), material);
}

void read_prism(ModelWords& words, Material material, Mesh& mesh) {
  const auto [low, high] = words.heights();
  const geo::Line plan = words.points(3);
  add_frustum(mesh, at_height(plan, low), at_height(plan, high), material);
}

void read_lathe(ModelWords& words, Material material, Mesh& mesh) {
  const int sides = std::max(3, words.count(64));
  const Vec2 centre = words.point();
  std::vector<Tier> tiers;
  for (const Vec2 level : words.points(2)) tiers.push_back({level.x, level.y});
  // The radius is to the middle of a side, and one side faces ahead.
  const float half_turn = geo::kPi / static_cast<float>(sides);
  geo::Line plan;
  for (int i = 0; i < sides; ++i)
    plan.push_back(centre + geo::polar(static_cast<float>(2 * i + 1) * half_turn) / std::cos(half_turn));
  add_loft(mesh, plan, centre, tiers, material);
}

void read_slab(ModelWords& words, Material material, Mesh& mesh) {
  const float thickness_m = words.size();
  const Vec2 from = words.point();
  const Vec2 to = words.point();
  add_slab(mesh, from, to, thickness_m, words.points(3), material);
}

void read_arch(ModelWords& words, Material material, Mesh& mesh) {
  const auto [low, high] = words.heights();
  const float thickness_m = words.size();
  const Vec2 from = words.point();
  const Vec2 to = words.point();
  const Vec2 opening = words.point();
  const float length_m = distance(from, to);
  geo::Line profile{{0, low}, {0, high}, {length_m, high}, {length_m, low}};
  for (const Vec2 point : opening_outline(Opening::round_headed, opening.x, low, std::max(low, opening.y)))
    profile.push_back({point.x + length_m / 2, point.y});
  add_slab(mesh, from, to, thickness_m, profile, material);
}

void read_vault(ModelWords& words, Material material, Mesh& mesh) {
  const auto [low, high] = words.heights();
  const float width_m = words.size();
  const Vec2 from = words.point();
  const Vec2 to = words.point();
  geo::Line profile;
  for (int step = 0; step <= 10; ++step) {
    const Vec2 turn = geo::polar(geo::kPi * static_cast<float>(step) / 10);
    profile.push_back({turn.x * width_m / 2, std::lerp(low, high, turn.y)});
  }
  const Vec2 middle = lerp(from, to, 0.5F);
  add_slab(mesh, middle, middle + right_of(to - from), distance(from, to), profile, material);
}

void read_lattice(ModelWords& words, Material material, Mesh& mesh) {
  const auto [low, high] = words.heights();
  const Polygon lower = at_height(words.rectangle(), low);
  const Polygon upper = at_height(words.rectangle(), high);
  const int panels = words.count(100);
  add_lattice(mesh, lower, upper, panels, words.size(), material);
}

void read_beam(ModelWords& words, Material material, Mesh& mesh) {
  const float width_m = words.size();
  Vec3 from = words.point_in_space();
  do {
    const Vec3 to = words.point_in_space();
    mesh.beams.push_back({std::exchange(from, to), to, width_m, material});
  } while (!words.is_done());
}

void read_ribs(ModelWords& words, Material material, Mesh& mesh) {
  const float width_m = words.size();
  const int columns = words.count(100);
  add_ribs(mesh, 0, columns, words.is_done() ? 0 : words.count(100), width_m, material);
}

template <Opening Shape>
void read_openings(ModelWords& words, Material material, Mesh& mesh) {
  constexpr float kLeastSpacingM = 1;
  const auto [low, high] = words.heights();
  const float width_m = words.size();
  add_openings(mesh, 0,
               {Shape, low, high, width_m, words.is_done() ? 1e9F : std::max(words.size(), kLeastSpacingM), material});
}

}  // namespace

const ShapeWords& solid_words() {
  static const ShapeWords readers{{"box", read_box},         {"prism", read_prism}, {"lathe", read_lathe},
                                  {"slab", read_slab},       {"arch", read_arch},   {"vault", read_vault},
                                  {"lattice", read_lattice}, {"beam", read_beam}};
  return readers;
}

const ShapeWords& detail_words() {
  static const ShapeWords readers{{"ribs", read_ribs},
                                  {"windows", read_openings<Opening::square>},
                                  {"arches", read_openings<Opening::round_headed>},
                                  {"lancets", read_openings<Opening::pointed>},
                                  {"roses", read_openings<Opening::rose>}};
  return readers;
}

}  // namespace parisians::paint
