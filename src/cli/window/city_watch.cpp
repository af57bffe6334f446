#include "city_watch.hpp"

#include "cities.hpp"
#include "parisians/platform/folders.hpp"

namespace parisians::cli {

CityWatch::CityWatch(const config::Settings& settings)
    : settings_(settings),
      folder_(city_folder(settings)),
      watch_({folder_, settings.city.empty() ? platform::Folders::find().last_city() : folder_}) {}

std::optional<CityWatch::Finding> CityWatch::poll(const city::City& shown) {
  if (opening_.valid()) {
    if (opening_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return std::nullopt;
    return opening_.get();
  }
  if (!watch_.settled()) return std::nullopt;
  // The user's first bake replaces the built-in Paris. The watch never switches back when that city is removed, as a
  // new copy may be about to arrive.
  if (folder_ == platform::Folders::find().built_in_city()) folder_ = city_folder(settings_);
  opening_ = std::async(std::launch::async, [shown, folder = folder_]() -> Finding {
    try {
      return shown.is_current(folder) ? Finding() : Finding{city::City::open(folder)};
    } catch (const city::CityError& error) {
      return {.fault = error.what()};
    }
  });
  return std::nullopt;
}

}  // namespace parisians::cli
