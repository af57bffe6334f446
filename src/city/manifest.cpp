#include "manifest.hpp"

#include <fmt/core.h>

#include <fstream>
#include <nlohmann/json.hpp>

namespace parisians::city {
namespace {

using Json = nlohmann::json;

constexpr const char* kFormat = "parisians-city";
constexpr int kVersion = 1;
constexpr uintmax_t kLargestBytes = 1U << 16U;

geo::Vec2 to_vec(const Json& pair) { return {pair.at(0).get<float>(), pair.at(1).get<float>()}; }

bool plausible(const About& about) {
  const geo::Vec2 half = about.extent.half_m;
  return std::abs(about.centre.lat) < 90 && std::abs(about.centre.lon) <= 180 && std::min(half.x, half.y) >= 1 &&
         std::max(half.x, half.y) < 1e5F && about.extent.box().grown(1).contains(about.home_m);
}

}  // namespace

int section_version(const std::string& section) {
  if (section == "ground") return GroundMap::kVersion;
  if (section == "streets") return Streets::kVersion;
  if (section == "features") return Features::kVersion;
  if (section == "places") return Places::kVersion;
  if (section == "walkways") return Walkways::kVersion;
  if (section == "venues") return Venues::kVersion;
  if (section == "houses") return Houses::kVersion;
  if (section == "lanes") return Lanes::kVersion;
  if (section == "transit") return Transit::kVersion;
  if (section == "commons") return Commons::kVersion;
  if (section == "picture") return Picture::kVersion;
  if (section == "addresses") return Gazetteer::kVersion;
  return 0;
}

Manifest Manifest::read(const std::filesystem::path& file) {
  const auto damaged = [&](std::string_view why) {
    return CityError(
        fmt::format("{}: the city's description is damaged ({}). Bake the city again.", file.string(), why));
  };
  std::ifstream stream(file);
  std::error_code error;
  if (!stream) throw CityError(fmt::format("{}: cannot read it. Check its permissions.", file.string()));
  if (std::filesystem::file_size(file, error) > kLargestBytes) throw damaged("it is over 64 KB");
  try {
    const Json json = Json::parse(stream);
    if (json.at("format") != kFormat) throw damaged("it is some other kind of file");
    if (json.at("version").get<int>() > kVersion) {
      throw CityError(fmt::format("{}: a newer Parisians baked this city. Upgrade, or bake it again.", file.string()));
    }
    Manifest manifest;
    manifest.about = {.name = json.at("name"),
                      .centre = {json.at("center").at(0), json.at("center").at(1)},
                      .extent = {to_vec(json.at("half_size_m")), json.at("round")},
                      .home_m = to_vec(json.at("home_m")),
                      .credit = json.at("credit"),
                      .recipe = json.value("recipe", "")};
    if (!plausible(manifest.about)) throw damaged("its centre, size or home is out of range");
    for (const auto& [name, entry] : json.at("sections").items()) {
      manifest.sections[name] = {entry.at("file"), entry.at("version"), entry.at("bytes"), entry.at("crc32")};
    }
    if (!manifest.sections.contains("ground")) throw damaged("it lists no ground");
    return manifest;
  } catch (const Json::exception& failure) {
    const std::string_view what = failure.what();
    throw damaged(what.substr(what.find(' ') + 1));
  }
}

std::string Manifest::text() const {
  Json json{{"format", kFormat},
            {"version", kVersion},
            {"name", about.name},
            {"center", {about.centre.lat, about.centre.lon}},
            {"half_size_m", {about.extent.half_m.x, about.extent.half_m.y}},
            {"round", about.extent.round},
            {"home_m", {about.home_m.x, about.home_m.y}},
            {"credit", about.credit}};
  if (!about.recipe.empty()) json["recipe"] = about.recipe;
  for (const auto& [name, entry] : sections) {
    json["sections"][name] = {
        {"file", entry.file}, {"version", entry.version}, {"bytes", entry.bytes}, {"crc32", entry.crc32}};
  }
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace parisians::city
