#include "trace.hpp"

#include <fmt/format.h>

namespace parisians::cli {
namespace {

/// Quoted, and with an apostrophe before what a spreadsheet would take for a formula.
std::string as_cell(std::string_view text) {
  std::string cell = text.find_first_of("=+-@") == 0 ? "\"'" : "\"";
  for (const char letter : text) cell.append(letter == '"' ? 2 : 1, letter);
  return cell + '"';
}

}  // namespace

Trace::Trace(const std::string& file, const city::City& city, bool has_puppets)
    : file_(file), city_(city), has_puppets_(has_puppets) {
  file_.write(fmt::format("t,id,kind,state,lon,lat,heading{}\n", has_puppets ? ",puppet_kind,name,height_m" : ""));
}

void Trace::write_rows(const sim::World& world, sim::TimeMs time) {
  const double t = static_cast<double>(time - world.began()) / 1000;
  std::string more = has_puppets_ ? ",,," : "";
  const auto write = [&](const auto& actor, std::string_view kind, std::string_view state) {
    const double heading = std::floor(geo::degrees(geo::heading_of(actor.facing)) * 10) / 10;
    const geo::LatLon place = city_.projection.to_globe(actor.at);
    const std::string where =
        state == "away" && kind != "walker" ? "," : fmt::format("{:.7f},{:.7f}", place.lon, place.lat);
    file_.write(fmt::format("{},{},{},{},{},{:.1f}{}\n", t, actor.id, kind, state, where, heading, more));
  };
  for (uint32_t id = 0; id < world.walkers().size(); ++id) {
    const messages::WalkerView walker = world.walkers().view_of(id, time);
    write(walker, "walker", name_of(walker.state));
  }
  for (const messages::VehicleView& vehicle : world.traffic().view_all(time))
    write(vehicle, name_of(vehicle.kind), name_of(vehicle.state));
  std::vector<messages::BirdView> birds;
  for (const sim::Flock& flock : world.flocks().all()) flock.observe(geo::Box::around({}, 1e6F), time, birds);
  std::erase_if(birds, [](const messages::BirdView& bird) { return bird.kind == messages::BirdView::Kind::kestrel; });
  std::ranges::sort(birds, {}, &messages::BirdView::id);
  for (const messages::BirdView& bird : birds)
    write(bird, "bird", bird.state >= messages::BirdView::State::beating ? "flying" : "resting");
  for (const messages::PuppetView& puppet : world.puppets().view_all()) {
    more = fmt::format(",{},{},{:.2f}", name_of(puppet.kind), as_cell(puppet.name), puppet.height_m);
    write(puppet, "puppet", puppet.shown < 1 ? "fading" : (puppet.is_moving ? "moving" : "standing"));
  }
}

}  // namespace parisians::cli
