#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "parisians/city/city.hpp"

namespace parisians::city {

inline constexpr const char* kManifestFile = "city.json";

/// The manifest's record of one section file.
struct SectionEntry {
  std::string file;
  int version = 0;
  uint64_t bytes = 0;
  uint32_t crc32 = 0;
};

/// The contents of city.json.
struct Manifest {
  About about;
  std::map<std::string, SectionEntry> sections;

  static Manifest read(const std::filesystem::path& file);
  [[nodiscard]] std::string text() const;
};

/// The format version of `section` that this program reads and writes; 0 for an unknown section.
int section_version(const std::string& section);

}  // namespace parisians::city
