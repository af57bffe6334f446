#include "map_file.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "parisians/base/text.hpp"
#include "parisians/config/forms.hpp"
#include "parisians/config/settings.hpp"
#include "parisians/config/user_file.hpp"

namespace parisians::cli {
namespace {

namespace fs = std::filesystem;
using config::SettingError;

constexpr bake::ImageSize kOriginalSize{23000, 23000};
constexpr geo::LatLon kOriginalCentre{48.86554, 2.32115};
constexpr double kLeastSideM = 10;
constexpr double kGreatestSideM = 2 * bake::kGreatestRadiusM + 1;

struct MapFile {
  std::optional<std::string> name, credit;
  std::optional<geo::LatLon> centre, home;
  std::optional<double> width_m, doorstep_m;
  std::optional<bool> round;
  bool exported = false;

  void set(const std::string& key, const std::string& value) {
    const auto refuse = [&](std::string_view wanted) {
      return SettingError(fmt::format(R"({} cannot be "{}". Give {}.)", key, base::shortened(value), wanted));
    };
    if (key == "name" || key == "credit") {
      if (value.size() > 500) throw refuse("at most 500 bytes");
      (key == "name" ? name : credit) = value;
    } else if (key == "center" || key == "home") {
      const auto place = geo::parse_lat_lon(value);
      if (!place || std::abs(place->lat) >= 90) throw refuse("[LAT, LON] in degrees");
      (key == "center" ? centre : home) = place;
    } else if (key == "width_m" || key == "doorstep_m") {
      const auto [least, most] = key == "width_m" ? std::pair(kLeastSideM, kGreatestSideM) : std::pair(0.0, 15.0);
      const auto metres = config::parse_number(value);
      if (!metres || *metres < least || *metres > most) throw refuse(fmt::format("metres, from {} to {}", least, most));
      (key == "width_m" ? width_m : doorstep_m) = metres;
    } else if (key == "round" || key == "exported") {
      if (value != "true" && value != "false") throw refuse("true or false");
      (key == "round" ? round.emplace() : exported) = value == "true";
    } else {
      const std::vector<std::string> keys{"name", "credit", "center", "home", "width_m", "doorstep_m", "round"};
      throw SettingError(fmt::format(R"(there is no key "{}". Did you mean "{}"?)", base::shortened(key),
                                     base::nearest_spelling(key, keys)));
    }
  }

  static MapFile read(const fs::path& folder) {
    MapFile map;
    std::error_code error;
    if (fs::exists(folder / kMapFile, error))
      config::read_keyed_file(folder / kMapFile, [&](const auto& key, const auto& value) { map.set(key, value); });
    return map;
  }
};

}  // namespace

bake::ImagePlan plan_images(const fs::path& folder, const bake::ImageSet& images, const bake::Framing& framing) {
  const MapFile map = MapFile::read(folder);
  const bake::ImageSize size = images.size;
  const bool is_original = size == kOriginalSize;
  double m_per_px = map.width_m ? *map.width_m / size.width : geo::kMapPixelM;
  if (framing.radius_m) m_per_px = 2.0 * *framing.radius_m / std::max(size.width, size.height);
  const double width_m = size.width * m_per_px;
  const double height_m = size.height * m_per_px;
  if (std::min(width_m, height_m) < kLeastSideM || std::max(width_m, height_m) > kGreatestSideM) {
    throw bake::BakeError(fmt::format(
        "{}: the map would be {:.0f} by {:.0f} m, and a side must be from {} m to 30 km. Give its size with --radius.",
        folder.string(), width_m, height_m, kLeastSideM));
  }
  if (map.round.value_or(false) && size.width != size.height) {
    throw bake::BakeError(fmt::format(R"({}: a round map must be square, and this is {} by {} px. Remove "round".)",
                                      (folder / kMapFile).string(), size.width, size.height));
  }

  // The Python program names its images Mara and draws them from OpenStreetMap, so such images get that credit.
  const std::string first = images.tiles.front().front().path.filename().string();
  const bool is_mara = first.starts_with("Mara") || first.starts_with("mara");
  const geo::LatLon stated = map.centre.value_or(kOriginalCentre);
  bake::ImagePlan plan;
  plan.about = {
      .name = map.name.value_or(is_original ? "Paris" : fs::canonical(folder).filename().string()),
      .centre = framing.centre.value_or(stated),
      .extent = {{static_cast<float>(width_m / 2), static_cast<float>(height_m / 2)}, map.round.value_or(is_original)},
      .credit = map.credit.value_or(is_mara ? "© OpenStreetMap contributors, ODbL" : "")};
  plan.about.licence = licence_for(plan.about.credit);
  // map.json's home marks a spot on the picture, so ignore it if --radius rescales the picture.
  if (map.home && !framing.radius_m) plan.home_m = plan.about.extent.clamp(geo::Projection(stated).to_map(*map.home));
  if (map.doorstep_m) plan.doorstep_m = static_cast<float>(*map.doorstep_m);
  return plan;
}

std::string map_file_text(const city::About& about, int width_px) {
  const geo::LatLon home = geo::Projection(about.centre).to_globe(about.home_m);
  // `doorstep_m` is 0 because black in an export is water or rails, never a gap in front of a house, so no path to a
  // door may cross it.
  const nlohmann::json json{{"version", 1},
                            {"exported", true},
                            {"name", about.name},
                            {"credit", about.credit},
                            {"center", {about.centre.lat, about.centre.lon}},
                            {"home", {home.lat, home.lon}},
                            {"width_m", width_px * geo::kMapPixelM},
                            {"round", about.extent.round},
                            {"doorstep_m", 0}};
  return json.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + "\n";
}

bool is_export(const fs::path& folder) { return MapFile::read(folder).exported; }

std::string licence_for(const std::string& credit) {
  if (credit.find("OpenStreetMap") == std::string::npos)
    return fmt::format("This map is under the terms of whatever it was made from.\n{}\n", credit);
  return "This map was made from OpenStreetMap data, © OpenStreetMap contributors.\n"
         "That is available under the Open Database License 1.0: https://www.openstreetmap.org/copyright\n";
}

}  // namespace parisians::cli
