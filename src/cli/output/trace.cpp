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

void Trace::write_rows(const engine::Simulation& simulation, sim::TimeMs time) {
  const sim::World& world = simulation.world;
  const double t = static_cast<double>(time - world.began()) / 1000;
  std::string puppet_cells = has_puppets_ ? ",,," : "";
  const auto write = [&](const auto& id, const messages::TraceRow& row) {
    const double heading = std::floor(geo::degrees(geo::heading_of(row.facing)) * 10) / 10;
    const geo::LatLon place = city_.projection.to_globe(row.at.value_or(geo::Vec2()));
    const std::string where = row.at ? fmt::format("{:.7f},{:.7f}", place.lon, place.lat) : ",";
    file_.write(fmt::format("{},{},{},{},{},{:.1f}{}\n", t, id, row.kind, row.state, where, heading, puppet_cells));
  };
  world.for_everyone(time, [&](const messages::WalkerView& walker) {
    const char* const kind = walker.build == messages::Build::dog ? "dog" : "walker";
    write(walker.id, {walker.id, kind, name_of(walker.state), walker.at, walker.facing});
  });
  for (const auto& system : world.systems()) {
    for (const messages::TraceRow& row : system->trace(time)) write(row.id, row);
  }
  for (const messages::PuppetView& puppet : simulation.puppets().view_all()) {
    puppet_cells = fmt::format(",{},{},{:.2f}", name_of(puppet.kind), as_cell(puppet.name), puppet.height_m);
    const char* const state = puppet.is_moving ? "moving" : "standing";
    write(puppet.id, {puppet.number, "puppet", puppet.shown < 1 ? "fading" : state, puppet.at, puppet.facing});
  }
}

}  // namespace parisians::cli
