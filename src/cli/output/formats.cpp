#include "formats.hpp"

#include <fmt/core.h>

#include "parisians/base/text.hpp"
#include "parisians/config/forms.hpp"
#include "parisians/config/usage_error.hpp"

namespace parisians::cli {
namespace {

std::string ending_of(const std::string& file) {
  return base::lower_case(std::filesystem::path(file).extension().string());
}

}  // namespace

view::ImageFormat image_format_of(const std::string& file) {
  const std::string ending = ending_of(file);
  if (ending.empty() || ending == ".png") return view::ImageFormat::png;
  if (ending == ".jpg" || ending == ".jpeg") return view::ImageFormat::jpeg;
  if (ending == ".pdf")
    throw config::UsageError(fmt::format("{}: a PDF is a poster. Give its size, as in --paper A3.", file));
  throw config::UsageError(fmt::format("{}: a picture is written as PNG or JPEG. End its name in .png or .jpg.", file));
}

PosterFormat poster_format_of(const std::string& file) {
  const std::string ending = ending_of(file);
  if (ending.empty() || ending == ".pdf") return PosterFormat::pdf;
  if (ending == ".png") return PosterFormat::png;
  throw config::UsageError(fmt::format("{}: a poster is written as PDF or PNG. End its name in .pdf or .png.", file));
}

void refuse_other_format(std::string_view flag, const std::string& file, std::string_view own_ending) {
  constexpr std::string_view kFormats =
      ".csv|.tsv|.json|.geojson|.gpx|.kml|.xml|.yaml|.yml|.html|.xlsx|.xls|.ods|.parquet|.gz|.zip|.png|.jpg|.svg|.pdf";
  const std::string ending = ending_of(file);
  if (ending == own_ending || ending.empty() || !config::fits_form(ending, kFormats)) return;
  throw config::UsageError(
      fmt::format("{} writes only {} files, and not {}. Change the ending.", flag, own_ending, file));
}

}  // namespace parisians::cli
