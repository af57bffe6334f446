#include "geometry/lookup.hpp"
#include "inference.hpp"
#include "osm/tagging.hpp"

namespace parisians::bake {

void infer_viaducts(Survey& survey) {
  const geo::Box area = survey.about.extent.box();
  const auto is_on_ground = [](const Tags& tags) {
    return !is_hidden(tags) && !tags.has("bridge") && !tags.has("layer");
  };
  const auto is_open_metro = [&](const SurveyWay& way) {
    return way.tags.is("railway", {"subway"}) && !way.tags.has("service") && !way.tags.has("cutting") &&
           is_on_ground(way.tags);
  };
  if (std::ranges::none_of(survey.ways, is_open_metro)) return;
  std::vector<Segment> segments;
  for (uint32_t number = 0; number < survey.ways.size(); ++number) {
    if (is_open_metro(survey.ways[number])) add_segments(survey.ways[number].line, false, number, area, segments);
  }
  const SegmentLookup tracks(std::move(segments), area);
  std::vector<bool> is_raised(survey.ways.size());
  for (const SurveyWay& way : survey.ways) {
    const bool is_below = (way.tags.has("highway") || way.tags.has("waterway")) && is_on_ground(way.tags);
    for (size_t i = 1; is_below && i < way.line.size(); ++i) {
      tracks.near(geo::Box::spanning(way.line[i - 1], way.line[i]), [&](const Segment& track) {
        if (geo::meet(way.line[i - 1], way.line[i], track.a, track.b)) is_raised[track.owner] = true;
      });
    }
  }
  for (size_t number = 0; number < is_raised.size(); ++number) {
    if (!is_raised[number]) continue;
    survey.ways[number].tags.add("bridge", "viaduct");
    // It may run over a street's own bridge.
    survey.ways[number].tags.add("layer", "2");
  }
}

}  // namespace parisians::bake
