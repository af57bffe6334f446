#include "parisians/paint/text/label_layout.hpp"

#include <optional>

namespace parisians::paint {

using city::Feature;
using city::FeatureKind;
using city::StreetClass;
using geo::Vec2;

namespace {

/// No label reaches further than this from the thing that it names.
constexpr float kLongestReachPx = 260;
/// The least distance between two labels with the same name, in ems.
constexpr float kRepeatEms = 18;
/// A place of less fame is named only where there is room on it.
constexpr uint8_t kLeastFame = 30;
constexpr uint8_t kGreatFame = 85;
constexpr size_t kMostFeaturesKept = 6000;

std::optional<LabelStyle> street_style(const Feature& street, float px_per_m) {
  const auto kind = static_cast<StreetClass>(street.rank);
  const bool great = kind <= StreetClass::secondary;
  const float least_px_per_m =
      kind <= StreetClass::primary ? 0.33F : (great ? 0.6F : (kind == StreetClass::tertiary ? 0.9F : 1.3F));
  if (px_per_m < least_px_per_m || (kind == StreetClass::service && px_per_m < 2.5F)) return std::nullopt;
  const float room_px = std::max(street.size_m, 4.0F) * px_per_m;
  if (great) return LabelStyle{Face::capitals, std::clamp(8.5F + room_px * 0.11F, 10.5F, 24.0F), 3 - street.rank * 0.1};
  return LabelStyle{Face::italic, std::clamp(11 + room_px * 0.19F, 13.0F, 28.0F), 2 - street.rank * 0.1};
}

/// Whether a place is so well known that it is named at this scale, however small it is. The least scale halves with
/// every 14 points of fame, so that about 80 shows on the whole of Paris.
bool is_famous_at(const Feature& place, float px_per_m) {
  return place.rank >= kLeastFame && px_per_m >= 4 * std::exp2(-static_cast<float>(place.rank) / 14);
}

/// The style of a label that is centred on a point.
std::optional<LabelStyle> place_style(const Feature& place, float px_per_m) {
  const float size_px = place.size_m * px_per_m;
  const float grown = std::log2(std::max(size_px, 1.0F) / 100);
  const auto when = [&](bool belongs, LabelStyle style) {
    // Fame orders the labels of one kind, and great fame comes before any kind.
    style.rank = std::max(style.rank + place.rank / 128.0, place.rank / 8.0);
    return belongs || is_famous_at(place, px_per_m) ? std::optional(style) : std::nullopt;
  };
  switch (place.kind) {
    case FeatureKind::water_name:
      return when(size_px > 90, {Face::italic, std::clamp(14 + 2 * grown, 13.0F, 22.0F), 4});
    case FeatureKind::district_name:
      if (size_px >= 900) return std::nullopt;
      // From furthest out, only the better-known quarters are named. A rank of 0 is of a city baked without fame.
      return when(
          size_px > (place.rank == 0 || place.rank > 55 ? 80 : 130),
          {Face::spaced_capitals, std::clamp(11.5F + 3 * grown, 11.5F, 20.0F), place.size_m > 1000 ? 6.0 : 4.5});
    case FeatureKind::park_name:
      return when(size_px > 65, {Face::italic, std::clamp(15 + 2.5F * grown, 14.0F, 26.0F), 5});
    case FeatureKind::square_name:
      return when(size_px > 75, {Face::italic, std::clamp(14 + 2 * grown, 13.0F, 24.0F), 4});
    default:
      return when(size_px > (place.size_m > 72 ? 30 : (place.size_m > 30 ? 75 : 150)),
                  {Face::capitals, std::clamp(12.5F + 1.6F * grown, 11.0F, 20.0F), 7});
  }
}

/// The text style of a feature's label at this scale, or nothing if the label does not show at this scale.
std::optional<LabelStyle> style_of(const Feature& feature, float px_per_m, bool is_line) {
  if (!is_line) return place_style(feature, px_per_m);
  if (feature.kind == FeatureKind::street_name) return street_style(feature, px_per_m);
  const float width_px = feature.size_m * px_per_m;
  if (width_px <= 6) return std::nullopt;
  return LabelStyle{Face::spaced_italic, std::clamp(10 + width_px * 0.14F, 12.0F, 44.0F), 9};
}

/// Whether text can follow a path: gently bent, and never leaning back past the vertical by much.
bool is_legible(geo::LineView path) {
  const Vec2 overall = unit(path.back() - path.front());
  Vec2 before = unit(path[1] - path[0]);
  for (size_t i = 1; i < path.size(); ++i) {
    const Vec2 step = unit(path[i] - path[i - 1]);
    if (dot(step, overall) < 0.86F || dot(step, before) < 0.975F || step.x < -0.1F) return false;
    before = step;
  }
  return true;
}

bool come_within(const Label& a, const Label& b, float gap_px) {
  if (!a.box.grown(gap_px).touches(b.box)) return false;
  return std::any_of(a.beads.begin(), a.beads.end(), [&](Vec2 p) {
    return std::any_of(b.beads.begin(), b.beads.end(), [&](Vec2 q) { return dot(p - q, p - q) < gap_px * gap_px; });
  });
}

bool outranks(const Label& a, const Label& b) {
  return a.priority != b.priority ? a.priority > b.priority
                                  : (a.feature != b.feature ? a.feature < b.feature : &a < &b);
}

}  // namespace

void Label::add_row(std::string text, geo::Line path) {
  const float length_px = geo::length(path);
  const int gaps = std::max(1, geo::ceil_int(length_px / (size_px * 0.6F)));
  for (int i = 0; i <= gaps; ++i)
    beads.push_back(pose_along(path, length_px * static_cast<float>(i) / static_cast<float>(gaps)).at);
  box = geo::bounds(beads).grown(size_px);
  rows.push_back({std::move(text), std::move(path)});
}

LabelLayout::LabelLayout(const city::City& city, const Theme& theme, float px_per_m, std::vector<Silhouette> landmarks)
    : city_(city), theme_(theme), px_per_m_(px_per_m), landmarks_(std::move(landmarks)) {}

bool Silhouette::meets(const Silhouette& other) const {
  const auto enters = [](const Silhouette& a, const Silhouette& b) {
    return geo::encloses(b.hull, a.box.centre()) ||
           std::ranges::any_of(a.hull, [&](Vec2 at) { return geo::encloses(b.hull, at); });
  };
  return box.touches(other.box) && (enters(*this, other) || enters(other, *this));
}

/// A larger screen shows the same lettering as a smaller one does at the same proportion of zoom, only larger.
std::optional<LabelStyle> LabelLayout::style_for(const Feature& feature, bool is_line) const {
  std::optional<LabelStyle> style = style_of(feature, px_per_m_ / theme_.scale, is_line);
  if (style) style->size_px *= theme_.scale;
  return style;
}

bool LabelLayout::is_on_landmark(Vec2 px, float reach_px) const {
  return std::ranges::any_of(landmarks_, [&](const Silhouette& landmark) {
    return landmark.box.grown(reach_px).contains(px) &&
           (geo::encloses(landmark.hull, px) || geo::distance_to_line(landmark.hull, px) < reach_px);
  });
}

bool LabelLayout::is_cut_off(Vec2 px, float reach_px) const {
  return theme_.printed_m && !theme_.printed_m->grown(-reach_px / px_per_m_).contains(theme_.mirrored(px) / px_per_m_);
}

/// Whether a label is within the rim and the poster, and off every landmark.
bool LabelLayout::is_clear(const Label& label) const {
  return std::ranges::none_of(label.beads, [&](Vec2 bead) {
    return city_.about.extent.beyond_m(bead / px_per_m_) * px_per_m_ > -label.size_px ||
           is_cut_off(bead, 0.7F * label.size_px) || is_on_landmark(bead, 0.4F * label.size_px);
  });
}

template <class Visit>
void LabelLayout::for_candidates(const geo::Box& box_px, Visit&& visit) {
  const geo::Box reach = box_px.grown(kLongestReachPx * theme_.scale);
  const geo::Box box_m =
      geo::Box::spanning(theme_.mirrored(reach.min) / px_per_m_, theme_.mirrored(reach.max) / px_per_m_);
  for (const Feature* feature : city_.features.names.find(box_m)) {
    if (feature->kind == FeatureKind::street_name && !style_for(*feature, true)) continue;
    for (const Label& label : candidates(*feature)) {
      if (label.box.touches(box_px) && !visit(label)) return;
    }
  }
}

std::vector<const Label*> LabelLayout::shown_in(const geo::Box& box_px) {
  if (candidates_.size() > kMostFeaturesKept) {
    candidates_.clear();
    verdicts_.clear();
  }
  std::vector<const Label*> shown;
  for_candidates(box_px, [&](const Label& label) {
    if (shows(label)) shown.push_back(&label);
    return true;
  });
  return shown;
}

bool LabelLayout::shows(const Label& label) {
  if (const auto known = verdicts_.find(&label); known != verdicts_.end()) return known->second;
  bool clear = true;
  for_candidates(label.box.grown(std::max(kRepeatEms * label.size_px, 80 * theme_.scale)), [&](const Label& other) {
    if (!outranks(other, label)) return true;
    const bool same_name = other.feature->name == label.feature->name;
    const bool both_upright =
        label.feature->kind > FeatureKind::water_name && other.feature->kind > FeatureKind::water_name;
    // The greatest names all belong on the map, so they may stand closer than the rest.
    const bool is_roomy = both_upright && label.feature->rank < kGreatFame;
    const float gap_px = same_name ? kRepeatEms * label.size_px
                                   : (label.size_px + other.size_px) * 0.7F + (is_roomy ? 22.0F : 4.0F) * theme_.scale;
    clear = !come_within(label, other, gap_px) || !shows(other);
    return clear;
  });
  return verdicts_[&label] = clear;
}

const std::vector<Label>& LabelLayout::candidates(const Feature& feature) {
  static const std::vector<Label> none;
  const bool is_line = city_.features.names.ring(feature).size() > 1;
  const auto style = style_for(feature, is_line);
  if (!style) return none;
  const auto [entry, is_new] = candidates_.try_emplace(&feature);
  if (!is_new) return entry->second;
  const float bulk_m = is_line ? length(feature.box.size()) : feature.size_m;
  const Label label{
      .feature = &feature, .face = style->face, .size_px = style->size_px, .priority = style->rank + bulk_m * 1e-6};
  entry->second =
      is_line ? along_line(feature, label, theme_.scale * (feature.kind == FeatureKind::water_name ? 700.0F : 560.0F))
              : about_point(feature, label);
  std::erase_if(entry->second, [&](const Label& placed) { return !is_clear(placed); });
  return entry->second;
}

bool LabelLayout::passes_over(geo::LineView path_px, float past_m, city::GroundSet grounds) const {
  // Under the width of a footbridge or a zebra crossing.
  constexpr float kStepM = 1.5F;
  const Vec2 past = unit(path_px.back() - path_px.front()) * (past_m * px_per_m_);
  geo::Line longer{path_px.front() - past};
  longer.insert(longer.end(), path_px.begin(), path_px.end());
  longer.push_back(path_px.back() + past);
  const float length_m = geo::length(longer) / px_per_m_;
  for (int step = 0; static_cast<float>(step) * kStepM < length_m; ++step) {
    const Vec2 at_px = pose_along(longer, static_cast<float>(step) * kStepM * px_per_m_).at;
    if (grounds.has(city_.ground.at(theme_.mirrored(at_px) / px_per_m_))) return true;
  }
  return false;
}

/// Whether a water label's path leaves the water. Always false at far zoom, where a river's name cannot fit between its
/// bridges, and the bridges are too thin to matter.
bool LabelLayout::crosses_land(geo::LineView path_px) const {
  // A letter that ends just short of a bridge still seems to touch it.
  return px_per_m_ > 0.7F && passes_over(path_px, 9, city::GroundSet{city::Ground::water}.others());
}

/// Always false at far zoom, where the stripes are too fine to spoil a letter.
bool LabelLayout::crosses_zebra(geo::LineView path_px) const {
  return px_per_m_ > 2 && passes_over(path_px, 1, {city::Ground::crossing});
}

std::vector<Label> LabelLayout::along_line(const Feature& feature, const Label& label, float gap_px) const {
  const std::string text(city_.features.names.name(feature));
  geo::Line line;
  for (const Vec2 at_m : city_.features.names.ring(feature)) line.push_back(theme_.mirrored(at_m) * px_per_m_);
  const float line_px = geo::length(line);
  // Reject early, as typesetting is slow: text is taken to need at least a quarter of an em per byte.
  if (line_px < static_cast<float>(text.size()) * label.size_px * 0.25F) return {};
  const float text_px = measure_ems(text, theme_.font, label.face) * label.size_px;
  if (line_px < text_px + 2 * label.size_px || text_px < 1) return {};

  std::vector<Label> labels;
  const int slots = std::max(1, geo::round_int(line_px / (text_px + gap_px)));
  const float slot_px = line_px / static_cast<float>(slots);
  const int joints = std::max(2, geo::ceil_int(text_px / (1.5F * label.size_px)));
  for (int slot = 0; slot < slots; ++slot) {
    geo::Line best;
    for (const float shift : {0.5F, 0.4F, 0.6F, 0.3F, 0.7F, 0.2F, 0.8F, 0.1F, 0.9F, 0.02F, 0.98F}) {
      const float start = slot_px * static_cast<float>(slot) + (slot_px - text_px) * shift;
      geo::Line path;
      for (int i = 0; i <= joints; ++i) {
        // Each joint is the mean of three points on the line, which smooths the path round a kink.
        const float along = start + text_px * static_cast<float>(i) / static_cast<float>(joints);
        const float ease = std::min({2 * label.size_px, along, line_px - along});
        path.push_back(
            (pose_along(line, along - ease).at + pose_along(line, along).at + pose_along(line, along + ease).at) / 3);
      }
      if (path.back().x < path.front().x) std::reverse(path.begin(), path.end());
      if (!is_legible(path) || (feature.kind == FeatureKind::water_name && crosses_land(path))) continue;
      // A name over a zebra crossing is better than none.
      const bool is_spoilt = crosses_zebra(path);
      if (best.empty() || !is_spoilt) best = std::move(path);
      if (!is_spoilt) break;
    }
    if (!best.empty()) labels.emplace_back(label).add_row(text, geo::smooth(best, 2));
  }
  return labels;
}

std::vector<Label> LabelLayout::about_point(const Feature& feature, const Label& label) const {
  const std::string text(city_.features.names.name(feature));
  std::vector<std::string> rows{text};
  if (text.size() > 15) {
    size_t split = 0;
    const auto off_middle = [&](size_t at) { return std::abs(std::ssize(text) / 2 - static_cast<ptrdiff_t>(at)); };
    for (size_t at = 3; at + 3 < text.size(); ++at) {
      if ((text[at] == ' ' || text[at] == '-') && off_middle(at) + (text[at] == '-' ? 3 : 0) < off_middle(split))
        split = at;
    }
    if (split > 0) rows = {text.substr(0, split + (text[split] == '-' ? 1 : 0)), text.substr(split + 1)};
  }
  std::vector<float> halves_px;
  halves_px.reserve(rows.size());
  for (const std::string& row : rows)
    halves_px.push_back(measure_ems(row, theme_.font, label.face) * label.size_px / 2);
  const Vec2 half{std::ranges::max(halves_px), 0.6F * label.size_px * static_cast<float>(rows.size())};
  if (std::ranges::min(halves_px) < 1) return {};
  const Vec2 place = theme_.mirrored(feature.box.min) * px_per_m_;
  std::vector<Label> labels;
  for (const Vec2 middle : middles_for(feature, label.size_px, half)) {
    const float reach_px = std::max(std::abs(middle.x - place.x) + half.x, std::abs(middle.y - place.y) + half.y);
    if (reach_px + label.size_px > kLongestReachPx * theme_.scale) continue;
    Vec2 at = middle - Vec2{0, half.y - 0.6F * label.size_px};
    labels.push_back(label);
    for (size_t row = 0; row < rows.size(); ++row, at.y += label.size_px * 1.2F)
      labels.back().add_row(rows[row], {at - Vec2{halves_px[row], 0}, at + Vec2{halves_px[row], 0}});
    if (feature.rank < kLeastFame) break;
  }
  return labels;
}

/// A name goes below a monument that it would hide, or failing that beside or above it. A quarter has no exact place,
/// so its name may step aside for a monument's. The rule against repeats keeps only the first of these that fits.
std::vector<Vec2> LabelLayout::middles_for(const Feature& feature, float size_px, Vec2 half_px) const {
  const Vec2 place = theme_.mirrored(feature.box.min) * px_per_m_;
  const auto lowered = [&](float by_px) { return place + Vec2{0, by_px}; };
  if (feature.kind == FeatureKind::district_name) {
    std::vector<Vec2> middles;
    for (const float ems : {0.0F, -1.8F, 1.8F, -3.2F, 3.2F, -5.0F, 5.0F}) middles.push_back(lowered(ems * size_px));
    return middles;
  }
  const auto gap_m = [&](const Silhouette& landmark) {
    return distance(landmark.site_m, feature.box.min) - landmark.radius_m;
  };
  const auto model = std::ranges::min_element(landmarks_, {}, gap_m);
  // The model of a great palace may be of one part of it.
  const float reach_m = feature.rank >= kGreatFame ? 0.6F * feature.size_m : 0;
  if (model != landmarks_.end() && gap_m(*model) < reach_m && feature.kind == FeatureKind::landmark_name) {
    const geo::Box box = model->box.grown(0.15F * size_px);
    const Vec2 below{box.centre().x, box.max.y + half_px.y};
    // Any further apart, two of these would both be lettered.
    if (length(box.size()) > (kRepeatEms - 4) * size_px) return {below};
    const float side_y = box.max.y - half_px.y - 0.2F * box.size().y;
    const float gap_px = half_px.x + 0.4F * size_px;
    return {below, {box.max.x + gap_px, side_y}, {box.min.x - gap_px, side_y}, {below.x, box.min.y - half_px.y}};
  }
  const city::Ground under = city_.ground.at(feature.box.min);
  const bool on_monument = under == city::Ground::building || under == city::Ground::wall;
  const float monument_px = (feature.kind == FeatureKind::landmark_name ? feature.size_m : 12) * px_per_m_;
  if (!on_monument || monument_px >= 6 * size_px) return {place};
  const float clear_px = monument_px * 0.6F + 0.3F * size_px + half_px.y;
  return {lowered(clear_px), lowered(-clear_px)};
}

}  // namespace parisians::paint
