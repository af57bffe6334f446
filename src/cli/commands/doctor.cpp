#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unistd.h>

#include "cities.hpp"
#include "commands.hpp"
#include "parisians/city/city.hpp"
#include "parisians/config/choices.hpp"
#include "parisians/config/configuration.hpp"
#include "parisians/config/journey_file.hpp"
#include "parisians/config/people.hpp"
#include "parisians/paint/text/typesetter.hpp"
#include "parisians/platform/folders.hpp"
#include "parisians/view/map/live_theme.hpp"
#include "parisians/view/render/screen.hpp"
#include "population.hpp"

namespace parisians::cli {
namespace {

namespace fs = std::filesystem;
using Fault = std::runtime_error;

class Doctor {
 public:
  explicit Doctor(const config::Configuration& configuration)
      : configuration_(configuration),
        files_(configuration.read_files({false, false})),
        settings_(configuration.combine(files_, {})) {}

  /// Returns the number of faults.
  int examine() {
    check("settings", [&] { return check_settings(); });
    check("choices", [&] { return check_choices(); });
    check("theme", [&] {
      font_ = view::LiveTheme(settings_, {}).theme()->font;
      return settings_.view_theme;
    });
    check("names", [&] { return check_names(); });
    check("fonts", [&] { return check_fonts(); });
    check("city", [&] { return check_city(); });
    if (!settings_.journeys.empty()) check("journeys", [&] { return check_journeys(); });
    if (city_ && faults_ == 0) check("people", [&] { return check_people(); });
    check("display", [&] { return check_display(); });
    if (!renderer_.empty()) check("renderer", [&] { return check_renderer(); });
    check("input", [&] { return check_input(); });
    check("storage", check_storage);
    return faults_;
  }

 private:
  template <class Check>
  void check(std::string_view subject, Check&& finding) {
    try {
      fmt::print("ok     {:<9} {}\n", subject, finding());
    } catch (const std::runtime_error& fault) {
      fmt::print("FAULT  {:<9} {}\n", subject, fault.what());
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
    if (settings_.names.empty()) return "the built-in French ones";
    return fmt::format("{} in {}", config::read_people(settings_.names).size(), settings_.names);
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
    if (city_) std::ignore = residents_of(names_of(settings_, 0), *city_, settings_);
    return fmt::format("{} in {}; {}", file.journeys.size(), settings_.journeys,
                       city_ ? "every stage can be walked to" : "their places are checked once there is a city");
  }

  [[nodiscard]] std::string check_people() const {
    const std::vector<std::string> remarks = remarks_on(names_of(settings_, 0), *city_);
    if (remarks.empty()) return "every home is in the city, and every letter has a font";
    throw Fault(fmt::format("{}", fmt::join(remarks, " ")));
  }

  std::string check_display() {
    try {
      config::Settings small = settings_;
      small.view_size = "64x64";
      small.view_fullscreen = false;
      const view::Screen screen(small);
      const std::string found = screen.describe();
      renderer_fault_ = screen.fault();
      driver_ = found.substr(0, found.find(','));
      renderer_ = found.substr(found.find(' ') + 1);
      return "the " + driver_ + " driver";
    } catch (const view::NoDisplay& error) {
      const Devices cards = devices("/dev/dri", "card");
      throw Fault(fmt::format("none ({}). {}", error.why,
                              cards.present > cards.usable
                                  ? "This user cannot open /dev/dri. Run: sudo adduser $USER video && sudo adduser "
                                    "$USER render, and log in again."
                                  : "Connect a screen and turn it on, or set DISPLAY. If the kiosk is running it has "
                                    "the screen: see `parisians ctl status`."));
    }
  }

  [[nodiscard]] std::string check_renderer() const {
    if (!renderer_fault_.empty()) throw Fault(renderer_fault_);
    return renderer_ == "software" ? "software, which needs no GPU"
                                   : renderer_ + ", which drew a test pattern correctly";
  }

  [[nodiscard]] std::string check_input() const {
    if (driver_ == "x11" || driver_ == "wayland") return "comes from the desktop";
    const Devices inputs = devices("/dev/input", "event");
    if (inputs.usable == inputs.present) return fmt::format("{} devices can be read", inputs.usable);
    throw Fault(
        fmt::format("{} of {} devices in /dev/input cannot be read, so touch and keys may do nothing. Run: sudo "
                    "adduser $USER input, and log in again.",
                    inputs.present - inputs.usable, inputs.present));
  }

  static std::string check_storage() {
    std::error_code error;
    fs::path folder = fs::absolute(platform::Folders::find().maps, error);
    while (folder.has_relative_path() && !fs::exists(folder, error)) folder = folder.parent_path();
    if (access(folder.c_str(), W_OK) != 0)
      return fmt::format("{} is read-only, which a baked city does not mind", folder.string());
    return fmt::format("{} MB free in {}", fs::space(folder, error).available >> 20U, folder.string());
  }

  struct Devices {
    int present = 0;
    int usable = 0;
  };
  static Devices devices(const fs::path& folder, std::string_view prefix) {
    Devices found;
    std::error_code error;
    for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
      if (!entry->path().filename().string().starts_with(prefix)) continue;
      ++found.present;
      found.usable += access(entry->path().c_str(), R_OK) == 0 ? 1 : 0;
    }
    return found;
  }

  const config::Configuration& configuration_;
  config::FileSettings files_;
  config::Settings settings_;
  std::string font_ = "EB Garamond 12";
  std::optional<city::City> city_;
  std::string driver_;
  std::string renderer_;
  std::string renderer_fault_;
  int faults_ = 0;
};

}  // namespace

void doctor(const config::Configuration& configuration) {
  const int faults = Doctor(configuration).examine();
  std::fflush(stdout);
  if (faults > 0) throw Fault(fmt::format("found {} fault{}.", faults, faults == 1 ? "" : "s"));
}

}  // namespace parisians::cli
