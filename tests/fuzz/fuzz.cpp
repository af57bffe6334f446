// Targets for libFuzzer, one for each reader of what people and servers write. $PARISIANS_FUZZ names the one to run.
// A reader may refuse its input with its own kind of error, and may do nothing worse.

#include <cstdlib>
#include <fstream>
#include <map>
#include <nlohmann/json.hpp>

#include "download/replies.hpp"
#include "images/map_file.hpp"
#include "known_places.hpp"
#include "languages.hpp"
#include "parisians/bake/images.hpp"
#include "parisians/base/text.hpp"
#include "parisians/city/geocoder.hpp"
#include "parisians/config/exposure.hpp"
#include "parisians/config/forms.hpp"
#include "parisians/config/hours.hpp"
#include "parisians/config/journey_file.hpp"
#include "parisians/config/occasion_file.hpp"
#include "parisians/config/people.hpp"
#include "parisians/config/pin_file.hpp"
#include "parisians/config/user_file.hpp"
#include "parisians/net/positions.hpp"
#include "parisians/net/replay.hpp"
#include "parisians/paint/theme.hpp"
#include "remote/backup.hpp"
#include "remote/phones.hpp"
#include "sketch/script.hpp"

namespace parisians {
namespace {

namespace fs = std::filesystem;

void quiet(std::string_view /*doing*/, double /*done*/) {}

void require(bool holds) {
  if (!holds) std::abort();
}

/// In the working folder, which is the fuzzer's own.
fs::path saved(const fs::path& file, const std::string& bytes) {
  std::ofstream(file, std::ios::binary) << bytes;
  return file;
}

void names(const std::string& bytes) {
  const config::NameFile file(config::read_text_file(saved("names", bytes), 1U << 20U), "names");
  try {
    require(config::NameFile(file.reindexed(), "names").people().size() == file.people().size());
  } catch (const config::SettingError&) {
    require(false);
  }
  if (!file.people().empty()) std::ignore = file.without(std::string(file.people().name(0)));
  std::ignore = file.with({.name = "=\"Zoé\", #2"});
}

void pins(const std::string& bytes) { std::ignore = config::read_pins(saved("pins", bytes)); }

void occasions(const std::string& bytes) { std::ignore = config::read_occasions(saved("occasions", bytes)); }

void hours(const std::string& bytes) { std::ignore = city::is_open(city::parse_opening_hours(bytes), 600, 660); }

void journeys(const std::string& bytes) {
  const auto file = config::JourneyFile::read(saved("journeys", bytes));
  for (const auto& journey : file.journeys) {
    for (const uint32_t stage : journey.stages) require(stage < file.stages.size());
  }
}

void settings_file(const std::string& bytes) {
  config::Settings all = config::defaults();
  config::load(all, saved("settings", bytes));
  std::ignore = is_sleep_time(all, 5, 23 * 60);
}

void theme(const std::string& bytes) {
  paint::Theme read;
  config::read_keyed_file(saved("theme", bytes), [&](const auto& key, const auto& value) { read.set(key, value); });
  read.apply_filters();
}

void osm(const std::string& bytes) {
  const bake::Framing framing{bytes.size() % 4 == 0 ? std::nullopt : std::optional(geo::LatLon{48.85, 2.35}), 100};
  std::ignore = bake::read_osm({saved("map", bytes)}, framing, quiet);
}

void baking(const std::string& bytes) {
  city::CityWriter writer;
  bake::bake_city(bake::read_osm({saved("map", bytes)}, {{{48.85, 2.35}}, 100}, quiet), writer, quiet);
}

void sketch(const std::string& bytes) { std::ignore = bake::sketch::parse(bytes, "sketch"); }

void reply(const std::string& bytes) {
  std::ignore = cli::setback_of(500, bytes);
  std::ignore = cli::fault_in(saved("reply", bytes));
}

void places(const std::string& bytes) {
  try {
    std::ignore = cli::find_place(saved("places", bytes), bytes.substr(0, 8));
  } catch (const std::runtime_error&) {
    return;  // A wrong name and a wrong table are each told in their own way.
  }
}

net::Placement paris() {
  return {geo::Projection({48.85, 2.35}), geo::Projection({48.86, 2.35}), geo::Box::around({}, 6000)};
}

/// What gets in must also be fit to record, and to read back.
void datagram(const std::string& bytes) {
  std::vector<messages::PuppetOrder> orders;
  if (!net::decode(bytes, paris(), orders).empty()) return require(orders.empty());
  for (const messages::PuppetOrder& order : orders) {
    require(paris().reach.contains(order.at) && order.name.size() <= net::kLongestNameBytes);
    std::ignore =
        net::read_recording(std::string(net::kRecordingHead) + net::encode_json(order, paris().map, 1), paris());
  }
}

void replay(const std::string& bytes) {
  try {
    net::Replay played(bytes.starts_with('<') ? net::read_gpx(bytes, paris()) : net::read_recording(bytes, paris()),
                       true);
    std::vector<messages::PuppetOrder> orders;
    played.play(30, orders);
  } catch (const net::NetError&) {
    return;
  }
}

void manifest(const std::string& bytes) {
  try {
    std::ignore = city::City::open(saved("./city.json", bytes).parent_path());
  } catch (const city::CityError&) {
    return;
  }
}

void map_file(const std::string& bytes) {
  fs::create_directory("images");
  saved(fs::path("images") / cli::kMapFile, bytes);
  std::ignore = cli::plan_images("images", {.tiles = {{{"map.png"}}}, .size = {500, 500}}, {});
}

void images(const std::string& bytes) {
  fs::create_directory("images");
  for (const char* name : {"map.png", bake::kRoadsImage, bake::kBuildingsImage})
    saved(fs::path("images") / name, bytes);
  const bake::ImageSet set = bake::find_images("images");
  if (int64_t{set.size.width} * set.size.height > 20000) return;
  city::CityWriter writer;
  bake::bake_images(set, cli::plan_images("images", set, {}), writer, quiet);
}

/// Whatever form it is taken for, a fix that gets in is on the globe.
void positions(const std::string& bytes) {
  const auto check = [](const messages::Fix& fix) {
    require(std::abs(fix.place.lat) <= 90 && std::abs(fix.place.lon) <= 180 && std::isfinite(fix.unix_time_s) &&
            fix.accuracy_m >= 0);
  };
  net::PositionTopics topics;
  for (const std::string_view line : base::split(bytes, '\n')) {
    const size_t space = std::min(line.find(' '), line.size());
    if (const auto taken = topics.take(line.substr(0, space), std::string(line.substr(space)), space % 2 == 0))
      check(taken->fix);
  }
  try {
    check(bytes.size() % 2 == 0 ? net::read_owntracks(bytes).value_or(messages::Fix())
                                : net::OsmAndReport({}, bytes).fix());
  } catch (const net::NetError&) {
    return;
  }
}

/// The readers of headers, and of the other short texts that come with a request.
void headers(const std::string& bytes) {
  static const config::Settings defaults = config::defaults();
  std::vector<std::string_view> lines = base::split(bytes, '\n');
  lines.resize(3);
  const net::HttpRequest request{.headers = {{"host", std::string(lines[0])},
                                             {"origin", std::string(lines[1])},
                                             {"authorization", std::string(lines[2])}}};
  std::ignore =
      std::tuple(request.host_name(), request.is_cross_site(), request.bearer_token(), request.basic_password(),
                 net::preferred_language(bytes, {"en", "fr", "pt_BR"}), config::parse_broker(lines[0]),
                 config::redacted(bytes, defaults), base::capitalised(bytes), base::tr(bytes, {{"a", bytes}}));
}

/// What gets in has no command or path, and can be stored, read back and backed up again.
void backup(const std::string& bytes) {
  const cli::Backup read = cli::Backup::read(bytes);
  for (const auto& [key, value] : read.settings)
    require(config::exposure_of(config::entry_of(key)) != config::Exposure::local);
  config::Roster roster;
  read.restore(roster);
  try {
    config::write_roster("roster", roster);
    const auto again = cli::Backup::of(config::defaults(), config::read_roster("roster"), "").json();
    require(cli::Backup::read(again.dump()).json() == again && roster.people_over({}).size() == read.people.size());
  } catch (const config::SettingError&) {
    require(false);
  }
}

void stores(const std::string& bytes) {
  std::ignore = cli::Phones(saved("store", bytes)).owner_of("");
  const config::Roster roster = config::read_roster("store");
  std::ignore = std::tuple(roster.people_over({{.name = "A", .featured = true}}), roster.pins.over({{"A"}}));
}

void language(const std::string& bytes) { std::ignore = cli::read_po(saved("po", bytes)); }

void completion(const std::string& bytes) {
  static const city::City town = city::City::open(std::getenv("PARISIANS_FUZZ_CITY"));
  std::ignore = city::Geocoder(town).complete(bytes);
}

}  // namespace
}  // namespace parisians

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace parisians;
  static const std::map<std::string, void (*)(const std::string&)> targets{
      {"names", names},          {"pins", pins},
      {"hours", hours},          {"settings", settings_file},
      {"theme", theme},          {"osm", osm},
      {"baking", baking},        {"sketch", sketch},
      {"reply", reply},          {"images", images},
      {"places", places},        {"manifest", manifest},
      {"map_file", map_file},    {"journeys", journeys},
      {"datagram", datagram},    {"replay", replay},
      {"occasions", occasions},  {"positions", positions},
      {"headers", headers},      {"backup", backup},
      {"stores", stores},        {"language", language},
      {"completion", completion}};
  static const char* const name = std::getenv("PARISIANS_FUZZ");
  try {
    targets.at(name != nullptr ? name : "names")({reinterpret_cast<const char*>(data), size});
  } catch (const config::SettingError&) {
    return 0;
  } catch (const bake::BakeError&) {
    return 0;
  }
  return 0;
}
