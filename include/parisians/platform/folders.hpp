#pragma once

#include <filesystem>
#include <vector>

namespace parisians::platform {

/// Where things are kept: within the checkout for a program built there, in the XDG folders for an installed one, and
/// all under $PARISIANS_HOME if that is set.
struct Folders {
  std::filesystem::path assets;
  std::filesystem::path maps;
  std::filesystem::path tiles;
  std::filesystem::path config;
  std::filesystem::path state;
  /// A piece listens at the first. `ctl` tries each, as cron and ssh do not share the piece's environment.
  std::vector<std::filesystem::path> control_sockets;

  static Folders find();

  [[nodiscard]] std::filesystem::path choices() const { return state / "choices.json"; }
  [[nodiscard]] std::filesystem::path themes() const { return config / "themes"; }
  /// Where `bake` writes without --out.
  [[nodiscard]] std::filesystem::path last_city() const { return maps / "city"; }
  [[nodiscard]] std::filesystem::path built_in_city() const { return maps / "sketch"; }
  [[nodiscard]] std::filesystem::path downloads() const { return maps / "downloads"; }
};

}  // namespace parisians::platform
