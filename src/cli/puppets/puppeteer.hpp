#pragma once

#include <nlohmann/json_fwd.hpp>

#include "parisians/city/city.hpp"
#include "parisians/config/settings.hpp"
#include "parisians/net/listener.hpp"
#include "recorder.hpp"

namespace parisians::cli {

/// Collects puppet orders from a UDP port, a replayed file, both or (usually) neither, and records those from the port
/// if `puppet.record` is set.
class Puppeteer {
 public:
  /// Throws config::SettingError if the port cannot be bound, or the replay or recording file is invalid.
  Puppeteer(const config::Settings& settings, const city::City& city);

  [[nodiscard]] bool suits(const config::Settings& settings) const;
  [[nodiscard]] bool is_idle() const { return !listener_ && !replay_; }

  /// The orders received since the last call, and those that fall due as the replay advances by `passed_s` real
  /// seconds.
  messages::PuppetInput take(double passed_s);

  /// Null when there is no port.
  [[nodiscard]] const net::Listener* listener() const { return listener_ ? &*listener_ : nullptr; }
  /// The listener's packet counts, for `simulate` and `ctl status`.
  [[nodiscard]] nlohmann::ordered_json stats() const;

 private:
  void complain();

  config::Settings settings_;
  std::optional<net::Replay> replay_;
  std::optional<Recorder> recorder_;
  std::optional<net::Listener> listener_;
  uint64_t dropped_told_ = 0;
  double next_complaint_s_ = 0;
  bool recorder_told_ = false;
};

}  // namespace parisians::cli
