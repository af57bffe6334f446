#include "parisians/sim/errands/venue_profiles.hpp"

namespace parisians::sim {

const VenueProfile& profile_of(city::PlaceKind kind) {
  using Purpose = messages::ErrandView::Purpose;
  // clang-format off
  static constexpr std::array<VenueProfile, kPlaceKinds> kProfiles{{
    //                                          0   3   6   9  12  15  18  21
    {Purpose::terrace,  Wait::seat,    120, false, {22,  8,  8, 20, 20, 28, 28, 24}},
    {Purpose::meal,     Wait::seat,    200, false, {10,  2,  0,  1, 16,  5, 10, 28}},
    {Purpose::show,     Wait::gather,  240, false, { 1,  0,  0,  0,  1,  3, 10, 10}},
    {Purpose::hotel,    Wait::none,    120, false, {20, 20,  5,  3,  2,  3,  3,  7}},
    {Purpose::bread,    Wait::queue,    20, false, { 0,  0, 40, 32, 26, 16, 22,  1}},
    {Purpose::shopping, Wait::none,     70, false, { 1,  0,  1, 10, 12, 16, 12,  2}},
    {Purpose::museum,   Wait::queue,   240, false, { 0,  0,  0,  5,  6,  8,  2,  0}},
    {Purpose::sight,    Wait::gaze,     90, false, { 8,  8,  2,  3,  4,  5,  4,  6}},
    {Purpose::worship,  Wait::none,    150, false, { 0,  0,  2,  2,  1,  1,  2,  0}},
    {Purpose::metro,    Wait::none,      0, true,  {16,  0, 22, 26, 15, 14, 24, 15}},
    {Purpose::train,    Wait::none,      0, true,  { 1,  0,  4,  3,  1,  1,  3,  1}},
    // Only a plan sends anyone to a school, a college, an office, a park, a bench or a playground.
    {Purpose::own,      Wait::gaze,      0, false, {}},
    {Purpose::own,      Wait::none,      0, false, {}},
    {Purpose::own,      Wait::none,      0, false, {}},
    {Purpose::own,      Wait::none,      0, false, {}},
    {Purpose::own,      Wait::seat,      0, false, {}},
    {Purpose::own,      Wait::none,      0, false, {}},
  }};
  // clang-format on
  return kProfiles[std::min(static_cast<size_t>(kind), kPlaceKinds - 1)];
}

}  // namespace parisians::sim
