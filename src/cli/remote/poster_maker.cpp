#include "poster_maker.hpp"

#include <fmt/core.h>

#include "output/paper.hpp"
#include "parisians/base/translation.hpp"
#include "parisians/net/server/http_message.hpp"
#include "parisians/platform/folders.hpp"
#include "parisians/platform/memory.hpp"
#include "parisians/platform/output_file.hpp"

namespace parisians::cli {
namespace {

/// The settings that say who is in the town and how it looks. Others would open ports, or hold passwords.
bool shapes_picture(std::string_view key) {
  constexpr std::array<std::string_view, 20> kStarts{
      "city",   "name",      "journeys", "pins",    "occasions", "walkers",    "vehicles",       "boats",
      "trains", "birds",     "timezone", "life.",   "company.",  "view.theme", "view.day_theme", "view.night_theme",
      "ghost.", "portrait.", "effects.", "language"};
  return std::ranges::any_of(kStarts, [&](std::string_view start) { return key.starts_with(start); });
}

}  // namespace

PosterMaker::PosterMaker(WallLink& link)
    : link_(link),
      job_({N_("A poster is being made already. Wait for it, or stop it."),
            N_("There is not enough memory for that poster. Try a smaller paper.")}) {}

std::filesystem::path PosterMaker::file() { return platform::Folders::find().maps / "poster.pdf"; }

int PosterMaker::start(const Order& order) {
  job_.refuse_if_working();
  check_poster_title(order.title);
  const auto dpi = Paper::named(order.paper, order.is_landscape, 72).affordable_dpi(platform::available_mb());
  if (!dpi) throw net::HttpError(400, base::tr("There is not enough memory for that poster. Try a smaller paper."));
  const auto state = link_.state();
  const std::filesystem::path workshop = platform::Folders::find().maps / "printing";
  std::vector<std::string> flags{
      "--config=" + (workshop / "settings.json").string(), "--out=" + (workshop / "poster.pdf").string(),
      "--paper=" + order.paper, fmt::format("--dpi={}", *dpi),
      order.centre ? fmt::format("--center={:.7f},{:.7f}", order.centre->lat, order.centre->lon) : "--center=home",
      fmt::format("--set=hour={}", order.hour), "--set=date=" + platform::format_date(state->time.day),
      // Remembered choices apply to every command, so these are overridden.
      "--set=weather=clear", "--set=listen=", "--set=puppet.record=", "--set=puppet.replay="};
  if (!order.title.empty()) flags.push_back("--title=" + order.title);
  if (order.is_landscape) flags.emplace_back("--landscape");
  if (order.shows_whole_town) flags.emplace_back("--zoom=0.005");
  for (const config::Entry& entry : config::table()) {
    if (shapes_picture(entry.key))
      flags.push_back(fmt::format("--set={}={}", entry.key, config::text_of(state->settings, entry.key)));
  }
  // The owner's own settings file may be wrong by now, while the wall goes on with the last good one.
  const auto write_settings = [&] {
    if (const auto fault = platform::write_file(workshop / "settings.json", "{}")) throw std::runtime_error(*fault);
  };
  job_.start(workshop, write_settings, [this, workshop, flags] {
    if (!job_.run("snapshot", flags)) return false;
    std::filesystem::rename(workshop / "poster.pdf", file());
    return true;
  });
  return *dpi;
}

}  // namespace parisians::cli
