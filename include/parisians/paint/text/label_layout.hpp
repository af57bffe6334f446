#pragma once

#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "parisians/city/city.hpp"
#include "parisians/paint/text/typesetter.hpp"
#include "parisians/paint/theme.hpp"

namespace parisians::paint {

/// How a name is lettered. Of two labels that collide, the one of higher `rank` shows.
struct LabelStyle {
  Face face = Face::roman;
  float size_px = 0;
  double rank = 0;
};

/// A candidate placement of a name, in pixels of the whole sheet.
struct Label {
  /// One line of text, running from the start of `path` to its end, which is left to right.
  struct Row {
    std::string text;
    geo::Line path;
  };

  const city::Feature* feature = nullptr;  ///< Null for the name beside a place's sign.
  Face face = Face::roman;
  float size_px = 0;
  std::vector<Row> rows;
  geo::Line beads;  ///< Sample points along the rows; the glyphs lie within `size_px` * 0.6 of them.
  geo::Box box;
  double priority = 0;

  void add_row(std::string text, geo::Line path);
};

/// The outline of a landmark's model, in pixels of the whole sheet. Its own name goes under it, and others keep clear.
struct Silhouette {
  geo::Box box;
  geo::Line hull;
  geo::Vec2 site_m;    ///< On the map.
  float radius_m = 0;  ///< Of the ground that it really stands on.

  [[nodiscard]] bool meets(const Silhouette& other) const;
};

/// Decides which labels show at one zoom. A label shows unless it collides with a shown label of higher priority. That
/// depends only on the city, so every tile reaches the same answer without laying out the whole city.
class LabelLayout {
 public:
  LabelLayout(const city::City& city, const Theme& theme, float px_per_m, std::vector<Silhouette> landmarks = {});

  /// The labels that show within a box of the sheet. The pointers are valid until the next call.
  std::vector<const Label*> shown_in(const geo::Box& box_px);
  /// Whether a landmark's model comes within `reach_px` of a point of the sheet.
  [[nodiscard]] bool is_on_landmark(geo::Vec2 px, float reach_px) const;
  /// Whether a point of the sheet is outside Theme::printed_m, or within `reach_px` of its edge.
  [[nodiscard]] bool is_cut_off(geo::Vec2 px, float reach_px) const;

 private:
  template <class Visit>
  void for_candidates(const geo::Box& box_px, Visit&& visit);
  const std::vector<Label>& candidates(const city::Feature& feature);
  [[nodiscard]] std::vector<Label> along_line(const city::Feature& feature, const Label& label, float gap_px) const;
  [[nodiscard]] std::vector<Label> about_point(const city::Feature& feature, const Label& label) const;
  [[nodiscard]] std::vector<geo::Vec2> middles_for(const city::Feature& feature, float size_px,
                                                   geo::Vec2 half_px) const;
  bool shows(const Label& label);

  /// Whether the path, made `past_m` longer at each end, lies anywhere on one of `grounds`.
  [[nodiscard]] bool passes_over(geo::LineView path_px, float past_m, city::GroundSet grounds) const;
  [[nodiscard]] bool crosses_land(geo::LineView path_px) const;
  [[nodiscard]] bool crosses_zebra(geo::LineView path_px) const;
  /// The style of a feature's label, if it shows at this zoom.
  [[nodiscard]] std::optional<LabelStyle> style_for(const city::Feature& feature, bool is_line) const;
  [[nodiscard]] bool is_clear(const Label& label) const;

  const city::City& city_;
  const Theme& theme_;
  float px_per_m_;
  std::vector<Silhouette> landmarks_;
  std::unordered_map<const city::Feature*, std::vector<Label>> candidates_;
  std::unordered_map<const Label*, bool> verdicts_;
};

}  // namespace parisians::paint
