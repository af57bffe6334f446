#include "geometry/lookup.hpp"
#include "inference.hpp"
#include "osm/tagging.hpp"

namespace parisians::bake {

void drop_buried_platforms(Survey& survey) {
  constexpr float kFarthestTrackM = 10;
  const geo::Box area = survey.about.extent.box();
  std::vector<Segment> open_air;
  std::vector<Segment> buried;
  for (const SurveyWay& way : survey.ways) {
    if (way.tags.is("railway", {"rail", "subway", "light_rail", "narrow_gauge", "funicular", "tram", "monorail"}))
      add_segments(way.line, false, 0, area, is_hidden(way.tags) ? buried : open_air);
  }
  const auto is_beside = [](const SegmentLookup& tracks, geo::Vec2 at) {
    bool found = false;
    tracks.near(geo::Box::around(at, kFarthestTrackM), [&](const Segment& track) {
      found = found || distance(geo::nearest_on_segment(track.a, track.b, at), at) < kFarthestTrackM;
    });
    return found;
  };
  const SegmentLookup open_tracks(std::move(open_air), area);
  const SegmentLookup buried_tracks(std::move(buried), area);
  const auto is_buried = [&](const Tags& tags, const geo::Line& line) {
    return tags.is("railway", {"platform"}) &&
           std::ranges::any_of(line, [&](geo::Vec2 at) { return is_beside(buried_tracks, at); }) &&
           std::ranges::none_of(line, [&](geo::Vec2 at) { return is_beside(open_tracks, at); });
  };
  std::erase_if(survey.ways, [&](const SurveyWay& way) { return is_buried(way.tags, way.line); });
  std::erase_if(survey.areas, [&](const SurveyArea& platform) {
    return !platform.rings.empty() && is_buried(platform.tags, platform.rings.front());
  });
}

}  // namespace parisians::bake
