#include "examination.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cities.hpp"
#include "parisians/city/city.hpp"
#include "parisians/config/choices.hpp"
#include "parisians/config/configuration.hpp"
#include "parisians/config/journey_file.hpp"
#include "parisians/config/people.hpp"
#include "parisians/engine/population.hpp"
#include "parisians/kiosk/hardware_checks.hpp"
#include "parisians/paint/text/typesetter.hpp"
#include "parisians/platform/folders.hpp"
#include "parisians/view/map/live_theme.hpp"
#include "remarks.hpp"

namespace parisians::cli {
namespace {

namespace fs = std::filesystem;
using Fault = std::runtime_error;

class Doctor {
 public:
  Doctor(const config::Configuration& configuration, const std::function<void(const Diagnosis&)>& report)
      : configuration_(configuration),
        report_(report),
        files_(configuration.read_files({false, false})),
        settings_(configuration.combine(files_, {})) {}

  void examine(const std::optional<ScreenInUse>& screen) {
    check("settings", [&] { return check_settings(); });
    check("choices", [&] { return check_choices(); });
    check("theme", [&] {
      font_ = view::LiveTheme(settings_, {}).theme()->font;
      return settings_.view.theme;
    });
    check("names", [&] { return check_names(); });
    if (std::error_code error; fs::exists(platform::Folders::find().roster(), error))
      check("roster", [&] { return check_roster(); });
    check("fonts", [&] { return check_fonts(); });
    check("city", [&] { return check_city(); });
    if (!settings_.journeys.empty()) check("journeys", [&] { return check_journeys(); });
    if (city_ && faults_ == 0) check("people", [&] { return check_people(); });
    check("display", [&] {
      return screen ? hardware_.display_in_use(screen->description, screen->fault) : hardware_.display(settings_);
    });
    if (hardware_.has_display()) check("renderer", [&] { return hardware_.renderer(); });
    check("input", [&] { return hardware_.input(); });
    check("storage", kiosk::HardwareChecks::storage);
  }

 private:
  template <class Check>
  void check(const std::string& subject, Check&& finding) {
    try {
      report_({subject, finding()});
    } catch (const std::runtime_error& fault) {
      report_({subject, fault.what(), true});
      ++faults_;
    }
  }

  std::string check_settings() {
    files_ = configuration_.read_files({});
    settings_ = configuration_.combine(files_, {});
    std::string read;
    for (const fs::path& file : configuration_.files()) {
      if (std::error_code error; fs::exists(file, error)) read += (read.empty() ? "" : ", ") + file.string();
    }
    return read.empty() ? fmt::format("the defaults; write {} to change them", configuration_.file().string()) : read;
  }

  std::string check_choices() {
    const fs::path file = platform::Folders::find().choices();
    const config::Choices choices = files_.unedited(config::read_choices(file));
    settings_ = configuration_.combine(files_, choices);
    std::vector<std::string> keys;
    for (const auto& [key, choice] : choices) keys.push_back(key);
    return keys.empty() ? "none are remembered" : fmt::format("{} in {}", fmt::join(keys, ", "), file.string());
  }

  [[nodiscard]] std::string check_names() const {
    if (settings_.names.empty()) return "the built-in ones";
    return fmt::format("{} in {}", config::read_people(settings_.names).size(), settings_.names);
  }

  std::string check_roster() {
    const fs::path file = platform::Folders::find().roster();
    roster_ = config::read_roster(file);
    return fmt::format("what phones have added is in {}", file.string());
  }

  [[nodiscard]] std::string check_fonts() const {
    if (paint::has_font(font_)) return font_;
    throw Fault(fmt::format(R"("{}" is not installed, so another face stands in. {})", font_,
                            font_.starts_with("EB Garamond") ? "Run: sudo apt install fonts-ebgaramond"
                                                             : "Install it, or change the theme's lettering.font."));
  }

  std::string check_city() {
    const fs::path folder = city_folder(settings_);
    if (folder != settings_.city && !city::City::exists(folder))
      return "the built-in Paris, to be baked at the first start";
    const city::City& city = city_.emplace(city::City::open(folder));
    return fmt::format("{} in {}; every checksum holds", city.about.name, folder.string());
  }

  [[nodiscard]] std::string check_journeys() const {
    const auto file = config::JourneyFile::read(settings_.journeys);
    if (city_) std::ignore = engine::Population::of(*city_, settings_, roster_);
    return fmt::format("{} in {}; {}", file.journeys.size(), settings_.journeys,
                       city_ ? "every stage can be walked to" : "their places are checked once there is a city");
  }

  [[nodiscard]] std::string check_people() const {
    const std::vector<std::string> remarks =
        remarks_on(*engine::Population::of(*city_, settings_, roster_).names, *city_);
    if (remarks.empty()) return "every home is in the city, and every letter has a font";
    throw Fault(fmt::format("{}", fmt::join(remarks, " ")));
  }

  const config::Configuration& configuration_;
  const std::function<void(const Diagnosis&)>& report_;
  config::Roster roster_;
  config::FileSettings files_;
  config::Settings settings_;
  std::string font_ = "EB Garamond 12";
  std::optional<city::City> city_;
  kiosk::HardwareChecks hardware_;
  int faults_ = 0;
};

}  // namespace

void examine(const config::Configuration& configuration, const std::optional<ScreenInUse>& screen,
             const std::function<void(const Diagnosis&)>& report) {
  Doctor(configuration, report).examine(screen);
}

}  // namespace parisians::cli
