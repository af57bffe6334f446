#include <expat.h>
#include <fmt/core.h>

#include <charconv>
#include <ctime>
#include <memory>

#include "fields.hpp"
#include "parisians/base/text.hpp"
#include "parisians/net/replay.hpp"

namespace parisians::net {
namespace {

using messages::PuppetKind;

constexpr size_t kDeepestXml = 32;

struct Fix {
  geo::Vec2 at;
  std::optional<double> time_s;
};

struct Track {
  std::string name;
  std::string type;
  std::vector<Fix> fixes;
};

double number_in(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" +"), text.size()));
  text = text.substr(0, text.find_last_not_of(' ') + 1);
  double value = std::numeric_limits<double>::quiet_NaN();
  const char* const end = std::from_chars(text.data(), text.data() + text.size(), value).ptr;
  return end == text.data() + text.size() ? value : std::numeric_limits<double>::quiet_NaN();
}

/// ISO 8601, as GPX has it.
std::optional<double> time_in(const std::string& text) {
  std::tm parts{};
  const char* const rest = strptime(text.c_str(), "%Y-%m-%dT%H:%M:%S", &parts);
  if (rest == nullptr) return std::nullopt;
  double fraction_s = 0;
  const char* const zone =
      *rest == '.' ? std::from_chars(rest, text.c_str() + text.size(), fraction_s, std::chars_format::fixed).ptr : rest;
  std::tm offset{};
  strptime(zone, "%z", &offset);
  return static_cast<double>(timegm(&parts) - offset.tm_gmtoff) + fraction_s;
}

class Reader {
 public:
  explicit Reader(const Placement& placement) : placement_(placement) {
    XML_SetUserData(parser_.get(), this);
    XML_SetElementHandler(
        parser_.get(),
        [](void* self, const char* name, const char** attributes) {
          static_cast<Reader*>(self)->open(name, attributes);
        },
        [](void* self, const char* /*name*/) { static_cast<Reader*>(self)->close(); });
    XML_SetCharacterDataHandler(parser_.get(), [](void* self, const char* text, int size) {
      static_cast<Reader*>(self)->text_.append(text, static_cast<size_t>(size));
    });
    XML_SetStartDoctypeDeclHandler(parser_.get(), [](void* self, const char*, const char*, const char*, int) {
      static_cast<Reader*>(self)->refuse("a GPX track has no DOCTYPE");
    });
  }

  std::vector<Track> read(std::string_view text) {
    text.remove_prefix(std::min(text.find('<'), text.size()));
    if (XML_Parse(parser_.get(), text.data(), static_cast<int>(text.size()), 1) != XML_STATUS_OK) {
      throw NetError(fmt::format("line {}: {}. Export the track again, as GPX.",
                                 XML_GetCurrentLineNumber64(parser_.get()),
                                 fault_.empty() ? XML_ErrorString(XML_GetErrorCode(parser_.get())) : fault_));
    }
    return std::move(tracks_);
  }

 private:
  void refuse(Fault fault) {
    fault_ = fault;
    XML_StopParser(parser_.get(), 0);
  }
  [[nodiscard]] bool is_in_track() const { return path_.size() > 1 && (path_[1] == "trk" || path_[1] == "rte"); }

  void open(std::string_view tag, const char** attributes) {
    const std::string& name = path_.emplace_back(tag.substr(tag.rfind(':') + 1));
    text_.clear();
    if (path_[0] != "gpx") return refuse("this XML is not GPX");
    if (path_.size() > kDeepestXml) return refuse("it is nested more than 32 deep");
    if (path_.size() == 2 && is_in_track()) tracks_.emplace_back();
    if (!is_in_track() || (name != "trkpt" && name != "rtept")) return;
    geo::LatLon place{number_in(""), number_in("")};
    for (; *attributes != nullptr; attributes += 2) {
      if (std::string_view(attributes[0]) == "lat") place.lat = number_in(attributes[1]);
      if (std::string_view(attributes[0]) == "lon") place.lon = number_in(attributes[1]);
    }
    if (!std::isfinite(place.lat + place.lon)) return refuse("a point's lat or lon is not a number");
    messages::PuppetOrder order;
    is_on_map_ = placement_.place(place, 0, order).empty();
    if (is_on_map_) tracks_.back().fixes.push_back({order.at});
  }

  void close() {
    if (!fault_.empty()) return;
    const std::string& name = path_.back();
    if (is_in_track() && path_.size() == 3 && name == "name") tracks_.back().name = tidy_name(text_);
    if (is_in_track() && path_.size() == 3 && name == "type") tracks_.back().type = base::lower_case(text_);
    if (name == "time" && is_on_map_ && is_in_track() && !tracks_.back().fixes.empty()) {
      tracks_.back().fixes.back().time_s = time_in(tidy_name(text_));
      if (!tracks_.back().fixes.back().time_s) refuse("a time is not like 2026-05-01T09:30:00Z");
    }
    is_on_map_ = is_on_map_ && name != "trkpt" && name != "rtept";
    path_.pop_back();
  }

  const Placement& placement_;
  std::unique_ptr<XML_ParserStruct, void (*)(XML_Parser)> parser_{XML_ParserCreate("UTF-8"), XML_ParserFree};
  std::vector<std::string> path_;
  std::string text_;
  std::vector<Track> tracks_;
  bool is_on_map_ = false;
  Fault fault_;
};

PuppetKind kind_of(const Track& track) {
  const auto says = [&](std::string_view word) { return track.type.find(word) != std::string::npos; };
  if (says("cycl") || says("bik") || says("ride")) return PuppetKind::bicycle;
  return says("driv") ? PuppetKind::car : messages::puppet_kind_named(track.type).value_or(PuppetKind::walker);
}

/// Each fix is ordered as the one before is reached, since here the future is known.
void add_cues(const Track& track, const std::string& id, std::vector<Cue>& cues) {
  constexpr double kLongestGapS = 60;
  const PuppetKind kind = kind_of(track);
  const double usual_m_s = kind == PuppetKind::walker ? 1.4 : 5;
  double time_s = 0;
  cues.push_back({0, {.id = id, .name = track.name, .kind = kind, .at = track.fixes[0].at, .travel_s = 0}});
  for (size_t i = 1; i < track.fixes.size(); ++i) {
    const Fix& from = track.fixes[i - 1];
    const Fix& to = track.fixes[i];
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
  for (const Track& track : Reader(placement).read(text)) {
    if (!track.fixes.empty()) add_cues(track, fmt::format("track-{}", ++number), cues);
  }
  return cues;
}

}  // namespace parisians::net
