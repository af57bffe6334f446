#include "parisians/city/city.hpp"

#include <fcntl.h>
#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <utility>

#include "manifest.hpp"
#include "parisians/base/random.hpp"

namespace parisians::city {
namespace {

Section open_section(const std::filesystem::path& folder, const std::string& name, const SectionEntry& entry) {
  const std::string path = (folder / std::filesystem::path(entry.file).filename()).string();
  if (entry.version < 1 || entry.version > section_version(name)) {
    throw CityError(fmt::format(
        "{}: it has version {}, and this Parisians reads up to version {}. Upgrade, or bake the city again.", path,
        entry.version, section_version(name)));
  }
  const platform::Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!file) {
    throw CityError(
        fmt::format("{}: cannot open this part of the city ({}). Copy the whole folder, or bake the city again.", path,
                    std::strerror(errno)));
  }
  posix_fadvise(file.number(), 0, 0, POSIX_FADV_SEQUENTIAL);
  Section section(file, path);
  if (section.bytes().size() < entry.bytes) {
    throw CityError(fmt::format("{}: it is cut short, at {} of {} bytes. Copy it again, or bake the city again.", path,
                                section.bytes().size(), entry.bytes));
  }
  if (section.checksum() != entry.crc32) section.damaged();
  return section;
}

Manifest manifest_in(const std::filesystem::path& folder) {
  if (!City::exists(folder)) {
    throw CityError(
        fmt::format("{0}: there is no city here (no {1}). Make one with: parisians bake FILE.osm.pbf --out {0}",
                    folder.string(), kManifestFile));
  }
  return Manifest::read(folder / kManifestFile);
}

template <class Part>
Part read_part(const Sections& sections, const std::string& name) {
  const auto found = sections.find(name);
  if (found == sections.end()) return {};
  Section section = found->second;
  return Part::read(section);
}

}  // namespace

bool City::exists(const std::filesystem::path& folder) {
  std::error_code error;
  return std::filesystem::exists(folder / kManifestFile, error);
}

City City::open(const std::filesystem::path& folder) {
  const Manifest manifest = manifest_in(folder);
  Sections sections;
  for (const auto& [name, entry] : manifest.sections) {
    if (section_version(name) > 0) sections.emplace(name, open_section(folder, name, entry));
  }
  return {manifest.about, std::move(sections), base::hash_text(manifest.text())};
}

bool City::is_current(const std::filesystem::path& folder) const {
  return base::hash_text(manifest_in(folder).text()) == fingerprint &&
         std::ranges::none_of(sections_, [](const auto& section) { return section.second.is_detached(); });
}

City::City(About description, Sections sections, uint64_t print)
    : about(std::move(description)),
      projection(about.centre),
      ground(sections.at("ground")),
      streets(read_part<Streets>(sections, "streets")),
      features(read_part<Features>(sections, "features")),
      places(read_part<Places>(sections, "places")),
      walkways(read_part<Walkways>(sections, "walkways")),
      venues(read_part<Venues>(sections, "venues")),
      houses(read_part<Houses>(sections, "houses")),
      lanes(read_part<Lanes>(sections, "lanes")),
      transit(read_part<Transit>(sections, "transit")),
      commons(read_part<Commons>(sections, "commons")),
      picture(read_part<Picture>(sections, "picture")),
      gazetteer(read_part<Gazetteer>(sections, "addresses")),
      fingerprint(print),
      sections_(std::move(sections)) {}

}  // namespace parisians::city
