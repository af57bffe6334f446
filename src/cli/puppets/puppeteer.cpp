#include "puppeteer.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <utility>

#include "parisians/base/text.hpp"
#include "parisians/city/geocoder.hpp"
#include "parisians/config/forms.hpp"
#include "parisians/config/user_file.hpp"
#include "parisians/platform/clock.hpp"
#include "parisians/platform/log.hpp"

namespace parisians::cli {

using config::Settings;

namespace {

net::Placement placement_of(const Settings& settings, const city::City& city) {
  constexpr float kMarginM = 500;
  net::Placement placement{city.projection, city.projection, city.about.extent.box().grown(kMarginM)};
  try {
    if (!settings.puppet.origin.empty())
      placement.origin = geo::Projection(city::Geocoder(city).locate(settings.puppet.origin));
  } catch (const city::PlaceError& error) {
    throw config::SettingError(fmt::format("puppet.origin: {}", error.what()));
  }
  if (const auto models = config::parse_models(settings.puppet.models)) {
    for (const auto& [word, kind] : *models)
      placement.models.emplace_back(word, messages::puppet_kind_named(kind).value_or(messages::PuppetKind::car));
  }
  return placement;
}

net::PacketFilter::Rules rules_of(const Settings& settings) {
  net::PacketFilter::Rules rules{{}, static_cast<size_t>(settings.puppet.most), settings.puppet.stay_s};
  for (const auto& range : config::parse_senders(settings.puppet.allow).value_or(std::vector<config::AddressRange>()))
    rules.senders.emplace_back(range.bytes, range.bits);
  return rules;
}

net::Replay replay_of(const Settings& settings, const net::Placement& placement) try {
  if (base::lower_case(settings.puppet.replay).ends_with(".fit"))
    throw net::NetError("a FIT file cannot be played. Export the track as GPX.");
  const std::string text = config::read_text_file(settings.puppet.replay, net::kLargestRecordingBytes);
  if (base::trim(text).empty()) throw net::NetError("it is empty. Give a recording of puppets, or a GPX track.");
  std::vector<net::Cue> cues =
      base::trim(text).starts_with('<') ? net::read_gpx(text, placement) : net::read_recording(text, placement);
  // While also listening, prefix replayed ids, so that a live puppet and its own recording can appear together.
  for (net::Cue& cue : cues) cue.order.id.insert(0, settings.listen.empty() ? "" : "replay:");
  return {std::move(cues), settings.puppet.loop};
} catch (const net::NetError& error) {
  throw config::SettingError(fmt::format("{}: {}", settings.puppet.replay, error.what()));
}

}  // namespace

Puppeteer::Puppeteer(const Settings& settings, const city::City& city) : settings_(settings) {
  const net::Placement placement = placement_of(settings, city);
  if (!settings.puppet.replay.empty()) replay_ = replay_of(settings, placement);
  if (settings.puppet.replay.empty() && settings.puppet.loop)
    platform::say("--loop repeats a --replay, and there is none. For a film that loops, use: record --seamless");
  const auto where = config::parse_listen(settings.listen);
  if (!where && !settings.puppet.record.empty())
    throw config::SettingError("nothing can arrive to be recorded. Give a port with --listen.");
  if (!where) return;
  net::Listener::OnAccepted on_accepted;
  if (!settings.puppet.record.empty()) {
    on_accepted = [&recorder = recorder_.emplace(settings.puppet.record, placement)](
                      const auto& orders, double time_s) { recorder.add(orders, time_s); };
  }
  try {
    listener_.emplace(net::Endpoint{where->first.bytes, where->second}, placement, rules_of(settings), on_accepted);
  } catch (const net::NetError& error) {
    throw config::SettingError(error.what());
  }
  platform::say(fmt::format("listening for puppets on {}", listener_->endpoint().text()));
}

bool Puppeteer::suits(const Settings& settings) const {
  return settings.city == settings_.city && settings.listen == settings_.listen && settings.puppet == settings_.puppet;
}

messages::PuppetInput Puppeteer::take(double passed_s) {
  messages::PuppetInput puppet_input{passed_s};
  if (listener_) puppet_input.orders = listener_->take();
  if (replay_) replay_->play(passed_s, puppet_input.orders);
  complain();
  return puppet_input;
}

/// Reports a recorder failure once, and dropped datagrams at most once a minute. It bypasses platform::Log, whose rate
/// limit a flood would use up.
void Puppeteer::complain() {
  if (recorder_ && !recorder_told_ && !recorder_->fault().empty()) {
    recorder_told_ = true;
    platform::say(recorder_->fault());
  }
  if (!listener_ || platform::uptime_s() < next_complaint_s_) return;
  const net::PacketStats packet_stats = listener_->packet_stats();
  if (std::exchange(dropped_told_, packet_stats.dropped) == packet_stats.dropped) return;
  next_complaint_s_ = platform::uptime_s() + 60;
  platform::say(fmt::format("datagrams dropped so far: {}. The last{}: {}.", packet_stats.dropped,
                            packet_stats.last_at_fault ? ", from " + packet_stats.last_at_fault->text() : "",
                            packet_stats.last_fault));
}

nlohmann::ordered_json Puppeteer::stats() const {
  if (!listener_) return nlohmann::ordered_json::object();
  const net::PacketStats packet_stats = listener_->packet_stats();
  return {{"listening", listener_->endpoint().text()},
          {"packets_taken", packet_stats.taken},
          {"packets_dropped", packet_stats.dropped},
          {"last_drop", packet_stats.last_fault.empty() ? nullptr : nlohmann::ordered_json(packet_stats.last_fault)}};
}

}  // namespace parisians::cli
