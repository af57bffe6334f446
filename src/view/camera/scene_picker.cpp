#include "parisians/view/camera/scene_picker.hpp"

namespace parisians::view {

using messages::Happening;

namespace {

constexpr size_t kRemembered = 24;
/// By Happening::Kind.
constexpr std::array<float, Happening::kKinds> kAppeal{0.35F, 2.4F, 1.3F, 2.2F, 0.9F, 1.5F, 0.8F,
                                                       1,     0.9F, 1.6F, 1.1F, 1.9F, 30};

}  // namespace

void ScenePicker::reset() {
  for (float& whim : whims_) whim = random_.between(0.5F, 1);
  wants_far_ = !wants_far_ || random_.chance(0.6);
  best_score_ = 0;
}

float ScenePicker::score(const Happening& happening, const Context& context) const {
  const auto kind = static_cast<size_t>(happening.kind);
  float score = kAppeal[kind] * whims_[kind] * happening.interest;
  if (happening.kind == Happening::Kind::sight) score *= 1 + 2 * context.warmth;
  // These two only lower the score, so that a village, where nothing is far or new, still has a best choice.
  const float way_m = distance(happening.at, context.here) / scale_;
  score *= 0.02F + (wants_far_ ? geo::smoothstep(600, 2000, way_m)
                               : geo::smoothstep(100, 300, way_m) * geo::smoothstep(2500, 900, way_m));
  for (size_t age = 0; age < shown_.size(); ++age) {
    const float freshness = 1 - static_cast<float>(age) / kRemembered;
    score *=
        1 - 0.9F * freshness * geo::smoothstep(1300, 300, distance(happening.backdrop, shown_[age].backdrop) / scale_);
    if (shown_[age].kind == happening.kind) score *= 1 - 0.85F / (1 + std::floor(static_cast<float>(age) / 2));
  }
  return happening.lasts_s < context.needed_s ? 0 : score;
}

void ScenePicker::consider(std::span<const Happening> happenings, const Context& context) {
  for (const Happening& happening : happenings) {
    const float worth = score(happening, context) * random_.between(0.85F, 1);
    if (worth > best_score_) best_ = happening;
    best_score_ = std::max(best_score_, worth);
  }
}

std::optional<Happening> ScenePicker::take() {
  if (best_score_ == 0) return std::nullopt;
  shown_.push_front(best_);
  shown_.resize(std::min(shown_.size(), kRemembered));
  reset();
  return best_;
}

}  // namespace parisians::view
