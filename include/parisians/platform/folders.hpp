#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace parisians::platform {

/// The program's data, cache and configuration folders: within the checkout for a program built there, in the XDG
/// folders for an installed one. If $PARISIANS_HOME is set, all but `assets` are under it.
struct Folders {
  std::filesystem::path assets;
  std::filesystem::path maps;
  std::filesystem::path tiles;
  std::filesystem::path config;
  std::filesystem::path state;
  /// Candidate paths of the control socket. The running program listens at the first. `ctl` tries each, because cron
  /// and ssh do not share the running program's environment.
  std::vector<std::filesystem::path> control_sockets;

  static Folders find();
  /// What an owner types to get the surveyed Paris. In a checkout the program is not on the PATH.
  static const std::string& command_to_bake_paris();

  [[nodiscard]] std::filesystem::path choices() const { return state / "choices.json"; }
  [[nodiscard]] std::filesystem::path roster() const { return state / "roster.json"; }
  [[nodiscard]] std::filesystem::path phones() const { return state / "phones.json"; }
  /// Where PO files are sought: the user's own first.
  [[nodiscard]] std::vector<std::filesystem::path> languages() const {
    return {config / "languages", assets / "languages"};
  }
  [[nodiscard]] std::filesystem::path themes() const { return config / "themes"; }
  /// Where `bake` writes without --out.
  [[nodiscard]] std::filesystem::path last_city() const { return maps / "city"; }
  [[nodiscard]] std::filesystem::path built_in_city() const { return maps / "sketch"; }
  [[nodiscard]] std::filesystem::path downloads() const { return maps / "downloads"; }
};

}  // namespace parisians::platform
