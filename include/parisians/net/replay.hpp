#pragma once

#include "parisians/net/datagrams.hpp"
#include "parisians/net/error.hpp"

/// Playback of puppet orders from a file: a recording, or a GPX track.
namespace parisians::net {

/// The first line of a recording. Each of the others is a JSON datagram with `t`, the seconds since the start.
inline constexpr std::string_view kRecordingHead = "{\"format\":\"parisians puppets\",\"version\":1}\n";
inline constexpr size_t kLargestRecordingBytes = size_t{64} << 20U;

/// A puppet order, and when to issue it, in seconds from the start of its file.
struct Cue {
  double time_s = 0;
  messages::PuppetOrder order;
};

/// Both readers take UTF-8 text, skip positions that are far off the map, and throw NetError naming the faulty line.
std::vector<Cue> read_recording(std::string_view text, const Placement& placement);
std::vector<Cue> read_gpx(std::string_view text, const Placement& placement);

/// Plays cues back in time order, once or in a loop.
class Replay {
 public:
  /// Throws NetError if there is nothing to play.
  Replay(std::vector<Cue> cues, bool loops);

  /// Advances playback by `passed_s` seconds, and appends the orders that have fallen due.
  void play(double passed_s, std::vector<messages::PuppetOrder>& orders);

 private:
  std::vector<Cue> cues_;
  bool loops_;
  double length_s_ = 0;
  double now_s_ = 0;
  size_t next_ = 0;
};

}  // namespace parisians::net
