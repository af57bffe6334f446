#pragma once

#include "api/api.hpp"
#include "parisians/platform/log.hpp"

namespace parisians::cli {

/// Everything that reaches the wall over the network: the page's port, pairing, and Home Assistant. The port is open
/// only if `remote` is set, a phone is paired, or a code can still be used. Only the main thread calls it.
class Remote {
 public:
  /// What the pairing card shows.
  struct Invitation {
    std::string url;  ///< Empty for no card.
    bool is_reachable = false;
  };

  Remote(const config::Configuration& configuration, platform::Log& log);
  ~Remote() { services_.link.close(); }
  Remote(const Remote&) = delete;
  Remote& operator=(const Remote&) = delete;

  /// Opens the port that `settings` name, before they come into force. Throws net::NetError.
  void try_port(const config::Settings& settings);
  /// Call it when `settings` have come into force.
  void configure(const config::Settings& settings);
  /// Call it in each frame.
  void serve(Wall& wall, const config::Settings& settings);
  void deliver_fixes(Wall& wall) { services_.link.deliver_fixes(wall); }
  void note_change() { services_.link.note_change(); }
  void note_roster(const config::Roster& roster) { services_.roster.learn_tokens(roster); }

  /// Makes a new code, shows it, and returns its link. Throws net::NetError.
  std::string invite(const config::Settings& settings);
  /// Hides the code, which stays good for a phone that has read it. Returns false if none was shown.
  bool hide_invitation();
  [[nodiscard]] const Invitation& invitation() const { return invitation_; }
  /// True once, after the code that was shown has been used.
  bool take_welcome() { return std::exchange(has_welcome_, false); }

  [[nodiscard]] std::string fault() const { return port_fault_.empty() ? services_.phones.fault() : port_fault_; }
  /// The fields that it adds to `status`.
  [[nodiscard]] nlohmann::ordered_json status() const;

 private:
  void keep_port(const config::Settings& settings);
  void keep_invitation(const config::Settings& settings);
  [[nodiscard]] std::optional<net::Endpoint> wanted_port(const config::Settings& settings) const;
  void open(const net::Endpoint& wanted, bool may_move);
  void show_code(const std::string& code);

  platform::Log& log_;
  Services services_;
  Api api_{services_};
  std::optional<net::HttpServer> server_;  ///< Made when a port is first wanted.
  std::optional<net::Endpoint> asked_;     ///< As `bound_`, but its port may be 0.
  std::optional<net::Endpoint> bound_;
  Invitation invitation_;
  std::string port_fault_;
  std::string broker_fault_;
  std::string newest_phone_;  ///< The digest of the last phone to be paired, when the code was made.
  double next_check_s_ = 0;
  bool is_dismissed_ = false;  ///< Somebody has closed the card that `pairing.at_start` shows.
  bool has_welcome_ = false;
};

}  // namespace parisians::cli
