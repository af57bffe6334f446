#include "parisians/bake/sketch.hpp"

#include "parisians/base/translation.hpp"
#include "traffic.hpp"

namespace parisians::bake {

Survey read_sketch(std::string_view text, const std::string& file_name, const Progress& progress) {
  using namespace sketch;
  progress(N_("Reading the sketch"), 0);
  const Script script = parse(text, file_name);
  Plan plan(script);
  plan.survey.about = {
      .name = "Paris",
      .centre = kCentre,
      .extent = city::Extent::disc(kRadiusM),
      .credit = "Paris, sketched from memory",
      .licence = "This city is baked from the sketch that comes with Parisians, under the MIT licence.",
  };
  for (const Entry* home : script.all({Word::home}))
    plan.survey.home_m = plan.survey.about.extent.clamp(home->points[0]);

  progress(N_("Drawing the river and the boulevards"), 0.01);
  lay_waters(plan);
  lay_streets(plan);
  raise_landmarks(plan);
  assign_grounds(plan);

  progress(N_("Cutting the side streets"), 0.05);
  cut_side_streets(plan);
  plant_grounds(plan);
  line_avenues(plan);

  progress(N_("Building the houses"), 0.1);
  build_blocks(plan);
  face_with_brick(plan);

  progress(N_("Opening the cafés"), 0.25);
  open_businesses(plan);
  moor_barges(plan);
  open_carriage_doors(plan);
  light_home(plan);
  write_ways(plan);
  write_cuttings(plan);
  write_street_railways(plan);
  return std::move(plan.survey);
}

}  // namespace parisians::bake
