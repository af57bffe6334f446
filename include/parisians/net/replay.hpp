#pragma once

#include "parisians/net/datagrams.hpp"
#include "parisians/net/error.hpp"

/// Orders that were given at another time: a recording, or a GPX track.
namespace parisians::net {

/// The first line of a recording. Each of the others is a JSON datagram with `t`, the seconds since the start.
inline constexpr std::string_view kRecordingHead = "{\"format\":\"parisians puppets\",\"version\":1}\n";
inline constexpr size_t kLargestRecordingBytes = size_t{64} << 20U;

struct Cue {
  double time_s = 0;
  messages::PuppetOrder order;
};

/// Both leave out what is far off the map, and throw NetError with the line at fault. The text is UTF-8.
std::vector<Cue> read_recording(std::string_view text, const Placement& placement);
std::vector<Cue> read_gpx(std::string_view text, const Placement& placement);

class Replay {
 public:
  /// Throws NetError if there is nothing to play.
  Replay(std::vector<Cue> cues, bool loops);

  /// Adds the orders that fall due in the next so many seconds.
  void play(double passed_s, std::vector<messages::PuppetOrder>& orders);

 private:
  std::vector<Cue> cues_;
  bool loops_;
  double length_s_ = 0;
  double now_s_ = 0;
  size_t next_ = 0;
};

}  // namespace parisians::net
