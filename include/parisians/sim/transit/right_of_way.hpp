#pragma once

#include <unordered_map>

#include "parisians/sim/traffic/traffic.hpp"
#include "parisians/sim/walkers/walkers.hpp"

namespace parisians::sim {

/// Keeps cars and people off the track that a tram or a train is about to use. A stretch is granted only while nobody
/// is on it or committed to it, and nobody enters one that is granted. Walkers also leave, and keep out of, a stretch
/// that is merely wanted.
class RightOfWay {
 public:
  /// A stretch of one service's path, between steps of the city's own numbering.
  struct Claim {
    uint32_t first = 0;
    uint32_t granted = 0;  ///< It is granted up to this step, and wanted up to the next.
    uint32_t wanted = 0;
    float half_width_m = 0;
    uint32_t asked = 0;  ///< If past `granted`, the step up to which cars are asked to keep off.
  };
  enum class Holder : uint8_t { crossings, trams };
  /// The part of a lane or a turn that one piece of a path overlaps.
  struct Overlap {
    Blockage blockage;
    float alignment = 0;  ///< The cosine of the angle between the two.
  };

  /// The arguments must outlast it.
  RightOfWay(const city::City& city, Traffic& traffic, Walkers& walkers);

  /// Replaces all of one holder's claims.
  void assign(Holder holder, std::span<const Claim> claims);
  /// Tells the lanes that a service crosses where its rails are, so that their queues leave them clear.
  void mark_rails(const city::Service& service, float half_width_m);
  /// For the piece of path from `step` to the next.
  std::span<const Overlap> overlaps_at(uint32_t step, float half_width_m);
  /// Whether a driver who has waited very long is about to take a turn that overlaps the stretch from `claim.granted`
  /// to `claim.wanted`. Trams could otherwise use up every green light, and trap other trams in the queue behind.
  [[nodiscard]] bool is_owed_to_driver(const Claim& claim, TimeMs now);
  /// These two judge the same stretch. The second also rouses those who stand there.
  [[nodiscard]] bool is_clear_of_cars(const Claim& claim);
  [[nodiscard]] bool is_clear_of_walkers(const Claim& claim, TimeMs now);

  /// Whether a leg comes near enough to any claim for `heed` to be needed.
  [[nodiscard]] bool is_near(const Leg& leg) const;
  /// Whether a door's step is on track that has been granted, so that nobody may come out of it yet.
  [[nodiscard]] bool bars(Point step) const;
  using IsCrowded = std::function<bool(Point)>;
  /// Replaces a newly chosen leg, which follows `last`, if it would be in the way. Any thread may call it.
  void heed(
      Walker& walker, const Party& party, const Leg& last, std::vector<CrossingRequest>& requests,
      const IsCrowded& is_crowded = [](Point) { return false; }) const;

 private:
  struct Held {
    Claim claim;
    geo::Box box;
  };

  /// How much room a walker gives. The first two keep off granted track, and the last off wanted track too.
  enum class Berth : uint8_t { tight, safe, wide };

  /// Whether people or cars may be on any of the piece from `step` to the next, as at the mouth of a tunnel.
  [[nodiscard]] bool is_shared(uint32_t step) const;
  [[nodiscard]] std::vector<Overlap> find_overlaps(uint32_t step, float half_width_m) const;
  [[nodiscard]] geo::Box box_of(uint32_t first, uint32_t last, float margin_m) const;
  /// Whether any member of a party, on `leg`, comes within `half_width_m` of the steps from `first` to `last`.
  [[nodiscard]] bool touches(const Leg& leg, const Party& party, uint32_t first, uint32_t last,
                             float half_width_m) const;
  /// The same for the walker's leg and every claim.
  [[nodiscard]] bool is_in_way(const Walker& walker, Party party, Berth berth) const;
  /// `walker` on a leg from the end of `last` to `to`, if it leaves the party out of the way. With `may_straggle` only
  /// its leader need be, and the rest close up on the next leg.
  [[nodiscard]] std::optional<Walker> moved_clear(const Walker& walker, const Party& party, const Leg& last, Point to,
                                                  bool may_straggle) const;
  bool step_aside(Walker& walker, const Party& party, const Leg& last, std::vector<CrossingRequest>& requests,
                  const IsCrowded& is_crowded) const;
  bool shift_along(Walker& walker, const Party& party, const Leg& last) const;

  const city::City& city_;
  Traffic& traffic_;
  Walkers& walkers_;
  std::array<std::vector<Held>, 2> held_;
  geo::Grid grid_;
  std::vector<uint8_t>
      holders_near_;  ///< By cell of `grid_`: a bit for each holder that has a claim within a leg of it.
  std::unordered_map<uint32_t, std::vector<Overlap>> overlaps_;
};

}  // namespace parisians::sim
