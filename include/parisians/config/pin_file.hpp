#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace parisians::config {

/// The symbol that is drawn at a pinned place.
enum class PinMark : uint8_t { star, heart, house, flag, key };

/// One place in a file of pins, as it is written. docs/tour.md describes the file.
struct PinEntry {
  static constexpr size_t kMost = 100;

  std::string name;
  std::string at;  ///< LAT,LON, a name or an address.
  PinMark mark = PinMark::star;
  double every_min = 15;  ///< How often the tour returns, in real minutes; 0 for never.
  size_t line = 0;
};

/// Throws SettingError, naming the file and the line.
std::vector<PinEntry> read_pins(const std::filesystem::path& file);

}  // namespace parisians::config
