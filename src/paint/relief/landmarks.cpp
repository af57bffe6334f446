#include "landmarks.hpp"

#include "parisians/base/text.hpp"

namespace parisians::paint {

using geo::Vec2;
using geo::Vec3;

namespace {

Vec2 along_bearing(float degrees) { return geo::polar((degrees - 90) * geo::kPi / 180); }

template <class Visit>
void for_points(const Mesh& mesh, Visit&& visit) {
  for (const Facet& facet : mesh.facets) std::ranges::for_each(facet.outline, visit);
  for (const Beam& beam : mesh.beams) {
    visit(beam.from);
    visit(beam.to);
  }
}

/// Where a model stands on the map: on the site that a sketch marks for it, or else at its own place. A model that
/// replaces a building is left out where the map has none.
std::optional<geo::Pose> pose_in(const city::City& city, const Model& model) {
  constexpr float kFarthestSiteM = 200;
  const Vec2 at = city.projection.to_map(model.at);
  if (city.about.extent.beyond_m(at) > -20) return std::nullopt;
  const city::FeatureSet& features = city.features.scales[0];
  const geo::Pose own{at, along_bearing(model.bearing_deg)};
  bool is_built = model.sites.empty();
  for (const city::Feature* feature : features.find(geo::Box::around(at, kFarthestSiteM))) {
    if (feature->kind == city::FeatureKind::model_site &&
        std::ranges::any_of(model.names, [&](const std::string& name) {
          return base::folded(name) == base::folded(features.name(*feature));
        })) {
      const geo::LineView line = features.ring(*feature);
      return geo::Pose{line[0], unit(line[1] - line[0])};
    }
    const bool is_roofed = feature->kind == city::FeatureKind::building || feature->kind == city::FeatureKind::canopy;
    is_built = is_built || (is_roofed && feature->box.grown(25).contains(at));
  }
  return is_built ? std::optional(own) : std::nullopt;
}

}  // namespace

Landmarks::Landmarks(const city::City& city, const Theme& theme, float px_per_m) : theme_(theme), px_per_m_(px_per_m) {
  if (!theme.models || !city.picture.empty()) return;
  std::vector<const Model*> models;
  for (const Model& model : *theme.models) models.push_back(&model);
  std::ranges::stable_sort(models, std::greater(), &Model::prominence);
  for (const Model* model : models) {
    const auto pose = pose_in(city, *model);
    if (!pose) continue;
    Standing next = stand(*model, *pose, true);
    const auto is_in_the_way = [&](const Standing& other) {
      // The greatest models also keep the room for their names.
      const Vec2 foot{other.silhouette.box.centre().x, other.silhouette.box.max.y};
      const geo::Box caption{foot - Vec2{46, 0} * theme.scale, foot + Vec2{46, 17} * theme.scale};
      return other.silhouette.meets(next.silhouette) ||
             (other.model->prominence > 1 && caption.touches(next.silhouette.box));
    };
    if (next.is_enlarged && std::ranges::any_of(standing_, is_in_the_way)) next = stand(*model, *pose, false);
    constexpr float kLeastPx = 9;
    const Vec2 size_px = next.silhouette.box.size();
    if (next.silhouette.box.empty() || std::max(size_px.x, size_px.y) < kLeastPx * theme.scale ||
        (px_per_m < 0.3F && !next.is_enlarged))
      continue;
    standing_.push_back(std::move(next));
    for (geo::Line site : model->sites) {
      for (Vec2& at : site) at = pose->at + pose->forward * at.x + right_of(pose->forward) * at.y;
      sites_.emplace_back(geo::bounds(site), std::move(site));
    }
  }
  std::ranges::stable_sort(standing_, {}, [](const Standing& each) { return each.stance.origin.y; });
}

Landmarks::Standing Landmarks::stand(const Model& model, geo::Pose pose, bool may_enlarge) const {
  Standing standing{.model = &model};
  geo::Box plan;
  for (const Mesh* mesh : {&model.mesh, &model.far_only}) {
    for_points(*mesh, [&](Vec3 point) {
      plan.add(point.plan);
      standing.height_m = std::max(standing.height_m, point.z);
    });
  }
  if (plan.empty()) return standing;
  const float size_m = std::max({standing.height_m * model.rise, 0.62F * std::max(plan.size().x, plan.size().y), 1.0F});
  const float least_px = model.prominence * theme_.scale * 64 * std::pow(px_per_m_ / theme_.scale, 0.15F);
  const float wanted = least_px / (size_m * px_per_m_);
  // Streets are drawn in full detail from about this scale, and a model must then keep to its own ground.
  const bool is_far = px_per_m_ < 1 / city::Features::kFinestMPerPx[1];
  standing.is_enlarged = may_enlarge && is_far && wanted > 1;
  const float scale = standing.is_enlarged ? wanted : 1;
  // An enlarged model is a picture more than a plan: it turns to show its best side, and is seen from lower down.
  const float pictorial = geo::smoothstep(1, 2.2F, scale);
  const float turn = pictorial * std::remainder(model.far_bearing_deg - model.bearing_deg, 360.0F) * geo::kPi / 180;
  const Vec2 ahead = pose.forward * std::cos(turn) + right_of(pose.forward) * std::sin(turn);
  const auto on_sheet = [&](Vec2 axis) {
    axis = theme_.mirrored(axis) * scale;
    return Vec2{axis.x, axis.y * (1 - 0.6F * pictorial)};
  };
  // It grows about the middle of its plan, which need not be its origin.
  const Vec2 middle = plan.centre();
  const Vec2 site = pose.at + pose.forward * middle.x + right_of(pose.forward) * middle.y;
  standing.stance = {theme_.mirrored(site) - on_sheet(ahead * middle.x + right_of(ahead) * middle.y),
                     on_sheet(ahead),
                     on_sheet(right_of(ahead)),
                     scale * std::lerp(model.rise, std::max(model.rise, 1.0F), pictorial),
                     scale,
                     standing.is_enlarged ? 20 / px_per_m_ : 0};
  geo::Line points_px;
  for (const Mesh* mesh : standing.meshes()) {
    for_points(*mesh, [&](Vec3 point) {
      const Vec3 placed = standing.stance.place(point);
      points_px.push_back((placed.plan - Vec2{0, placed.z}) * px_per_m_);
    });
  }
  standing.silhouette = {geo::bounds(points_px), geo::convex_hull(points_px), site, length(plan.size()) / 2 + 10};
  return standing;
}

bool Landmarks::replaces(const city::Feature& building) const {
  const Vec2 middle = building.box.centre();
  return std::ranges::any_of(
      sites_,
      [&](const auto& site) {  // The middle of a palace may lie in its court, on the site of something much smaller.
        return site.first.contains(middle) && geo::encloses(site.second, middle) &&
               length(building.box.size()) < 2 * length(site.first.size());
      });
}

std::vector<Silhouette> Landmarks::silhouettes() const {
  std::vector<Silhouette> all(standing_.size());
  std::ranges::transform(standing_, all.begin(), &Standing::silhouette);
  return all;
}

geo::Line Landmarks::edges_at(Vec2 at) const {
  constexpr float kFarthestM = 120;
  const auto away_m = [&](const Standing& each) { return distance(theme_.mirrored(each.stance.origin), at); };
  const auto nearest = std::ranges::min_element(standing_, {}, away_m);
  geo::Line ends;
  if (nearest == standing_.end() || away_m(*nearest) > kFarthestM) return ends;
  const auto add = [&](Vec3 from, Vec3 to) {
    for (const Vec3 placed : {nearest->stance.place(from), nearest->stance.place(to)})
      ends.push_back(theme_.mirrored(placed.plan - Vec2{0, placed.z}));
  };
  for (const Mesh* mesh : nearest->meshes()) {
    for (const Beam& beam : mesh->beams) add(beam.from, beam.to);
    for (const Facet& facet : mesh->facets) add(facet.outline[0], facet.outline[facet.outline.size() / 2]);
  }
  return ends;
}

void Landmarks::add_shadows(Oblique& oblique) const {
  const geo::Box canvas = oblique.context.sheet_box();
  for (const Standing& each : standing_) {
    const float reach_px = px_per_m_ * (1 + length(oblique.cast(1))) * each.height_m * each.stance.rise;
    if (each.is_enlarged || !each.silhouette.box.grown(reach_px).touches(canvas)) continue;
    for (const Mesh* mesh : each.meshes()) add_mesh_shadow(oblique, *mesh, each.stance);
  }
}

void Landmarks::paint(Oblique& oblique) const {
  for (const Standing& each : standing_) {
    if (!each.silhouette.box.grown(20 + px_per_m_).touches(oblique.context.sheet_box())) continue;
    if (each.is_enlarged) {
      // A clearing of bare paper lifts the model off the streets behind it.
      for (const Mesh* mesh : each.meshes()) add_mesh_halo(oblique, *mesh, each.stance, 5 * theme_.scale);
      oblique.context.ink(theme_.halo.faded(0.8F));
    }
    for (const Mesh* mesh : each.meshes()) paint_mesh(oblique, *mesh, each.stance, 1);
    oblique.flush_ink();
  }
}

}  // namespace parisians::paint
