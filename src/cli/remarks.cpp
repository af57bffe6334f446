#include "remarks.hpp"

#include "parisians/engine/population.hpp"
#include "parisians/paint/text/typesetter.hpp"

namespace parisians::cli {

std::vector<std::string> remarks_on(const people::Names& names, const city::City& city) {
  std::vector<std::string> remarks = names.warnings();
  if (auto remark = engine::first_lost_place(names, city)) remarks.push_back(std::move(*remark));
  if (!city.has_section("transit") && city.picture.empty() && city.has_section("features")) {
    remarks.emplace_back(
        "This city was baked by an older Parisians. Bake it again to add boats, trams and trains, "
        "evergreens, homes and addresses.");
  }
  std::string letters = names.letters() + city.about.name;
  for (const city::Feature& label : city.features.names.all()) letters += city.features.names.name(label);
  if (std::string advice = paint::advise_on_fonts(letters); !advice.empty()) remarks.push_back(std::move(advice));
  return remarks;
}

}  // namespace parisians::cli
