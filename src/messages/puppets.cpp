#include "parisians/messages/puppets.hpp"

#include <array>

namespace parisians::messages {
namespace {

constexpr std::array<std::string_view, 5> kKinds{"walker", "car", "bus", "bicycle", "bird"};

}  // namespace

std::string_view name_of(PuppetKind kind) { return kKinds[static_cast<size_t>(kind)]; }

std::optional<PuppetKind> puppet_kind_named(std::string_view name) {
  const auto* const found = std::ranges::find(kKinds, name);
  return found == kKinds.end() ? std::nullopt : std::optional(static_cast<PuppetKind>(found - kKinds.begin()));
}

}  // namespace parisians::messages
