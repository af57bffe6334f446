#include "bake_summary.hpp"

#include <fmt/format.h>

#include <set>

#include "parisians/platform/clock.hpp"
#include "parisians/platform/log.hpp"

namespace parisians::cli {

namespace {

std::string count_signals(const city::Streets& streets, bool inferred) {
  std::set<uint32_t> junctions;
  for (const city::StreetNode& node : streets.nodes) {
    if ((node.flags & city::StreetNode::kSignals) != 0 && ((node.flags & bake::kInferredSign) != 0) == inferred)
      junctions.insert(node.junction);
  }
  return fmt::format("{} {} of traffic lights", junctions.size(), junctions.size() == 1 ? "set" : "sets");
}

}  // namespace

BakeSummary::BakeSummary(const bake::Survey& survey)
    : warnings_(survey.warnings),
      inferred_(survey.inferred),
      skipped_(survey.skipped),
      invented_houses_(std::ranges::count_if(
          survey.areas, [](const bake::SurveyArea& area) { return area.tags["building"] == "inferred"; })),
      mapped_trees_(std::ranges::count_if(survey.points, [&](const bake::SurveyPoint& point) {
        return point.tags["natural"] == "tree" && survey.about.extent.contains(point.at);
      })) {}

void BakeSummary::print(const city::City& city, const std::filesystem::path& folder) const {
  for (const std::string& warning : warnings_) platform::say("warning: " + warning + ".");
  if (city.lanes.lanes.empty() && std::ranges::any_of(city.streets.edges, &city::StreetEdge::surface_road))
    platform::say(
        "warning: no street is open to cars, and long and wide enough for them, so there will be no traffic.");
  const geo::Vec2 size_km = city.about.extent.box().size() / 1000;
  platform::say(fmt::format("baked {} into {}: {:.1f} by {:.1f} km about {:.5f},{:.5f}, in {:.1f} s.", city.about.name,
                            folder.string(), size_km.x, size_km.y, city.about.centre.lat, city.about.centre.lon,
                            platform::uptime_s()));

  double ways_m = 0;
  double untagged_m = 0;
  for (const city::StreetEdge& edge : city.streets.edges) {
    ways_m += edge.length_m;
    untagged_m += edge.is(city::StreetEdge::kWidthTagged) ? 0 : edge.length_m;
  }
  const auto count_of = [&](city::FeatureKind kind) {
    return std::ranges::count(city.features.scales.front().all(), kind, &city::Feature::kind);
  };
  const auto mapped_crossings = std::ranges::count(city.streets.crossings, 1U, &city::Crossing::mapped);
  const auto list = [](std::string_view heading, std::vector<std::string> items) {
    std::erase_if(items, [](const std::string& item) {
      return item.starts_with("0 ") || item.starts_with('-') || item.ends_with(" 0.0 km");
    });
    if (!items.empty()) std::fputs(fmt::format("  {:<10}{}\n", heading, fmt::join(items, "; ")).c_str(), stderr);
  };
  list("found", {fmt::format("ways of {:.1f} km", ways_m / 1000),
                 fmt::format("{} buildings", count_of(city::FeatureKind::building) - invented_houses_),
                 fmt::format("{} places", std::ranges::count_if(city.places.all, city::is_amenity, &city::Place::kind)),
                 fmt::format("{} crossings", mapped_crossings), count_signals(city.streets, false),
                 fmt::format("{} trees", mapped_trees_)});
  std::vector<std::string> inferred{fmt::format("the widths of {:.1f} km", untagged_m / 1000),
                                    fmt::format("{} crossings", std::ssize(city.streets.crossings) - mapped_crossings),
                                    count_signals(city.streets, true),
                                    fmt::format("{} trees", count_of(city::FeatureKind::tree) - mapped_trees_),
                                    fmt::format("{} houses", invented_houses_)};
  for (const auto& [first, last, what] : {std::tuple{city::Craft::rowboat, city::Craft::ferry, "boat"},
                                          {city::Craft::tram, city::Craft::tram, "tram"},
                                          {city::Craft::metro, city::Craft::train, "train"}}) {
    const auto count =
        std::ranges::count_if(city.transit.services, [from = first, to = last](const city::Service& service) {
          return service.craft >= from && service.craft <= to;
        });
    inferred.push_back(fmt::format("{} {} {}", count, what, count == 1 ? "route" : "routes"));
  }
  inferred.insert(inferred.end(), inferred_.begin(), inferred_.end());
  list("inferred", inferred);
  list("skipped", skipped_);
}

}  // namespace parisians::cli
