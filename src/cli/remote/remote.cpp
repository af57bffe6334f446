#include "remote.hpp"

#include <fmt/core.h>

#include "parisians/config/forms.hpp"

namespace parisians::cli {
namespace {

net::Endpoint endpoint_named(const std::string& text) {
  const auto [range, port] = config::parse_listen(text).value_or(std::pair<config::AddressRange, uint16_t>());
  return {range.bytes, port};
}

std::string newest_of(const Phones& phones) {
  const std::vector<Phones::Phone> all = phones.all();
  return all.empty() ? "" : all.back().digest;
}

}  // namespace

Remote::Remote(const config::Configuration& configuration, platform::Log& log) : log_(log), services_(configuration) {
  if (!fault().empty()) log_.say(fault());
}

std::optional<net::Endpoint> Remote::wanted_port(const config::Settings& settings) const {
  if (!settings.remote.empty()) return endpoint_named(settings.remote);
  if (services_.phones.code().empty() && newest_of(services_.phones).empty()) return std::nullopt;
  return endpoint_named(fmt::format("0.0.0.0:{}", services_.phones.port()));
}

/// With `may_move`, any free port will do if that one is taken.
void Remote::open(const net::Endpoint& wanted, bool may_move) {
  if (asked_ == wanted) return;
  if (!server_) server_.emplace(api_.handler());
  asked_ = bound_ = std::nullopt;
  try {
    bound_ = server_->listen(wanted);
    asked_ = wanted;
  } catch (const net::NetError& error) {
    if (!may_move) throw net::NetError(fmt::format("The page for phones {}", error.what()));
    asked_ = bound_ = server_->listen({wanted.address, 0});
  }
  services_.phones.set_port(bound_->port);
  port_fault_.clear();
}

void Remote::try_port(const config::Settings& settings) {
  if (!server_) api_.configure(settings);
  if (!settings.remote.empty()) open(endpoint_named(settings.remote), false);
}

void Remote::configure(const config::Settings& settings) {
  api_.configure(settings);
  services_.home_assistant.keep_connected(settings.mqtt.url);
  note_change();
}

void Remote::keep_port(const config::Settings& settings) {
  const auto wanted = wanted_port(settings);
  if (wanted) return open(*wanted, settings.remote.empty() && newest_of(services_.phones).empty());
  if (server_ && bound_) server_->stop_listening();
  asked_ = bound_ = std::nullopt;
  port_fault_.clear();
}

void Remote::show_code(const std::string& code) {
  net::Endpoint shown = bound_.value_or(net::Endpoint());
  // At boot the network may come after the card, so the address is looked up again and again.
  if (const auto own = net::own_addresses(); shown.is_any() && !own.empty()) shown.address = own.front().address;
  invitation_ = {fmt::format("http://{}/#{}", shown.text(), code), !shown.is_loopback()};
}

std::string Remote::invite(const config::Settings& settings) {
  newest_phone_ = newest_of(services_.phones);
  const std::string code = services_.phones.new_code();
  keep_port(settings);
  show_code(code);
  return invitation_.url;
}

bool Remote::hide_invitation() {
  const bool was_shown = !std::exchange(invitation_, {}).url.empty();
  is_dismissed_ = is_dismissed_ || was_shown;
  return was_shown;
}

void Remote::keep_invitation(const config::Settings& settings) {
  const std::string code = services_.phones.code();
  const std::string newest = newest_of(services_.phones);
  if (!invitation_.url.empty() && code.empty()) {
    invitation_ = {};
    has_welcome_ = !newest.empty() && newest != newest_phone_;
    is_dismissed_ = is_dismissed_ || has_welcome_;
  }
  if (!invitation_.url.empty()) return show_code(code);
  if (settings.pairing.at_start && !is_dismissed_ && newest.empty()) invite(settings);
}

void Remote::serve(Wall& wall, const config::Settings& settings) {
  constexpr double kChecksApartS = 0.5;
  services_.link.serve(wall);
  if (platform::uptime_s() < next_check_s_) return;
  next_check_s_ = platform::uptime_s() + kChecksApartS;
  if (const std::string fault = services_.home_assistant.fault();
      std::exchange(broker_fault_, fault) != fault && !fault.empty())
    log_.say(fault);
  try {
    keep_invitation(settings);
    keep_port(settings);
  } catch (const net::NetError& error) {
    if (std::exchange(port_fault_, error.what()) != error.what()) log_.say(port_fault_);
  }
}

nlohmann::ordered_json Remote::status() const {
  using Json = nlohmann::ordered_json;
  const std::string broker_fault = services_.home_assistant.fault();
  return {{"remote", bound_ ? Json(bound_->text()) : nullptr},
          {"phones", services_.phones.all().size()},
          {"mqtt_connected", services_.home_assistant.is_connected()},
          {"mqtt_fault", broker_fault.empty() ? nullptr : Json(broker_fault)}};
}

}  // namespace parisians::cli
