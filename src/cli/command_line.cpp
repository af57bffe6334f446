#include "parisians/cli/command_line.hpp"

#include <fmt/format.h>
#include <malloc.h>

#include <CLI/CLI.hpp>
#include <csignal>

#include "commands/commands.hpp"
#include "parisians/base/text.hpp"
#include "parisians/config/configuration.hpp"
#include "parisians/config/forms.hpp"
#include "parisians/config/usage_error.hpp"
#include "parisians/platform/log.hpp"
#include "parisians/platform/signals.hpp"

namespace parisians::cli {
namespace {

constexpr double kYearS = 366 * 86400.0;

/// A range validator. CLI::Range is not used because it accepts "nan".
CLI::Validator between(double least, double most) {
  return {[=](const std::string& text) {
            const auto number = config::parse_number(text);
            return number && *number >= least && *number <= most
                       ? ""
                       : fmt::format(R"("{}" will not do. Give a number from {} to {}.)", text, least, most);
          },
          ""};
}

/// The flags that several commands share. Most are short spellings of a setting.
class SharedFlags {
 public:
  void add_city(CLI::App& command) {
    setting(command, "--city", "DIR", "city");
    command.add_option("--config", configuration_.named_file, "A settings file: JSON, with comments allowed")
        ->type_name("FILE");
    command.add_option("--set", assignments_, "Change one setting; `parisians settings` lists them")
        ->type_name("KEY=VALUE")
        ->allow_extra_args(false)
        ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
  }

  void add_world(CLI::App& command) {
    add_city(command);
    setting(command, "--seed", "N", "seed");
    setting(command, "--threads", "N", "threads");
    setting(command, "--pace", "X", "pace");
    setting(command, "--walkers", "N", "walkers");
    setting(command, "--names", "FILE", "names");
    setting(command, "--journeys", "FILE", "journeys");
    setting(command, "--vehicles", "N", "vehicles");
    setting(command, "--boats", "N", "boats");
    setting(command, "--trains", "N", "trains");
    setting(command, "--birds", "N", "birds");
    setting(command, "--listen", "[ADDRESS:]PORT", "listen");
    setting(command, "--record-puppets", "FILE", "puppet.record");
    setting(command, "--replay", "FILE", "puppet.replay");
    setting(command, "--loop", "", "puppet.loop");
  }

  void add_view(CLI::App& command) {
    add_world(command);
    setting(command, "--size", "WxH", "view.size");
    setting(command, "--center", "PLACE|random", "view.center");
    setting(command, "--zoom", "Z", "view.zoom");
    setting(command, "--theme", "NAME|FILE", "view.theme");
    setting(command, "--rotate", "0|90|180|270", "view.rotate");
    setting(command, "--camera", "still|drift|follow|tour", "camera.mode");
  }

  void add_kiosk(CLI::App& command) {
    CLI::Option* kiosk = command.add_flag(
        "--kiosk", configuration_.kiosk,
        "Live on a wall: fill the screen, read the card, wait for a display, and go on whatever is wrong");
    command
        .add_option("--card", configuration_.card,
                    "The kiosk's folder of settings and names [" + configuration_.card + "]")
        ->type_name("DIR")
        ->needs(kiosk);
  }

  void setting(CLI::App& command, const std::string& flag, const std::string& type, const std::string& key) {
    const auto entries = config::table();
    const config::Entry& entry =
        *std::find_if(entries.begin(), entries.end(), [&](const config::Entry& known) { return known.key == key; });
    const auto take = [this, flag, key](const std::string& value) { flags_.push_back({flag, key, value}); };
    if (type.empty()) {
      command.add_flag_callback(
          flag, [take] { take("true"); }, std::string(entry.help));
      return;
    }
    const bool has_default = !entry.initial.empty() && entry.initial != "-1";
    command
        .add_option_function<std::string>(
            flag, take, has_default ? fmt::format("{} [{}]", entry.help, entry.initial) : std::string(entry.help))
        ->type_name(type);
  }

  [[nodiscard]] config::Configuration configuration() const {
    config::Configuration all = configuration_;
    for (const std::string& assignment : assignments_) {
      const size_t equals = assignment.find('=');
      if (equals == std::string::npos)
        throw config::UsageError(fmt::format(R"(--set: "{}" has no value. Write it as KEY=VALUE.)", assignment));
      all.overrides.push_back({"--set", assignment.substr(0, equals), assignment.substr(equals + 1)});
    }
    all.overrides.insert(all.overrides.end(), flags_.begin(), flags_.end());
    return all;
  }

 private:
  config::Configuration configuration_;
  std::vector<std::string> assignments_;
  std::vector<config::Override> flags_;
};

class CommandLine {
 public:
  CommandLine() {
    app_.set_version_flag("--version", "parisians " PARISIANS_VERSION);
    app_.require_subcommand(1);
    app_.option_defaults()->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
    app_.get_formatter()->column_width(34);
    app_.footer("With no command it does `run`. `parisians COMMAND --help` lists a command's flags.");
    add_run();
    add_pictures();
    add_simulate();
    add_bake();
    add_names();
    add_places();
    add_tools();
    add_care();
  }

  int execute(std::vector<std::string> words) {
    const bool asks_about_all = !words.empty() && (words[0] == "-h" || words[0] == "--help" || words[0] == "--version");
    if (words.empty() || (words[0].starts_with('-') && !asks_about_all)) words.insert(words.begin(), "run");
    if (!asks_about_all) refuse_unknown_command(words[0]);
    const std::string command = words[0];
    std::reverse(words.begin(), words.end());
    try {
      app_.parse(words);
    } catch (const CLI::Success& request) {
      return app_.exit(request);
    } catch (const CLI::ParseError& error) {
      throw config::UsageError(fmt::format("{}\nSee `parisians {} --help`.", error.what(), command));
    }
    return 0;
  }

 private:
  void refuse_unknown_command(const std::string& word) {
    std::vector<std::string> names;
    for (const CLI::App* command : app_.get_subcommands([](CLI::App*) { return true; }))
      names.push_back(command->get_name());
    if (std::find(names.begin(), names.end(), word) != names.end()) return;
    throw config::UsageError(fmt::format(R"(there is no command "{}". Did you mean "{}"? See `parisians --help`.)",
                                         word, base::nearest_spelling(word, names)));
  }

  CLI::App& add(const std::string& name, const std::string& help, const std::string& example,
                std::function<void()> action) {
    return *app_.add_subcommand(name, help)->footer("Example: parisians " + example)->callback(std::move(action));
  }

  void add_run() {
    CLI::App& command = add("run", "Show the living map in a window, or on the whole screen. H lists the keys",
                            "--fullscreen --pace 3", [this] { run(shared_.configuration(), run_); });
    shared_.add_view(command);
    shared_.setting(command, "--fullscreen", "", "view.fullscreen");
    shared_.add_kiosk(command);
    shared_.setting(command, "--remote", "[ADDRESS:]PORT", "remote");
    shared_.setting(command, "--fps", "N", "view.fps");
    shared_.setting(command, "--show-fps", "", "view.show_fps");
    command.add_option("--quit-after", run_.quit_after_s, "Quit after this many real seconds")
        ->type_name("SECONDS")
        ->check(between(0, kYearS));
    auto* stats =
        command.add_option("--stats", run_.stats, "Write frame figures there on quitting")->type_name("FILE.json");
    command.add_option("--steady-after", run_.steady_after_s, "Also give the speed and the crowding from then on")
        ->type_name("SECONDS")
        ->check(between(0, kYearS))
        ->needs(stats);
  }

  void add_pictures() {
    CLI::App& still = add("snapshot", "Draw one picture; needs no display",
                          "snapshot --size 1920x1080 --zoom 2 --out paris.png", [this] {
                            if (poster_.paper.empty()) return snapshot(shared_.configuration(), picture_);
                            poster(shared_.configuration(), picture_, poster_);
                          });
    shared_.add_view(still);
    still.add_option("--out", picture_.out, "The picture to write; a PDF needs --paper")
        ->type_name("FILE.png|FILE.jpg|FILE.pdf")
        ->required();
    CLI::Option* paper = still
                             .add_option("--paper", poster_.paper,
                                         "Make a poster: A0 to A6, letter, legal, tabloid, or inches such as 24x36")
                             ->type_name("SIZE")
                             ->excludes("--size")
                             ->excludes("--rotate");
    still.add_flag("--landscape", poster_.is_landscape, "Lay the paper on its long side")->needs(paper);
    still.add_option("--dpi", poster_.dpi, "The poster's pixels to an inch [300]")
        ->type_name("N")
        ->check(between(72, 600))
        ->needs(paper);
    still.add_option("--title", poster_.title, "The poster's title [the city's name]")->type_name("TEXT")->needs(paper);
    still.add_flag("--background", poster_.background, "For a program that asks for a poster: as for `bake`")
        ->needs(paper);
    still.add_option("--seconds", picture_.seconds, "Simulated seconds to let pass first")
        ->type_name("S")
        ->check(between(0, kYearS));

    CLI::App& film = add("record", "Make an MP4 or a GIF, through ffmpeg; needs no display",
                         "record --seconds 60 --camera drift --out paris.mp4",
                         [this] { record(shared_.configuration(), picture_); });
    shared_.add_view(film);
    film.add_option("--out", picture_.out, "The film to write")->type_name("FILE.mp4|FILE.gif")->required();
    film.add_option("--seconds", picture_.seconds, "Simulated seconds; the film lasts this divided by the pace")
        ->type_name("S")
        ->required()
        ->check(between(0.01, 86400));
    film.add_option("--fps", picture_.fps, "Frames a second [30, or 12 for a GIF]")
        ->type_name("N")
        ->check(between(1, 120));
    film.add_flag("--seamless", picture_.is_seamless,
                  "Make the end run into the start. The camera is still, unless --camera is given");
  }

  void add_simulate() {
    CLI::App& command = add("simulate", "Run the world with no picture, and print its figures as JSON",
                            "simulate --walkers 500 --seconds 600 --trace walk.csv",
                            [this] { simulate(shared_.configuration(), simulate_); });
    shared_.add_world(command);
    command.add_option("--seconds", simulate_.seconds, "Simulated seconds to run for")
        ->type_name("S")
        ->required()
        ->check(between(0, kYearS));
    command.add_option("--trace", simulate_.trace, "Write where everyone is, as CSV")->type_name("FILE.csv");
    command.add_option("--every", simulate_.every_s, "Simulated seconds between rows of the trace [1]")
        ->type_name("S")
        ->check(between(0.01, kYearS));
    command.add_option("--steady-after", simulate_.steady_after_s, "Also give the speed and the crowding from then on")
        ->type_name("S")
        ->check(between(0, kYearS));
    command.add_flag("--realtime", simulate_.realtime, "Keep to the pace, where it would run flat out");
  }

  void add_bake() {
    CLI::App& command = add("bake", "Make a city from OpenStreetMap data, or from images",
                            "bake --place paris --download", [this] { bake(shared_.configuration(), bake_); });
    command.add_option("files", bake_.files, "OpenStreetMap files, or one folder of images")
        ->type_name("FILE")
        ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
    command
        .add_option("--place", bake_.place,
                    "A city whose centre and radius are built in; \"sketch\" is the built-in Paris")
        ->type_name("NAME");
    command.add_flag("--download", bake_.download, "Fetch the map of --place or --center from OpenStreetMap");
    command.add_option("--out", bake_.out, "The city's folder; without it, the city becomes the one shown by default")
        ->type_name("DIR");
    command.add_option("--center", bake_.centre, "The middle of the city; without it, the middle of the data")
        ->type_name("LAT,LON");
    command.add_option("--radius", bake_.radius_m, "Make a disc of this radius; without it, cover the data")
        ->type_name("METRES");
    command
        .add_option("--export-images", bake_.export_images,
                    "Write the city as tiles and heatmaps; with no map to bake, the one that --city names")
        ->type_name("DIR");
    command.add_flag("--background", bake_.background,
                     "For a program that starts the bake: give way to it, end with it, and report on standard output");
    shared_.setting(command, "--theme", "NAME|FILE", "view.theme");
    shared_.add_city(command);
  }

  void add_names() {
    CLI::App& command = add("names", "Check a file of names, number it afresh, add someone or remove them",
                            R"(names add family.json "Léa" --featured --colour blue)", [this] { edit_names(); });
    command.add_option("action", verb_, "check, reindex, add or remove")
        ->required()
        ->check(CLI::IsMember({"check", "reindex", "add", "remove"}).description(""));
    command.add_option("file", names_file_, "JSON, CSV, or text with a name on each line")
        ->type_name("FILE")
        ->required();
    command.add_option("name", words_, "The name to add or remove")
        ->type_name("NAME")
        ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
    command.add_option("--home", newcomer_.home, "Where they live: LAT,LON, a name or an address")->type_name("PLACE");
    command.add_option("--work,--school", newcomer_.work, "Where they work, or a child's school")->type_name("PLACE");
    command.add_option("--household", newcomer_.household, "Any text; those who share it live together")
        ->type_name("TEXT");
    command.add_option("--age", newcomer_.age, "In years")->type_name("N");
    command.add_option("--kind", newcomer_.kind, "person or dog [person]")->type_name("KIND");
    shared_.add_city(command);
    command.add_option("--colour,--color", newcomer_.colour, "Their ink: #rrggbb, or a name such as blue")
        ->type_name("COLOUR");
    command.add_flag_callback(
        "--featured", [this] { newcomer_.featured = "yes"; },
        "They always exist and carry their portrait, and the tour visits them");

    CLI::App& day = add("diary", "Print who someone is, and their day, as JSON", "diary --set date=2026-05-16 Camille",
                        [this] { diary(shared_.configuration(), fmt::to_string(fmt::join(words_, " "))); });
    shared_.add_world(day);
    day.add_option("name", words_, "A whole name, a given name, or an id as in a trace")
        ->type_name("NAME")
        ->required()
        ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
  }

  void edit_names() {
    const bool has_details = newcomer_ != config::Particulars{};
    newcomer_.name = fmt::to_string(fmt::join(words_, " "));
    if (verb_ == "add") return add_name(shared_.configuration(), names_file_, newcomer_);
    if (verb_ == "remove") {
      if (has_details || words_.empty()) throw config::UsageError("names remove takes a file and a name.");
      return remove_name(names_file_, newcomer_.name);
    }
    if (has_details || !words_.empty()) throw config::UsageError(fmt::format("names {} takes only a file.", verb_));
    verb_ == "check" ? check_names(shared_.configuration(), names_file_) : reindex_names(names_file_);
  }

  void add_places() {
    CLI::App& command =
        add("route", "Print the shortest walk between two points, as GeoJSON",
            "route --from 48.8606,2.3376 --to 48.8530,2.3499", [this] { route(shared_.configuration(), route_); });
    shared_.add_city(command);
    command.add_option("--from", route_.from, "Where it starts: LAT,LON, a name or an address")
        ->type_name("PLACE")
        ->required();
    command.add_option("--to", route_.to, "Where it ends")->type_name("PLACE")->required();

    CLI::App& search =
        add("find", "Look up a name or an address in the city, and print the matches as JSON", "find 12 rue de Rivoli",
            [this] { find(shared_.configuration(), fmt::to_string(fmt::join(words_, " "))); });
    shared_.add_city(search);
    search.add_option("text", words_, "The name or the address")
        ->type_name("TEXT")
        ->required()
        ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
  }

  void add_tools() {
    CLI::App& command = add("bench", "Measure the speed of everything, from one look to 2.1 million walkers",
                            "bench --json", [this] { bench(shared_.configuration(), bench_); });
    shared_.add_city(command);
    command.add_flag("--json", bench_.as_json, "Print one JSON object, not a table");
    command.add_flag("--quick", bench_.quick, "Leave out the runs of the whole program, as for a small city");
    command.add_flag("--long", bench_.at_length, "Make those runs minutes long, and make them on any city");
    command.add_option("--map", bench_.map, "Also time a bake of the city from this map")->type_name("FILE");
    command.add_flag("--build", bench_.build, "Also time a clean build of the checkout");
    add("settings", "List every setting, with its default and its range", "settings", list_settings);
  }

  void add_care() {
    CLI::App& examine = add("doctor", "Check the display, input, fonts, city and settings, and give each fault's cure",
                            "doctor", [this] { doctor(shared_.configuration()); });
    shared_.add_city(examine);
    shared_.add_kiosk(examine);

    CLI::App& control = add("ctl", "Talk to the running program", "ctl follow Camille",
                            [this] { ctl(*engine::find_action(verb_), words_); });
    std::vector<std::string> verbs;
    std::string usages;
    for (const engine::ActionEntry& action : engine::actions()) {
      if (action.kind == engine::ActionEntry::Kind::local) continue;
      verbs.emplace_back(action.name);
      usages += fmt::format(", {}", base::trim(fmt::format("{} {}", action.name, action.arguments.usage)));
    }
    usages.replace(usages.rfind(','), 1, " or");
    control.add_option("request", verb_, usages.substr(2))->required()->check(CLI::IsMember(verbs).description(""));
    control.add_option("argument", words_, "The name, the file, or the key and its value")
        ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
  }

  CLI::App app_{"Parisians: a living map of Paris to hang on a wall.", "parisians"};
  SharedFlags shared_;
  RunOptions run_;
  PictureOptions picture_;
  PosterOptions poster_;
  SimulateOptions simulate_;
  BakeOptions bake_;
  RouteOptions route_;
  std::string names_file_;
  config::Particulars newcomer_;
  std::string verb_;
  std::vector<std::string> words_;
  BenchOptions bench_;
};

}  // namespace

int run_command_line(int argc, const char* const* argv) {
  // By default glibc raises the mmap threshold past a tile's size, and freed tiles then never go back to the system.
  mallopt(M_MMAP_THRESHOLD, 1 << 20);
  // A closed pipe or an exceeded file size limit then fails the write, which is reported, instead of killing the
  // process.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  platform::catch_stop_signals();
  try {
    return CommandLine().execute({argv + 1, argv + argc});
  } catch (const config::UsageError& error) {
    platform::say(error.what());
    return 2;
  } catch (const std::bad_alloc&) {
    platform::say("out of memory. Ask for fewer walkers, a smaller picture or a smaller city.");
  } catch (const std::exception& error) {
    platform::say(error.what());
  }
  return 1;
}

}  // namespace parisians::cli
