#pragma once

#include "parisians/city/city.hpp"
#include "parisians/messages/snapshot.hpp"

namespace parisians::view {

/// What a close-up of the camera's tour shows.
enum class Subject : uint8_t { crowd, queue, crossing, flock };

/// Remembers where the densest example of each Subject was lately seen, as a target for the tour's close-ups.
class SubjectTracker {
 public:
  explicit SubjectTracker(const city::GroundMap& ground) : ground_(ground) {}

  void update(const messages::Snapshot& snapshot, double dt_s);
  /// The remembered location of `subject`; nullopt if none has been seen, or if it is 300 m or more from `near`.
  [[nodiscard]] std::optional<geo::Vec2> find(Subject subject, geo::Vec2 near) const;

 private:
  /// A location and its score, which decays over time.
  struct Find {
    geo::Vec2 at;
    float worth = 0;
  };

  void weigh(Subject subject, std::span<const geo::Vec2> actors, float within_m,
             std::span<const geo::Vec2> extras = {});

  const city::GroundMap& ground_;
  std::array<Find, 4> finds_;
  double until_update_s_ = 0;
};

/// Counts the pigeons within 25 m of `at` whose state is `least` or later in BirdView::State.
size_t pigeons_near(const messages::Snapshot& snapshot, geo::Vec2 at, messages::BirdView::State least);

}  // namespace parisians::view
