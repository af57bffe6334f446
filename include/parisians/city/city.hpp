#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "parisians/city/commons.hpp"
#include "parisians/city/extent.hpp"
#include "parisians/city/features.hpp"
#include "parisians/city/gazetteer.hpp"
#include "parisians/city/ground.hpp"
#include "parisians/city/houses.hpp"
#include "parisians/city/lanes.hpp"
#include "parisians/city/picture.hpp"
#include "parisians/city/places.hpp"
#include "parisians/city/streets.hpp"
#include "parisians/city/transit.hpp"
#include "parisians/city/venues.hpp"
#include "parisians/city/walkways.hpp"
#include "parisians/geo/projection.hpp"
#include "parisians/platform/descriptor.hpp"
#include "parisians/platform/draft.hpp"

namespace parisians::city {

/// A city's metadata, from its city.json.
struct About {
  std::string name;
  geo::LatLon centre;
  Extent extent;
  geo::Vec2 home_m;     ///< Where the view starts.
  std::string credit;   ///< The attribution shown on every picture of the city.
  std::string licence;  ///< The text written to LICENCE.txt in the city's folder.
  std::string recipe;   ///< What an automatic bake was made from, so that the program can tell when to rebake.
};

using Sections = std::map<std::string, Section>;

/// A baked city, mapped into memory and never changed. Only the ground is required: any other section that is
/// missing reads as empty.
class City {
 public:
  /// Checks every section against its checksum. Throws CityError.
  static City open(const std::filesystem::path& folder);
  static bool exists(const std::filesystem::path& folder);

  City(About description, Sections sections, uint64_t print = 0);

  /// Whether `folder` still holds this city, and no section has been detached from its file. Reads only city.json, and
  /// throws CityError if that is missing or damaged.
  [[nodiscard]] bool is_current(const std::filesystem::path& folder) const;

  [[nodiscard]] bool has_section(const std::string& name) const { return sections_.contains(name); }

  About about;
  geo::Projection projection;
  GroundMap ground;
  Streets streets;
  Features features;
  Places places;
  Walkways walkways;
  Venues venues;
  Houses houses;
  Lanes lanes;
  Transit transit;
  Commons commons;
  Picture picture;
  Gazetteer gazetteer;
  uint64_t fingerprint = 0;  ///< Differs from one bake to the next; 0 for a city that is only in memory.

 private:
  Sections sections_;
};

/// Throws CityError if the disk that holds `folder` has less than `bytes` free.
void need_disk(const std::filesystem::path& folder, uint64_t bytes);

/// Writes a city atomically: the sections go in under new file names, and the rename of city.json switches to them all
/// at once, so the folder always holds a whole city. Other files in the folder are left alone.
class CityWriter {
 public:
  /// Refuses a folder that another bake is writing.
  explicit CityWriter(std::filesystem::path folder);
  /// Keeps the city in memory alone, for when there is nowhere to write.
  CityWriter() = default;
  /// Removes what an unfinished bake wrote.
  ~CityWriter();
  CityWriter(const CityWriter&) = delete;
  CityWriter& operator=(const CityWriter&) = delete;

  SectionWriter begin(const std::string& section);
  void keep(const std::string& section, Section written);
  City commit(const About& about);

 private:
  [[nodiscard]] std::string file_of(const std::string& section) const;
  void remove_sections(bool of_this_bake) const;
  void discard() const;

  std::filesystem::path folder_;
  platform::Descriptor lock_;
  std::string stamp_;
  Sections sections_;
  bool committed_ = false;
  platform::Draft draft_{[this] { discard(); }};
};

}  // namespace parisians::city
