#include <vector>

#include "parisians/settings/forms.hpp"
#include "parisians/settings/settings.hpp"

namespace parisians::settings {

std::span<const Entry> table() {
  using S = Settings;
  // clang-format off
  static const std::vector<Entry> entries{
    {"city", &S::city, "", 0, 0, "The city's folder; empty for the one last baked, or else the built-in Paris"},
    {"names", &S::names, "", 0, 0, "A file of names for the parisians; empty for the built-in French ones"},
    {"journeys", &S::journeys, "", 0, 0, "A file of your own journeys"},
    {"seed", &S::seed, "-1", -1, 9e18, "The same seed gives the same life; -1 takes a new one at each start"},
    {"threads", &S::threads, "0", 0, 256, "Threads that step the world; 0 for one to a core"},
    {"pace", &S::pace, "2", 0.05, 100, "Simulated seconds per real second"},
    {"walkers", &S::walkers, "-1", -1, 5e6, "How many parisians; -1 follows the size of the city"},
    {"vehicles", &S::vehicles, "-1", -1, 1e6, "How many vehicles at the busiest hours; -1 follows the length of the roads"},
    {"start_day", &S::start_day, "0", 0, 1e6, "The age of the world's clock at the start, in days"},
    {"hour", &S::hour, "12", 0, 24, "The hour of the day at the start, from which it runs on with the world"},
    {"clock", &S::clock, "true", 0, 0, "In `run`, take the hour from the real clock"},

    {"errand.flaneurs", &S::errand_flaneurs, "0.3", 0, 1, "The share of parisians who only wander"},
    {"errand.reach_m", &S::errand_reach_m, "450", 50, 2000, "How far off an errand is, roughly"},
    {"errand.serve_s", &S::errand_serve_s, "40", 2, 600, "Seconds to serve someone from a short queue; a long one moves faster"},
    {"errand.sit_s", &S::errand_sit_s, "420", 10, 7200, "Mean seconds spent at a terrace"},
    {"errand.curtain_s", &S::errand_curtain_s, "600", 60, 7200, "Seconds from one opening of a theatre's doors to the next"},
    {"errand.search_budget", &S::errand_search_budget, "1", 0.01, 100, "Scales the work that route searches may do in a tick"},

    {"traffic.density", &S::traffic_density, "1", 0, 5, "Scales the number of vehicles: 0.2 is a Sunday morning, 4 a jam"},
    {"traffic.follows_hour", &S::traffic_follows_hour, "true", 0, 0, "Thin the traffic out at night"},
    {"traffic.lights", &S::traffic_lights, "adaptive", 0, 0, "Whether lights answer to the flow", "adaptive|fixed"},
    {"traffic.green_s", &S::traffic_green_s, "25", 6, 90, "Seconds of a fixed green; an adaptive one lasts at most half as long again while others wait"},
    {"traffic.buses", &S::traffic_buses, "0.04", 0, 0.5, "The share of vehicles that are buses"},
    {"traffic.bicycles", &S::traffic_bicycles, "0.1", 0, 0.5, "The share that are bicycles"},
    {"traffic.trip_m", &S::traffic_trip_m, "4000", 50, 1e5, "Mean metres driven before looking for a way out"},
    {"traffic.source_every_s", &S::traffic_source_every_s, "8", 0.4, 3600, "Seconds between a source's releases, while the roads are short of vehicles"},
    {"traffic.source_count", &S::traffic_source_count, "1", 1, 50, "Vehicles in each release"},
    {"traffic.source_seed", &S::traffic_source_seed, "0", 0, 9e18, "Another number gives other traffic among the same parisians"},
    {"traffic.side", &S::traffic_side, "auto", 0, 0, "The side that `bake` lays the lanes on; auto goes by the place", "auto|right|left"},

    {"walk.radius", &S::walk_radius, "15", 2, 100, "How far a look sees, in cells of 0.52 m"},
    {"walk.speed", &S::walk_speed, "1.34", 0.3, 10, "Mean walking speed, in m/s"},
    {"walk.speed_spread", &S::walk_speed_spread, "0.16", 0, 0.3, "Its standard deviation between people, as a share of it"},
    {"walk.watch_s", &S::walk_watch_s, "0", 0, 60, "Seconds between looks, in place of a speed; 0 walks at walk.speed"},
    {"walk.forward", &S::walk_forward, "0.5", 0, 10, "The cone's liking for cells ahead"},
    {"walk.distance", &S::walk_distance, "0.25", 0, 10, "The cone's liking for far cells"},
    {"walk.noise", &S::walk_noise, "0.2", 0, 10, "The noise added to the cone"},
    {"walk.turn_chance", &S::walk_turn_chance, "0.09", 0, 1, "Chance that a look glances aside for a turning"},
    {"walk.turn_back_chance", &S::walk_turn_back_chance, "0.0005", 0, 1, "Chance that a look turns back"},
    {"walk.pause_chance", &S::walk_pause_chance, "0.012", 0, 1, "Chance of standing a moment in place of a look"},
    {"walk.visit_chance", &S::walk_visit_chance, "0.012", 0, 1, "Chance that a look starts a search for a door"},
    {"walk.visit_s", &S::walk_visit_s, "60", 1, 86400, "Mean seconds spent indoors on a visit"},
    {"walk.roam_m", &S::walk_roam_m, "500", 10, 1e5, "Beyond this far from where they began, people take the turnings that lead back"},
    {"walk.jaywalk_chance", &S::walk_jaywalk_chance, "0.03", 0, 1, "Chance that a look which leads over the road, away from a crossing, is followed"},

    {"heat.pavement", &S::heat_pavement, "1", 0, 1, "Road heat of pavements and crossings; a heat of 0 forbids the ground"},
    {"heat.path", &S::heat_path, "0.98", 0, 1, "Road heat of paths, steps and underpasses"},
    {"heat.square", &S::heat_square, "0.96", 0, 1, "Road heat of squares"},
    {"heat.carriageway", &S::heat_carriageway, "0.6", 0, 1, "Road heat of carriageways"},
    {"heat.park", &S::heat_park, "0.4", 0, 1, "Road heat of grass"},
    {"heat.open", &S::heat_open, "0.35", 0, 1, "Road heat of yards and blank ground"},
    {"heat.street_when_visiting", &S::heat_street_when_visiting, "0.6", 0.05, 1, "Building heat is 1 at doors, and road heat times this elsewhere"},

    {"ghost.fade_s", &S::ghost_fade_s, "20", 0.5, 120, "Simulated seconds that a print takes to fade"},
    {"ghost.watch_s", &S::ghost_watch_s, "0", 0, 2, "Real seconds between updates of the prints; 0 for every frame"},
    {"ghost.size", &S::ghost_size, "1", 0.5, 3, "Size of the prints"},
    {"portrait.leash_px", &S::portrait_leash_px, "45", 0, 400, "How far a banner may trail before it is pulled along"},
    {"portrait.watch_s", &S::portrait_watch_s, "0.25", 0, 10, "Real seconds between a banner's choices of where to be"},
    {"portrait.most", &S::portrait_most, "18", 0, 200, "The most banners on screen"},
    {"portrait.size", &S::portrait_size, "1", 0.5, 3, "Size of the banners"},

    {"view.size", &S::view_size, "1280x720", 0, 0, "The window or picture, in pixels", kSizeForm},
    {"view.center", &S::view_center, "home", 0, 0, "Where the camera starts", kPlaceForm},
    {"view.zoom", &S::view_zoom, "4", 0.005, 32, "Screen pixels per map pixel of 0.52 m"},
    {"view.theme", &S::view_theme, "parchment", 0, 0, "A theme's name or its file, or auto to follow the sun"},
    {"view.day_theme", &S::view_day_theme, "parchment", 0, 0, "The theme that auto shows by day"},
    {"view.night_theme", &S::view_night_theme, "night", 0, 0, "The theme that auto shows by night"},
    {"view.fullscreen", &S::view_fullscreen, "false", 0, 0, "Fill the screen"},
    {"view.fps", &S::view_fps, "60", 1, 240, "The most frames a second"},
    {"view.show_fps", &S::view_show_fps, "false", 0, 0, "Show the frame-rate overlay"},
    {"view.show_routes", &S::view_show_routes, "false", 0, 0, "Show the overlay of routes and stages"},
    {"view.cursor", &S::view_cursor, "auto", 0, 0, "The mouse cursor; auto hides it in fullscreen", "auto|shown|hidden"},
    {"view.renderer", &S::view_renderer, "auto", 0, 0, "What draws; auto takes the GPU if there is one", "auto|gpu|software"},
    {"view.rotate", &S::view_rotate, "0", 0, 0, "Degrees clockwise to turn the picture by, and the input with it", "0|90|180|270"},
    {"view.max_size", &S::view_max_size, "3840x2160", 0, 0, "A larger screen, either way up, is drawn at this size and enlarged", kSizeForm},
    {"view.wander_px", &S::view_wander_px, "24", 0, 200, "In fullscreen everything creeps about by this much, so that nothing burns in"},

    {"camera.mode", &S::camera_mode, "tour", 0, 0, "What the camera does when left alone", "still|drift|follow|tour"},
    {"camera.idle_s", &S::camera_idle_s, "45", 1, 86400, "Seconds after the last touch before it does"},
    {"camera.shot_s", &S::camera_shot_s, "30", 1, 3600, "Seconds that each shot of the tour lasts, roughly"},
    {"camera.drift_px_s", &S::camera_drift_px_s, "14", 1, 1000, "Speed of the drift, in pixels a second"},

    {"tiles.memory_mb", &S::tiles_memory_mb, "96", 16, 4096, "The most memory for tiles, unless one screenful needs more"},
    {"tiles.disk_mb", &S::tiles_disk_mb, "128", 0, 100000, "The most disk for tiles of the far views; 0 keeps none"},

    {"input.edge_tap", &S::input_edge_tap, "false", 0, 0, "Make the mouse act as a finger, for panels that pose as one"},
    {"input.band", &S::input_band, "0.18", 0, 0.5, "Width of the outer band, as a share of the screen's shorter side"},
    {"input.safe_zone_px", &S::input_safe_zone_px, "0", 0, 10000, "If above 0, the band is all that lies further than this from the centre"},
    {"input.pan_s", &S::input_pan_s, "4", 0, 3600, "Seconds that a tap in the band pans for; 0 pans until steadied"},
    {"input.pan_speed", &S::input_pan_speed, "420", 10, 5000, "The fastest pan, in pixels a second"},
    {"input.hold_s", &S::input_hold_s, "0.45", 0.1, 5, "Seconds after which a press is a hold"},
    {"input.swap_axes", &S::input_swap_axes, "false", 0, 0, "Swap a touch panel's x and y"},
    {"input.invert_x", &S::input_invert_x, "false", 0, 0, "Swap its left and right"},
    {"input.invert_y", &S::input_invert_y, "false", 0, 0, "Swap its top and bottom"},
    {"input.left", &S::input_left, "0", -0.4, 0.4, "The least x that it reports, at the edge of the screen"},
    {"input.right", &S::input_right, "1", 0.6, 1.4, "The greatest x"},
    {"input.top", &S::input_top, "0", -0.4, 0.4, "The least y"},
    {"input.bottom", &S::input_bottom, "1", 0.6, 1.4, "The greatest y"},

    {"sleep.hours", &S::sleep_hours, "never", 0, 0, "When the world pauses and the screen is black, in local time", kHoursForm},
    {"sleep.monday", &S::sleep_monday, "", 0, 0, "In place of sleep.hours, for a sleep that begins on a Monday", kHoursForm},
    {"sleep.tuesday", &S::sleep_tuesday, "", 0, 0, "In place of sleep.hours, for a sleep that begins on a Tuesday", kHoursForm},
    {"sleep.wednesday", &S::sleep_wednesday, "", 0, 0, "In place of sleep.hours, for a sleep that begins on a Wednesday", kHoursForm},
    {"sleep.thursday", &S::sleep_thursday, "", 0, 0, "In place of sleep.hours, for a sleep that begins on a Thursday", kHoursForm},
    {"sleep.friday", &S::sleep_friday, "", 0, 0, "In place of sleep.hours, for a sleep that begins on a Friday", kHoursForm},
    {"sleep.saturday", &S::sleep_saturday, "", 0, 0, "In place of sleep.hours, for a sleep that begins on a Saturday", kHoursForm},
    {"sleep.sunday", &S::sleep_sunday, "", 0, 0, "In place of sleep.hours, for a sleep that begins on a Sunday", kHoursForm},
    {"sleep.wake_s", &S::sleep_wake_s, "600", 1, 86400, "Seconds that a touch wakes it for"},
    {"sleep.off_command", &S::sleep_off_command, "", 0, 0, "A shell command to run on falling asleep"},
    {"sleep.on_command", &S::sleep_on_command, "", 0, 0, "A shell command to run on waking, and on starting awake"},

    {"download.extract_url", &S::download_extract_url, "https://download.geofabrik.de/europe/france/ile-de-france-latest.osm.pbf", 0, 0, "The regional extract that `bake --place paris --download` fetches"},
    {"download.overpass_url", &S::download_overpass_url, "https://overpass-api.de/api/interpreter", 0, 0, "The Overpass server that any other `bake --download` asks"},
    {"download.tries", &S::download_tries, "5", 1, 100, "Tries in a row that may fail without getting further"},
    {"download.wait_s", &S::download_wait_s, "5", 0, 600, "Seconds before the second try; it doubles each time, up to 600"},
    {"download.busy_wait_s", &S::download_busy_wait_s, "30", 0, 600, "The least wait after a server says that it is busy (429 or 504)"},
    {"download.stall_s", &S::download_stall_s, "240", 1, 3600, "Seconds of silence that end a try; Overpass may think for 180"},
    {"download.largest_mb", &S::download_largest_mb, "2000", 1, 1e9, "The largest download that is accepted"},
  };
  // clang-format on
  return entries;
}

}  // namespace parisians::settings
