#include "parisians/platform/folders.hpp"

#include <unistd.h>

#include <cstdlib>
#include <optional>

namespace parisians::platform {
namespace {

namespace fs = std::filesystem;

fs::path from_environment(const char* name, const fs::path& otherwise) {
  const char* value = std::getenv(name);
  return value != nullptr && *value != '\0' ? value : otherwise;
}

fs::path xdg(const char* name, const char* under_home) {
  return from_environment(name, from_environment("HOME", "/nonexistent") / under_home) / "parisians";
}

std::vector<fs::path> control_sockets(const fs::path& config) {
  std::vector<fs::path> sockets;
  const fs::path own = "/run/user/" + std::to_string(getuid());
  // In order: the systemd service's runtime folder, the login session's, and for a user who has neither, the config
  // folder, which nobody else can write to.
  for (const fs::path& folder :
       {from_environment("RUNTIME_DIRECTORY", {}), from_environment("XDG_RUNTIME_DIR", own), own, config}) {
    std::error_code error;
    if (folder == config || fs::is_directory(folder, error)) sockets.push_back(folder / "parisians.sock");
  }
  sockets.emplace_back("/run/parisians/parisians.sock");
  return sockets;
}

/// The folder above the executable's: a checkout, or such as /usr.
fs::path find_prefix() {
  std::error_code error;
  return fs::read_symlink("/proc/self/exe", error).parent_path().parent_path();
}

std::optional<fs::path> find_installed_assets() {
  std::error_code error;
  const fs::path assets = find_prefix() / "share" / "parisians";
  return fs::exists(assets / "themes", error) ? std::optional(assets) : std::nullopt;
}

}  // namespace

const std::string& Folders::command_to_bake_paris() {
  static const std::string command =
      std::string(find_installed_assets() ? "parisians" : "build/parisians") + " bake --place paris --download";
  return command;
}

Folders Folders::find() {
  std::error_code error;
  const fs::path prefix = find_prefix();
  const fs::path checkout = fs::exists(prefix / "assets" / "themes", error) ? prefix : PARISIANS_CHECKOUT;
  Folders folders{checkout / "assets", checkout / "maps", checkout / "tiles", xdg("XDG_CONFIG_HOME", ".config")};
  if (const auto installed = find_installed_assets()) {
    folders = {*installed, xdg("XDG_DATA_HOME", ".local/share") / "maps", xdg("XDG_CACHE_HOME", ".cache") / "tiles",
               folders.config};
  }
  const fs::path home = from_environment("PARISIANS_HOME", {});
  if (!home.empty())
    return {folders.assets, home / "maps", home / "tiles",
            home,           home,          {from_environment("RUNTIME_DIRECTORY", home) / "parisians.sock"}};
  folders.state = xdg("XDG_STATE_HOME", ".local/state");
  folders.control_sockets = platform::control_sockets(folders.config);
  return folders;
}

}  // namespace parisians::platform
