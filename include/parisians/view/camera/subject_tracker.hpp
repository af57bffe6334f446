#pragma once

#include "parisians/city/city.hpp"
#include "parisians/messages/snapshot.hpp"

namespace parisians::view {

enum class Subject : uint8_t { crowd, queue, crossing, flock };

/// Keeps in mind where the best of each subject has lately been seen, for the tour's close-ups.
class SubjectTracker {
 public:
  explicit SubjectTracker(const city::GroundMap& ground) : ground_(ground) {}

  void look(const messages::Snapshot& snapshot, double dt_s);
  /// Nothing if none has been seen near there.
  [[nodiscard]] std::optional<geo::Vec2> find(Subject subject, geo::Vec2 near) const;

 private:
  struct Find {
    geo::Vec2 at;
    float worth = 0;
  };

  void weigh(Subject subject, std::span<const geo::Vec2> actors, float within_m,
             std::span<const geo::Vec2> extras = {});

  const city::GroundMap& ground_;
  std::array<Find, 4> finds_;
  double until_look_s_ = 0;
};

/// The birds of that state, or of a livelier one, within a flock's breadth of a place.
size_t pigeons_near(const messages::Snapshot& snapshot, geo::Vec2 at, messages::BirdView::State least);

}  // namespace parisians::view
