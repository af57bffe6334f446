#include <fmt/core.h>

#include "commands.hpp"

namespace parisians::cli {

void list_settings() {
  fmt::print("| Key | Default | Values | Meaning | A change |\n|---|---|---|---|---|\n");
  for (const config::Entry& entry : config::table()) {
    const std::string initial = entry.initial.empty() ? "" : fmt::format("`{}`", entry.initial);
    fmt::print("| `{}` | {} | {} | {} | {} |\n", entry.key, initial, config::describe_range(entry), entry.help,
               entry.effect == config::Effect::restart ? "restart" : "live");
  }
}

}  // namespace parisians::cli
