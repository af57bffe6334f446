#include <vector>

#include "parisians/base/translation.hpp"
#include "parisians/config/forms.hpp"
#include "parisians/config/settings.hpp"

namespace parisians::config {
namespace {

template <class Value>
ValuePointer pointer_to(Value& value) {
  if constexpr (std::is_enum_v<Value>) {
    static_assert(sizeof(Value) == 1);
    return EnumPointer{reinterpret_cast<unsigned char*>(&value)};
  } else {
    return &value;
  }
}

}  // namespace

// Macros, so that a row spells its key once, and the key cannot name another member.
#define KEY(path) #path, [](Settings& settings) { return pointer_to(settings.path); }
#define LIVE(path) KEY(path), Effect::live
#define RESTART(path) KEY(path), Effect::restart

std::span<const Entry> table() {
  // clang-format off
  static const std::vector<Entry> entries{
    {RESTART(city), "", 0, 0, N_("The city's folder; empty for the one last baked, or else the built-in Paris")},
    {RESTART(names), "", 0, 0, N_("A file of names for the parisians; empty for the built-in ones")},
    {RESTART(journeys), "", 0, 0, N_("A file of your own journeys")},
    {RESTART(pins), "", 0, 0, N_("A file of your own places, to mark on the map and for the tour to return to")},
    {RESTART(occasions), "", 0, 0, N_("A file of your own occasions, such as birthdays, to add to the calendar")},
    {LIVE(listen), "", 0, 0, N_("Take puppets over UDP, from this machine alone unless an address is given"), kListenForm},
    {LIVE(remote), "", 0, 0, N_("Serve the page for phones, to this machine alone unless an address is given; empty opens a port only for pairing and paired phones"), kListenForm},
    {LIVE(language), "auto", 0, 0, N_("The language of the wall and of the page; auto follows this machine and each phone"), kLanguageForm},
    {RESTART(name_list), "auto", 0, 0, N_("The country of the strangers' names; auto goes by where the city lies"), "auto|de|dk|es|fi|fr|gb|it|nl|no|pt|se|us"},
    {RESTART(seed), "-1", -1, 9e18, N_("The same seed gives the same life; -1 takes a new one at each start")},
    {LIVE(threads), "0", 0, 256, N_("Threads that step the world; 0 for one to a core")},
    {LIVE(pace), "2", 0.05, 100, N_("Simulated seconds per real second")},
    {RESTART(walkers), "-1", -1, 5e6, N_("How many parisians, indoors and out; -1 follows the size of the city")},
    {RESTART(vehicles), "-1", -1, 1e6, N_("How many vehicles at the busiest hours; -1 follows the length of the roads")},
    {RESTART(boats), "-1", -1, 1e6, N_("The most boats at once; -1 fills the timetable, or gives none when `vehicles` is 0")},
    {RESTART(trains), "-1", -1, 1e6, N_("The same for trains and trams together")},
    {RESTART(birds), "-1", -1, 1e6, N_("How many birds; -1 follows the size of the city")},
    {RESTART(start_day), "0", 0, 1e6, N_("The age of the world's clock at the start, in days")},
    {LIVE(hour), "12", 0, 24, N_("The hour of the day at the start, from which it runs on with the world")},
    {LIVE(clock), "true", 0, 0, N_("In `run`, take the date and the hour from the real clock")},
    {LIVE(date), "2026-05-12", 0, 0, N_("The date at the start, which sets the sun's course and everyone's day"), kDateForm},
    {LIVE(timezone), "", 0, 0, N_("The time zone of the city's clocks; empty for this machine's"), kZoneForm},
    {LIVE(weather), "auto", 0, 0, N_("The weather: auto makes it up in `run`, and is clear elsewhere; live asks `weather_url`"), "auto|clear|cloud|rain|snow|fog|live"},
    {LIVE(weather_url), "https://api.open-meteo.com/v1/forecast", 0, 0, N_("The Open-Meteo server that live weather comes from"), kUrlForm},

    {LIVE(effects.seasons), "true", 0, 0, N_("Blossom, autumn colour and bare branches; false keeps it summer")},
    {LIVE(effects.snow_cover), "true", 0, 0, N_("Snow settles on roofs and on the ground")},
    {LIVE(effects.snow_prints), "true", 0, 0, N_("That snow keeps the footprints")},
    {LIVE(effects.clouds), "true", 0, 0, N_("The shadows of clouds drift over the city")},
    {LIVE(effects.fog), "true", 0, 0, N_("Fog veils the map")},
    {LIVE(effects.rain), "true", 0, 0, N_("Rain is seen to fall, and makes rings on the water")},
    {LIVE(effects.snowfall), "true", 0, 0, N_("Snow is seen to fall")},
    {LIVE(effects.umbrellas), "true", 0, 0, N_("People carry umbrellas in the rain")},
    {LIVE(effects.water), "true", 0, 0, N_("Wavelets come and go on the water")},
    {LIVE(effects.wakes), "true", 0, 0, N_("Boats leave wakes")},
    {LIVE(effects.spectacles), "true", 0, 0, N_("Fireworks and the sparkle of a landmark are drawn")},

    {RESTART(life.routines), "true", 0, 0, N_("Give everyone a home and a day; false keeps them all out and about at all hours")},
    {RESTART(life.occasions), "true", 0, 0, N_("Hold the built-in occasions: markets, buskers, weddings, fireworks and lights")},

    {LIVE(errand.flaneurs), "0.3", 0, 1, N_("The share of free outings that are aimless strolls; without routines, of parisians who only wander")},
    {LIVE(errand.reach_m), "560", 50, 2000, N_("Without routines, how far off an errand is, roughly")},
    {LIVE(errand.serve_s), "40", 2, 600, N_("Seconds to serve someone from a short queue; a long one moves faster")},
    {LIVE(errand.sit_s), "420", 10, 7200, N_("Without routines, mean seconds spent at a terrace")},
    {LIVE(errand.curtain_s), "600", 60, 7200, N_("Seconds from one opening of a theatre's doors to the next")},
    {LIVE(errand.search_budget), "1", 0.01, 100, N_("Scales the work that route searches may do in a tick")},

    {LIVE(traffic.density), "1", 0, 5, N_("Scales the number of vehicles: 0.2 is a Sunday morning, 4 a jam")},
    {LIVE(traffic.follows_hour), "true", 0, 0, N_("Have rush hours, and thin the traffic out at night")},
    {LIVE(traffic.lights), "adaptive", 0, 0, N_("Whether lights answer to the flow"), "adaptive|fixed"},
    {LIVE(traffic.green_s), "25", 6, 90, N_("Seconds of a fixed green; an adaptive one lasts at most half as long again while others wait")},
    {LIVE(traffic.buses), "0.04", 0, 0.5, N_("The share of vehicles that are buses")},
    {LIVE(traffic.bicycles), "0.25", 0, 0.5, N_("The share that are bicycles")},
    {LIVE(traffic.trip_m), "4000", 50, 1e5, N_("Mean metres driven before looking for a way out")},
    {LIVE(traffic.source_every_s), "8", 0.4, 3600, N_("Seconds between a source's releases, while the roads are short of vehicles")},
    {LIVE(traffic.source_count), "1", 1, 50, N_("Vehicles in each release")},
    {RESTART(traffic.source_seed), "0", 0, 9e18, N_("Another number gives other traffic among the same parisians")},
    {LIVE(traffic.side), "auto", 0, 0, N_("The side that `bake` lays the lanes on; auto goes by the place"), "auto|right|left"},

    {LIVE(flock.wiggle_angle), "35", 0, 180, N_("Wiggle angle: the most degrees that a bird's whim turns by in a tenth of a second")},
    {LIVE(flock.wiggle), "3", 0, 30, N_("Wiggle: how hard that whim pulls")},
    {LIVE(flock.top_speed), "9", 2, 25, N_("Top speed: of a bird, in m/s")},
    {LIVE(flock.alignment_m), "5", 0.5, 20, N_("Alignment radius: a bird matches the flight of those within it")},
    {LIVE(flock.alignment), "9", 0, 30, N_("Alignment: its intensity")},
    {LIVE(flock.separation_m), "2.7", 0.5, 20, N_("Separation radius: a bird shuns those within it")},
    {LIVE(flock.separation), "10", 0, 30, N_("Separation: its intensity")},
    {LIVE(flock.cohesion_m), "7", 0.5, 20, N_("Cohesion radius: a bird makes for the middle of those within it")},
    {LIVE(flock.cohesion), "5", 0, 30, N_("Cohesion: its intensity")},
    {LIVE(flock.target), "6", 0, 30, N_("Target: the pull of the wandering target")},
    {LIVE(flock.fear_m), "9", 0.5, 30, N_("Fear radius: a bird flees a predator within it")},
    {LIVE(flock.fear), "28", 0, 40, N_("Fear: its intensity")},
    {LIVE(flock.kestrel_chance), "0.08", 0, 1, N_("Kestrel: the chance that one hunts a flock that has risen")},

    {RESTART(company.share), "0.45", 0, 0.9, N_("Without routines, the share of parisians who walk in twos, threes and fours")},
    {RESTART(company.tour_chance), "0.012", 0, 1, N_("Chance that such a group is a guided tour")},
    {LIVE(company.room_m), "0.8", 0, 2, N_("The room that people give strangers; 0 lets them walk through each other")},

    {LIVE(puppet.allow), "", 0, 0, N_("The only senders that are heard; empty for all that can reach the port"), kSendersForm},
    {LIVE(puppet.origin), "", 0, 0, N_("The place that metres are counted from; empty for the city's centre"), kLatLonForm},
    {LIVE(puppet.models), "", 0, 0, N_("Words in MORAI's model names, and the kind of puppet that each picks"), kModelsForm},
    {LIVE(puppet.stay_s), "60", 0, 1e7, N_("Real seconds of silence after which a puppet fades; 0 for never")},
    {LIVE(puppet.most), "256", 1, 2000, N_("The most puppets at once")},
    {LIVE(puppet.record), "", 0, 0, N_("A file to which all that arrives is added")},
    {LIVE(puppet.replay), "", 0, 0, N_("Such a file, or a GPX track, to play back")},
    {LIVE(puppet.loop), "false", 0, 0, N_("Play it again and again")},

    {LIVE(walk.radius), "15", 2, 100, N_("How far a look sees, in cells of 0.52 m")},
    {LIVE(walk.speed), "1.34", 0.3, 10, N_("Mean walking speed, in m/s")},
    {LIVE(walk.speed_spread), "0.16", 0, 0.3, N_("Its standard deviation between people, as a share of it")},
    {LIVE(walk.watch_s), "0", 0, 60, N_("Seconds between looks, in place of a speed; 0 walks at walk.speed")},
    {LIVE(walk.forward), "0.5", 0, 10, N_("The cone's liking for cells ahead")},
    {LIVE(walk.distance), "0.25", 0, 10, N_("The cone's liking for far cells")},
    {LIVE(walk.noise), "0.2", 0, 10, N_("The noise added to the cone")},
    {LIVE(walk.turn_chance), "0.09", 0, 1, N_("Chance that a look glances aside for a turning")},
    {LIVE(walk.turn_back_chance), "0.0005", 0, 1, N_("Chance that a look turns back")},
    {LIVE(walk.pause_chance), "0.012", 0, 1, N_("Chance of standing a moment in place of a look")},
    {LIVE(walk.visit_chance), "0.012", 0, 1, N_("Chance that a look starts a search for a door")},
    {LIVE(walk.visit_s), "60", 1, 86400, N_("Mean seconds spent indoors on a visit")},
    {LIVE(walk.roam_m), "500", 10, 1e5, N_("Your own people keep within this of home; without routines, others take the turnings that lead back from beyond it")},
    {LIVE(walk.jaywalk_chance), "0.03", 0, 1, N_("Chance that a look which leads over the road, away from a crossing, is followed")},

    {LIVE(heat.pavement), "1", 0, 1, N_("Road heat of pavements and crossings; ground with a heat of 0 is walked only where a route has no other way")},
    {LIVE(heat.path), "0.98", 0, 1, N_("Road heat of paths, steps and underpasses")},
    {LIVE(heat.square), "0.96", 0, 1, N_("Road heat of squares")},
    {LIVE(heat.carriageway), "0.6", 0, 1, N_("Road heat of carriageways")},
    {LIVE(heat.park), "0.4", 0, 1, N_("Road heat of grass")},
    {LIVE(heat.open), "0.35", 0, 1, N_("Road heat of yards and blank ground")},
    {LIVE(heat.street_when_visiting), "0.6", 0.05, 1, N_("Building heat is 1 at doors, and road heat times this elsewhere")},

    {LIVE(ghost.fade_s), "20", 0.5, 120, N_("Simulated seconds that a print takes to fade")},
    {LIVE(ghost.watch_s), "0", 0, 2, N_("Real seconds between updates of the prints; 0 for every frame")},
    {LIVE(ghost.size), "1", 0.5, 3, N_("Size of the prints")},
    {LIVE(portrait.leash_px), "45", 0, 400, N_("How far a portrait may trail before it is pulled along")},
    {LIVE(portrait.watch_s), "0.25", 0, 10, N_("Real seconds between a portrait's choices of where to be")},
    {LIVE(portrait.most), "8", 0, 200, N_("The most portraits on screen")},
    {LIVE(portrait.size), "1", 0.5, 3, N_("Size of the portraits")},

    {LIVE(view.size), "1280x720", 0, 0, N_("The window or picture, in pixels"), kSizeForm},
    {LIVE(view.center), "home", 0, 0, N_("Where the camera starts"), kPlaceForm},
    {LIVE(view.zoom), "4", 0.005, 32, N_("Screen pixels per map pixel of 0.52 m; unless it is set, it grows on screens larger than 1920x1080")},
    {LIVE(view.theme), "auto", 0, 0, N_("A theme's name or its file, or auto to follow the sun")},
    {LIVE(view.day_theme), "relief", 0, 0, N_("The theme that auto shows by day")},
    {LIVE(view.night_theme), "relief-night", 0, 0, N_("The theme that auto shows by night")},
    {LIVE(view.fullscreen), "false", 0, 0, N_("Fill the screen")},
    {LIVE(view.fps), "60", 1, 240, N_("The most frames a second")},
    {LIVE(view.show_fps), "false", 0, 0, N_("Show the frame-rate overlay")},
    {LIVE(view.show_routes), "false", 0, 0, N_("Show the overlay of routes and stages")},
    {LIVE(view.cursor), "auto", 0, 0, N_("The mouse cursor; auto hides it in fullscreen"), "auto|shown|hidden"},
    {LIVE(view.renderer), "auto", 0, 0, N_("What draws; auto takes the GPU if there is one"), "auto|gpu|software"},
    {LIVE(view.rotate), "0", 0, 0, N_("Degrees clockwise to turn the picture by, and the input with it"), "0|90|180|270"},
    {LIVE(view.max_size), "3840x2160", 0, 0, N_("A screen with more pixels than this, whatever its shape, is drawn with this many and enlarged"), kSizeForm},
    {LIVE(view.wander_px), "24", 0, 200, N_("In fullscreen everything creeps about by this much, so that nothing burns in")},

    {LIVE(camera.mode), "tour", 0, 0, N_("What the camera does when left alone"), "still|drift|follow|tour"},
    {LIVE(camera.idle_s), "45", 1, 86400, N_("Seconds after the last touch before it does")},
    {LIVE(camera.shot_s), "30", 1, 3600, N_("Seconds that each shot of the tour lasts, roughly")},
    {LIVE(camera.drift_px_s), "14", 1, 1000, N_("Speed of the drift, in pixels a second")},

    {LIVE(tiles.memory_mb), "96", 16, 4096, N_("The most memory for tiles, unless the view and the coarse picture of the city need more")},
    {LIVE(tiles.disk_mb), "128", 0, 100000, N_("The most disk for tiles of the far views in a flat theme; 0 keeps none")},

    {LIVE(input.lock), "none", 0, 0, N_("What touch, mouse and keys may not do: with settings they can only look around, and with all nothing"), "none|settings|all"},
    {LIVE(input.edge_tap), "false", 0, 0, N_("Make the mouse act as a finger, for panels that pose as one")},
    {LIVE(input.band), "0.18", 0, 0.5, N_("Width of the outer band, as a share of the screen's shorter side")},
    {LIVE(input.safe_zone_px), "0", 0, 10000, N_("If above 0, the band is all that lies further than this from the centre")},
    {LIVE(input.pan_s), "4", 0, 3600, N_("Seconds that a tap in the band pans for; 0 pans until steadied")},
    {LIVE(input.pan_speed), "420", 10, 5000, N_("The fastest pan, in pixels a second")},
    {LIVE(input.hold_s), "0.45", 0.1, 5, N_("Seconds after which a press is a hold")},
    {LIVE(input.swap_axes), "false", 0, 0, N_("Swap a touch panel's x and y")},
    {LIVE(input.invert_x), "false", 0, 0, N_("Swap its left and right")},
    {LIVE(input.invert_y), "false", 0, 0, N_("Swap its top and bottom")},
    {LIVE(input.left), "0", -0.4, 0.4, N_("The least x that it reports, at the edge of the screen")},
    {LIVE(input.right), "1", 0.6, 1.4, N_("The greatest x")},
    {LIVE(input.top), "0", -0.4, 0.4, N_("The least y")},
    {LIVE(input.bottom), "1", 0.6, 1.4, N_("The greatest y")},

    {LIVE(sleep.hours), "never", 0, 0, N_("When the world pauses and the screen is black, in local time"), kHoursForm},
    {LIVE(sleep.monday), "", 0, 0, N_("In place of sleep.hours, for a sleep that begins on a Monday"), kHoursForm},
    {LIVE(sleep.tuesday), "", 0, 0, N_("In place of sleep.hours, for a sleep that begins on a Tuesday"), kHoursForm},
    {LIVE(sleep.wednesday), "", 0, 0, N_("In place of sleep.hours, for a sleep that begins on a Wednesday"), kHoursForm},
    {LIVE(sleep.thursday), "", 0, 0, N_("In place of sleep.hours, for a sleep that begins on a Thursday"), kHoursForm},
    {LIVE(sleep.friday), "", 0, 0, N_("In place of sleep.hours, for a sleep that begins on a Friday"), kHoursForm},
    {LIVE(sleep.saturday), "", 0, 0, N_("In place of sleep.hours, for a sleep that begins on a Saturday"), kHoursForm},
    {LIVE(sleep.sunday), "", 0, 0, N_("In place of sleep.hours, for a sleep that begins on a Sunday"), kHoursForm},
    {LIVE(sleep.timezone), "", 0, 0, N_("The time zone of those hours; empty for this machine's"), kZoneForm},
    {LIVE(sleep.wake_s), "600", 1, 86400, N_("Seconds that a touch wakes it for")},
    {LIVE(sleep.off_command), "", 0, 0, N_("A shell command to run on falling asleep")},
    {LIVE(sleep.on_command), "", 0, 0, N_("A shell command to run on waking, and on starting awake")},

    {LIVE(message.text), "", 0, 0, N_("A few words to show on the wall"), kMessageForm},
    {LIVE(message.lasts_s), "600", 0, 1e6, N_("Waking seconds for which a message that is sent stays up; 0 until it is taken down")},

    {LIVE(pairing.at_start), "false", 0, 0, N_("Show the code for pairing from the start, until a phone is paired")},
    {LIVE(pairing.hosts), "", 0, 0, N_("Further names or addresses under which the page may be asked for, with commas between several")},

    {LIVE(mqtt.url), "", 0, 0, N_("Home Assistant's MQTT broker"), kBrokerForm},
    {LIVE(mqtt.picture_s), "300", 0, 86400, N_("Seconds between the pictures that are sent to it; 0 sends one only after a command")},

    {LIVE(tracker.stale_s), "900", 1, 1e6, N_("Seconds after which a real position shows its age")},
    {LIVE(tracker.forget_s), "43200", 1, 1e6, N_("Seconds after which it is forgotten, and the person goes back to their simulated day")},

    {LIVE(download.extract_url), "https://download.geofabrik.de/europe/france/ile-de-france-latest.osm.pbf", 0, 0, N_("The regional extract that `bake --place paris --download` fetches")},
    {LIVE(download.overpass_url), "https://overpass-api.de/api/interpreter", 0, 0, N_("The Overpass server that any other `bake --download` asks")},
    {LIVE(download.tries), "5", 1, 100, N_("Tries in a row that may fail without getting further")},
    {LIVE(download.wait_s), "5", 0, 600, N_("Seconds before the second try; it doubles each time, up to 600")},
    {LIVE(download.busy_wait_s), "30", 0, 600, N_("The least wait after a server says that it is busy (429 or 504)")},
    {LIVE(download.stall_s), "240", 1, 3600, N_("Seconds of silence that end a try; Overpass may think for 180")},
    {LIVE(download.largest_mb), "2000", 1, 1e9, N_("The largest download that is accepted")},
  };
  // clang-format on
  return entries;
}

#undef KEY
#undef LIVE
#undef RESTART

}  // namespace parisians::config
