#include <fmt/core.h>
#include <glib.h>

#include <algorithm>
#include <pugixml.hpp>
#include <utility>

#include "fields.hpp"
#include "parisians/base/text.hpp"
#include "parisians/config/forms.hpp"
#include "parisians/net/replay.hpp"

namespace parisians::net {
namespace {

using messages::PuppetKind;

constexpr int kDeepestXml = 32;

struct Fix {
  geo::Vec2 at;
  std::optional<double> time_s;
  bool follows_break = false;  ///< Whether it starts a segment, or the fixes before it were off the map.
};

struct Track {
  std::string name;
  std::string type;
  std::vector<Fix> fixes;
};

/// An element's name without its namespace prefix.
std::string_view local_name(pugi::xml_node element) {
  const std::string_view name = element.name();
  return name.substr(name.rfind(':') + 1);
}

/// ISO 8601, as GPX has it, where the seconds may be left out. A time with no zone is in UTC.
std::optional<double> seconds_of(std::string text) {
  constexpr size_t kUpToMinutes = std::string_view("2026-05-01T09:30").size();
  if (text.size() >= kUpToMinutes && text[kUpToMinutes - 3] == ':' && text[kUpToMinutes] != ':')
    text.insert(kUpToMinutes, ":00");
  g_autoptr(GTimeZone) utc = g_time_zone_new_utc();
  g_autoptr(GDateTime) time = g_date_time_new_from_iso8601(text.c_str(), utc);
  if (time == nullptr) return std::nullopt;
  return static_cast<double>(g_date_time_to_unix(time)) + g_date_time_get_microsecond(time) / 1e6;
}

/// Collects the tracks and routes of a GPX document, without the points that are off the map.
class TrackReader : public pugi::xml_tree_walker {
 public:
  TrackReader(std::string_view text, const Placement& placement) : text_(text), placement_(placement) {}

  std::vector<Track> read() {
    pugi::xml_document document;
    const pugi::xml_parse_result parsed = document.load_buffer(
        text_.data(), text_.size(), pugi::parse_default | pugi::parse_doctype, pugi::encoding_utf8);
    // What parsed before a syntax error is walked first, so that the earliest fault is the one reported.
    document.traverse(*this);
    if (!parsed) refuse(parsed.offset, parsed.description());
    return std::move(tracks_);
  }

 private:
  bool for_each(pugi::xml_node& node) override {
    if (node.type() == pugi::node_doctype) refuse(node.offset_debug(), "a GPX track has no DOCTYPE");
    if (node.type() != pugi::node_element) return true;
    const std::string_view name = local_name(node);
    if (depth() == 0 && name != "gpx") refuse(node.offset_debug(), "this XML is not GPX");
    if (depth() >= kDeepestXml) refuse(node.offset_debug(), "it is nested more than 32 deep");
    if (depth() <= 1) is_in_track_ = name == "trk" || name == "rte";
    if (!is_in_track_) return true;
    if (depth() == 1) tracks_.emplace_back();
    if (depth() == 2 && name == "name") tracks_.back().name = tidy_name(node.text().get());
    if (depth() == 2 && name == "type") tracks_.back().type = base::lower_case(node.text().get());
    if (name == "trkseg") is_after_break_ = true;
    if (name == "trkpt" || name == "rtept") read_point(node);
    return true;
  }

  void read_point(pugi::xml_node point) {
    const auto lat = config::parse_number(point.attribute("lat").value());
    const auto lon = config::parse_number(point.attribute("lon").value());
    if (!lat || !lon) refuse(point.offset_debug(), "a point's lat or lon is not a number");
    messages::PuppetOrder order;
    const bool is_off_map = !placement_.place({*lat, *lon}, 0, order).empty();
    const bool follows_break = std::exchange(is_after_break_, is_off_map);
    if (is_off_map) return;
    const pugi::xml_node time = point.find_child([](pugi::xml_node child) { return local_name(child) == "time"; });
    tracks_.back().fixes.push_back({order.at, seconds_of(tidy_name(time.text().get())), follows_break});
  }

  [[noreturn]] void refuse(ptrdiff_t offset, std::string_view fault) const {
    const auto line = 1 + std::ranges::count(text_.substr(0, static_cast<size_t>(offset)), '\n');
    throw NetError(fmt::format("line {}: {}. Export the track again, as GPX.", line, fault));
  }

  std::string_view text_;
  const Placement& placement_;
  std::vector<Track> tracks_;
  bool is_in_track_ = false;
  bool is_after_break_ = false;
};

PuppetKind kind_of(const Track& track) {
  const auto says = [&](std::string_view word) { return track.type.find(word) != std::string::npos; };
  // Older exports from Strava give a number. These are its rides: plain, virtual, electric and by velomobile.
  constexpr std::array<std::string_view, 4> kRides{"1", "17", "18", "19"};
  if (std::ranges::count(kRides, base::trim(track.type)) > 0) return PuppetKind::bicycle;
  if (says("cycl") || says("bik") || says("ride")) return PuppetKind::bicycle;
  return says("driv") ? PuppetKind::car : messages::puppet_kind_named(track.type).value_or(PuppetKind::walker);
}

/// The median distance from one fix to the next.
float usual_step_m(const Track& track) {
  std::vector<float> steps_m{0};
  for (size_t i = 1; i < track.fixes.size(); ++i) steps_m.push_back(distance(track.fixes[i - 1].at, track.fixes[i].at));
  std::ranges::sort(steps_m);
  return steps_m[steps_m.size() / 2];
}

/// Adds one cue for each fix. The whole track is known in advance, so the order for a fix is issued when the puppet
/// reaches the previous fix, with the time that it should take to travel.
void add_cues(const Track& track, const std::string& id, std::vector<Cue>& cues) {
  constexpr double kLongestGapS = 60;
  const PuppetKind kind = kind_of(track);
  const double usual_m_s = kind == PuppetKind::walker ? 1.4 : 5;
  // A step is a gap if nothing says which way was taken: the recording broke off, or a timed one lost its signal.
  constexpr float kShortestGapM = 20;
  constexpr double kGapS = 2;
  const float lost_signal_m = std::max(100.0F, 10 * usual_step_m(track));
  double time_s = 0;
  cues.push_back({0, {.id = id, .name = track.name, .kind = kind, .at = track.fixes[0].at, .travel_s = 0}});
  for (size_t i = 1; i < track.fixes.size(); ++i) {
    const Fix& from = track.fixes[i - 1];
    const Fix& to = track.fixes[i];
    if (const float step_m = distance(from.at, to.at);
        step_m > kShortestGapM && (to.follows_break || (to.time_s && step_m > lost_signal_m))) {
      cues.push_back({time_s, {.id = id, .at = from.at, .travel_s = kGapS}});
      time_s += kGapS;
      cues.push_back({time_s, {.id = id, .at = to.at, .travel_s = 0}});
      continue;
    }
    const double at_ease_s = distance(from.at, to.at) / usual_m_s;
    const double travel_s = from.time_s && to.time_s && *to.time_s > *from.time_s
                                ? std::min(*to.time_s - *from.time_s, std::max(kLongestGapS, at_ease_s))
                                : at_ease_s;
    cues.push_back({time_s, {.id = id, .at = to.at, .travel_s = static_cast<float>(travel_s)}});
    time_s += travel_s;
  }
}

}  // namespace

std::vector<Cue> read_gpx(std::string_view text, const Placement& placement) {
  std::vector<Cue> cues;
  int number = 0;
  for (const Track& track : TrackReader(text, placement).read()) {
    if (!track.fixes.empty()) add_cues(track, fmt::format("track-{}", ++number), cues);
  }
  return cues;
}

}  // namespace parisians::net
