#pragma once

#include "mesh_painter.hpp"
#include "parisians/paint/text/label_layout.hpp"

namespace parisians::paint {

/// The theme's models that belong in a city, as they stand on one sheet.
class Landmarks {
 public:
  Landmarks(const city::City& city, const Theme& theme, float px_per_m);

  /// Whether a model stands in place of this building or canopy.
  [[nodiscard]] bool replaces(const city::Feature& building) const;
  /// What the lettering must keep clear of.
  [[nodiscard]] std::vector<Silhouette> silhouettes() const;
  /// The ends of the edges and beams of the model that stands at `at`, in pairs, where they are drawn on the map.
  [[nodiscard]] geo::Line edges_at(geo::Vec2 at) const;
  void add_shadows(Oblique& oblique) const;
  void paint(Oblique& oblique) const;

 private:
  struct Standing {
    const Model* model = nullptr;
    Stance stance;
    bool is_enlarged = false;
    Silhouette silhouette;
    float height_m = 0;

    [[nodiscard]] std::array<const Mesh*, 2> meshes() const {
      return {&model->mesh, is_enlarged ? &model->far_only : &model->near_only};
    }
  };

  [[nodiscard]] Standing stand(const Model& model, geo::Pose pose, bool may_enlarge) const;

  const Theme& theme_;
  float px_per_m_;
  std::vector<Standing> standing_;
  std::vector<std::pair<geo::Box, geo::Line>> sites_;  ///< On the map, each with its bounds.
};

}  // namespace parisians::paint
