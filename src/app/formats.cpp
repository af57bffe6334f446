#include "formats.hpp"

#include <fmt/core.h>

#include "commands.hpp"
#include "parisians/geo/text.hpp"
#include "parisians/settings/forms.hpp"

namespace parisians::app {
namespace {

std::string ending_of(const std::string& file) {
  return geo::lower_case(std::filesystem::path(file).extension().string());
}

}  // namespace

view::ImageFormat image_format_of(const std::string& file) {
  const std::string ending = ending_of(file);
  if (ending.empty() || ending == ".png") return view::ImageFormat::png;
  if (ending == ".jpg" || ending == ".jpeg") return view::ImageFormat::jpeg;
  throw UsageError(fmt::format("{}: a picture is written as PNG or JPEG. End its name in .png or .jpg.", file));
}

void refuse_other_format(std::string_view flag, const std::string& file, std::string_view own_ending) {
  constexpr std::string_view kFormats =
      ".csv|.tsv|.json|.geojson|.gpx|.kml|.xml|.yaml|.yml|.html|.xlsx|.xls|.ods|.parquet|.gz|.zip|.png|.jpg|.svg|.pdf";
  const std::string ending = ending_of(file);
  if (ending == own_ending || ending.empty() || !settings::fits_form(ending, kFormats)) return;
  throw UsageError(fmt::format("{} writes only {} files, and not {}. Change the ending.", flag, own_ending, file));
}

}  // namespace parisians::app
