// The doctor's findings, and what only the running program knows, in plain words.

#include <unistd.h>

#include "call.hpp"
#include "parisians/base/translation.hpp"
#include "parisians/config/exposure.hpp"

namespace parisians::cli {
namespace {

/// What an owner is told of one subject.
struct PlainWords {
  std::string_view subject;
  std::string_view title;
  std::string_view well;  ///< Empty if it is worth a line only when it is wrong.
  std::string_view ill;
};

// clang-format off
constexpr auto kPlainWords = std::to_array<PlainWords>({
  {"settings", N_("Settings"), N_("They are all understood."), N_("A settings file on the card has a mistake, so it is not used.")},
  {"choices", N_("Your choices"), "", N_("What you chose here could not be read. Choose again, or restore a backup.")},
  {"theme", N_("Theme"), "", N_("The theme cannot be used. Choose another under Now.")},
  {"names", N_("Names"), "", N_("The file of names on the card has a mistake.")},
  {"roster", N_("People"), "", N_("The people and places that you added could not be read. Restore a backup.")},
  {"fonts", N_("Lettering"), "", N_("The map’s typeface is missing, so another stands in.")},
  {"city", N_("Town"), N_("The map is whole, and undamaged."), N_("The map is damaged. Choose the town again under Town.")},
  {"journeys", N_("Journeys"), "", N_("The file of journeys on the card has a mistake.")},
  {"people", N_("People"), N_("Everybody’s home and work is on the map."), N_("Something about the people needs a look.")},
  {"display", N_("Screen"), N_("It is connected."), N_("No screen is found.")},
  {"renderer", N_("Graphics"), "", N_("The graphics chip is not used, so the picture may be slow.")},
  {"input", N_("Touch"), "", N_("Touches and keys may not reach the map.")},
  {"storage", N_("Storage"), N_("There is room for your changes."), N_("The card is full, or cannot be written, so changes are not kept.")},
  {"speed", N_("Speed"), N_("The town keeps up with the clock."), N_("The town is falling behind. Lower the pace, or have fewer people.")},
  {"weather", N_("Weather"), N_("The real weather is coming in."), N_("The real weather cannot be fetched, so it is made up. Check the internet.")},
  {"mqtt", "Home Assistant", N_("It is connected."), N_("It is not connected.")},
  {"wall", N_("On the wall"), "", N_("The map reports a fault.")},
});
// clang-format on

bool has_room_to_store() {
  constexpr uintmax_t kLeastFreeBytes = 20U << 20U;
  const std::filesystem::path folder = platform::Folders::find().state;
  std::error_code error;
  return access(folder.c_str(), W_OK) == 0 && space(folder, error).available > kLeastFreeBytes;
}

/// The doctor reads the whole city, so its findings are kept for a while unless something has changed.
class DoctorsRound {
 public:
  std::vector<Diagnosis> findings(const Services& services, const Wall::State& state) {
    constexpr double kKeptS = 30;
    const std::lock_guard lock(mutex_);
    if (platform::uptime_s() > made_s_ + kKeptS || population_.lock() != state.population) {
      findings_.clear();
      examine(services.configuration, state.screen, [&](const Diagnosis& each) { findings_.push_back(each); });
      made_s_ = platform::uptime_s();
      population_ = state.population;
    }
    return findings_;
  }

 private:
  std::mutex mutex_;
  std::vector<Diagnosis> findings_;
  std::weak_ptr<const engine::Population> population_;
  double made_s_ = 0;
};

net::HttpResponse read_health(const Call& call, DoctorsRound& round) {
  const auto state = call.services.link.state();
  std::vector<Diagnosis> findings = round.findings(call.services, *state);
  for (Diagnosis& finding : findings) {
    if (finding.subject == "storage") finding.is_fault = !has_room_to_store();
  }
  const auto text_of = [&](const char* key) {
    return state->status[key].is_string() ? state->status[key].get<std::string>() : "";
  };
  findings.push_back({"speed", "", state->status["overloaded"]});
  if (state->settings.weather == config::WeatherChoice::live)
    findings.push_back({"weather", text_of("weather_fault"), !text_of("weather_fault").empty()});
  if (!state->settings.mqtt.url.empty())
    findings.push_back({"mqtt", text_of("mqtt_fault"), state->status["mqtt_connected"] == false});
  if (std::ranges::none_of(findings, [&](const Diagnosis& each) {
        return each.is_fault && !each.text.empty() && text_of("fault").starts_with(each.text);
      }))
    findings.push_back({"wall", text_of("fault"), !text_of("fault").empty()});

  Call::Json checks = Call::Json::array();
  for (const Diagnosis& finding : findings) {
    const auto* const words = std::ranges::find(kPlainWords, finding.subject, &PlainWords::subject);
    if (words == kPlainWords.end() || (!finding.is_fault && words->well.empty())) continue;
    checks.push_back({{"subject", finding.subject},
                      {"ok", !finding.is_fault},
                      {"title", base::tr(words->title)},
                      {"text", base::tr(finding.is_fault ? words->ill : words->well)},
                      {"detail", finding.is_fault ? config::redacted(finding.text, state->settings) : ""}});
  }
  return json_response({{"version", PARISIANS_VERSION}, {"checks", checks}});
}

}  // namespace

std::vector<Route> health_routes() {
  return {{"GET", "/api/health", Route::Access::phone,
           [round = std::make_shared<DoctorsRound>()](const Call& call) { return read_health(call, *round); }}};
}

}  // namespace parisians::cli
