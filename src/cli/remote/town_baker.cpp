#include "town_baker.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <cstring>

#include "parisians/base/translation.hpp"
#include "parisians/platform/descriptor.hpp"
#include "parisians/platform/folders.hpp"

namespace parisians::cli {
namespace {

namespace fs = std::filesystem;

/// Holds one bake's map, log and city. What a power cut leaves there goes at the next bake.
fs::path workshop() { return platform::Folders::find().maps / "incoming"; }

/// Swaps two folders in one step, or moves the first if there is no second.
void exchange_folders(const fs::path& from, const fs::path& to) {
  if (renameat2(AT_FDCWD, from.c_str(), AT_FDCWD, to.c_str(), fs::exists(to) ? RENAME_EXCHANGE : 0) != 0)
    throw std::runtime_error(
        fmt::format("{}: the new town cannot be put there ({}).", to.string(), std::strerror(errno)));
  fsync(platform::Descriptor(open(platform::Folders::find().maps.c_str(), O_RDONLY | O_CLOEXEC)).number());
}

}  // namespace

TownBaker::TownBaker(WallLink& link)
    : link_(link),
      job_({N_("A town is being drawn already. Wait for it, or stop it."),
            N_("There was not enough memory for it. Try a smaller radius.")}) {}

fs::path TownBaker::upload_file() const {
  job_.refuse_if_working();
  std::error_code error;
  fs::create_directories(platform::Folders::find().maps, error);
  return platform::Folders::find().maps / "upload.part";
}

void TownBaker::start(std::vector<std::string> arguments, const std::string& map_name) {
  const fs::path upload = upload_file();
  // A town with no name of its own on the map is called after the file.
  const fs::path map = fs::absolute(workshop() / "map" / map_name);
  if (!map_name.empty()) arguments.push_back(map.string());
  const auto take_upload = [&] {
    fs::create_directories(workshop() / "map");
    if (!map_name.empty()) fs::rename(upload, map);
  };
  job_.start(workshop(), take_upload, [this, arguments] { return bake(arguments); });
}

/// Returns false if it was cancelled.
bool TownBaker::bake(std::vector<std::string> arguments) {
  const fs::path baked = workshop() / "city";
  arguments.push_back("--out=" + baked.string());
  const auto state = link_.state();
  for (const config::Entry& entry : config::table()) {
    if (entry.key.starts_with("download.") || entry.key == "traffic.side")
      arguments.push_back(fmt::format("--set={}={}", entry.key, config::text_of(state->settings, entry.key)));
  }
  if (!job_.run("bake", std::move(arguments))) return false;
  install(baked);
  return true;
}

void TownBaker::install(const fs::path& baked) {
  const city::City city = city::City::open(baked);
  const auto state = link_.state();
  std::ignore = engine::Population::of(city, state->settings, *state->roster);
  const fs::path shown = platform::Folders::find().last_city();
  link_.call([&](Wall& wall) {
    exchange_folders(baked, shown);
    try {
      wall.take_baked_city(city);
    } catch (const std::runtime_error&) {
      exchange_folders(shown, baked);
      throw;
    }
  });
}

}  // namespace parisians::cli
