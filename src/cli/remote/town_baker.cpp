#include "town_baker.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <cstring>

#include "parisians/base/parse.hpp"
#include "parisians/base/text.hpp"
#include "parisians/base/translation.hpp"
#include "parisians/config/user_file.hpp"
#include "parisians/net/server/http_message.hpp"
#include "parisians/platform/child.hpp"
#include "parisians/platform/folders.hpp"
#include "parisians/platform/priority.hpp"

namespace parisians::cli {
namespace {

namespace fs = std::filesystem;
using BakeStage = TownBaker::Progress::Stage;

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

TownBaker::~TownBaker() {
  cancel();
  if (thread_.joinable()) thread_.join();
}

void TownBaker::refuse_if_baking() const {
  if (progress_.stage == BakeStage::baking)
    throw net::HttpError(409, base::tr("A town is being drawn already. Wait for it, or stop it."));
}

fs::path TownBaker::upload_file() const {
  const std::lock_guard lock(mutex_);
  refuse_if_baking();
  std::error_code error;
  fs::create_directories(platform::Folders::find().maps, error);
  return platform::Folders::find().maps / "upload.part";
}

void TownBaker::start(std::vector<std::string> arguments, const std::string& map_name) {
  const fs::path upload = upload_file();
  const std::lock_guard lock(mutex_);
  refuse_if_baking();
  if (thread_.joinable()) thread_.join();
  fs::remove_all(workshop());
  fs::create_directories(workshop() / "map");
  if (!map_name.empty()) {
    // A town with no name of its own on the map is called after the file.
    const fs::path map = fs::absolute(workshop() / "map" / map_name);
    fs::rename(upload, map);
    arguments.push_back(map.string());
  }
  progress_ = {BakeStage::baking};
  is_cancelled_ = false;
  thread_ = std::thread(&TownBaker::run, this, std::move(arguments));
}

void TownBaker::run(std::vector<std::string> arguments) {
  constexpr int kNiceness = 10;
  platform::lower_thread_priority(kNiceness);
  Progress outcome;
  try {
    const fs::path baked = workshop() / "city";
    arguments.insert(arguments.begin(), {"/proc/self/exe", "bake", "--background", "--out=" + baked.string()});
    const auto state = link_.state();
    for (const config::Entry& entry : config::table()) {
      if (entry.key.starts_with("download.") || entry.key == "traffic.side")
        arguments.push_back(fmt::format("--set={}={}", entry.key, config::text_of(state->settings, entry.key)));
    }
    if (bake(arguments, workshop() / "log")) {
      install(baked);
      outcome = {BakeStage::done, 100};
    }
  } catch (const std::exception& error) {
    outcome = {BakeStage::failed, 0, error.what()};
  }
  std::error_code error;
  fs::remove_all(workshop(), error);
  report(std::move(outcome));
}

/// Returns false if it was cancelled. Throws the bake's last words if it failed.
bool TownBaker::bake(const std::vector<std::string>& command, const fs::path& log) {
  constexpr std::string_view kRemark = "parisians: ";
  platform::Child child(command, false, log.string());
  while (!is_cancelled_) {
    platform::sleep_until(platform::uptime_s() + 0.2);
    const std::optional<bool> succeeded = child.poll();
    const std::string text = config::read_text_file(log, 16 * config::kLargestKeyedFileBytes);
    Progress latest{BakeStage::baking};
    std::string remark;
    for (const std::string_view line : base::split(text, '\n')) {
      const size_t mark = std::min(line.find("% "), line.size());
      if (const auto percent = base::parse<int>(line.substr(0, mark)); percent && mark < line.size()) {
        latest = {BakeStage::baking, *percent, std::string(line.substr(mark + 2))};
        remark.clear();
      } else if (line.starts_with(kRemark)) {
        remark = line.substr(kRemark.size());
      }
    }
    report(std::move(latest));
    if (succeeded == false)
      throw std::runtime_error(remark.empty() ? N_("There was not enough memory for it. Try a smaller radius.")
                                              : remark);
    if (succeeded) return true;
  }
  return false;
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

void TownBaker::report(Progress progress) {
  const std::lock_guard lock(mutex_);
  progress_ = std::move(progress);
}

TownBaker::Progress TownBaker::progress() const {
  const std::lock_guard lock(mutex_);
  return progress_;
}

}  // namespace parisians::cli
