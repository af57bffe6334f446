#pragma once

#include <array>
#include <cstdint>

/// How strangers, numbered from 0, are grouped into households. The pattern repeats, so nothing is stored.
namespace parisians::people {

/// The sizes of the households of one neighbourhood. Their mean is 1.9, as it is in Paris.
inline constexpr std::array<uint8_t, 16> kHouseholdSizes{1, 3, 1, 2, 1, 4, 2, 1, 1, 2, 3, 1, 1, 5, 2, 1};
inline constexpr uint32_t kNeighbourhoodHouseholds = kHouseholdSizes.size();
inline constexpr uint32_t kNeighbourhoodPeople = 31;

/// A stranger's dog has this id plus the number of its household, so that dogs take no place in the population.
inline constexpr uint32_t kFirstDog = 10000000;

constexpr uint32_t first_stranger_of(uint32_t household) {
  uint32_t first = household / kNeighbourhoodHouseholds * kNeighbourhoodPeople;
  for (uint32_t i = 0; i < household % kNeighbourhoodHouseholds; ++i) first += kHouseholdSizes[i];
  return first;
}
static_assert(first_stranger_of(kNeighbourhoodHouseholds - 1) + kHouseholdSizes.back() == kNeighbourhoodPeople);

constexpr uint32_t household_of_stranger(uint32_t stranger) {
  uint32_t household = stranger / kNeighbourhoodPeople * kNeighbourhoodHouseholds;
  uint32_t left = stranger % kNeighbourhoodPeople;
  for (size_t i = 0; left >= kHouseholdSizes[i]; ++household) left -= kHouseholdSizes[i++];
  return household;
}

}  // namespace parisians::people
