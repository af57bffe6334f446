#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "parisians/messages/tracking.hpp"
#include "parisians/net/error.hpp"
#include "parisians/net/server/http_message.hpp"

/// Reads the positions that trackers send. docs/tracking.md has the protocols. No error quotes what was sent.
namespace parisians::net {

/// An OwnTracks message. Gives nothing for an empty one, or one of another type than "location". Throws NetError.
std::optional<messages::Fix> read_owntracks(const std::string& text);

/// A request of the OsmAnd protocol: a query, a form, or the JSON of newer Traccar clients.
class OsmAndReport {
 public:
  OsmAndReport(Parameters query, const std::string& body);

  [[nodiscard]] std::string device_id() const;
  /// Throws NetError.
  [[nodiscard]] messages::Fix fix() const;

 private:
  Parameters fields_;
};

/// A fix from an MQTT broker, and the name that its topic gives.
struct NamedFix {
  std::string name;
  messages::Fix fix;
};

/// Reads owntracks/USER/DEVICE, and Home Assistant's BASE/person/NAME/ATTRIBUTE, whose fixes come in parts.
class PositionTopics {
 public:
  /// In this order, so that a retained time comes before its position.
  static constexpr std::array kFilters{"owntracks/+/+", "+/person/+/last_updated", "+/person/+/latitude",
                                       "+/person/+/longitude"};

  /// Gives a fix if this message completes one. Anything wrong is ignored.
  std::optional<NamedFix> take(std::string_view topic, const std::string& payload, bool is_retained);

 private:
  /// What has come of a person's next fix, and the last whole one.
  struct Parts {
    std::optional<double> lat;
    std::optional<double> lon;
    double unix_time_s = 0;
    std::optional<geo::LatLon> last;
  };

  std::map<std::string, Parts, std::less<>> people_;
};

}  // namespace parisians::net
