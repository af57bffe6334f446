// The land between the streets, less the clearings, becomes blocks of houses.

#include "parisians/base/thread_pool.hpp"
#include "plan.hpp"

namespace parisians::bake::sketch {

using geo::Line;
using geo::Vec2;

namespace {

/// Cuts a lane through to each hole in `blocks`, so that a landmark in the middle of a block can be reached.
void open_up(Region& blocks) {
  Region lanes;
  for (const Line& ring : blocks) {
    if (geo::signed_area(ring) > 0) continue;
    size_t longest = 1;
    for (size_t i = 2; i < ring.size(); ++i) {
      if (distance(ring[i - 1], ring[i]) > distance(ring[longest - 1], ring[longest])) longest = i;
    }
    const Vec2 reach = unit(ring[longest] - ring[longest - 1]) * 1000;
    append(lanes, stroked(Line{geo::centroid(ring) - reach, geo::centroid(ring) + reach}, 12));
  }
  if (!lanes.empty()) blocks = without(blocks, lanes);
}

void build_face(const Plan& plan, Side side, std::vector<SurveyArea>& areas) {
  const std::vector<Side> sides = plan.network.face(side);
  const Line outline = plan.network.outline(sides);
  const Quarter quarter = plan.quarter_at(geo::centroid(outline));
  const Region room = plan.between_streets(sides);
  Region clearings = plan.clearings_in(bounds(room));
  append(clearings, grown(plan.cuttings_in(bounds(room)), 3));
  Region blocks = clearings.empty() ? room : without(room, clearings);
  open_up(blocks);
  // Shrinking and growing again drops whatever is too thin for a house. Scraps beside a landmark would only hide it.
  const bool whole = area_m2(blocks) > area_m2(room) - 60;
  const float thinnest_m = whole ? 4 : 7;
  blocks = common(blocks, grown(grown(blocks, -thinnest_m), thinnest_m));
  std::erase_if(blocks, [&](const Line& ring) { return geo::signed_area(ring) < (whole ? 130.0F : 650.0F); });
  if (area_m2(blocks) < area_m2(room) - 60 || blocks.empty()) {
    for (Region& piece : pieces(without({outline}, blocks)))
      areas.push_back({std::move(piece), {{"highway", "pedestrian"}, {"area", "yes"}}});
  }
  base::Random random(plan.script.seed, side);
  for (const Line& block : blocks) build_houses(block, quarter, random, areas);
}

}  // namespace

void build_blocks(Plan& plan) {
  std::vector<std::vector<SurveyArea>> of_face(plan.faces.size());
  base::ThreadPool().for_each(plan.faces.size(), 64, [&](size_t i) {
    if (plan.faces[i].use == Use::houses) build_face(plan, plan.faces[i].side, of_face[i]);
  });
  for (std::vector<SurveyArea>& areas : of_face) std::ranges::move(areas, std::back_inserter(plan.survey.areas));
}

void face_with_brick(Plan& plan) {
  for (const Entry* outline : plan.script.all({Word::brick})) {
    for (SurveyArea& house : plan.survey.areas) {
      if (house.tags["building"] != "inferred" || !geo::encloses(outline->points, geo::centroid(house.rings[0])))
        continue;
      house.tags = {{"building", "inferred"},
                    {"building:levels", "4"},
                    {"building:colour", "#d4704c"},
                    {"roof:colour", "#56709c"}};
    }
  }
}

}  // namespace parisians::bake::sketch
