#include "mesh_painter.hpp"

namespace parisians::paint {

using geo::Vec2;
using geo::Vec3;

namespace {

class MeshPainter {
 public:
  MeshPainter(Oblique& oblique, const Stance& stance, float flood)
      : oblique_(oblique), context_(oblique.context), stance_(stance), flood_(flood) {}

  void paint(const Facet& facet) {
    const geo::Box box = place(facet.outline);
    if (!box.grown(3).touches({{}, {kSidePx, kSidePx}})) return;
    const Vec3 drawn = oblique_.use_plane_of(points_);
    if (!Oblique::faces_viewer(drawn)) return;
    const Vec3 normal{drawn.plan / stance_.rise * stance_.scale, drawn.z};
    const Colour colour = oblique_.lit(oblique_.colour_of(facet.material), normal, flood_);
    oblique_.add(points_);
    if (facet.finish == Facet::Finish::openwork)
      return oblique_.fill(colour.faded(0.2F + 0.3F * geo::smoothstep(1.5F, 0.3F, context_.px(stance_.scale))));
    oblique_.fill(colour, Oblique::Mode::sealed);
    const float size_px = std::min(box.size().x, box.size().y);
    if (const float shade = geo::smoothstep(0.5F, 0.2F, oblique_.exposure(normal));
        shade > 0 && context_.px(stance_.scale) > 2) {
      oblique_.add(points_);
      oblique_.fill(context_.theme->wall.faded(0.2F * shade * context_.theme->roof_hatch), Oblique::Mode::decal,
                    &Patterns::shared().hatch);
    }
    if (context_.px(stance_.scale) > 1.7F && size_px > 5) engrave(facet, unit(normal));
    ink(facet.finish, size_px);
    for (const Decal& decal : facet.decals) paint(decal, normal);
  }

  void paint(const Beam& beam) {
    const Vec3 from = stance_.place(beam.from);
    const Vec3 to = stance_.place(beam.to);
    const float width_px = context_.px(beam.width_m * stance_.scale);
    const Colour material = oblique_.colour_of(beam.material);
    // The beam's own thickness brings it in front of a face that it lies on.
    const float bias_px = 0.6F * width_px + 0.5F;
    if (width_px < 2.4F) {
      const float drawn_px = std::max(width_px, 0.7F);
      const Colour colour = oblique_.lit(material, {{0, 1}, 0.3F}, flood_).faded(std::sqrt(width_px / drawn_px));
      return oblique_.stroke(from, to, drawn_px, colour, Oblique::Mode::solid, bias_px);
    }
    const float line_px = std::min(0.8F * context_.weight, width_px / 4);
    oblique_.stroke(from, to, width_px + line_px, context_.theme->wall.faded(0.75F), Oblique::Mode::decal, bias_px - 1);
    oblique_.stroke(from, to, width_px - line_px, oblique_.lit(material, {{-0.5F, 1}, 0.2F}, flood_),
                    Oblique::Mode::solid, bias_px);
    const Vec3 aside{{0.22F * (width_px - line_px) / context_.px_per_m, 0}, 0};
    if (from.plan.x == to.plan.x)
      oblique_.stroke(from + aside, to + aside, 0.5F * (width_px - line_px),
                      oblique_.lit(material, {{0.7F, 1}, 0}, flood_), Oblique::Mode::decal, bias_px);
  }

 private:
  /// Sets `points_`, and returns their bounds on the canvas.
  geo::Box place(const Polygon& outline) {
    geo::Box box;
    points_.clear();
    for (const Vec3 point : outline) box.add(oblique_.project(points_.emplace_back(stance_.place(point))));
    return box;
  }

  /// Rules the courses of a wall or a dome, or the seams of a sloping roof.
  void engrave(const Facet& facet, Vec3 normal) {
    using Name = Material::Name;
    if (facet.material.name == Name::glass || facet.material.name == Name::gold || normal.z > 0.995F) return;
    const float apart_m = std::max(1.1F, 4 / context_.px_per_m);
    const float line_px = 0.55F * context_.weight;
    const bool is_roof =
        normal.z > 0.3F && facet.finish == Facet::Finish::inked && points_.size() == 4 && points_[0].z == points_[1].z;
    if (is_roof) {
      const int seams = geo::round_int(distance(points_[0].plan, points_[1].plan) / apart_m);
      for (int seam = 1; seam < seams; ++seam) {
        const float share = static_cast<float>(seam) / static_cast<float>(seams);
        oblique_.add_line(lerp(points_[0], points_[1], share), lerp(points_[3], points_[2], share), line_px);
      }
    }
    const auto [lowest, highest] = std::ranges::minmax(points_, {}, &Vec3::z);
    for (int course = geo::ceil_int(lowest.z / apart_m); !is_roof && static_cast<float>(course) * apart_m < highest.z;
         ++course) {
      const float z = static_cast<float>(course) * apart_m;
      ends_.clear();
      for (size_t i = 0, j = points_.size() - 1; i < points_.size(); j = i++) {
        if ((points_[i].z < z) != (points_[j].z < z))
          ends_.push_back(lerp(points_[j], points_[i], (z - points_[j].z) / (points_[i].z - points_[j].z)));
      }
      std::ranges::sort(ends_, {}, [](Vec3 end) { return end.plan.x; });
      for (size_t i = 1; i < ends_.size(); i += 2) oblique_.add_line(ends_[i - 1], ends_[i], line_px);
    }
    oblique_.fill(context_.theme->wall.faded(context_.theme->roof_hatch * (0.42F - 0.22F * oblique_.exposure(normal))));
  }

  void ink(Facet::Finish finish, float size_px) {
    const Colour line = context_.theme->wall;
    const float strength = geo::smoothstep(1, 9, size_px);
    const float closeness = geo::smoothstep(0.6F, 2.5F, context_.px(stance_.scale));
    for (size_t i = 0, j = points_.size() - 1; i < points_.size(); j = i++) {
      // A line behind the solid shows only past its silhouette.
      oblique_.stroke(points_[j], points_[i], 1.6F * context_.weight + 0.9F * closeness,
                      line.faded(0.35F + 0.5F * closeness), Oblique::Mode::decal, -2 - 3 * context_.weight);
      if (finish == Facet::Finish::inked && strength > 0)
        oblique_.ink(points_[j], points_[i], 0.75F * context_.weight, line.faded(0.7F * strength));
    }
    if (finish == Facet::Finish::rimmed && closeness > 0)
      oblique_.ink(points_[0], points_[1], 0.75F * context_.weight, line.faded(0.7F * closeness));
  }

  void paint(const Decal& decal, Vec3 normal) {
    const geo::Box box = place(decal.outline);
    const Colour material = oblique_.colour_of(decal.material);
    oblique_.add(points_);
    oblique_.fill(oblique_.lit(material, normal, flood_).faded(0.5F + 0.4F * geo::smoothstep(1, 6, box.size().x)));
    if (std::min(box.size().x, box.size().y) < 5) return;
    for (size_t i = 0, j = points_.size() - 1; i < points_.size(); j = i++)
      oblique_.add_line(points_[j], points_[i], 0.7F * context_.weight);
    oblique_.fill(context_.theme->wall.faded(0.6F));
    if (decal.material.name != Material::Name::dark || box.size().x < 9 || points_.size() != 16) return;
    // A rose window has tracery.
    const Vec3 middle = lerp(points_[0], points_[8], 0.5F);
    for (size_t i = 0; i < points_.size(); ++i) {
      oblique_.add_line(middle, points_[i], 0.6F * context_.weight);
      oblique_.add_line(lerp(middle, points_[i], 0.6F), lerp(middle, points_[(i + 1) % 16], 0.6F),
                        0.6F * context_.weight);
    }
    oblique_.fill(oblique_.lit(context_.theme->relief.stone, normal, flood_));
  }

  Oblique& oblique_;
  TileContext& context_;
  const Stance& stance_;
  float flood_;
  Polygon points_;
  Polygon ends_;
};

}  // namespace

void paint_mesh(Oblique& oblique, const Mesh& mesh, const Stance& stance, float flood) {
  MeshPainter painter(oblique, stance, flood);
  // Far facets first, so that the soft edges of near ones blend with what is really behind them.
  std::vector<std::pair<float, const Facet*>> order;
  for (const Facet& facet : mesh.facets) {
    const Vec3 middle = stance.place(lerp(facet.outline.front(), facet.outline[facet.outline.size() / 2], 0.5F));
    order.emplace_back(middle.plan.y + middle.z, &facet);
  }
  std::ranges::sort(order);
  for (const auto& [nearness, facet] : order) painter.paint(*facet);
  for (const Beam& beam : mesh.beams) painter.paint(beam);
}

void add_mesh_halo(Oblique& oblique, const Mesh& mesh, const Stance& stance, float width_px) {
  const auto add = [&](Vec3 from, Vec3 to) { oblique.add_line(stance.place(from), stance.place(to), width_px); };
  for (const Facet& facet : mesh.facets) {
    for (size_t i = 0, j = facet.outline.size() - 1; i < facet.outline.size(); j = i++)
      add(facet.outline[j], facet.outline[i]);
  }
  for (const Beam& beam : mesh.beams) add(beam.from, beam.to);
}

void add_mesh_shadow(Oblique& oblique, const Mesh& mesh, const Stance& stance) {
  // A mesh has more rise than a house of its height, and its shadow is shortened to match theirs.
  constexpr float kShare = 0.6F;
  const auto fallen = [&](Vec3 point) {
    const Vec3 placed = stance.place(point);
    return Vec3{placed.plan + oblique.cast(kShare * placed.z), 0};
  };
  Polygon shadow;
  for (const Facet& facet : mesh.facets) {
    if (facet.finish == Facet::Finish::openwork) continue;
    shadow.resize(facet.outline.size());
    std::ranges::transform(facet.outline, shadow.begin(), fallen);
    oblique.add(shadow);
  }
  for (const Beam& beam : mesh.beams)
    oblique.add_line(fallen(beam.from), fallen(beam.to), oblique.context.px(beam.width_m));
}

}  // namespace parisians::paint
